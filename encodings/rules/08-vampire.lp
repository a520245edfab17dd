% Rule 8. A Vampire turns the prey that it touches, and they turn theirs.

kind(vampire, creature).

prey(brigand; thief; disciple).

biter(Cell) :- unpetrified(Cell, vampire).
biter(Cell) :- bitten(Cell).

% The bite spreads through sides, never corners.
bitten(Victim) :-
    biter(Biter),
    touches(Biter, Victim),
    unpetrified(Victim, Kind),
    prey(Kind).

becomes(Victim, vampire) :- bitten(Victim).

hostile(Cell, vampire) :- living(Cell, vampire).
