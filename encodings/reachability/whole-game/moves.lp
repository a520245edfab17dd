% ==== The moves, on whatever board. The grounder settles all of this, from the outlook.

% Any fluent may hold, and none must.
may_holds(Fluent) :- may_fluent(Fluent).
may_holds(at_least(Counter, Amount)) :- may_threshold(Counter, Amount).

% The moves that a walker could come to, if every board were at hand. The walk ends on the Exit.
in_reach(Cell) :- start(Cell), not missing(_).
in_reach(To) :- way(_, To, _).

way(From, To, Way) :-
    in_reach(From),
    may_move(From, To, Way),
    From != To,
    not goal(From),
    not must_barred(From, To),
    not cut(From, To).

step(From, To) :- way(From, To, _).

gain(From, To, Way, Fluent) :- way(From, To, Way), may_gains(To, Fluent).
gain(From, To, Way, Fluent) :- way(From, To, Way), may_gains(From, To, Way, Fluent).
loss(From, To, Way, Fluent) :- way(From, To, Way), may_loses(To, Fluent).
loss(From, To, Way, Fluent) :- way(From, To, Way), may_loses(From, To, Way, Fluent).

gainable(Fluent) :- gain(_, _, _, Fluent).

cost(From, To, Counter, Amount) :- step(From, To), may_spends(From, To, Counter, Amount), Amount > 0.
refill(From, To, Counter, Amount) :- step(From, To), may_refills(From, To, Counter, Amount), Amount > 0.

% A budget is only spent, and no rule reads it. Any other counter is a stock.
stock(Counter) :- may_threshold(Counter, _).
stock(Counter) :- may_refills(_, _, Counter, _).
budget(Counter, Start) :- may_counter(Counter, Start, _), not stock(Counter).

stock_move(From, To) :- cost(From, To, Counter, _), stock(Counter).
stock_move(From, To) :- refill(From, To, _, _).

% A plain move is legal on every board, and changes nothing. Most moves are.
plain(From, To) :-
    way(From, To, Way),
    must_move(From, To, Way),
    not may_barred(From, To),
    not may_blocked(To),
    not may_deadly(To),
    not gain(From, To, Way, _),
    not loss(From, To, Way, _),
    not cost(From, To, _, _),
    not refill(From, To, _, _).

special(From, To, Way) :- way(From, To, Way), not plain(From, To).

% What the walk asks of each epoch's board. The rules are ground for these atoms alone, and for what they rest on.
wanted_move(From, To, Way) :- special(From, To, Way).
wanted_barred(From, To) :- special(From, To, _).
wanted_blocked(Cell) :- junction(Cell).
wanted_deadly(Cell) :- junction(Cell).
wanted_gains(To, Fluent) :- gain(_, To, _, Fluent).
wanted_loses(To, Fluent) :- loss(_, To, _, Fluent).
wanted_gains(From, To, Way, Fluent) :- gain(From, To, Way, Fluent).
wanted_loses(From, To, Way, Fluent) :- loss(From, To, Way, Fluent).
wanted_spends(From, To, Counter, Amount) :- cost(From, To, Counter, Amount).
wanted_refills(From, To, Counter, Amount) :- refill(From, To, Counter, Amount).
