% What the ground rules say of moves, on whatever board. Everything here is settled by the grounder.
%
%   output(Atom, Body)                              an atom of core/show.lp, which is true when Body is
%   rule(disjunction(Head), normal(Body))           Head is an atom_tuple/2, and Body a literal_tuple/2
%   rule(disjunction(Head), sum(Body, Least))       Body is a weighted_literal_tuple/3

#defined output/2.
#defined rule/2.
#defined atom_tuple/2.
#defined literal_tuple/2.
#defined weighted_literal_tuple/3.

possible(Atom) :- output(Atom, _).
certain(Atom) :- output(Atom, Body), not literal_tuple(Body, _).

definition(Atom, Body) :- rule(disjunction(Head), Body), atom_tuple(Head, Atom).
fluent_atom(Fluent, Atom) :- output(holds(Fluent), Body), literal_tuple(Body, Atom).

start(Cell) :- possible(start(Cell)).
goal(Cell) :- possible(goal(Cell)).

% The moves that a walker could come to, if every board were at hand. The walk ends on the Exit.
in_reach(Cell) :- start(Cell).
in_reach(To) :- way(_, To, _).

way(From, To, Way) :-
    in_reach(From),
    possible(move(From, To, Way)),
    From != To,
    not goal(From),
    not certain(barred(From, To)).

step(From, To) :- way(From, To, _).

% A move gains or loses a fluent on the boards where Atom is true.
gain(From, To, Way, Fluent, gains(To, Fluent)) :- way(From, To, Way), possible(gains(To, Fluent)).
loss(From, To, Way, Fluent, loses(To, Fluent)) :- way(From, To, Way), possible(loses(To, Fluent)).
gain(From, To, Way, Fluent, gains(From, To, Way, Fluent)) :- way(From, To, Way), possible(gains(From, To, Way, Fluent)).
loss(From, To, Way, Fluent, loses(From, To, Way, Fluent)) :- way(From, To, Way), possible(loses(From, To, Way, Fluent)).

% The same for counters.
cost(From, To, Counter, Amount) :- step(From, To), possible(spends(From, To, Counter, Amount)), Amount > 0.
refill(From, To, Counter, Amount) :- step(From, To), possible(refills(From, To, Counter, Amount)), Amount > 0.

% A budget is only spent, and no rule reads it. Any other counter is a stock.
threshold(Counter, Amount) :- possible(holds(at_least(Counter, Amount))).
stock(Counter) :- threshold(Counter, _).
stock(Counter) :- possible(refills(_, _, Counter, _)).
budget(Counter, Start) :- possible(counter(Counter, Start, _)), not stock(Counter).

stock_move(From, To) :- cost(From, To, Counter, _), stock(Counter).
stock_move(From, To) :- refill(From, To, _, _).

risky(Cell) :- possible(blocked(Cell)).
risky(Cell) :- possible(deadly(Cell)).

% A plain move is legal on every board, and changes nothing. Most moves are.
plain(From, To) :-
    way(From, To, Way),
    certain(move(From, To, Way)),
    not possible(barred(From, To)),
    not risky(To),
    not gain(From, To, Way, _, _),
    not loss(From, To, Way, _, _),
    not cost(From, To, _, _),
    not refill(From, To, _, _).

special(From, To, Way) :- way(From, To, Way), not plain(From, To).
