% A board on which every cell counts as safe, to show the moves that the rules would then allow.
% Ground with the rules and a book.

safe(Cell) :- tile(Cell, _).
