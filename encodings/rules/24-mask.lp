% Rule 24. From a Mask the walker sneaks onto a menace, and on over touching menaces of the same kind.

kind(mask, object).
name(mask, fr, "masque").

stealthy(sneak; sneak_on).

% A Mask fools creatures, not danger zones.
foolable(Cell) :- menace(Cell), not blocked(Cell), not is_endangered(Cell).

% A walker who can slay does so instead.
move(Mask, To, sneak) :-
    present(Mask, mask),
    touches(Mask, To),
    foolable(To),
    not slays(Mask, To).

disguised_as(Kind, Cell) :- foolable(Cell), living(Cell, Kind).
beside_disguise(From, To, Kind) :- disguised_as(Kind, To), touches(To, From), menace(From).

move(From, To, sneak_on) :- beside_disguise(From, To, Kind), living(From, Kind).
