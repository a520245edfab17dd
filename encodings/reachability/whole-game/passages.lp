% The passage that each move draws, for route.lp and question.lp. It is a pair of addresses; cell(3, 2, 1) is 3:B1.

#const strict = no.

address(Cell, cell(First + Cell / (Rows * Columns), Cell / Rows \ Columns + 1, Cell \ Rows + 1)) :-
    in_reach(Cell),
    possible(size(Rows, Columns)),
    possible(pages(First, _)).

% A passage inside a room of the opening board is free, unless clingo is given -c strict=yes.
asked(room(Room, Cell)) :- possible(room(Room, Cell)), in_reach(Cell), strict = no.
in_room(given(Room), Cell) :- shown(room(Room, Cell), 0).
in_room(declared(Index), Cell) :- possible(declared_room(Index, Cell)), strict = no.

free(From, To) :- step(From, To), in_room(Room, From), in_room(Room, To).

drawn_between((From, To), From, To) :- step(From, To), From < To, not free(From, To).
drawn_between((From, To), To, From) :- step(From, To), To < From, not free(From, To).

crosses(Arc, (First, Second)) :-
    drawn_between(Arc, One, Other),
    address(One, First),
    address(Other, Second).
