% Arriving on a Lever pulls it, for good. All along its row, on every page, Portcullises and Drawbridges come down:
% a Portcullis then blocks the way, and a Drawbridge stops blocking it. That is enough to make the game NP-hard.

kind(lever, object; (portcullis; drawbridge), terrain).
name(lever, fr, "levier"; portcullis, fr, "herse"; drawbridge, fr, "pont-levis").
icon(lever, lever; portcullis, portal; drawbridge, ladder).

fluent(removed(Lever)) :- tile(Lever, lever).
gains(Lever, removed(Lever)) :- present(Lever, lever).

lever_in_row(Row, Lever) :- tile(Lever, lever), place(Lever, _, Row).
row_lowered(Row) :- lever_in_row(Row, Lever), holds(removed(Lever)).

solid(Cell, levers) :- present(Cell, portcullis), place(Cell, _, Row), row_lowered(Row).
solid(Cell, levers) :- present(Cell, drawbridge), place(Cell, _, Row), not row_lowered(Row).


#program causes.

_pulled_for(Cell, Lever) :-
    tile(Cell, (portcullis; drawbridge)),
    place(Cell, _, Row),
    lever_in_row(Row, Lever),
    holds(removed(Lever)).

cause(solid(Cell, levers), levers, lowered(Lever)) :- present(Cell, portcullis), _pulled_for(Cell, Lever).
cause(spared(Cell), levers, lowered(Lever)) :- present(Cell, drawbridge), _pulled_for(Cell, Lever).
cites(lowered(Lever), Lever) :- tile(Lever, lever).
cause(solid(Cell, levers), levers, raised) :- present(Cell, drawbridge), not _pulled_for(Cell, _).
cause(harmless(Cell), levers, raised) :- present(Cell, portcullis), not _pulled_for(Cell, _).
cause(harmless(Cell), levers, harmless_tile) :- present(Cell, lever).
cause(removes(Cell, Cell), levers, pulled) :- tile(Cell, lever).

wording(rule(levers), en, "Levers").
wording(rule(levers), fr, "les Leviers").
wording(label(rule(levers)), fr, "Leviers").
wording(gender((lever; drawbridge)), fr, "m").
wording(gender(portcullis), fr, "f").
wording(said(levers, lowered), en, "the {tile} is down, because the Lever at {cell1} has been pulled").
wording(said(levers, lowered), fr, "le {tile} est {tile:baissé/baissée}, car le Levier en {cell1} a été tiré").
wording(said(levers, raised), en, "the {tile} is up, because no Lever of its row has been pulled").
wording(said(levers, raised), fr, "le {tile} est {tile:levé/levée}, car aucun Levier de sa rangée n’a été tiré").
wording(said(levers, pulled), en, "the Lever at {cell} is pulled").
wording(said(levers, pulled), fr, "le Levier en {cell} est tiré").

wording(legend(lever), en, "Lowers every Portcullis and Drawbridge of its row, on all pages, for good.").
wording(legend(lever), fr, "Baisse pour de bon les Herses et les Ponts-levis de sa rangée, sur toutes les pages.").
wording(legend(portcullis), en, "Open until a Lever of its row is pulled.").
wording(legend(portcullis), fr, "Ouverte tant qu’aucun Levier de sa rangée n’est tiré.").
wording(legend(drawbridge), en, "Shut until a Lever of its row is pulled.").
wording(legend(drawbridge), fr, "Infranchissable tant qu’aucun Levier de sa rangée n’est tiré.").

% The pack, as the sandbox offers it.
wording(label(pack(levers)), en, "Levers").
wording(label(pack(levers)), fr, "Leviers").
wording(help(pack(levers)), en, "Adds Levers, which lower every Portcullis and Drawbridge on their row.").
wording(help(pack(levers)), fr, "Ajoute des Leviers, qui abaissent les Herses et les Ponts-levis de leur rangée.").
