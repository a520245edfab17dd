% What couloir adds to a whole game of your own, so that it need not read the question (see whole-game/passages.lp).
% check(t) is a part of clingo's incremental mode. A program that has no such parts is simply solved at step 0.

#defined route/1.
#show route/1.

#program check(t).

#external query(t).

% shown_route/2 stands for each `#show route(Passage) : ...` of yours.
on_route_by(Passage, t) :- route(Passage).
on_route_by(Passage, t) :- shown_route(Passage, _).

:- query(t), on_route_by(Passage, t), ruled_out(Passage).
:- query(t), traced(_), on_route_by(Passage, t) : traced(Passage).
