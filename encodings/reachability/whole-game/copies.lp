% One copy of the rules for each epoch: shown(Atom, Epoch) is what they derive from holds(Fluent, Epoch).
%
% This is a meta-encoding, as in Kaminski, Romero, Schaub and Wanko, "How to build your own ASP-based system?!" (2023).
% The rules are stratified, so each epoch has exactly one board.

% Only what some move asks about is copied.
asked(move(From, To, Way); barred(From, To)) :- special(From, To, Way).
asked(blocked(To); deadly(To)) :- special(_, To, _).
asked(blocked(Cell); deadly(Cell)) :- start(Cell).
asked(Atom) :- gain(_, _, _, _, Atom).
asked(Atom) :- loss(_, _, _, _, Atom).
asked(spends(From, To, Counter, Amount)) :- cost(From, To, Counter, Amount).
asked(refills(From, To, Counter, Amount)) :- refill(From, To, Counter, Amount).

needed(normal(Body)) :- asked(Atom), output(Atom, Body).
needed(Body) :- needed_atom(Atom), definition(Atom, Body).
needed_atom(|Literal|) :- needed(normal(Body)), literal_tuple(Body, Literal).
needed_atom(|Literal|) :- needed(sum(Body, _)), weighted_literal_tuple(Body, Literal, _).

true(Atom, Epoch) :- holds(Fluent, Epoch), fluent_atom(Fluent, Atom).
true(Atom, Epoch) :- satisfied(Body, Epoch), definition(Atom, Body), needed_atom(Atom).

satisfied(normal(Body), Epoch) :-
    needed(normal(Body)),
    epoch(Epoch),
    true(Atom, Epoch) : literal_tuple(Body, Atom), Atom > 0;
    not true(Atom, Epoch) : literal_tuple(Body, -Atom), Atom > 0.

satisfied(sum(Body, Least), Epoch) :-
    needed(sum(Body, Least)),
    epoch(Epoch),
    #sum {
        Weight, Atom : true(Atom, Epoch), weighted_literal_tuple(Body, Atom, Weight), Atom > 0;
        Weight, -Atom : not true(Atom, Epoch), weighted_literal_tuple(Body, -Atom, Weight), Atom > 0
    } >= Least.

shown(Atom, Epoch) :- satisfied(normal(Body), Epoch), output(Atom, Body), asked(Atom).

unsafe(Cell, Epoch) :- shown(blocked(Cell), Epoch).
unsafe(Cell, Epoch) :- shown(deadly(Cell), Epoch).
