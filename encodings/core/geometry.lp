% The book as one strip. A rule file does no arithmetic on cells: it names a shape and reads near/3, or reads touches/2.
%
% A book gives size(Rows, Columns), pages(First, Last) and tile(Cell, Kind). Cells are numbered from 0, down each
% column and then along the strip.
%
% The grounder picks its own join order. So no rule here or elsewhere should hold two large relations that share only
% a kind, a row or nothing: on some book it will join those first, and take quadratic time.
%
% A `_` in a large relation makes the grounder copy all of it, so such an argument has a name even if it is not used.
% The copy is made even for a rule of a part that is not ground.

#defined size/2.
#defined pages/2.
#defined tile/2.
#defined looks/2.
#defined surveyed/1.
#defined watcher/1.
#defined rule_on_page/2.

cell_count((Last - First + 1) * Rows * Columns) :- size(Rows, Columns), pages(First, Last).

% X counts the strip's columns and Y its rows, both from 0. placed/1 and touches/2 start in core/everywhere.lp.
place(Cell, Cell / Rows, Cell \ Rows) :- size(Rows, Columns), placed(Cell).
page(Cell, First + Cell / (Rows * Columns)) :- size(Rows, Columns), pages(First, Last), placed(Cell).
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

% The cells of a page, for whoever asks with page_wanted/1.
#defined page_wanted/1.
on_page(Page, (Page - First) * Rows * Columns + (0..Rows * Columns - 1)) :-
    page_wanted(Page),
    page_number(Page),
    size(Rows, Columns),
    pages(First, _).

% The cells of a row of a spread, for whoever asks with row_wanted/2.
#defined row_wanted/2.
spread_column(Page / 2, X) :- column_page(X, Page).
on_row(Spread, Y, X * Rows + Y) :- row_wanted(Spread, Y), spread_column(Spread, X), size(Rows, _), 0 <= Y < Rows.

% A local rule named on a page holds on its whole spread.
local(Name, Page / 2) :- rule_on_page(Name, Page).

direction(right, 1, 0; left, -1, 0; down, 0, 1; up, 0, -1).
opposite(right, left; left, right; down, up; up, down).


% ---- Shapes. centre(Cell, Shape) asks for near/3 round a cell, and looks(Kind, Shape) round all that may be a Kind.

centre(Cell, Shape) :- looks(Kind, Shape), guise(Cell, Kind).
shape(Shape) :- centre(_, Shape).

offset(ring, DX, DY) :- DX = -1..1, DY = -1..1.
offset(within(Reach), DX, DY) :- shape(within(Reach)), DX = -Reach..Reach, DY = -Reach..Reach.
offset(cross(Far), Far * DX, Far * DY) :- shape(cross(Far)), direction(_, DX, DY).
offset(toward(Way, Far), Far * DX, Far * DY) :- shape(toward(Way, Far)), direction(Way, DX, DY).

near(Cell, Shape, Other) :-
    centre(Cell, Shape),
    offset(Shape, DX, DY),
    size(Rows, Columns),
    cell_count(Count),
    0 <= Cell \ Rows + DY < Rows,
    Other = Cell + DX * Rows + DY,
    0 <= Other < Count,
    Other != Cell.


% ---- With edges=all or edges=effects, the top and bottom edges fold round to the other face of the leaf.

edges_fold :- reading(edges, (all; effects)).

behind(X, Mirrored) :-
    edges_fold,
    size(_, Columns),
    column_page(X, Page),
    other_face(Page, Face),
    Mirrored = X + (Face - Page) * Columns + Columns - 1 - 2 * (X \ Columns).

folded(Y, -1 - Y; Rows - 1 - Y, Rows + Y) :- edges_fold, size(Rows, _), Y = 0..Rows - 1.

aim(Cell, Shape, Cell / Rows + DX, Cell \ Rows + DY) :-
    edges_fold,
    size(Rows, _),
    centre(Cell, Shape),
    offset(Shape, DX, DY).

near(Cell, Shape, Mirrored * Rows + Y) :-
    size(Rows, _),
    aim(Cell, Shape, X, Beyond),
    folded(Y, Beyond),
    behind(X, Mirrored),
    Mirrored * Rows + Y != Cell.

back_to_back(X * Rows + Y, Mirrored * Rows + Y) :- size(Rows, _), behind(X, Mirrored), folded(Y, (-1; Rows)).

touches(Cell, Other) :- back_to_back(Cell, Other), not apart(Cell, Other).

% With edges=effects the walker crosses no such fold. Two cells at the outer edge of a leaf also touch round that edge.
fenced(Cell, Other) :- reading(edges, effects), size(Rows, _), back_to_back(Cell, Other), |Cell - Other| != Rows.

% The same for a straight line: this one would take the walker over the top or the bottom.
fenced_line(Cell, toward(Way, Far)) :-
    reading(edges, effects),
    size(Rows, _),
    aim(Cell, toward(Way, Far), _, Y),
    not 0 <= Y < Rows.


% ---- Lines: a row across its spread, a column on its page. They never fold.

% along(Cell, Way, Next) is worked out only on the lines of surveyed cells, and on the rays that a rule adds.
on_ray(Cell, Way) :- surveyed(Cell), direction(Way, _, _).
on_ray(Next, Way) :- along(Cell, Way, Next).

along(Cell, Way, Cell + DY) :-
    on_ray(Cell, Way),
    direction(Way, 0, DY),
    size(Rows, _),
    0 <= Cell \ Rows + DY < Rows.

along(Cell, Way, Cell + DX * Rows) :-
    on_ray(Cell, Way),
    direction(Way, DX, 0),
    size(Rows, _),
    not spread_edge(Cell / Rows, Way).

spread_edge(0, left).
spread_edge((Last - First + 1) * Columns - 1, right) :- size(_, Columns), pages(First, Last).
spread_edge(X, left; X - 1, right) :- size(_, Columns), column_page(X, Page), Page \ 2 = 0, X \ Columns = 0.

% The next cell toward the spine, for a cell that asks with faces_spine/1. It may lie across the spine.
#defined faces_spine/1.
inward(Cell, Next) :-
    faces_spine(Cell),
    size(Rows, Columns),
    pages(First, _),
    Next = Cell + Rows * (1 - 2 * ((First + Cell / (Rows * Columns)) \ 2)),
    cell_count(Count),
    0 <= Next < Count.
