% ==== Could a winning walk need more epochs than there are? Unless that is ruled out, too_few_epochs is an answer. So
% having no answer set always means that no walk wins, of any length.

{ too_few_epochs } :- epoch(0).

:- too_few_epochs, bound(Events), epoch(Events), not misfires.

% Where the epochs do not come from the bound, take a winning walk with the fewest events. No two of its epochs begin on
% the same cell in the same state, or the stretch between them could be cut out. If it does not fit, its first events
% fill every epoch. So where no such run exists, no longer walk is missed.
uncounted :- events != auto.
uncounted :- not bound(_).

:- too_few_epochs, uncounted, last_epoch(Last), not begins(_, Last).

earlier(One, Other) :- epoch(One), epoch(Other), One < Other, uncounted.

differ(One, Other) :- earlier(One, Other), begins(Cell, One), not begins(Cell, Other).
differ(One, Other) :- earlier(One, Other), holds(Fluent, One), not holds(Fluent, Other).
differ(One, Other) :- earlier(One, Other), holds(Fluent, Other), not holds(Fluent, One).
differ(One, Other) :- earlier(One, Other), stock(Counter), left(Counter, Left, One), not left(Counter, Left, Other).

:- too_few_epochs, earlier(One, Other), not differ(One, Other).

% That walk also goes on to the Exit. So it would get there if every move that is not shut were legal. This holds of a
% walk that fits too, and spares the solver from finding out in each epoch anew that the Exit is cut off.
hoped_for(Cell) :- start(Cell).
hoped_for(Next) :- hoped_for(Junction), linked(Junction, Next).
hoped_for(To) :- hoped_for(From), special(From, To, _), not shut((From, To)).

:- epoch(0), goal(Cell), not hoped_for(Cell).

% A real walk is the better answer.
#minimize { 1@1 : too_few_epochs }.
#heuristic too_few_epochs. [1, false]

#show too_few_epochs/0.
