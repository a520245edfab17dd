% Reachability by recursion. An answer set is a least model, so no node can be reached by way of itself: the solver's
% check for unfounded sets does all the work.
%
% Sound, because these are the graph's own Horn rules.

#defined gated/2.

reached(Node) :- origin(Node).

reached(To) :-
    reached(From),
    arc(Arc, From, To),
    not shut(Arc),
    reached(Gate) : gated(Arc, Gate).

:- destination(Node), not reached(Node).
