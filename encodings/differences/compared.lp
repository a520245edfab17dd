% Where the two copies of seen.lp differ, on a board that the solver chooses.

% Any fluents may hold, whether or not a walk could bring them about. None holds that need not.
{ holds(Fluent) } :- seen_fluent(Fluent).
{ holds(Fluent) } :- yours_seen_fluent(Fluent).
#heuristic holds(Fluent). [1, false]

difference(Cell, status(Ours, Yours)) :- seen_status(Cell, Ours), yours_seen_status(Cell, Yours), Ours != Yours.

only(ours, From, To, Trait) :- seen_move(From, To, Trait), not yours_seen_move(From, To, Trait).
only(yours, From, To, Trait) :- yours_seen_move(From, To, Trait), not seen_move(From, To, Trait).

% A move that differs beside such a cell is not worth telling.
other_status(Cell) :- difference(Cell, status(_, _)).
difference(To, move(From, Trait, Side)) :- only(Side, From, To, Trait), not other_status(From), not other_status(To).

differs(Cell) :- difference(Cell, _).

#show holds/1.
#show difference/2.
