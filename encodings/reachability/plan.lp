% Reachability as the textbook plan: at(Node, Step) for each step up to a horizon.
%
% A side trip is not walked back. On reaching a gate, the walker goes on from any node that they have been on.
%
% The horizon is long enough. Take any walk, and its gates in the order in which it reaches them, then the destination.
% Go to each by the arcs by which the walk first came there, from the last node on that way that has been visited.
% Those arcs need earlier gates only, and each step is onto a new node. So there are no more steps than nodes to enter.

#defined gated/2.

node(Node) :- arc(_, _, Node).
gate(Node) :- gated(_, Node).

horizon(Steps) :- Steps = #count { Node : node(Node) }.
step(1..Steps) :- horizon(Steps).

at(Node, 0) :- origin(Node).

visited(Node, Step) :- at(Node, Step).
visited(Node, Step) :- visited(Node, Step - 1), step(Step).

% The nodes that a step may start from.
on_gate(Step) :- at(Gate, Step), gate(Gate).
leaves(Node, Step) :- at(Node, Step - 1), step(Step).
leaves(Node, Step) :- on_gate(Step - 1), visited(Node, Step - 1), step(Step).

can_enter(To, Step) :-
    leaves(From, Step),
    arc(Arc, From, To),
    not shut(Arc),
    visited(Gate, Step - 1) : gated(Arc, Gate).

% The walker takes at most one step at a time, and so may stop.
{ at(Node, Step) : can_enter(Node, Step) } 1 :- step(Step).

:- destination(Node), horizon(Steps), not visited(Node, Steps).
