% Could a winning walk need more epochs than there are? This is asked where bound.lp has no answer, or a larger one.
%
% Take a winning walk with the fewest events. No two of its epochs begin on the same cell in the same state, or the
% stretch between them could be cut out. If it does not fit, its first events fill every epoch. So where no such run
% exists, no longer walk is missed.

enough_epochs :- bound(Events), epoch(Events).

{ too_few_epochs } :- not enough_epochs.

:- too_few_epochs, last_epoch(Last), not begins(_, Last).

earlier(One, Other) :- epoch(One), epoch(Other), One < Other, not enough_epochs.

differ(One, Other) :- earlier(One, Other), begins(Cell, One), not begins(Cell, Other).
differ(One, Other) :- earlier(One, Other), holds(Fluent, One), not holds(Fluent, Other).
differ(One, Other) :- earlier(One, Other), holds(Fluent, Other), not holds(Fluent, One).
differ(One, Other) :- earlier(One, Other), stock(Counter), left(Counter, Left, One), not left(Counter, Left, Other).

:- too_few_epochs, earlier(One, Other), not differ(One, Other).

% That walk also goes on to the Exit. So it would get there if every move that is not shut were legal.
hoped_for(Cell) :- start(Cell), not enough_epochs.
hoped_for(To) :- hoped_for(From), step(From, To), not shut((From, To)).

:- too_few_epochs, goal(Cell), not hoped_for(Cell).
