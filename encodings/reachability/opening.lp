% Find a route on the opening board, from a book's facts alone:
%     clingo book.lp encodings/couloir.lp encodings/reachability/opening.lp
%
% The rules describe one board, so a move that would change it, such as picking up a weapon, is left out. Whatever is
% found is therefore a winning walk. If nothing is, and such a move might help, the answer points to whole-game.lp.

#include "route.lp".
#include "recursive.lp".

#defined declared_room/2.
#const strict = no.

board_hidden.

origin(Cell) :- start(Cell), safe(Cell).
destination(Cell) :- goal(Cell), start(_), not gives_up.

eventful(From, To) :- move(From, To, _), gains(To, _).
eventful(From, To) :- move(From, To, _), loses(To, Fluent), holds(Fluent).
eventful(From, To) :- gains(From, To, _, _).
eventful(From, To) :- loses(From, To, _, Fluent), holds(Fluent).

% The rules see a counter only through its thresholds, so spending one that has none leaves the board as it is.
eventful(From, To) :- spends(From, To, Counter, Amount), Amount > 0, threshold(Counter, _).
eventful(From, To) :- refills(From, To, Counter, Amount), Amount > 0, threshold(Counter, _).

survivable(From, To) :- move(From, To, _), safe(To).
survivable(From, To) :- move(From, To, Way), stealthy(Way).

arc((From, To), From, To) :-
    survivable(From, To),
    not barred(From, To),
    not eventful(From, To),
    not goal(From).

% The walk takes an arc at most once, and pays for all of them from what it starts with. It counts on no refill.
costly((From, To)) :- spends(From, To, _, Amount), Amount > 0, arc(_, From, To).
{ paid(Arc) } :- costly(Arc).
shut(Arc) :- costly(Arc), not paid(Arc).
:- counter(Counter, Start, _), #sum { Amount, From, To : paid((From, To)), spends(From, To, Counter, Amount) } > Start.

% A passage inside a room is free, unless clingo is given -c strict=yes.
in_room(Room, Cell) :- room(Room, Cell), strict = no.
in_room(declared(Index), Cell) :- declared_room(Index, Cell), strict = no.
inside_room(Arc) :- arc(Arc, From, To), in_room(Room, From), in_room(Room, To).

drawn_between(Arc, From, To) :- arc(Arc, From, To), From < To, not inside_room(Arc).
drawn_between(Arc, To, From) :- arc(Arc, From, To), To < From, not inside_room(Arc).

crosses(Arc, (First, Second)) :-
    drawn_between(Arc, One, Other),
    address(One, First),
    address(Other, Second).

% "No" would be false if a walk won by a move that is left out, or by a refill. The answer is then that this cannot tell.
{ gives_up } :- eventful(_, _).
{ gives_up } :- refills(_, _, _, Amount), Amount > 0.
:- gives_up, route(_).
#minimize { 1@1 : gives_up }.
#heuristic gives_up. [2, false]
#show missing("reachability/whole-game.lp, for walks that change the board") : gives_up.

% Without a safe Entrance, no walk wins.
:- goal(_), start(_), not origin(_).

% A run that lacks something says so, and does not answer "no".
has_ends :- start(_), goal(_).
#show missing("encodings/couloir.lp, and the facts of a book with an Entrance and an Exit") : not has_ends.
