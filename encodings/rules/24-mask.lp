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

move(From, To, sneak_on) :-
    menace(From),
    living(From, Kind),
    touches(From, To),
    living(To, Kind),
    foolable(To).
