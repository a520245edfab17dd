% For `readings` and `generate`: a switched reading takes its other value while its fluent holds. No move changes that
% fluent, so one grounding shows which moves depend on which readings.

#defined lint_switches_wanted/0.
#defined lint_unswitched/1.

% `edges` is not among them: it decides which cells are neighbours, and the grounder has to settle that.
lint_switched(Name) :-
    Name = (giants; melee; numbers; chuck; arrows; oracle; masks; cleared),
    lint_switches_wanted,
    not lint_unswitched(Name),
    not replaces_book_rules.

fluent(lint_switch(Name)) :- lint_switched(Name).

% This choice, which no rule reads, keeps the default out of the way.
chosen_reading(Name, lint_open) :- lint_switched(Name).

reading(Name, Value) :- lint_switched(Name), reading_default(Name, Value), not holds(lint_switch(Name)).
reading(Name, Value) :- lint_switched(Name), reading_alternative(Name, Value), holds(lint_switch(Name)).

#show lint_switched/1.
