% ==== Counters.

% ---- Spending a budget changes no board, so it needs no event. The walker chooses the moves to pay for in each epoch.
% That loses no walk: within an epoch, there is no need to make a move twice.

% A budget that only events spend, such as a deadline beside a stock of food, is better followed as the stocks are.
summed(Counter) :- cost(From, To, Counter, _), budget(Counter, _), not stock_move(From, To).

costly(From, To) :- cost(From, To, Counter, _), summed(Counter).

{ paid(From, To, Epoch) } :- costly(From, To), epoch(Epoch).
unpaid(From, To, Epoch) :- costly(From, To), epoch(Epoch), not paid(From, To, Epoch).

:- paid(From, _, Epoch), not at(From, Epoch).

:-  summed(Counter),
    budget(Counter, Start),
    #sum { Amount, From, To, Epoch : paid(From, To, Epoch), spends(From, To, Counter, Amount, Epoch) } > Start.


% ---- A move that spends or refills a stock is an event.

followed(Counter) :- may_counter(Counter, _, _), not summed(Counter).

eventful(From, To, Way, Epoch) :- spends(From, To, Counter, _, Epoch), followed(Counter), way(From, To, Way).
eventful(From, To, Way, Epoch) :- refills(From, To, _, _, Epoch), way(From, To, Way).

debit(Counter, Amount, Epoch) :- event(From, To, _, Epoch), spends(From, To, Counter, Amount, Epoch).
credit(Counter, Amount, Epoch) :- event(From, To, _, Epoch), refills(From, To, Counter, Amount, Epoch).

spent(Counter, Sum, Epoch) :-
    followed(Counter),
    epoch(Epoch),
    not last_epoch(Epoch),
    Sum = #sum { Amount : debit(Counter, Amount, Epoch) }.
added(Counter, Sum, Epoch) :- spent(Counter, _, Epoch), Sum = #sum { Amount : credit(Counter, Amount, Epoch) }.

% The move pays first, and is then refilled up to the counter's most.
left(Counter, Start, 0) :- followed(Counter), may_counter(Counter, Start, _).
remains(Counter, Left - Sum, Epoch) :- left(Counter, Left, Epoch), spent(Counter, Sum, Epoch), Sum <= Left.
:- left(Counter, Left, Epoch), spent(Counter, Sum, Epoch), Sum > Left.

most(Counter, Most) :- may_counter(Counter, _, Most).
refilled(Counter, Left + Sum, Epoch) :- remains(Counter, Left, Epoch), added(Counter, Sum, Epoch).
left(Counter, Left, Epoch + 1) :- refilled(Counter, Left, Epoch), most(Counter, Most), Left <= Most.
left(Counter, Most, Epoch + 1) :- refilled(Counter, Left, Epoch), most(Counter, Most), Left > Most.

% Thresholds are guessed and checked, like the other fluents.
holds(at_least(Counter, Amount), 0) :- may_threshold(Counter, Amount), may_counter(Counter, Start, _), Start >= Amount.
{ holds(at_least(Counter, Amount), Epoch) } :- may_threshold(Counter, Amount), epoch(Epoch), Epoch > 0.
:- holds(at_least(Counter, Amount), Epoch), left(Counter, Left, Epoch), Left < Amount.
:-  not holds(at_least(Counter, Amount), Epoch),
    may_threshold(Counter, Amount),
    left(Counter, Left, Epoch),
    Left >= Amount.
