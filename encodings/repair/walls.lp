% Walling off open ground in one go, where ruling out its rivals in turn would never end. This asks more than `check`
% does, so a fix that rests on it is not proved least.
%
%   stop(Cell, Number)   a cell of the walk that is meant. Those of one room share a number
%   may_pass(From, To)   with the chosen tiles, the step may be legal in some state
%   bit(Bit)             1, 2, 4 and so on, as far as the numbers need

#defined may_pass/2.

% The route keeps to the stops.
:- passage(_, To, Passage), not stop(To, _), not spare(Passage).

% No other ground leads from one stop to another. Two numbers differ in some bit, so there is a flood for each bit, and
% not for each stop.
marked(Stop, Bit, Number & Bit) :- stop(Stop, Number), bit(Bit).
marked(To, Bit, Value) :- marked(From, Bit, Value), may_pass(From, To), not stop(To, _).

:- marked(From, Bit, Value), not stop(From, _), may_pass(From, To), stop(To, Number), Value != Number & Bit.
