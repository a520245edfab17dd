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
