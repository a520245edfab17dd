% The fewest cells to clear so that a walker can get from one area to another. This program knows no rule of the game.
% An area is a set of cells that all lead to each other.
%
%   origin(Area), destination(Area)
%   link(From, To)                  a move that is always legal
%   conditional(From, To, Move)     a move that is legal once the walker has one of its keys
%   key(Move, Key)                  one such key
%   needs(Key, Fluent)              a key is a set of fluents
%   gives(Area, Fluent)             arriving there may gain the fluent
%   crossing(From, Cell, To)        a move that only the obstacle on Cell prevents; To is that cell's area
%   barrier(Number, Cell)           every way clears a cell of each barrier; this only helps the solver
%   often_safe(Cell)                its tile is more often safe than not
%   refuted(Set), member(Set, Cell) clearing exactly these cells has been tried, and no real walk came of it
%
% Nothing is ever lost here, and all that is reached stays reached. So every real walk has its like in this program,
% and the optimum is a lower bound, which the caller makes exact by finding a real walk or refuting the set.

#defined link/2.
#defined conditional/3.
#defined key/2.
#defined needs/2.
#defined gives/2.
#defined crossing/3.
#defined barrier/2.
#defined often_safe/1.
#defined refuted/1.
#defined member/2.

{ cleared(Cell) } :- crossing(_, Cell, _).

reached(Area) :- origin(Area).
reached(To) :- reached(From), link(From, To).
reached(To) :- reached(From), conditional(From, To, Move), enabled(Move).
reached(To) :- reached(From), crossing(From, Cell, To), cleared(Cell).

gained(Fluent) :- reached(Area), gives(Area, Fluent).
enabled(Move) :- key(Move, Key), gained(Fluent) : needs(Key, Fluent).

:- destination(Area), not reached(Area).

:- barrier(Number, _), not cleared(Cell) : barrier(Number, Cell).

:- refuted(Set), cleared(Cell) : member(Set, Cell); member(Set, Other) : cleared(Other).

#minimize { 1@2, Cell : cleared(Cell) }.

% Of two ways with as many obstacles, the author more likely meant the one over tiles that are mostly harmless.
#minimize { 1@1, Cell : cleared(Cell), not often_safe(Cell) }.

#show cleared/1.
