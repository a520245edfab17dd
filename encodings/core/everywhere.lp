% What each cell may be, where it is, what it touches, and the step onto it. House rules and explanations may read these
% of any cell. For the book's rules alone, the engine loads engine/on-demand.lp in place of this file.

% guise/2 is everything that a cell may ever be. It depends on the printed book alone.
guise(Cell, Kind) :- tile(Cell, Kind).

placed(Cell) :- tile(Cell, Kind).

#defined parted/2.
apart(One, Other; Other, One) :- parted(One, Other).

touches(Cell, Cell - 1; Cell - 1, Cell) :- place(Cell, X, Y), Y > 0, not apart(Cell, Cell - 1).
touches(Cell, Cell - Rows; Cell - Rows, Cell) :- place(Cell, X, Y), size(Rows, _), X > 0, not apart(Cell, Cell - Rows).

% The walker steps onto a safe cell that touches his own.
move(From, To, step) :- safe(To), touches(To, From), not fenced(From, To).
