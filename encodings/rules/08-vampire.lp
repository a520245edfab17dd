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


#program causes.

cause(hostile(Cell, vampire), 8, vampire) :- living(Cell, vampire).

_bites(Biter, Victim, Kind) :- bitten(Victim), unpetrified(Victim, Kind), touches(Victim, Biter), biter(Biter).
cause(turned(Victim), 8, bite(Biter, Kind)) :- _bites(Biter, Victim, Kind).
cites(bite(Biter, Kind), Biter) :- _bites(Biter, _, Kind).

wording(rule(8), en, "Vampires").
wording(rule(8), fr, "les Vampires").
wording(said(8, vampire), en, "Vampire").
wording(said(8, vampire), fr, "Vampire").
wording(said(8, bite), en, "the {2} at {cell} is turned by the Vampire at {cell1}").
wording(said(8, bite), fr, "le {2} en {cell} est {2:mordu/mordue} par le Vampire en {cell1}").
