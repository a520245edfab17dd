% ==== The walk. In each epoch at/2 spreads over the moves that change nothing, and at most one event ends it.

% ---- Plain moves are the same in every epoch. So they are followed just once, from one junction to the next.

junction(Cell) :- start(Cell).
junction(Cell) :- goal(Cell).
junction(From; To) :- special(From, To, _).

leads(Junction, To) :- junction(Junction), plain(Junction, To), not shut((Junction, To)).
leads(Junction, To) :- leads(Junction, From), not junction(From), plain(From, To), not shut((From, To)).

linked(Junction, Next) :- leads(Junction, Next), junction(Next), Junction != Next.


% ---- Any other move is judged on the epoch's board.

allowed(From, To, Way, Epoch) :-
    special(From, To, Way),
    move(From, To, Way, Epoch),
    not barred(From, To, Epoch),
    not shut((From, To)),
    not unpaid(From, To, Epoch).

would_gain(From, To, Way, Fluent, Epoch) :- special(From, To, Way), gains(To, Fluent, Epoch).
would_gain(From, To, Way, Fluent, Epoch) :- special(From, To, Way), gains(From, To, Way, Fluent, Epoch).
would_lose(From, To, Way, Fluent, Epoch) :- special(From, To, Way), loses(To, Fluent, Epoch).
would_lose(From, To, Way, Fluent, Epoch) :- special(From, To, Way), loses(From, To, Way, Fluent, Epoch).

% A gain outranks a loss.
eventful(From, To, Way, Epoch) :- would_gain(From, To, Way, Fluent, Epoch), not holds(Fluent, Epoch).
eventful(From, To, Way, Epoch) :-
    would_lose(From, To, Way, Fluent, Epoch),
    not would_gain(From, To, Way, Fluent, Epoch),
    holds(Fluent, Epoch).

% The walker's cell must be safe afterwards, unless the way of moving is stealthy.
unsafe(Cell, Epoch) :- blocked(Cell, Epoch).
unsafe(Cell, Epoch) :- deadly(Cell, Epoch).
fatal(To, Way, Epoch) :- unsafe(To, Epoch), special(_, To, Way), not may_stealthy(Way).


% ---- Within an epoch.

begins(Cell, 0) :- start(Cell), epoch(0), not unsafe(Cell, 0).

at(Cell, Epoch) :- begins(Cell, Epoch).
at(Next, Epoch) :- at(Junction, Epoch), linked(Junction, Next).
at(To, Epoch) :-
    at(From, Epoch),
    allowed(From, To, Way, Epoch),
    not eventful(From, To, Way, Epoch),
    not fatal(To, Way, Epoch).


% ---- From one epoch to the next. After an epoch with no event, the walker is nowhere.

{ event(From, To, Way, Epoch) } :-
    at(From, Epoch),
    allowed(From, To, Way, Epoch),
    eventful(From, To, Way, Epoch),
    not last_epoch(Epoch).

:- epoch(Epoch), #count { From, To, Way : event(From, To, Way, Epoch) } > 1.
:- event(_, To, Way, Epoch), fatal(To, Way, Epoch + 1).

begins(To, Epoch + 1) :- event(_, To, _, Epoch).

lost(Fluent, Epoch) :- event(From, To, Way, Epoch), would_lose(From, To, Way, Fluent, Epoch).

results(Fluent, Epoch + 1) :- event(From, To, Way, Epoch), would_gain(From, To, Way, Fluent, Epoch).
results(Fluent, Epoch + 1) :- holds(Fluent, Epoch), gainable(Fluent), not lost(Fluent, Epoch).

% Fluents are guessed and checked. If they were derived, all the rules would lie on one loop, which grounds badly.
{ holds(Fluent, Epoch) } :- gainable(Fluent), epoch(Epoch), Epoch > 0.
:- holds(Fluent, Epoch), gainable(Fluent), not results(Fluent, Epoch).
:- results(Fluent, Epoch), epoch(Epoch), not holds(Fluent, Epoch).

wins :- goal(Cell), at(Cell, _).
:- epoch(0), not wins, not too_few_epochs.
