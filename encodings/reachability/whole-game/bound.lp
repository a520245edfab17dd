% ==== How many epochs. If any walk wins, one wins with at most bound/1 events, and with none but that walk's passages.
%
% Where a walk comes twice to the same cell in the same state, cut out what lies between. Budgets need not be the same,
% since the cut only saves on them. What is counted here is the events of a walk that has no such loop.

% As many events as the bound allows. Without one, the milestones and some to spare. -c events=N overrides both.
#const events = auto.
#const spare_events = 32.
last_epoch(events) :- events != auto.
last_epoch(Events) :- events = auto, bound(Events).
last_epoch(Milestones + spare_events) :- events = auto, milestones(Milestones), not bound(_).

epoch(0..Last) :- last_epoch(Last), not missing(_).

% A fluent that no move loses is gained at most once.
losable(Fluent) :- loss(_, _, _, Fluent).

% A tile that removes itself, as a Bow does, is taken to work once. The solver tests that below.
works_once(Cell) :- step(_, Cell), may_gains(Cell, removed(Cell)), not losable(removed(Cell)).

gained_once_at(Cell, Fluent) :- works_once(Cell), may_gains(Cell, Fluent).
gained_otherwise(Fluent) :- gain(_, To, _, Fluent), not works_once(To).
gained_otherwise(Fluent) :- way(From, To, Way), may_gains(From, To, Way, Fluent).

% Each of these happens at most once. Every loss follows a gain, so a Sword is lost once for each tile that gives it.
milestone(arrival(Cell)) :- works_once(Cell).
milestone(gain(Fluent)) :- gained_otherwise(Fluent), not losable(Fluent).
milestone(loss(Fluent, Cell)) :- losable(Fluent), gained_once_at(Cell, Fluent), not gained_otherwise(Fluent).

milestones(Count) :- Count = #count { Milestone : milestone(Milestone) }.

% What is left are levers, which may be pulled again and again.
lever(Fluent) :- losable(Fluent), gained_otherwise(Fluent).
lever_cell(To) :- gain(_, To, _, Fluent), lever(Fluent).
lever_cell(To) :- loss(_, To, _, Fluent), lever(Fluent).

% Between two milestones only levers change, so each event there ends on a new pair of a cell and their positions.
lever_events(2 ** Levers * Cells) :-
    Levers = #count { Fluent : lever(Fluent) },
    Cells = #count { Cell : lever_cell(Cell) },
    Levers <= 8.

% There is no such count if a stock changes elsewhere than on a tile that works once. A large one is of no use.
bound(Events) :-
    milestones(Milestones),
    lever_events(Between),
    Between <= 256,
    Events = Milestones + (Milestones + 1) * Between,
    Events <= 1000,
    works_once(To) : stock_move(_, To).

% A house rule could make such a tile misfire: give something on a board where arriving does not use it up. A walk with
% more events than the bound must meet that on one of the boards from 0 to the bound, or the count would hold for it.
gives(Cell, Epoch) :- works_once(Cell), gains(Cell, _, Epoch).
gives(Cell, Epoch) :- works_once(Cell), refills(_, Cell, _, _, Epoch).
gives(Cell, Epoch) :- works_once(Cell), spends(_, Cell, Counter, _, Epoch), stock(Counter).

misfires :- gives(Cell, Epoch), holds(removed(Cell), Epoch).
misfires :- gives(Cell, Epoch), not gains(Cell, removed(Cell), Epoch).
