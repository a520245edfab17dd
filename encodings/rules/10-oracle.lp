% Rule 10. An Oracle's cell is always safe. With four hostile creatures round her she shelters her ring, but no Wall.

kind(oracle, creature).
immune(oracle).

looks(oracle, ring).

sheltered(Oracle, oracle) :- living(Oracle, oracle).

active(Oracle) :-
    living(Oracle, oracle),
    #count { Cell : near(Oracle, ring, Cell), is_hostile(Cell) } >= 4.

protects(Oracle, Cell) :-
    active(Oracle),
    near(Oracle, ring, Cell),
    not present(Cell, wall).

sheltered(Cell, oracle) :- protects(_, Cell).

room(oracle(Oracle), (Oracle; Cell)) :- protects(Oracle, Cell).
