% One move, with no time argument. Every atom here is judged on the board before the move.
%
%   move(From, To, Way)                    the walker may try it, unless barred(From, To)
%   gains(To, Fluent), loses(To, Fluent)   what any arrival on To changes; a gain outranks a loss
%   gains(From, To, Way, Fluent), loses/4  what this move alone changes
%   spends(From, To, Counter, Amount)      not legal if the counter would go below zero
%   refills(From, To, Counter, Amount)     added after spending, up to the counter's most
%
% Afterwards the walker's cell must be safe on the new board, unless the way of moving is stealthy.
% The plain step is in core/everywhere.lp.

#defined barred/2.
#defined stealthy/1.
#defined gains/2.
#defined gains/4.
#defined loses/2.
#defined loses/4.
#defined spends/4.
#defined refills/4.
#defined counter/3.
#defined threshold/2.
#defined pickup/1.
#defined room/2.
#defined flaw/3.

start(Cell) :- tile(Cell, entrance).
goal(Cell) :- tile(Cell, exit).

% A pickup is taken on arrival and kept. Carrying it is a fluent of its own, since a tile can also be destroyed.
fluent(removed(Cell); carried(Kind)) :- pickup(Kind), tile(Cell, Kind).
gains(Cell, (removed(Cell); carried(Kind))) :- pickup(Kind), present(Cell, Kind).

% counter(Name, Start, Most) belongs to the engine. Rules read it only through the thresholds that they declare.
#external holds(at_least(Counter, Amount)) : threshold(Counter, Amount).
