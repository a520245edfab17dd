% The status of each cell. Rules give causes, each with the rule's name; overruled(Cell, Rule) cancels one.

#defined hostile/2.
#defined endangered/2.
#defined trap/2.
#defined solid/2.
#defined sheltered/2.
#defined overruled/2.
#defined out_of_danger/1.

is_hostile(Cell) :- hostile(Cell, Rule), not overruled(Cell, Rule).
is_endangered(Cell) :- endangered(Cell, Rule), not overruled(Cell, Rule), not out_of_danger(Cell).
is_trap(Cell) :- trap(Cell, Rule), not overruled(Cell, Rule).
is_solid(Cell) :- solid(Cell, Rule), not overruled(Cell, Rule).
is_sheltered(Cell) :- sheltered(Cell, Rule), not overruled(Cell, Rule).

% Shelter comes first, then what is solid, then what kills.
blocked(Cell) :- is_solid(Cell), not is_sheltered(Cell).

deadly(Cell) :- is_hostile(Cell), not is_solid(Cell), not is_sheltered(Cell).
deadly(Cell) :- is_endangered(Cell), not is_solid(Cell), not is_sheltered(Cell).
deadly(Cell) :- is_trap(Cell), not is_solid(Cell), not is_sheltered(Cell).

safe(Cell) :- tile(Cell, Kind), not deadly(Cell), not blocked(Cell).

% What weapons aim at and Masks deceive.
menace(Cell) :- is_hostile(Cell), not is_sheltered(Cell).
