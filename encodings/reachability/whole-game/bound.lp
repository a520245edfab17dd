% bound(Events): if any walk wins, then one wins with no more events than this, and with none but that walk's passages.
%
% Where a walk comes twice to the same cell in the same state, cut out what lies between. Budgets need not be the same,
% since the cut only saves on them. What is counted here is the events of a walk that has no such loop.

% A fluent that no move loses is gained at most once.
losable(Fluent) :- loss(_, _, _, Fluent, _).
lasting(Fluent) :- gain(_, _, _, Fluent, _), not losable(Fluent).


% ---- A tile such as a Bow gains several fluents, but works only once. That can be read off the ground rules.

% The literal is true whenever a lasting fluent is false...
true_without(-Atom, Fluent) :- lasting(Fluent), fluent_atom(Fluent, Atom).
true_without(Atom, Fluent) :- body_true_without(Body, Fluent), definition(Atom, normal(Body)).
body_true_without(Body, Fluent) :- true_without(Literal, Fluent), lone_literal(Body, Literal).

lone_literal(Body, Literal) :- literal_tuple(Body, Literal), Other = Literal : literal_tuple(Body, Other).

% ...or false whenever it is true.
false_with(-Atom, Fluent) :- lasting(Fluent), fluent_atom(Fluent, Atom).
false_with(Atom, Fluent) :-
    body_false_with(Some, Fluent),
    definition(Atom, Some),
    #count { Body : definition(Atom, Body), body_false_with(Body, Fluent) } >= Bodies,
    definitions(Atom, Bodies).
body_false_with(normal(Body), Fluent) :- false_with(Literal, Fluent), literal_tuple(Body, Literal).

definitions(Atom, Bodies) :- definition(Atom, _), Bodies = #count { Body : definition(Atom, Body) }.

% The first arrival on the cell gains a lasting fluent, and once that holds, arriving gains nothing.
used_up_by(Cell, Fluent) :-
    in_reach(Cell),
    output(gains(Cell, Fluent), First),
    body_true_without(First, Fluent),
    body_false_with(normal(Body), Fluent) : output(gains(Cell, _), Body).

works_once(Cell) :- used_up_by(Cell, _).

% A move may change stocks on that first arrival alone, as in picking up a key. Then it adds no event of its own.
counts_once(From, To) :-
    stock_move(From, To),
    used_up_by(To, Fluent),
    body_false_with(normal(Body), Fluent) : output(spends(From, To, _, _), Body);
    body_false_with(normal(Body), Fluent) : output(refills(From, To, _, _), Body).

gained_once_at(Cell, Fluent) :- gain(_, _, _, Fluent, gains(Cell, Fluent)), works_once(Cell).
gained_otherwise(Fluent) :- gain(_, To, _, Fluent, _), not works_once(To).
gained_otherwise(Fluent) :- gain(_, _, _, Fluent, gains(_, _, _, _)).


% ---- The count. Each of these happens at most once.

milestone(arrival(Cell)) :- works_once(Cell).
milestone(gain(Fluent)) :- lasting(Fluent), gained_otherwise(Fluent).

% Every loss follows a gain. So a Sword is lost no more often than there are tiles to take it from.
milestone(loss(Fluent, Cell)) :- losable(Fluent), gained_once_at(Cell, Fluent), not gained_otherwise(Fluent).

% What is left are levers, which may be pulled again and again.
lever(Fluent) :- losable(Fluent), gained_otherwise(Fluent).
lever_cell(To) :- gain(_, To, _, Fluent, _), lever(Fluent).
lever_cell(To) :- loss(_, To, _, Fluent, _), lever(Fluent).

% Between two milestones only levers change, so each event there ends on a new pair of a cell and their positions.
lever_events(2 ** Levers * Cells) :-
    Levers = #count { Fluent : lever(Fluent) },
    Cells = #count { Cell : lever_cell(Cell) },
    Levers <= 8,
    2 ** Levers * Cells <= 256.

% With other changes to stocks, or more levers than that, such a count is too large to be of use. longer.lp takes over.
bound(Milestones + (Milestones + 1) * Between) :-
    Milestones = #count { Milestone : milestone(Milestone) },
    lever_events(Between),
    counts_once(From, To) : stock_move(From, To).
