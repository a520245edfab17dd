% Rule 3. Rats turn hostile on a spread that has ten or more of them alive.

kind(rat, creature).

rat_on(Spread, Rat) :- living(Rat, rat), spread(Rat, Spread).

swarming(Spread) :-
    rat_on(Spread, _),
    #count { Rat : rat_on(Spread, Rat) } >= 10.

hostile(Rat, rat) :- swarming(Spread), rat_on(Spread, Rat).
