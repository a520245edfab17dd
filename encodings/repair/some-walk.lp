% Some walk wins, where no route: line spells one out. The walker is an optimist: he keeps all that he can gain, may use
% it or not as suits each step, and never runs short. Whatever a real walk does he can do too, by induction along it.
%
%   open(From, To)            with the chosen tiles, the step may be tried while no fluent holds
%   may_open(From, To)        it may be legal while some of the hoped/1 fluents hold
%   reads(From, To, Fluent)   the fluent has a say in that
%   gives(From, To, Fluent)   the step may gain the fluent
%   threshold(Fluent)         a counter decides it
%   visited(Cell)             a cell of the route: line

#defined open/2.
#defined may_open/2.
#defined reads/3.
#defined gives/3.
#defined hoped/1.
#defined threshold/1.
#defined visited/1.

reached(Entrance) :- ends(Entrance, _).
reached(To) :- crossed(_, To).

tried(From, To) :- reached(From), passage(From, To, Passage), not spare(Passage).

crossed(From, To) :- tried(From, To), open(From, To).

% A step that is shut at first needs something to have been gained before it, so no Sword slays its own Dragon guard.
crossed(From, To) :- tried(From, To), may_open(From, To), reads(From, To, Fluent), gained(Fluent).

gained(Fluent) :- crossed(From, To), gives(From, To, Fluent).
gained(Fluent) :- threshold(Fluent).

:- hoped(Fluent), not gained(Fluent).

% He gets to the Exit, by all that the route: line names.
:- ends(_, Exit), not reached(Exit).
:- visited(Cell), not reached(Cell).
:- written(From, To), not crossed(From, To).
