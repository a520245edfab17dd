% What a player can see of the rules. This file is ground twice: with the shipped rules, and with a rule of the user's
% own in place of one of them. In the second copy, each predicate that depends on that rule begins with `yours_`.

seen_fluent(Fluent) :- fluent(Fluent).
seen_fluent(at_least(Counter, Amount)) :- threshold(Counter, Amount).

seen_status(Cell, safe) :- safe(Cell).
seen_status(Cell, deadly) :- deadly(Cell).
seen_status(Cell, blocked) :- blocked(Cell).

% What a way of moving is called makes no difference.
seen_way(From, To, Way) :- move(From, To, Way), From != To, not barred(From, To), not blocked(From).

seen_move(From, To, allowed) :- seen_way(From, To, _).
seen_move(From, To, stealthy) :- seen_way(From, To, Way), stealthy(Way).
seen_move(From, To, in_a_room) :- seen_way(From, To, _), room(Room, From), room(Room, To).
seen_move(From, To, spends(Counter, Amount)) :- seen_way(From, To, _), spends(From, To, Counter, Amount).
seen_move(From, To, refills(Counter, Amount)) :- seen_way(From, To, _), refills(From, To, Counter, Amount).

seen_gain(From, To, Fluent) :- seen_way(From, To, _), gains(To, Fluent).
seen_gain(From, To, Fluent) :- seen_way(From, To, Way), gains(From, To, Way, Fluent).
seen_loss(From, To, Fluent) :- seen_way(From, To, _), loses(To, Fluent).
seen_loss(From, To, Fluent) :- seen_way(From, To, Way), loses(From, To, Way, Fluent).

% Nor does an effect that changes nothing.
seen_move(From, To, gains(Fluent)) :- seen_gain(From, To, Fluent), not holds(Fluent).
seen_move(From, To, loses(Fluent)) :- seen_loss(From, To, Fluent), holds(Fluent), not seen_gain(From, To, Fluent).
