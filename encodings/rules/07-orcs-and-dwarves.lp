% Rule 7. Orcs and Dwarves are hostile. Where they meet, a side falls unless it is the larger.

kind((orc; dwarf), creature).
name(orc, fr, "orc"; dwarf, fr, "nain").

reading_default(melee, pairs).
reading_alternative(melee, pooled).

enemy(orc, dwarf; dwarf, orc).

fighter(Cell, Side) :- enemy(Side, _), standing(Cell, Side).

% With melee=pairs a band holds one side. With melee=pooled it holds everyone who is joined by touching.
joined(Cell, Other) :- meets(Cell, Side, Other, Side).
joined(Cell, Other) :- reading(melee, pooled), clash(Cell, Other).

meets(Cell, Side, Other, OtherSide) :- fighter(Cell, Side), touches(Cell, Other), fighter(Other, OtherSide).
clash(Cell, Other) :- meets(Cell, Side, Other, Enemy), enemy(Side, Enemy).

% A band is gathered only from fighters with no earlier neighbour in it, and its earliest member is its chief.
joined_to_earlier(Cell) :- joined(Cell, Other), Other < Cell.
gathered(Head, Head) :- fighter(Head, _), not joined_to_earlier(Head).
gathered(Head, Other) :- gathered(Head, Cell), joined(Cell, Other).
outranked(Head) :- gathered(Head, Other), Other < Head.

% An army is one side of one band.
in_army(Cell, army(Chief, Side)) :- gathered(Chief, Cell), not outranked(Chief), fighter(Cell, Side).

opposed(Army, Enemy) :- clash(Cell, Other), in_army(Cell, Army), in_army(Other, Enemy).

beaten(Army, Enemy) :-
    opposed(Army, Enemy),
    #sum { 1, Foe : in_army(Foe, Enemy); -1, Friend : in_army(Friend, Army) } >= 0.

fallen(Cell) :- beaten(Army, _), in_army(Cell, Army).

hostile(Cell, melee) :- enemy(Side, _), living(Cell, Side).


#program causes.

cause(hostile(Cell, melee), 7, unopposed(Side)) :- in_army(Cell, army(Chief, Side)), not opposed(army(Chief, Side), _).

cause(hostile(Cell, melee), 7, victory(Side, army(Chief, Side))) :-
    in_army(Cell, army(Chief, Side)),
    opposed(army(Chief, Side), _).
cites(victory(Side, army(Chief, Side)), Cell) :- in_army(Cell, army(Chief, Side)), opposed(army(Chief, Side), _).
needs(victory(Side, army(Chief, Side)), Enemy) :- opposed(army(Chief, Side), Enemy).

_rout(defeat(Side, army(Chief, Side), Enemy), army(Chief, Side), Enemy) :- beaten(army(Chief, Side), Enemy).
cause(spared(Cell), 7, Defeat) :- _rout(Defeat, Army, _), in_army(Cell, Army).
cites(Defeat, Cell) :- _rout(Defeat, Army, _), in_army(Cell, Army).
needs(Defeat, Enemy) :- _rout(Defeat, _, Enemy).

% An army is itself a claim: that it has these members.
cause(army(Chief, Side), 7, foes(Side, Chief)) :- opposed(army(Chief, Side), _).
cites(foes(Side, Chief), Cell) :- opposed(army(Chief, Side), _), in_army(Cell, army(Chief, Side)).

wording(rule(7), en, "Orcs and Dwarves").
wording(rule(7), fr, "les Orcs et les Nains").
wording(said(7, unopposed), en, "{1} with no enemy to fight").
wording(said(7, unopposed), fr, "{1} sans ennemi à combattre").
wording(said(7, victory), en, "{1} whose side wins the melee with {count}, at {cells}").
wording(said(7, victory), fr, "{1} dont le camp gagne la mêlée, avec {count} combattants en {cells}").
wording(said(7, defeat), en, "{1} fallen in a melee, on a side of {count} at {cells}").
wording(said(7, defeat), fr, "{1} tombé dans la mêlée, avec son camp de {count} combattants en {cells}").
wording(said(7, one(defeat)), en, "{1} fallen in a melee, alone on its side").
wording(said(7, one(defeat)), fr, "{1} tombé dans la mêlée, seul de son camp").
wording(said(7, foes), en, "the enemy side has {count}, at {cells}").
wording(said(7, foes), fr, "le camp ennemi en compte {count}, en {cells}").
wording(said(7, one(foes)), en, "the enemy is the lone {1} at {cells}").
wording(said(7, one(foes)), fr, "l’ennemi est un seul {1}, en {cells}").
