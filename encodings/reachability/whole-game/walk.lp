% The walk. In each epoch at/2 spreads over the moves that change nothing, and at most one event ends it.
% A question closes passages by deriving shut((From, To)).

#defined shut/1.
#defined too_few_epochs/0.

% As many events as the bound allows, or 32 if there is none. -c events=N overrides both.
#const events = auto.
last_epoch(events) :- events != auto.
last_epoch(Events) :- events = auto, bound(Events).
last_epoch(32) :- events = auto, not bound(_).

epoch(0..Last) :- last_epoch(Last).


% ---- Plain moves are the same in every epoch. So they are followed just once, from one junction to the next.

junction(Cell) :- start(Cell).
junction(Cell) :- goal(Cell).
junction(From; To) :- special(From, To, _).

leads(Junction, To) :- junction(Junction), plain(Junction, To), not shut((Junction, To)).
leads(Junction, To) :- leads(Junction, From), not junction(From), plain(From, To), not shut((From, To)).

linked(Junction, Next) :- leads(Junction, Next), junction(Next), Junction != Next.


% ---- Any other move is judged on the epoch's board.

allowed(From, To, Way, Epoch) :-
    shown(move(From, To, Way), Epoch),
    not shown(barred(From, To), Epoch),
    not shut((From, To)),
    not unpaid(From, To, Epoch).

% A gain outranks a loss.
would_gain(From, To, Way, Fluent, Epoch) :- shown(Atom, Epoch), gain(From, To, Way, Fluent, Atom).
would_lose(From, To, Way, Fluent, Epoch) :-
    shown(Atom, Epoch),
    loss(From, To, Way, Fluent, Atom),
    not would_gain(From, To, Way, Fluent, Epoch).

eventful(From, To, Way, Epoch) :- would_gain(From, To, Way, Fluent, Epoch), not holds(Fluent, Epoch).
eventful(From, To, Way, Epoch) :- would_lose(From, To, Way, Fluent, Epoch), holds(Fluent, Epoch).

% The walker's cell must be safe afterwards, unless the way of moving is stealthy.
fatal(To, Way, Epoch) :- unsafe(To, Epoch), special(_, To, Way), not possible(stealthy(Way)).


% ---- Within an epoch.

begins(Cell, 0) :- start(Cell).
:- start(Cell), unsafe(Cell, 0).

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

holds(Fluent, Epoch + 1) :- event(From, To, Way, Epoch), would_gain(From, To, Way, Fluent, Epoch).
holds(Fluent, Epoch + 1) :-
    holds(Fluent, Epoch),
    gain(_, _, _, Fluent, _),
    not lost(Fluent, Epoch),
    not last_epoch(Epoch).

wins :- goal(Cell), at(Cell, _).
:- not wins, not too_few_epochs.
