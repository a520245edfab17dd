% Rule 3. Rats turn hostile on a spread that has ten or more of them alive.

kind(rat, creature).

rat_on(Spread, Rat) :- living(Rat, rat), spread(Rat, Spread).

swarming(Spread) :-
    rat_on(Spread, _),
    #count { Rat : rat_on(Spread, Rat) } >= 10.

hostile(Rat, rat) :- swarming(Spread), rat_on(Spread, Rat).


#program causes.

cause(hostile(Rat, rat), 3, swarm(Spread)) :- swarming(Spread), rat_on(Spread, Rat).
cites(swarm(Spread), Rat) :- swarming(Spread), rat_on(Spread, Rat).

cause(harmless(Rat), 3, few_rats(Spread)) :- rat_on(Spread, Rat), not swarming(Spread).
cites(few_rats(Spread), Rat) :- rat_on(Spread, Rat).
_mourns(few_rats(Spread), Rat) :- creature(Rat, rat), spread(Rat, Spread).

wording(rule(3), en, "Rats").
wording(rule(3), fr, "les Rats").
wording(said(3, swarm), en, "Rat, one of {count} alive on this spread, where ten make a swarm").
wording(said(3, swarm), fr, "Rat, l’un des {count} qui vivent sur cette double page, où dix suffisent à faire une nuée").
wording(said(3, few_rats), en, "Rat, one of only {count} alive on this spread, where a swarm takes ten").
wording(said(3, few_rats), fr, "Rat, l’un des {count} qui vivent sur cette double page, alors qu’il en faut dix pour faire une nuée").
wording(said(3, one(few_rats)), en, "Rat, the only one alive on this spread, where a swarm takes ten").
wording(said(3, one(few_rats)), fr, "Rat, le seul qui vive sur cette double page, alors qu’il en faut dix pour faire une nuée").
