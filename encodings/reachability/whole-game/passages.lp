% ==== The route: the passages that the walker may use. A passage is a pair of addresses; cell(3, 2, 1) is 3:B1.

address(Cell, cell(First + Cell / (Rows * Columns), Cell / Rows \ Columns + 1, Cell \ Rows + 1)) :-
    tile(Cell, Kind),
    size(Rows, Columns),
    pages(First, _).

% A passage inside a room of the opening board is free, unless clingo is given -c strict=yes.
#const strict = no.
#defined declared_room/2.
every_passage_counts :- strict != no.

wanted_room(Room, Cell) :- may_room(Room, Cell), not must_room(Room, Cell), in_reach(Cell).
in_room(given(Room), Cell) :- must_room(Room, Cell).
in_room(given(Room), Cell) :- room(Room, Cell, 0).
in_room(declared(Index), Cell) :- declared_room(Index, Cell).

free(From, To) :- step(From, To), in_room(Room, From), in_room(Room, To), not every_passage_counts.

drawn_between((From, To), From, To) :- step(From, To), From < To, not free(From, To).
drawn_between((From, To), To, From) :- step(From, To), To < From, not free(From, To).

crosses(Arc, (First, Second)) :-
    drawn_between(Arc, One, Other),
    address(One, First),
    address(Other, Second).

{ route(Passage) } :- crosses(_, Passage).

shut(Arc) :- crosses(Arc, Passage), not route(Passage).

#minimize { 1, Passage : route(Passage) }.
#heuristic route(Passage) : crosses(_, Passage). [1, false]

#show route/1.


% ---- Facts may put a question.
%   traced(Passage)      leave out at least one of these
%   ruled_out(Passage)   do not use this one
%   any_walk             the route need not be short, so all other passages may stay open

#defined traced/1.
#defined ruled_out/1.
#defined any_walk/0.

:- traced(_), epoch(0), route(Passage) : traced(Passage).

cut(One, Other; Other, One) :- ruled_out((First, Second)), address(One, First), address(Other, Second).

route(Passage) :- any_walk, crosses(_, Passage), not traced(Passage).
