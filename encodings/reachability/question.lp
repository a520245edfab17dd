% The question that decides uniqueness: can the destination be reached with a passage of the trace closed?
% Add a graph, and one statement of reachability: plan.lp, recursive.lp or acyclic.lp. No answer set means "no".
%
%   origin(Node), destination(Node)
%   arc(Arc, From, To)        a move; a node is a cell, with what the weapons near it have done
%   crosses(Arc, Passage)     the move draws this passage; an arc with none is always passable
%   gated(Arc, Gate)          the arc also needs the node Gate to have been reached, as a door needs its key
%   traced(Passage)           the trace in question
%
% Those predicates are public, as are closed/1 and shut/1 below: `--encoding mine.lp` takes a statement of your own.

#defined traced/1.
#defined crosses/2.
#defined gated/2.

% At least one passage of the trace is left out.
1 { closed(Passage) : traced(Passage) } :- traced(_).

shut(Arc) :- crosses(Arc, Passage), closed(Passage).

#show closed/1.

% A run that lacks its facts says so, and does not answer "no".
#defined origin/1.
#defined destination/1.
has_query :- origin(_), destination(_), traced(_).
#show missing("a query: add the BOOK.instance.lp that `couloir compare --export` writes") : not has_query.
