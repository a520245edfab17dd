% A route through a graph: passages that let the walker reach the destination, and of which none can be spared.
% It stands in place of question.lp, and reads the same graph.
%
% By default the optimum is a route with the fewest passages. These options list every route instead:
%     --opt-mode=ignore --heuristic=Domain --enum-mode=domRec --models=0

#defined crosses/2.

{ route(Passage) } :- crosses(_, Passage).

shut(Arc) :- crosses(Arc, Passage), not route(Passage).

#minimize { 1, Passage : route(Passage) }.
#heuristic route(Passage) : crosses(_, Passage). [1, false]

#show route/1.
