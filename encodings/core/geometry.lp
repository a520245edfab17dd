% The book as one strip. All arithmetic on cells is here: other files name a shape and read near/3.
%
% A book gives size(Rows, Columns), pages(First, Last) and tile(Cell, Kind). Cells are numbered from 0, down each
% column and then along the strip.

#defined size/2.
#defined pages/2.
#defined tile/2.
#defined looks/2.
#defined surveyed/1.
#defined watcher/1.
#defined parted/2.
#defined rule_on_page/2.

% X counts the strip's columns and Y its rows, both from 0.
place(Cell, Cell / Rows, Cell \ Rows) :- size(Rows, _), tile(Cell, _).
page(Cell, First + Cell / (Rows * Columns)) :- size(Rows, Columns), pages(First, _), tile(Cell, _).
spread(Cell, Page / 2) :- page(Cell, Page).

page_number(First..Last) :- pages(First, Last).
column_page(X, Page) :-
    size(_, Columns),
    pages(First, _),
    page_number(Page),
    X = (Page - First) * Columns + (0..Columns - 1).

% The two faces of a leaf.
other_face(Page, Page + 1) :- page_number(Page), page_number(Page + 1), Page \ 2 = 1.
other_face(Verso, Recto) :- other_face(Recto, Verso).

% A page and the two beside it; a spread and the two beside it; a row and the two beside it.
within_one_page(Page, Page + (-1..1)) :- page_number(Page).
within_one_spread(Page / 2, Page / 2 + (-1..1)) :- page_number(Page).
within_one_row(Y, Y + (-1..1)) :- size(Rows, _), Y = 0..Rows - 1.

% A local rule named on a page holds on its whole spread.
local(Name, Page / 2) :- rule_on_page(Name, Page).

direction(right, 1, 0; left, -1, 0; down, 0, 1; up, 0, -1).
opposite(right, left; left, right; down, up; up, down).


% ---- Shapes. looks(Kind, Shape) asks for near/3 round every cell that may be a Kind.

offset(ring, DX, DY) :- DX = -1..1, DY = -1..1.
offset(within(Reach), DX, DY) :- looks(_, within(Reach)), DX = -Reach..Reach, DY = -Reach..Reach.
offset(cross(Far), Far * DX, Far * DY) :- looks(_, cross(Far)), direction(_, DX, DY).
offset(toward(Way, Far), Far * DX, Far * DY) :- looks(_, toward(Way, Far)), direction(Way, DX, DY).

aim(Cell, Shape, X + DX, Y + DY) :-
    looks(Kind, Shape),
    guise(Cell, Kind),
    place(Cell, X, Y),
    offset(Shape, DX, DY).

near(Cell, Shape, Other) :-
    aim(Cell, Shape, X, Y),
    place(Other, X, Y),
    Other != Cell.


% ---- Touching.

touches(Cell, Below; Below, Cell) :-
    size(Rows, _),
    place(Cell, _, Y),
    Y < Rows - 1,
    Below = Cell + 1,
    not parted(Cell, Below),
    not parted(Below, Cell).

touches(Cell, Right; Right, Cell) :-
    size(Rows, _),
    tile(Right, _),
    Cell = Right - Rows,
    Cell >= 0,
    not parted(Cell, Right),
    not parted(Right, Cell).


% ---- With the reading edges=all, the top and bottom edges fold round to the other face of the leaf.

behind(X, Mirrored) :-
    reading(edges, all),
    size(_, Columns),
    column_page(X, Page),
    other_face(Page, Face),
    Mirrored = X + (Face - Page) * Columns + Columns - 1 - 2 * (X \ Columns).

folded(Y, -1 - Y; Rows - 1 - Y, Rows + Y) :- reading(edges, all), size(Rows, _), Y = 0..Rows - 1.

near(Cell, Shape, Other) :-
    reading(edges, all),
    aim(Cell, Shape, X, Beyond),
    folded(Y, Beyond),
    behind(X, Mirrored),
    place(Other, Mirrored, Y),
    Other != Cell.

touches(Cell, Other) :-
    size(Rows, _),
    behind(X, Mirrored),
    folded(Y, (-1; Rows)),
    place(Cell, X, Y),
    place(Other, Mirrored, Y),
    not parted(Cell, Other),
    not parted(Other, Cell).


% ---- Lines: a row across its spread, a column on its page. They never fold.

% along(Cell, Way, Next) is worked out only on the lines of surveyed cells.
on_ray(Cell, Way) :- surveyed(Cell), direction(Way, _, _).
on_ray(Next, Way) :- along(_, Way, Next).

along(Cell, Way, Next) :-
    on_ray(Cell, Way),
    direction(Way, DX, DY),
    place(Cell, X, Y),
    NextX = X + DX,
    NextY = Y + DY,
    place(Next, NextX, NextY),
    spread(Cell, Spread),
    spread(Next, Spread).

% The next cell toward the spine, for a cell that asks with faces_spine/1. It may lie across the spine.
#defined faces_spine/1.
inward(Cell, Next) :-
    faces_spine(Cell),
    size(Rows, _),
    page(Cell, Page),
    Next = Cell + Rows * (1 - 2 * (Page \ 2)),
    tile(Next, _).
