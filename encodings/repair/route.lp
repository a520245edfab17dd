% The one route of a mended book. It is what every winning walk uses, so the solver does not draw it: it only says which
% passages are spare. rivals.lp makes passages spare, and a walk must win without them.
%
%   passage(From, To, Passage)   a step that the route may make, and the passage that it crosses
%   free(Passage)                with the chosen tiles it lies inside a room, and so is part of no route
%   written(From, To)            a step of the route: line

#defined written/2.
#defined free/1.

{ spare(Passage) } :- passage(_, _, Passage).

% The author's route is the one.
:- written(From, To), passage(From, To, Passage), spare(Passage).
