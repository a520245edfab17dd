% Rule 1. A villain kills, unless another rule calms it.

kind((skeleton; mummy; witch; ogre; troll; demon; cyclops), villain).
kind((minotaur; spider; snake; zombie; medusa; ghost; dragon), villain).

name(skeleton, fr, "squelette"; mummy, fr, "momie"; witch, fr, "sorcière"; demon, fr, "démon").
name(cyclops, fr, "cyclope"; minotaur, fr, "minotaure"; spider, fr, "araignée"; snake, fr, "serpent").
name(medusa, fr, "méduse"; ghost, fr, "fantôme").

hostile(Cell, villain) :-
    kind(Kind, villain),
    living(Cell, Kind),
    not calmed(Cell).


#program causes.

cause(hostile(Cell, villain), 1, villain(Kind)) :- hostile(Cell, villain), living(Cell, Kind).

wording(rule(1), en, "villains").
wording(rule(1), fr, "les méchants").
wording(said(1, villain), en, "{1}, a villain").
wording(said(1, villain), fr, "{1}, du camp des méchants").
