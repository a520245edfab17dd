% Reachability by guessing a tree. Each reached node picks the arc that it was reached by, and clingo's #edge
% propagator refuses a circle of such reasons. No rule is recursive, so unfounded sets play no part.
%
% Sound, because the arcs by which a walk first reaches each node form such a tree.

#defined gated/2.

{ reached(Node) } :- arc(_, _, Node).
reached(Node) :- origin(Node).

{ reason(Arc) : arc(Arc, _, Node) } = 1 :- reached(Node), not origin(Node).

% What must come before an arc can be taken.
premise(Arc, From) :- arc(Arc, From, _).
premise(Arc, Gate) :- gated(Arc, Gate).

:- reason(Arc), shut(Arc).
:- reason(Arc), premise(Arc, Node), not reached(Node).
:- destination(Node), not reached(Node).

#edge (Node, To) : reason(Arc), premise(Arc, Node), arc(Arc, _, To).
