% Rule 25. Arriving on a Molotov uses it up. Each Zombie one or two cells away burns, with the creatures and objects
% of its ring. Terrain stays.

kind(molotov, object).

looks(molotov, cross(1..2)).

flammable(Kind) :- creature_kind(Kind).
flammable(Kind) :- kind(Kind, object).

in_range(Molotov, Zombie) :-
    tile(Molotov, molotov),
    near(Molotov, cross(_), Zombie),
    guise(Zombie, zombie).

looks(zombie, ring).

in_blast(Zombie, Zombie) :- in_range(_, Zombie).
in_blast(Zombie, Cell) :-
    in_range(_, Zombie),
    near(Zombie, ring, Cell),
    tile(Cell, Kind),
    flammable(Kind).

fluent(removed(Molotov)) :- tile(Molotov, molotov).
fluent(removed(Cell)) :- in_blast(_, Cell).

gains(Molotov, removed(Molotov)) :- present(Molotov, molotov).
gains(Molotov, removed(Cell)) :-
    in_range(Molotov, Zombie),
    present(Molotov, molotov),
    living(Zombie, zombie),
    in_blast(Zombie, Cell),
    not invulnerable(Cell).


#program causes.

cause(harmless(Molotov), 25, harmless_tile) :- present(Molotov, molotov).

_blast(Molotov, Zombie) :- in_range(Molotov, Zombie), living(Zombie, zombie).
_burns(Molotov, Zombie, Cell) :- _blast(Molotov, Zombie), in_blast(Zombie, Cell), Cell != Molotov.

cause(removes(Molotov, Molotov), 25, molotov_spent) :- tile(Molotov, molotov).
cause(removes(Zombie, Molotov), 25, fire) :- _blast(Molotov, Zombie).
cause(removes(Cell, Molotov), 25, fire_spreads(Zombie, Molotov)) :-
    _burns(Molotov, Zombie, Cell),
    not _blast(Molotov, Cell).
_mentions(fire_spreads(Zombie, Molotov), Zombie) :- _blast(Molotov, Zombie).
needs(fire_spreads(Zombie, Molotov), removes(Zombie, Molotov)) :- _blast(Molotov, Zombie).

% Near misses: the Molotov is still there, its Zombie is one cell out of range, or the fire stops one cell short.
cause(missed(Cell, Molotov, Zombie, Zombie), 25, molotov_unused(Molotov)) :-
    _burns(Molotov, Zombie, Cell),
    present(Molotov, molotov),
    not invulnerable(Cell).

_just_out_of_range(Molotov, Landing, Zombie) :-
    tile(Molotov, molotov),
    near(Molotov, cross(_), Landing),
    touches(Landing, Zombie),
    living(Zombie, zombie),
    not in_range(Molotov, Zombie).

_would_burn(Zombie, Zombie) :- _just_out_of_range(_, _, Zombie).
_would_burn(Zombie, Cell) :- _just_out_of_range(_, _, Zombie), near(Zombie, ring, Cell), living(Cell, Kind).

cause(missed(Cell, Molotov, Landing, Zombie), 25, throw_wide(Molotov, Landing, Zombie)) :-
    _just_out_of_range(Molotov, Landing, Zombie),
    _would_burn(Zombie, Cell),
    not invulnerable(Cell).

% The Zombie has burnt by then, so this reads the printed book.
cause(missed(Cell, Molotov, Edge, Cell), 25, fire_short(Zombie, Edge)) :-
    in_range(Molotov, Zombie),
    near(Zombie, ring, Edge),
    touches(Edge, Cell),
    menace(Cell),
    not in_blast(Zombie, Cell),
    not invulnerable(Cell).

wording(rule(25), en, "the Molotov").
wording(rule(25), fr, "le Molotov").
wording(said(25, molotov_spent), en, "the Molotov at {cell} is thrown once and is gone").
wording(said(25, molotov_spent), fr, "le Molotov en {cell} est lancé une fois et disparaît").
wording(said(25, fire), en, "the Molotov from {other_cell} burns the Zombie at {cell}").
wording(said(25, fire), fr, "le Molotov de {other_cell} brûle le Zombie en {cell}").
wording(said(25, fire_spreads), en, "the {tile} at {cell} burns with the Zombie at {cell1}").
wording(said(25, fire_spreads), fr, "le {tile} en {cell} {tile:brûle|brûlent} avec le Zombie en {cell1}").
wording(said(25, molotov_unused), en, "the Molotov at {cell1} would burn the {tile} at {cell}, but the walker has not been there yet").
wording(said(25, molotov_unused), fr, "le Molotov en {cell1} brûlerait le {tile} en {cell}, mais le marcheur n’y est pas encore passé").
wording(said(25, throw_wide), en, "the Molotov from {cell1} reaches {cell2}, one cell from the Zombie at {cell3}").
wording(said(25, throw_wide), fr, "le Molotov de {cell1} atteint {cell2}, à une case du Zombie en {cell3}").
wording(said(25, fire_short), en, "the fire round the Zombie at {cell1} reaches {cell2}, one cell short of the {tile} at {cell}").
wording(said(25, fire_short), fr, "le feu autour du Zombie en {cell1} atteint {cell2}, une case avant le {tile} en {cell}").
