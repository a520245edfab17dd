% The whole game of couloir, as one program. Given a book's facts, its optimum is a route, as route/1 atoms:
%     couloir convert my.book book.lp
%     clingo whole-game.lp book.lp --quiet=1
%
% UNSATISFIABLE means that no walk wins, of any length. An answer that holds missing/1 or too_few_epochs is no route:
% add what is missing, or allow more events with -c events=N.
%
% A walk is a few events, which are moves that change the board, and between two events it is plain reachability. So
% the rules, which describe one board, have one more argument here: that stretch, or epoch. The walk comes first, and
% knows no tile. The rules follow. The last part spares the grounder all that is the same in every epoch:
%     may_p(X), must_p(X)   the outlook: p(X) is true on some board, perhaps; or surely on all of them
%     wanted_p(X)           p(X, Epoch) is worked out
%     live_p_N(...)         this instance of a rule for p is ground in each epoch
%
% couloir makes this file from encodings/reachability/whole-game/ and the rule files. To try out a change, edit a copy:
%     couloir compare my.book --encoding whole-game --encoding whole-game:copy.lp


% ==== The walk. In each epoch at/2 spreads over the moves that change nothing, and at most one event ends it.

% ---- Plain moves are the same in every epoch. So they are followed just once, from one junction to the next.

junction(Cell) :- start(Cell).
junction(Cell) :- goal(Cell).
junction(From; To) :- special(From, To, _).

leads(Junction, To) :- junction(Junction), plain(Junction, To), not shut((Junction, To)).
leads(Junction, To) :- leads(Junction, From), not junction(From), plain(From, To), not shut((From, To)).

linked(Junction, Next) :- leads(Junction, Next), junction(Next), Junction != Next.


% ---- Any other move is judged on the epoch's board.

allowed(From, To, Way, Epoch) :-
    special(From, To, Way),
    move(From, To, Way, Epoch),
    not barred(From, To, Epoch),
    not shut((From, To)),
    not unpaid(From, To, Epoch).

would_gain(From, To, Way, Fluent, Epoch) :- special(From, To, Way), gains(To, Fluent, Epoch).
would_gain(From, To, Way, Fluent, Epoch) :- special(From, To, Way), gains(From, To, Way, Fluent, Epoch).
would_lose(From, To, Way, Fluent, Epoch) :- special(From, To, Way), loses(To, Fluent, Epoch).
would_lose(From, To, Way, Fluent, Epoch) :- special(From, To, Way), loses(From, To, Way, Fluent, Epoch).

% A gain outranks a loss.
eventful(From, To, Way, Epoch) :- would_gain(From, To, Way, Fluent, Epoch), not holds(Fluent, Epoch).
eventful(From, To, Way, Epoch) :-
    would_lose(From, To, Way, Fluent, Epoch),
    not would_gain(From, To, Way, Fluent, Epoch),
    holds(Fluent, Epoch).

% The walker's cell must be safe afterwards, unless the way of moving is stealthy.
unsafe(Cell, Epoch) :- blocked(Cell, Epoch).
unsafe(Cell, Epoch) :- deadly(Cell, Epoch).
fatal(To, Way, Epoch) :- unsafe(To, Epoch), special(_, To, Way), not may_stealthy(Way).


% ---- Within an epoch.

begins(Cell, 0) :- start(Cell), epoch(0), not unsafe(Cell, 0).

at(Cell, Epoch) :- begins(Cell, Epoch).
at(Next, Epoch) :- at(Junction, Epoch), linked(Junction, Next).
at(To, Epoch) :-
    at(From, Epoch),
    allowed(From, To, Way, Epoch),
    not eventful(From, To, Way, Epoch),
    not fatal(To, Way, Epoch).


% ---- From one epoch to the next. After an epoch with no event, the walker is nowhere.

{ event(From, To, Way, Epoch) } :-
    at(From, Epoch),
    allowed(From, To, Way, Epoch),
    eventful(From, To, Way, Epoch),
    not last_epoch(Epoch).

:- epoch(Epoch), #count { From, To, Way : event(From, To, Way, Epoch) } > 1.
:- event(_, To, Way, Epoch), fatal(To, Way, Epoch + 1).

begins(To, Epoch + 1) :- event(_, To, _, Epoch).

lost(Fluent, Epoch) :- event(From, To, Way, Epoch), would_lose(From, To, Way, Fluent, Epoch).

results(Fluent, Epoch + 1) :- event(From, To, Way, Epoch), would_gain(From, To, Way, Fluent, Epoch).
results(Fluent, Epoch + 1) :- holds(Fluent, Epoch), gainable(Fluent), not lost(Fluent, Epoch).

% Fluents are guessed and checked. If they were derived, all the rules would lie on one loop, which grounds badly.
{ holds(Fluent, Epoch) } :- gainable(Fluent), epoch(Epoch), Epoch > 0.
:- holds(Fluent, Epoch), gainable(Fluent), not results(Fluent, Epoch).
:- results(Fluent, Epoch), epoch(Epoch), not holds(Fluent, Epoch).

wins :- goal(Cell), at(Cell, _).
:- epoch(0), not wins, not too_few_epochs.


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


% ==== The route: the passages that the walker may use. A passage is a pair of addresses; cell(3, 2, 1) is 3:B1.

address(Cell, cell(First + Cell / (Rows * Columns), Cell / Rows \ Columns + 1, Cell \ Rows + 1)) :-
    tile(Cell, Kind),
    size(Rows, Columns),
    pages(First, _).

% A passage inside a room of the opening board is free, unless clingo is given -c strict=yes.
#const strict = no.
#defined declared_room/2.
every_passage_counts :- strict != no.

wanted_room(Room, Cell) :- may_room(Room, Cell), not must_room(Room, Cell), in_reach(Cell).
in_room(given(Room), Cell) :- must_room(Room, Cell).
in_room(given(Room), Cell) :- room(Room, Cell, 0).
in_room(declared(Index), Cell) :- declared_room(Index, Cell).

free(From, To) :- step(From, To), in_room(Room, From), in_room(Room, To), not every_passage_counts.

drawn_between((From, To), From, To) :- step(From, To), From < To, not free(From, To).
drawn_between((From, To), To, From) :- step(From, To), To < From, not free(From, To).

crosses(Arc, (First, Second)) :-
    drawn_between(Arc, One, Other),
    address(One, First),
    address(Other, Second).

{ route(Passage) } :- crosses(_, Passage).

shut(Arc) :- crosses(Arc, Passage), not route(Passage).

#minimize { 1, Passage : route(Passage) }.
#heuristic route(Passage) : crosses(_, Passage). [1, false]

#show route/1.


% ---- Facts may put a question.
%   traced(Passage)      leave out at least one of these
%   ruled_out(Passage)   do not use this one
%   any_walk             the route need not be short, so all other passages may stay open

#defined traced/1.
#defined ruled_out/1.
#defined any_walk/0.

:- traced(_), epoch(0), route(Passage) : traced(Passage).

cut(One, Other; Other, One) :- ruled_out((First, Second)), address(One, First), address(Other, Second).

route(Passage) :- any_walk, crosses(_, Passage), not traced(Passage).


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


% ==== Could a winning walk need more epochs than there are? Unless that is ruled out, too_few_epochs is an answer. So
% having no answer set always means that no walk wins, of any length.

{ too_few_epochs } :- epoch(0).

:- too_few_epochs, bound(Events), epoch(Events), not misfires.

% Where the epochs do not come from the bound, take a winning walk with the fewest events. No two of its epochs begin on
% the same cell in the same state, or the stretch between them could be cut out. If it does not fit, its first events
% fill every epoch. So where no such run exists, no longer walk is missed.
uncounted :- events != auto.
uncounted :- not bound(_).

:- too_few_epochs, uncounted, last_epoch(Last), not begins(_, Last).

earlier(One, Other) :- epoch(One), epoch(Other), One < Other, uncounted.

differ(One, Other) :- earlier(One, Other), begins(Cell, One), not begins(Cell, Other).
differ(One, Other) :- earlier(One, Other), holds(Fluent, One), not holds(Fluent, Other).
differ(One, Other) :- earlier(One, Other), holds(Fluent, Other), not holds(Fluent, One).
differ(One, Other) :- earlier(One, Other), stock(Counter), left(Counter, Left, One), not left(Counter, Left, Other).

:- too_few_epochs, earlier(One, Other), not differ(One, Other).

% That walk also goes on to the Exit. So it would get there if every move that is not shut were legal. This holds of a
% walk that fits too, and spares the solver from finding out in each epoch anew that the Exit is cut off.
hoped_for(Cell) :- start(Cell).
hoped_for(Next) :- hoped_for(Junction), linked(Junction, Next).
hoped_for(To) :- hoped_for(From), special(From, To, _), not shut((From, To)).

:- epoch(0), goal(Cell), not hoped_for(Cell).

% A real walk is the better answer.
#minimize { 1@1 : too_few_epochs }.
#heuristic too_few_epochs. [1, false]

#show too_few_epochs/0.


% ==== A run that lacks something has one answer, which says what. It has no epoch, so no constraint applies.

#defined chosen_setting/2.
#defined house_rules/1.
#defined unrolled_with/1.

has_book :- size(_, _), pages(_, _), tile(_, _).

missing("a book: add the file that `couloir convert my.book book.lp` writes") :- not has_book.
missing("exactly one Entrance and one Exit in the book") :- has_book, not #count { Cell : start(Cell) } = 1.
missing("exactly one Entrance and one Exit in the book") :- has_book, not #count { Cell : goal(Cell) } = 1.

% The book names its house rules, and this file names those that it was made from.
other_rules :- house_rules(Name), not unrolled_with(Name).
other_rules :- unrolled_with(Name), not house_rules(Name), has_book.

% Not every book of facts names them.
other_rules :- tile(_, Kind), not kind(Kind, _).
other_rules :- chosen_setting(Name, _), not parameter(Name, _).
other_rules :- chosen_reading(Name, _), not reading_default(Name, _).

missing("the game with this book's rules: `couloir compare my.book --encoding whole-game --export out` writes it") :-
    other_rules.

#show missing/1.

% In case couloir.lp is given too, which would print the opening board.
board_hidden.


% ==== The rules, with an epoch wherever they depend on the fluents.

% core/everywhere.lp
guise(Cell,Kind) :- tile(Cell,Kind).
placed(Cell) :- tile(Cell,Kind).
apart(One,Other;Other,One) :- parted(One,Other).
touches(Cell,(Cell-1);(Cell-1),Cell) :- place(Cell,X,Y); Y > 0; not apart(Cell,(Cell-1)).
touches(Cell,(Cell-Rows);(Cell-Rows),Cell) :- place(Cell,X,Y); size(Rows,_); X > 0; not apart(Cell,(Cell-Rows)).
move(From,To,step,Epoch) :- live_move_1(From,To); epoch(Epoch); safe(To,Epoch); touches(To,From); not fenced(From,To).

% core/geometry.lp
cell_count(((((Last-First)+1)*Rows)*Columns)) :- size(Rows,Columns); pages(First,Last).
place(Cell,(Cell/Rows),(Cell\Rows)) :- size(Rows,Columns); placed(Cell).
page(Cell,(First+(Cell/(Rows*Columns)))) :- size(Rows,Columns); pages(First,Last); placed(Cell).
spread(Cell,(Page/2)) :- page(Cell,Page).
page_number((First..Last)) :- pages(First,Last).
column_page(X,Page) :- size(_,Columns); pages(First,_); page_number(Page); X = (((Page-First)*Columns)+(0..(Columns-1))).
other_face(Page,(Page+1)) :- page_number(Page); page_number((Page+1)); (Page\2) = 1.
other_face(Verso,Recto) :- other_face(Recto,Verso).
within_one_page(Page,(Page+(-1..1))) :- page_number(Page).
within_one_spread((Page/2),((Page/2)+(-1..1))) :- page_number(Page).
within_one_row(Y,(Y+(-1..1))) :- size(Rows,_); Y = (0..(Rows-1)).
on_page(Page,((((Page-First)*Rows)*Columns)+(0..((Rows*Columns)-1)))) :- page_wanted(Page); page_number(Page); size(Rows,Columns); pages(First,_).
spread_column((Page/2),X) :- column_page(X,Page).
on_row(Spread,Y,((X*Rows)+Y)) :- row_wanted(Spread,Y); spread_column(Spread,X); size(Rows,_); 0 <= Y < Rows.
local(Name,(Page/2)) :- rule_on_page(Name,Page).
direction(right,1,0;left,-1,0;down,0,1;up,0,-1).
opposite(right,left;left,right;down,up;up,down).
centre(Cell,Shape) :- looks(Kind,Shape); guise(Cell,Kind).
shape(Shape) :- centre(_,Shape).
offset(ring,DX,DY) :- DX = (-1..1); DY = (-1..1).
offset(within(Reach),DX,DY) :- shape(within(Reach)); DX = (-Reach..Reach); DY = (-Reach..Reach).
offset(cross(Far),(Far*DX),(Far*DY)) :- shape(cross(Far)); direction(_,DX,DY).
offset(toward(Way,Far),(Far*DX),(Far*DY)) :- shape(toward(Way,Far)); direction(Way,DX,DY).
near(Cell,Shape,Other) :- centre(Cell,Shape); offset(Shape,DX,DY); size(Rows,Columns); cell_count(Count); 0 <= ((Cell\Rows)+DY) < Rows; Other = ((Cell+(DX*Rows))+DY); 0 <= Other < Count; Other != Cell.
edges_fold :- reading(edges,(all;effects)).
behind(X,Mirrored) :- edges_fold; size(_,Columns); column_page(X,Page); other_face(Page,Face); Mirrored = ((((X+((Face-Page)*Columns))+Columns)-1)-(2*(X\Columns))).
folded(Y,(-1-Y);((Rows-1)-Y),(Rows+Y)) :- edges_fold; size(Rows,_); Y = (0..(Rows-1)).
aim(Cell,Shape,((Cell/Rows)+DX),((Cell\Rows)+DY)) :- edges_fold; size(Rows,_); centre(Cell,Shape); offset(Shape,DX,DY).
near(Cell,Shape,((Mirrored*Rows)+Y)) :- size(Rows,_); aim(Cell,Shape,X,Beyond); folded(Y,Beyond); behind(X,Mirrored); ((Mirrored*Rows)+Y) != Cell.
back_to_back(((X*Rows)+Y),((Mirrored*Rows)+Y)) :- size(Rows,_); behind(X,Mirrored); folded(Y,(-1;Rows)).
touches(Cell,Other) :- back_to_back(Cell,Other); not apart(Cell,Other).
fenced(Cell,Other) :- reading(edges,effects); size(Rows,_); back_to_back(Cell,Other); |(Cell-Other)| != Rows.
fenced_line(Cell,toward(Way,Far)) :- reading(edges,effects); size(Rows,_); aim(Cell,toward(Way,Far),_,Y); not 0 <= Y < Rows.
on_ray(Cell,Way) :- surveyed(Cell); direction(Way,_,_).
on_ray(Next,Way) :- along(Cell,Way,Next).
along(Cell,Way,(Cell+DY)) :- on_ray(Cell,Way); direction(Way,0,DY); size(Rows,_); 0 <= ((Cell\Rows)+DY) < Rows.
along(Cell,Way,(Cell+(DX*Rows))) :- on_ray(Cell,Way); direction(Way,DX,0); size(Rows,_); not spread_edge((Cell/Rows),Way).
spread_edge(0,left).
spread_edge(((((Last-First)+1)*Columns)-1),right) :- size(_,Columns); pages(First,Last).
spread_edge(X,left;(X-1),right) :- size(_,Columns); column_page(X,Page); (Page\2) = 0; (X\Columns) = 0.
inward(Cell,Next) :- faces_spine(Cell); size(Rows,Columns); pages(First,_); Next = (Cell+(Rows*(1-(2*((First+(Cell/(Rows*Columns)))\2))))); cell_count(Count); 0 <= Next < Count.

% core/moves.lp
start(Cell) :- tile(Cell,entrance).
goal(Cell) :- tile(Cell,exit).
gains(Cell,removed(Cell),Epoch) :- live_gains_1(Cell,Kind); epoch(Epoch); pickup(Kind); present(Cell,Kind,Epoch).
gains(Cell,carried(Kind),Epoch) :- live_gains_2(Cell,Kind); epoch(Epoch); pickup(Kind); present(Cell,Kind,Epoch).

% core/sight.lp
surveyed(Cell) :- watcher(Cell).
gaze(Watcher,Way,Next,Epoch) :- live_gaze_1(Next,Watcher,Way); epoch(Epoch); watcher(Watcher); not opaque(Watcher,Epoch); along(Watcher,Way,Next); not opaque(Next,Epoch).
gaze(Watcher,Way,Next,Epoch) :- live_gaze_2(Cell,Next,Watcher,Way); epoch(Epoch); gaze(Watcher,Way,Cell,Epoch); along(Cell,Way,Next); not opaque(Next,Epoch).
sees(Watcher,Cell,Epoch) :- live_sees_1(Cell,Watcher,Way); epoch(Epoch); gaze(Watcher,Way,Cell,Epoch).

% core/stages.lp
emptied(Cell,Epoch) :- live_emptied_1(Cell); epoch(Epoch); holds(removed(Cell),Epoch).
present(Cell,Kind,Epoch) :- live_present_1(Cell,Kind); epoch(Epoch); tile(Cell,Kind); not emptied(Cell,Epoch).
present(Cell,empty,Epoch) :- live_present_2(Cell); epoch(Epoch); emptied(Cell,Epoch).
creature(Cell,Kind,Epoch) :- live_creature_1(Cell,Kind); epoch(Epoch); creature_kind(Kind); present(Cell,Kind,Epoch); not copies(Cell,_,Epoch).
creature(Cell,Kind,Epoch) :- live_creature_2(Cell,Kind); epoch(Epoch); copies(Cell,Kind,Epoch).
uncrushed(Cell,Kind,Epoch) :- live_uncrushed_1(Cell,Kind); epoch(Epoch); creature(Cell,Kind,Epoch); not crushed(Cell,Epoch).
unpetrified(Cell,Kind,Epoch) :- live_unpetrified_1(Cell,Kind); epoch(Epoch); uncrushed(Cell,Kind,Epoch); not bystander(Kind); not petrified(Cell,Epoch).
standing(Cell,Kind,Epoch) :- live_standing_1(Cell,Kind); epoch(Epoch); unpetrified(Cell,Kind,Epoch); not becomes(Cell,_,Epoch).
standing(Cell,Kind,Epoch) :- live_standing_2(Cell,Kind); epoch(Epoch); becomes(Cell,Kind,Epoch).
living(Cell,Kind,Epoch) :- live_living_1(Cell,Kind); epoch(Epoch); standing(Cell,Kind,Epoch); not fallen(Cell,Epoch).
invulnerable(Cell,Epoch) :- live_invulnerable_1(Cell,Kind); epoch(Epoch); immune(Kind); creature(Cell,Kind,Epoch).

% core/status.lp
is_hostile(Cell,Epoch) :- live_is_hostile_1(Cell,Rule); epoch(Epoch); hostile(Cell,Rule,Epoch); not overruled(Cell,Rule).
is_endangered(Cell,Epoch) :- live_is_endangered_1(Cell,Rule); epoch(Epoch); endangered(Cell,Rule,Epoch); not overruled(Cell,Rule); not out_of_danger(Cell,Epoch).
is_trap(Cell,Epoch) :- live_is_trap_1(Cell,Rule); epoch(Epoch); trap(Cell,Rule,Epoch); not overruled(Cell,Rule).
is_solid(Cell,Epoch) :- live_is_solid_1(Cell,Rule); epoch(Epoch); solid(Cell,Rule,Epoch); not overruled(Cell,Rule).
is_sheltered(Cell,Epoch) :- live_is_sheltered_1(Cell,Rule); epoch(Epoch); sheltered(Cell,Rule,Epoch); not overruled(Cell,Rule).
blocked(Cell,Epoch) :- live_blocked_1(Cell); epoch(Epoch); is_solid(Cell,Epoch); not is_sheltered(Cell,Epoch).
deadly(Cell,Epoch) :- live_deadly_1(Cell); epoch(Epoch); is_hostile(Cell,Epoch); not is_solid(Cell,Epoch); not is_sheltered(Cell,Epoch).
deadly(Cell,Epoch) :- live_deadly_2(Cell); epoch(Epoch); is_endangered(Cell,Epoch); not is_solid(Cell,Epoch); not is_sheltered(Cell,Epoch).
deadly(Cell,Epoch) :- live_deadly_3(Cell); epoch(Epoch); is_trap(Cell,Epoch); not is_solid(Cell,Epoch); not is_sheltered(Cell,Epoch).
safe(Cell,Epoch) :- live_safe_1(Cell,Kind); epoch(Epoch); tile(Cell,Kind); not deadly(Cell,Epoch); not blocked(Cell,Epoch).
menace(Cell,Epoch) :- live_menace_1(Cell); epoch(Epoch); is_hostile(Cell,Epoch); not is_sheltered(Cell,Epoch).

% core/vocabulary.lp
kind((empty;entrance;exit),terrain).
creature_kind(Kind) :- kind(Kind,(villain;weakling;creature)).
reading(Name,Value) :- chosen_reading(Name,Value).
reading(Name,Value) :- reading_default(Name,Value); not chosen_reading(Name,_).

% rules/00-edges.lp
reading_default(edges,sides).

% rules/01-villains.lp
kind((skeleton;mummy;witch;ogre;troll;demon;cyclops),villain).
kind((minotaur;spider;snake;zombie;medusa;ghost;dragon),villain).
hostile(Cell,villain,Epoch) :- live_hostile_1(Cell,Kind); epoch(Epoch); kind(Kind,villain); living(Cell,Kind,Epoch); not calmed(Cell,Epoch).

% rules/02-weaklings.lp
kind((goblin;imp;brigand;thief;disciple;kobold),weakling).

% rules/03-rat.lp
kind(rat,creature).
rat_on(Spread,Rat,Epoch) :- live_rat_on_1(Rat,Spread); epoch(Epoch); living(Rat,rat,Epoch); spread(Rat,Spread).
swarming(Spread,Epoch) :- live_swarming_1(Spread); epoch(Epoch); rat_on(Spread,_,Epoch); 10 <= #count { Rat: rat_on(Spread,Rat,Epoch) }.
hostile(Rat,rat,Epoch) :- live_hostile_2(Rat,Spread); epoch(Epoch); swarming(Spread,Epoch); rat_on(Spread,Rat,Epoch).

% rules/04-wolf.lp
kind(wolf,creature).
looks(wolf,toward(Way,1)) :- direction(Way,_,_).
packmates(Wolf,Other,Epoch) :- live_packmates_1(Other,Wolf); epoch(Epoch); living(Wolf,wolf,Epoch); touches(Wolf,Other); living(Other,wolf,Epoch).
hostile(Wolf,wolf,Epoch) :- live_hostile_3(Wolf); epoch(Epoch); packmates(Wolf,_,Epoch).
follower(Wolf,Epoch) :- live_follower_1(Other,Wolf); epoch(Epoch); packmates(Wolf,Other,Epoch); Other < Wolf.
pack(Head,Head,Epoch) :- live_pack_1(Head); epoch(Epoch); packmates(Head,_,Epoch); not follower(Head,Epoch).
pack(Head,Other,Epoch) :- live_pack_2(Head,Other,Wolf); epoch(Epoch); pack(Head,Wolf,Epoch); packmates(Wolf,Other,Epoch).
pack_of_at_least(Head,Size,Epoch) :- live_pack_of_at_least_1(Head,Size); epoch(Epoch); pack(Head,Head,Epoch); Size = (3..7); Size <= #count { Wolf: pack(Head,Wolf,Epoch) }.
attacks(Head,right,Epoch) :- live_attacks_1(Head); epoch(Epoch); pack_of_at_least(Head,3,Epoch); not pack_of_at_least(Head,4,Epoch).
attacks(Head,left,Epoch) :- live_attacks_2(Head); epoch(Epoch); pack_of_at_least(Head,4,Epoch); not pack_of_at_least(Head,5,Epoch).
attacks(Head,down,Epoch) :- live_attacks_3(Head); epoch(Epoch); pack_of_at_least(Head,5,Epoch); not pack_of_at_least(Head,6,Epoch).
attacks(Head,up,Epoch) :- live_attacks_4(Head); epoch(Epoch); pack_of_at_least(Head,6,Epoch).
lunges(Wolf,Way,Head,Epoch) :- live_lunges_1(Head,Way,Wolf); epoch(Epoch); attacks(Head,Way,Epoch); pack(Head,Wolf,Epoch).
endangered(Cell,wolf,Epoch) :- live_endangered_1(Cell,Head,Way,Wolf); epoch(Epoch); lunges(Wolf,Way,Head,Epoch); near(Wolf,toward(Way,1),Cell); not living(Cell,wolf,Epoch).

% rules/05-mimic.lp
kind(mimic,creature).
faces_spine(Mimic) :- tile(Mimic,mimic).
copies(Mimic,Kind,Epoch) :- live_copies_1(Kind,Mimic,Model); epoch(Epoch); inward(Mimic,Model); present(Mimic,mimic,Epoch); present(Model,Kind,Epoch); creature_kind(Kind); Kind != mimic.
copies(Mimic,Kind,Epoch) :- live_copies_2(Kind,Mimic,Other); epoch(Epoch); inward(Mimic,Other); present(Mimic,mimic,Epoch); copies(Other,Kind,Epoch).
guise(Mimic,Kind) :- inward(Mimic,Model); guise(Model,Kind); creature_kind(Kind).

% rules/06-mage.lp
kind(mage,creature).
looks(mage,ring).
mage_on(Page,Epoch) :- live_mage_on_1(Mage,Page); epoch(Epoch); living(Mage,mage,Epoch); page(Mage,Page).
ghost_on(Page,Ghost,Epoch) :- live_ghost_on_1(Ghost,Page); epoch(Epoch); living(Ghost,ghost,Epoch); page(Ghost,Page).
calmed(Ghost,Epoch) :- live_calmed_1(Ghost,Page); epoch(Epoch); mage_on(Page,Epoch); ghost_on(Page,Ghost,Epoch).
hostile(Mage,mage,Epoch) :- live_hostile_4(Mage,Scroll); epoch(Epoch); living(Mage,mage,Epoch); near(Mage,ring,Scroll); present(Scroll,scroll,Epoch).

% rules/07-orcs-and-dwarves.lp
kind((orc;dwarf),creature).
reading_default(melee,pairs).
enemy(orc,dwarf;dwarf,orc).
fighter(Cell,Side,Epoch) :- live_fighter_1(Cell,Side); epoch(Epoch); enemy(Side,_); standing(Cell,Side,Epoch).
joined(Cell,Other,Epoch) :- live_joined_1(Cell,Other,Side); epoch(Epoch); meets(Cell,Side,Other,Side,Epoch).
joined(Cell,Other,Epoch) :- live_joined_2(Cell,Other); epoch(Epoch); reading(melee,pooled); clash(Cell,Other,Epoch).
meets(Cell,Side,Other,OtherSide,Epoch) :- live_meets_1(Cell,Other,OtherSide,Side); epoch(Epoch); fighter(Cell,Side,Epoch); touches(Cell,Other); fighter(Other,OtherSide,Epoch).
clash(Cell,Other,Epoch) :- live_clash_1(Cell,Enemy,Other,Side); epoch(Epoch); meets(Cell,Side,Other,Enemy,Epoch); enemy(Side,Enemy).
joined_to_earlier(Cell,Epoch) :- live_joined_to_earlier_1(Cell,Other); epoch(Epoch); joined(Cell,Other,Epoch); Other < Cell.
gathered(Head,Head,Epoch) :- live_gathered_1(Head); epoch(Epoch); fighter(Head,_,Epoch); not joined_to_earlier(Head,Epoch).
gathered(Head,Other,Epoch) :- live_gathered_2(Cell,Head,Other); epoch(Epoch); gathered(Head,Cell,Epoch); joined(Cell,Other,Epoch).
outranked(Head,Epoch) :- live_outranked_1(Head,Other); epoch(Epoch); gathered(Head,Other,Epoch); Other < Head.
in_army(Cell,army(Chief,Side),Epoch) :- live_in_army_1(Cell,Chief,Side); epoch(Epoch); gathered(Chief,Cell,Epoch); not outranked(Chief,Epoch); fighter(Cell,Side,Epoch).
opposed(Army,Enemy,Epoch) :- live_opposed_1(Army,Cell,Enemy,Other); epoch(Epoch); clash(Cell,Other,Epoch); in_army(Cell,Army,Epoch); in_army(Other,Enemy,Epoch).
beaten(Army,Enemy,Epoch) :- live_beaten_1(Army,Enemy); epoch(Epoch); opposed(Army,Enemy,Epoch); 0 <= #sum { 1,Foe: in_army(Foe,Enemy,Epoch); -1,Friend: in_army(Friend,Army,Epoch) }.
fallen(Cell,Epoch) :- live_fallen_1(Army,Cell); epoch(Epoch); beaten(Army,_,Epoch); in_army(Cell,Army,Epoch).
hostile(Cell,melee,Epoch) :- live_hostile_5(Cell,Side); epoch(Epoch); enemy(Side,_); living(Cell,Side,Epoch).

% rules/08-vampire.lp
kind(vampire,creature).
prey(brigand;thief;disciple).
biter(Cell,Epoch) :- live_biter_1(Cell); epoch(Epoch); unpetrified(Cell,vampire,Epoch).
biter(Cell,Epoch) :- live_biter_2(Cell); epoch(Epoch); bitten(Cell,Epoch).
bitten(Victim,Epoch) :- live_bitten_1(Biter,Kind,Victim); epoch(Epoch); biter(Biter,Epoch); touches(Biter,Victim); unpetrified(Victim,Kind,Epoch); prey(Kind).
becomes(Victim,vampire,Epoch) :- live_becomes_1(Victim); epoch(Epoch); bitten(Victim,Epoch).
hostile(Cell,vampire,Epoch) :- live_hostile_6(Cell); epoch(Epoch); living(Cell,vampire,Epoch).

% rules/09-giant.lp
kind(giant,creature).
reading_default(giants,through_walls).
on_ray(Cell,Way) :- guise(Cell,giant); direction(Way,DX,DY); (DX+DY) > 0.
on_ray(Cell,Back) :- guise(Cell,giant); along(Before,Way,Cell); opposite(Way,Back).
stops_charge(Wall,Epoch) :- live_stops_charge_1(Wall); epoch(Epoch); reading(giants,sight); present(Wall,wall,Epoch).
charged(Next,Way,Epoch) :- live_charged_1(Giant,Next,Way); epoch(Epoch); creature(Giant,giant,Epoch); along(Giant,Way,Next).
charged(Next,Way,Epoch) :- live_charged_2(Cell,Next,Way); epoch(Epoch); charged(Cell,Way,Epoch); not stops_charge(Cell,Epoch); along(Cell,Way,Next).
crushed(Victim,Epoch) :- live_crushed_1(Back,Kind,Victim,Way); epoch(Epoch); charged(Victim,Way,Epoch); opposite(Way,Back); charged(Victim,Back,Epoch); creature(Victim,Kind,Epoch); Kind != giant; not immune(Kind).
hostile(Cell,giant,Epoch) :- live_hostile_7(Cell); epoch(Epoch); living(Cell,giant,Epoch).

% rules/10-oracle.lp
kind(oracle,creature).
immune(oracle).
reading_default(oracle,opens_band).
looks(oracle,ring).
sheltered(Oracle,oracle,Epoch) :- live_sheltered_1(Oracle); epoch(Epoch); living(Oracle,oracle,Epoch).
active(Oracle,Epoch) :- live_active_1(Oracle); epoch(Epoch); living(Oracle,oracle,Epoch); 4 <= #count { Cell: near(Oracle,ring,Cell), is_hostile(Cell,Epoch) }.
kept_band(Cell,Epoch) :- live_kept_band_1(Cell); epoch(Epoch); reading(oracle,keeps_band); in_band(Cell,Epoch).
protects(Oracle,Cell,Epoch) :- live_protects_1(Cell,Kind,Oracle); epoch(Epoch); active(Oracle,Epoch); near(Oracle,ring,Cell); present(Cell,Kind,Epoch); Kind != wall; not kept_band(Cell,Epoch).
sheltered(Cell,oracle,Epoch) :- live_sheltered_2(Cell); epoch(Epoch); protects(_,Cell,Epoch).
room(oracle(Oracle),Oracle,Epoch) :- live_room_1(Cell,Oracle); epoch(Epoch); protects(Oracle,Cell,Epoch).
room(oracle(Oracle),Cell,Epoch) :- live_room_2(Cell,Oracle); epoch(Epoch); protects(Oracle,Cell,Epoch).

% rules/11-reaper.lp
kind(reaper,creature).
looks(reaper,within(2)).
hostile(Reaper,reaper,Epoch) :- live_hostile_8(Reaper); epoch(Epoch); living(Reaper,reaper,Epoch).
endangered(Reaper,reaper,Epoch) :- live_endangered_2(Reaper); epoch(Epoch); living(Reaper,reaper,Epoch).
endangered(Cell,reaper,Epoch) :- live_endangered_3(Cell,Reaper); epoch(Epoch); living(Reaper,reaper,Epoch); near(Reaper,within(2),Cell).

% rules/12-titan.lp
kind(titan,creature).
titan_at(Titan,Spread,Y) :- guise(Titan,titan); spread(Titan,Spread); place(Titan,X,Y).
band_row(Titan,Spread,Y) :- titan_at(Titan,Home,Middle); within_one_spread(Home,Spread); within_one_row(Middle,Y).
row_wanted(Spread,Y) :- band_row(_,Spread,Y).
band(Titan,Cell,Epoch) :- live_band_1(Cell,Spread,Titan,Y); epoch(Epoch); uncrushed(Titan,titan,Epoch); band_row(Titan,Spread,Y); on_row(Spread,Y,Cell).
in_band(Cell,Epoch) :- live_in_band_1(Cell); epoch(Epoch); band(_,Cell,Epoch).
opaque(Cell,Epoch) :- live_opaque_1(Cell); epoch(Epoch); in_band(Cell,Epoch).
solid(Cell,titan,Epoch) :- live_solid_1(Cell); epoch(Epoch); in_band(Cell,Epoch).
hostile(Titan,titan,Epoch) :- live_hostile_9(Titan); epoch(Epoch); living(Titan,titan,Epoch).

% rules/13-chuck.lp
kind(chuck,creature).
immune(chuck).
reading_default(chuck,opens_walls).
chuck_on(Page,Epoch) :- live_chuck_on_1(Chuck,Page); epoch(Epoch); living(Chuck,chuck,Epoch); page(Chuck,Page).
kept_wall(Wall,Epoch) :- live_kept_wall_1(Wall); epoch(Epoch); reading(chuck,keeps_walls); present(Wall,wall,Epoch).
page_wanted(Page) :- guise(Chuck,chuck); page(Chuck,Page).
sheltered(Cell,chuck,Epoch) :- live_sheltered_3(Cell,Page); epoch(Epoch); chuck_on(Page,Epoch); on_page(Page,Cell); not kept_wall(Cell,Epoch).
room(chuck(Page),Cell,Epoch) :- live_room_3(Cell,Page); epoch(Epoch); chuck_on(Page,Epoch); on_page(Page,Cell).

% rules/14-deadly-terrain.lp
deadly_ground(spikes;swamp;chasm).
kind(Kind,terrain) :- deadly_ground(Kind).
trap(Cell,deadly_terrain,Epoch) :- live_trap_1(Cell,Kind); epoch(Epoch); deadly_ground(Kind); present(Cell,Kind,Epoch).

% rules/15-safe-terrain-and-bridge.lp
kind((rubble;moss;floor;bridge),terrain).
looks(bridge,toward(Way,(1..2))) :- direction(Way,_,_).
over_gap(Bridge,Way,Landing,Epoch) :- live_over_gap_1(Bridge,Gap,Landing,Way); epoch(Epoch); present(Bridge,bridge,Epoch); near(Bridge,toward(Way,1),Gap); deadly(Gap,Epoch); near(Bridge,toward(Way,2),Landing); not fenced_line(Bridge,toward(Way,2)).
leap(Bridge,Way,Landing,Epoch) :- live_leap_1(Bridge,Landing,Way); epoch(Epoch); over_gap(Bridge,Way,Landing,Epoch); safe(Landing,Epoch).
move(Bridge,Landing,jump,Epoch) :- live_move_2(Bridge,Landing); epoch(Epoch); leap(Bridge,_,Landing,Epoch).

% rules/16-wall.lp
kind(wall,terrain).
solid(Wall,wall,Epoch) :- live_solid_2(Wall); epoch(Epoch); present(Wall,wall,Epoch).
opaque(Wall,Epoch) :- live_opaque_2(Wall); epoch(Epoch); present(Wall,wall,Epoch).

% rules/17-lava.lp
kind(lava,terrain).
trap(Lava,lava,Epoch) :- live_trap_2(Lava); epoch(Epoch); present(Lava,lava,Epoch).
endangered(Cell,lava,Epoch) :- live_endangered_4(Cell,Lava); epoch(Epoch); present(Lava,lava,Epoch); touches(Lava,Cell).

% rules/18-tunnel.lp
kind(tunnel,terrain).
tunnel_on(Page,Tunnel,Epoch) :- live_tunnel_on_1(Page,Tunnel); epoch(Epoch); present(Tunnel,tunnel,Epoch); page(Tunnel,Page).
lone_tunnel(Page,Tunnel,Epoch) :- live_lone_tunnel_1(Page,Tunnel); epoch(Epoch); tunnel_on(Page,Tunnel,Epoch); 1 = #count { Other: tunnel_on(Page,Other,Epoch) }.
paired(From,To,Epoch) :- live_paired_1(Face,From,Page,To); epoch(Epoch); lone_tunnel(Page,From,Epoch); other_face(Page,Face); lone_tunnel(Face,To,Epoch).
move(From,To,tunnel,Epoch) :- live_move_3(From,To); epoch(Epoch); paired(From,To,Epoch); safe(To,Epoch).

% rules/19-number.lp
digit((0..8)).
kind(Digit,terrain) :- digit(Digit).
reading_default(numbers,living).
looks(Digit,ring) :- digit(Digit).
in_ring_of_number(Number,Cell) :- digit(Digit); tile(Number,Digit); near(Number,ring,Cell).
counted(Number,Cell,Epoch) :- live_counted_1(Cell,Kind,Number); epoch(Epoch); reading(numbers,living); in_ring_of_number(Number,Cell); living(Cell,Kind,Epoch).
counted(Number,Cell,Epoch) :- live_counted_2(Cell,Kind,Number); epoch(Epoch); reading(numbers,bodies); in_ring_of_number(Number,Cell); creature(Cell,Kind,Epoch).
trap(Number,number,Epoch) :- live_trap_3(Digit,Number); epoch(Epoch); digit(Digit); present(Number,Digit,Epoch); not Digit = #count { Cell: counted(Number,Cell,Epoch) }.

% rules/20-treasure-and-scroll.lp
treasure(gold;gem).
kind((gold;gem;scroll),object).
looks(scroll,ring).
trap(Cell,treasure,Epoch) :- live_trap_4(Cell,Kind,Thief); epoch(Epoch); living(Thief,thief,Epoch); touches(Thief,Cell); present(Cell,Kind,Epoch); treasure(Kind).
trap(Scroll,scroll,Epoch) :- live_trap_5(Mage,Scroll); epoch(Epoch); present(Scroll,scroll,Epoch); near(Scroll,ring,Mage); living(Mage,mage,Epoch).

% rules/21-torch-and-shadow.lp
kind((torch;shadow),object).
watcher(Torch) :- tile(Torch,torch).
lit(Cell,Epoch) :- live_lit_1(Cell,Torch); epoch(Epoch); present(Torch,torch,Epoch); sees(Torch,Cell,Epoch).
trap(Shadow,shadow,Epoch) :- live_trap_6(Shadow); epoch(Epoch); present(Shadow,shadow,Epoch); not lit(Shadow,Epoch).

% rules/22-bow.lp
kind(bow,object).
reading_default(arrows,through_walls).
looks(bow,cross(5)).
looks(bow,toward(Way,(1..5))) :- reading(arrows,stopped); direction(Way,_,_).
arrow_stopped_by(Bow,Way,Cell,Epoch) :- live_arrow_stopped_by_1(Bow,Cell,Way); epoch(Epoch); reading(arrows,stopped); tile(Bow,bow); near(Bow,toward(Way,(1..4)),Cell); opaque(Cell,Epoch).
arrow_hits(Bow,Target,Epoch) :- live_arrow_hits_1(Bow,Target,Way); epoch(Epoch); tile(Bow,bow); near(Bow,toward(Way,5),Target); not arrow_stopped_by(Bow,Way,_,Epoch).
gains(Bow,removed(Bow),Epoch) :- live_gains_3(Bow); epoch(Epoch); present(Bow,bow,Epoch).
gains(Bow,removed(Target),Epoch) :- live_gains_4(Bow,Target); epoch(Epoch); present(Bow,bow,Epoch); arrow_hits(Bow,Target,Epoch); menace(Target,Epoch); not invulnerable(Target,Epoch).

% rules/23-sword.lp
kind(sword,object).
sword_page(Page) :- tile(Sword,sword); page(Sword,Page).
sword_reaches(Home,Page) :- sword_page(Home); within_one_page(Home,Page).
dragon_on(Page,Dragon) :- guise(Dragon,dragon); page(Dragon,Page).
gains(Sword,removed(Sword),Epoch) :- live_gains_5(Home,Sword); epoch(Epoch); present(Sword,sword,Epoch); page(Sword,Home).
gains(Sword,carried(sword,Home),Epoch) :- live_gains_6(Home,Sword); epoch(Epoch); present(Sword,sword,Epoch); page(Sword,Home).
slayable(Dragon,Epoch) :- live_slayable_1(Dragon,Home,Page); epoch(Epoch); living(Dragon,dragon,Epoch); dragon_on(Page,Dragon); sword_reaches(Home,Page); holds(carried(sword,Home),Epoch).
page_wanted(Page) :- sword_reaches(_,Page).
in_sword_range(From,Home) :- sword_reaches(Home,Page); on_page(Page,From).
loses(From,To,Way,carried(sword,Home),Epoch) :- live_loses_1(From,Home,To,Way); epoch(Epoch); in_sword_range(From,Home); not in_sword_range(To,Home); move(From,To,Way,Epoch).

% rules/24-mask.lp
kind(mask,object).
reading_default(masks,outside_zones).
unmasking(Cell,Epoch) :- live_unmasking_1(Cell); epoch(Epoch); reading(masks,outside_zones); is_endangered(Cell,Epoch).
foolable(Cell,Epoch) :- live_foolable_1(Cell); epoch(Epoch); menace(Cell,Epoch); not blocked(Cell,Epoch); not unmasking(Cell,Epoch).
move(Mask,To,sneak,Epoch) :- live_move_4(Mask,To); epoch(Epoch); present(Mask,mask,Epoch); touches(Mask,To); not fenced(Mask,To); foolable(To,Epoch); not slays(Mask,To,Epoch).
disguised_as(Kind,Cell,Epoch) :- live_disguised_as_1(Cell,Kind); epoch(Epoch); foolable(Cell,Epoch); living(Cell,Kind,Epoch).
beside_disguise(From,To,Kind,Epoch) :- live_beside_disguise_1(From,Kind,To); epoch(Epoch); disguised_as(Kind,To,Epoch); touches(To,From); menace(From,Epoch).
move(From,To,sneak_on,Epoch) :- live_move_5(From,Kind,To); epoch(Epoch); beside_disguise(From,To,Kind,Epoch); living(From,Kind,Epoch); not fenced(From,To).

% rules/25-molotov.lp
kind(molotov,object).
looks(molotov,cross((1..2))).
flammable(Kind) :- creature_kind(Kind).
flammable(Kind) :- kind(Kind,object).
in_range(Molotov,Zombie) :- tile(Molotov,molotov); near(Molotov,cross(_),Zombie); guise(Zombie,zombie).
looks(zombie,ring).
in_blast(Zombie,Zombie) :- in_range(_,Zombie).
in_blast(Zombie,Cell) :- in_range(_,Zombie); near(Zombie,ring,Cell); tile(Cell,Kind); flammable(Kind).
gains(Molotov,removed(Molotov),Epoch) :- live_gains_7(Molotov); epoch(Epoch); present(Molotov,molotov,Epoch).
gains(Molotov,removed(Cell),Epoch) :- live_gains_8(Cell,Molotov,Zombie); epoch(Epoch); in_range(Molotov,Zombie); present(Molotov,molotov,Epoch); living(Zombie,zombie,Epoch); in_blast(Zombie,Cell); not invulnerable(Cell,Epoch).

% rules/boss.lp
kind(boss,creature).
immune(boss).
boss_weapon(bazooka;epilator;excalibur).
kind(Weapon,object) :- boss_weapon(Weapon).
pickup(Weapon) :- boss_weapon(Weapon).
hostile(Boss,boss,Epoch) :- live_hostile_10(Boss); epoch(Epoch); living(Boss,boss,Epoch).
slayable(Boss,Epoch) :- live_slayable_2(Boss); epoch(Epoch); living(Boss,boss,Epoch); holds(carried(Weapon),Epoch): boss_weapon(Weapon).

% rules/cleared.lp
reading_default(cleared,zones_stay).
out_of_danger(Cell,Epoch) :- live_out_of_danger_1(Cell); epoch(Epoch); reading(cleared,safe); emptied(Cell,Epoch).

% rules/medusa-and-mirror.lp
kind(mirror,object).
medusa_on(Spread,Cell) :- guise(Cell,medusa); spread(Cell,Spread).
gazer(Cell) :- local(medusa,Spread); medusa_on(Spread,Cell).
watcher(Cell) :- gazer(Cell).
reflected(Medusa,Epoch) :- live_reflected_1(Medusa,Mirror); epoch(Epoch); gazer(Medusa); uncrushed(Medusa,medusa,Epoch); sees(Medusa,Mirror,Epoch); present(Mirror,mirror,Epoch).
statue(Victim,Epoch) :- live_statue_1(Kind,Medusa,Victim); epoch(Epoch); gazer(Medusa); uncrushed(Medusa,medusa,Epoch); not reflected(Medusa,Epoch); sees(Medusa,Victim,Epoch); uncrushed(Victim,Kind,Epoch); Kind != medusa; not immune(Kind).
petrified(Cell,Epoch) :- live_petrified_1(Cell); epoch(Epoch); reflected(Cell,Epoch).
petrified(Cell,Epoch) :- live_petrified_2(Cell); epoch(Epoch); statue(Cell,Epoch).
solid(Cell,medusa,Epoch) :- live_solid_3(Cell); epoch(Epoch); statue(Cell,Epoch).

% rules/slaying.lp
slays(From,To,Epoch) :- live_slays_1(From,To); epoch(Epoch); slayable(To,Epoch); menace(To,Epoch); not blocked(To,Epoch); touches(To,From); not fenced(From,To); safe(From,Epoch).
move(From,To,slay,Epoch) :- live_move_6(From,To); epoch(Epoch); slays(From,To,Epoch).
gains(From,To,slay,removed(To),Epoch) :- live_gains_9(From,To); epoch(Epoch); slays(From,To,Epoch).


% ==== The outlook, and what is live and wanted.

% core/everywhere.lp
may_move(From,To,step) :- may_safe(To); touches(To,From); not fenced(From,To).
must_move(From,To,step) :- must_safe(To); touches(To,From); not fenced(From,To).
live_move_1(From,To) :- wanted_move(From,To,step); not must_move(From,To,step); may_safe(To); touches(To,From); not fenced(From,To).
wanted_safe(To) :- live_move_1(From,To); may_safe(To).

% core/geometry.lp

% core/moves.lp
may_fluent(removed(Cell)) :- pickup(Kind); tile(Cell,Kind).
must_fluent(removed(Cell)) :- pickup(Kind); tile(Cell,Kind).
may_fluent(carried(Kind)) :- pickup(Kind); tile(Cell,Kind).
must_fluent(carried(Kind)) :- pickup(Kind); tile(Cell,Kind).
may_gains(Cell,removed(Cell)) :- pickup(Kind); may_present(Cell,Kind).
must_gains(Cell,removed(Cell)) :- pickup(Kind); must_present(Cell,Kind).
live_gains_1(Cell,Kind) :- wanted_gains(Cell,removed(Cell)); not must_gains(Cell,removed(Cell)); pickup(Kind); may_present(Cell,Kind).
wanted_present(Cell,Kind) :- live_gains_1(Cell,Kind); may_present(Cell,Kind).
may_gains(Cell,carried(Kind)) :- pickup(Kind); may_present(Cell,Kind).
must_gains(Cell,carried(Kind)) :- pickup(Kind); must_present(Cell,Kind).
live_gains_2(Cell,Kind) :- wanted_gains(Cell,carried(Kind)); not must_gains(Cell,carried(Kind)); pickup(Kind); may_present(Cell,Kind).
wanted_present(Cell,Kind) :- live_gains_2(Cell,Kind); may_present(Cell,Kind).

% core/sight.lp
may_gaze(Watcher,Way,Next) :- watcher(Watcher); not must_opaque(Watcher); along(Watcher,Way,Next); not must_opaque(Next).
must_gaze(Watcher,Way,Next) :- watcher(Watcher); not may_opaque(Watcher); along(Watcher,Way,Next); not may_opaque(Next).
live_gaze_1(Next,Watcher,Way) :- wanted_gaze(Watcher,Way,Next); not must_gaze(Watcher,Way,Next); watcher(Watcher); not must_opaque(Watcher); along(Watcher,Way,Next); not must_opaque(Next).
wanted_opaque(Watcher) :- live_gaze_1(Next,Watcher,Way); may_opaque(Watcher).
wanted_opaque(Next) :- live_gaze_1(Next,Watcher,Way); may_opaque(Next).
may_gaze(Watcher,Way,Next) :- may_gaze(Watcher,Way,Cell); along(Cell,Way,Next); not must_opaque(Next).
must_gaze(Watcher,Way,Next) :- must_gaze(Watcher,Way,Cell); along(Cell,Way,Next); not may_opaque(Next).
live_gaze_2(Cell,Next,Watcher,Way) :- wanted_gaze(Watcher,Way,Next); not must_gaze(Watcher,Way,Next); may_gaze(Watcher,Way,Cell); along(Cell,Way,Next); not must_opaque(Next).
wanted_gaze(Watcher,Way,Cell) :- live_gaze_2(Cell,Next,Watcher,Way); may_gaze(Watcher,Way,Cell).
wanted_opaque(Next) :- live_gaze_2(Cell,Next,Watcher,Way); may_opaque(Next).
may_sees(Watcher,Cell) :- may_gaze(Watcher,Way,Cell).
must_sees(Watcher,Cell) :- must_gaze(Watcher,Way,Cell).
live_sees_1(Cell,Watcher,Way) :- wanted_sees(Watcher,Cell); not must_sees(Watcher,Cell); may_gaze(Watcher,Way,Cell).
wanted_gaze(Watcher,Way,Cell) :- live_sees_1(Cell,Watcher,Way); may_gaze(Watcher,Way,Cell).

% core/stages.lp
may_emptied(Cell) :- may_holds(removed(Cell)).
must_emptied(Cell) :- must_holds(removed(Cell)).
live_emptied_1(Cell) :- wanted_emptied(Cell); not must_emptied(Cell); may_holds(removed(Cell)).
may_present(Cell,Kind) :- tile(Cell,Kind); not must_emptied(Cell).
must_present(Cell,Kind) :- tile(Cell,Kind); not may_emptied(Cell).
live_present_1(Cell,Kind) :- wanted_present(Cell,Kind); not must_present(Cell,Kind); tile(Cell,Kind); not must_emptied(Cell).
wanted_emptied(Cell) :- live_present_1(Cell,Kind); may_emptied(Cell).
may_present(Cell,empty) :- may_emptied(Cell).
must_present(Cell,empty) :- must_emptied(Cell).
live_present_2(Cell) :- wanted_present(Cell,empty); not must_present(Cell,empty); may_emptied(Cell).
wanted_emptied(Cell) :- live_present_2(Cell); may_emptied(Cell).
may_creature(Cell,Kind) :- creature_kind(Kind); may_present(Cell,Kind); not must_copies(Cell,_).
must_creature(Cell,Kind) :- creature_kind(Kind); must_present(Cell,Kind); not may_copies(Cell,_).
live_creature_1(Cell,Kind) :- wanted_creature(Cell,Kind); not must_creature(Cell,Kind); creature_kind(Kind); may_present(Cell,Kind); not must_copies(Cell,_).
wanted_present(Cell,Kind) :- live_creature_1(Cell,Kind); may_present(Cell,Kind).
wanted_copies(Cell,Any1) :- live_creature_1(Cell,Kind); may_copies(Cell,Any1).
may_creature(Cell,Kind) :- may_copies(Cell,Kind).
must_creature(Cell,Kind) :- must_copies(Cell,Kind).
live_creature_2(Cell,Kind) :- wanted_creature(Cell,Kind); not must_creature(Cell,Kind); may_copies(Cell,Kind).
wanted_copies(Cell,Kind) :- live_creature_2(Cell,Kind); may_copies(Cell,Kind).
may_uncrushed(Cell,Kind) :- may_creature(Cell,Kind); not must_crushed(Cell).
must_uncrushed(Cell,Kind) :- must_creature(Cell,Kind); not may_crushed(Cell).
live_uncrushed_1(Cell,Kind) :- wanted_uncrushed(Cell,Kind); not must_uncrushed(Cell,Kind); may_creature(Cell,Kind); not must_crushed(Cell).
wanted_creature(Cell,Kind) :- live_uncrushed_1(Cell,Kind); may_creature(Cell,Kind).
wanted_crushed(Cell) :- live_uncrushed_1(Cell,Kind); may_crushed(Cell).
may_unpetrified(Cell,Kind) :- may_uncrushed(Cell,Kind); not bystander(Kind); not must_petrified(Cell).
must_unpetrified(Cell,Kind) :- must_uncrushed(Cell,Kind); not bystander(Kind); not may_petrified(Cell).
live_unpetrified_1(Cell,Kind) :- wanted_unpetrified(Cell,Kind); not must_unpetrified(Cell,Kind); may_uncrushed(Cell,Kind); not bystander(Kind); not must_petrified(Cell).
wanted_uncrushed(Cell,Kind) :- live_unpetrified_1(Cell,Kind); may_uncrushed(Cell,Kind).
wanted_petrified(Cell) :- live_unpetrified_1(Cell,Kind); may_petrified(Cell).
may_standing(Cell,Kind) :- may_unpetrified(Cell,Kind); not must_becomes(Cell,_).
must_standing(Cell,Kind) :- must_unpetrified(Cell,Kind); not may_becomes(Cell,_).
live_standing_1(Cell,Kind) :- wanted_standing(Cell,Kind); not must_standing(Cell,Kind); may_unpetrified(Cell,Kind); not must_becomes(Cell,_).
wanted_unpetrified(Cell,Kind) :- live_standing_1(Cell,Kind); may_unpetrified(Cell,Kind).
wanted_becomes(Cell,Any1) :- live_standing_1(Cell,Kind); may_becomes(Cell,Any1).
may_standing(Cell,Kind) :- may_becomes(Cell,Kind).
must_standing(Cell,Kind) :- must_becomes(Cell,Kind).
live_standing_2(Cell,Kind) :- wanted_standing(Cell,Kind); not must_standing(Cell,Kind); may_becomes(Cell,Kind).
wanted_becomes(Cell,Kind) :- live_standing_2(Cell,Kind); may_becomes(Cell,Kind).
may_living(Cell,Kind) :- may_standing(Cell,Kind); not must_fallen(Cell).
must_living(Cell,Kind) :- must_standing(Cell,Kind); not may_fallen(Cell).
live_living_1(Cell,Kind) :- wanted_living(Cell,Kind); not must_living(Cell,Kind); may_standing(Cell,Kind); not must_fallen(Cell).
wanted_standing(Cell,Kind) :- live_living_1(Cell,Kind); may_standing(Cell,Kind).
wanted_fallen(Cell) :- live_living_1(Cell,Kind); may_fallen(Cell).
may_invulnerable(Cell) :- immune(Kind); may_creature(Cell,Kind).
must_invulnerable(Cell) :- immune(Kind); must_creature(Cell,Kind).
live_invulnerable_1(Cell,Kind) :- wanted_invulnerable(Cell); not must_invulnerable(Cell); immune(Kind); may_creature(Cell,Kind).
wanted_creature(Cell,Kind) :- live_invulnerable_1(Cell,Kind); may_creature(Cell,Kind).

% core/status.lp
may_is_hostile(Cell) :- may_hostile(Cell,Rule); not overruled(Cell,Rule).
must_is_hostile(Cell) :- must_hostile(Cell,Rule); not overruled(Cell,Rule).
live_is_hostile_1(Cell,Rule) :- wanted_is_hostile(Cell); not must_is_hostile(Cell); may_hostile(Cell,Rule); not overruled(Cell,Rule).
wanted_hostile(Cell,Rule) :- live_is_hostile_1(Cell,Rule); may_hostile(Cell,Rule).
may_is_endangered(Cell) :- may_endangered(Cell,Rule); not overruled(Cell,Rule); not must_out_of_danger(Cell).
must_is_endangered(Cell) :- must_endangered(Cell,Rule); not overruled(Cell,Rule); not may_out_of_danger(Cell).
live_is_endangered_1(Cell,Rule) :- wanted_is_endangered(Cell); not must_is_endangered(Cell); may_endangered(Cell,Rule); not overruled(Cell,Rule); not must_out_of_danger(Cell).
wanted_endangered(Cell,Rule) :- live_is_endangered_1(Cell,Rule); may_endangered(Cell,Rule).
wanted_out_of_danger(Cell) :- live_is_endangered_1(Cell,Rule); may_out_of_danger(Cell).
may_is_trap(Cell) :- may_trap(Cell,Rule); not overruled(Cell,Rule).
must_is_trap(Cell) :- must_trap(Cell,Rule); not overruled(Cell,Rule).
live_is_trap_1(Cell,Rule) :- wanted_is_trap(Cell); not must_is_trap(Cell); may_trap(Cell,Rule); not overruled(Cell,Rule).
wanted_trap(Cell,Rule) :- live_is_trap_1(Cell,Rule); may_trap(Cell,Rule).
may_is_solid(Cell) :- may_solid(Cell,Rule); not overruled(Cell,Rule).
must_is_solid(Cell) :- must_solid(Cell,Rule); not overruled(Cell,Rule).
live_is_solid_1(Cell,Rule) :- wanted_is_solid(Cell); not must_is_solid(Cell); may_solid(Cell,Rule); not overruled(Cell,Rule).
wanted_solid(Cell,Rule) :- live_is_solid_1(Cell,Rule); may_solid(Cell,Rule).
may_is_sheltered(Cell) :- may_sheltered(Cell,Rule); not overruled(Cell,Rule).
must_is_sheltered(Cell) :- must_sheltered(Cell,Rule); not overruled(Cell,Rule).
live_is_sheltered_1(Cell,Rule) :- wanted_is_sheltered(Cell); not must_is_sheltered(Cell); may_sheltered(Cell,Rule); not overruled(Cell,Rule).
wanted_sheltered(Cell,Rule) :- live_is_sheltered_1(Cell,Rule); may_sheltered(Cell,Rule).
may_blocked(Cell) :- may_is_solid(Cell); not must_is_sheltered(Cell).
must_blocked(Cell) :- must_is_solid(Cell); not may_is_sheltered(Cell).
live_blocked_1(Cell) :- wanted_blocked(Cell); not must_blocked(Cell); may_is_solid(Cell); not must_is_sheltered(Cell).
wanted_is_solid(Cell) :- live_blocked_1(Cell); may_is_solid(Cell).
wanted_is_sheltered(Cell) :- live_blocked_1(Cell); may_is_sheltered(Cell).
may_deadly(Cell) :- may_is_hostile(Cell); not must_is_solid(Cell); not must_is_sheltered(Cell).
must_deadly(Cell) :- must_is_hostile(Cell); not may_is_solid(Cell); not may_is_sheltered(Cell).
live_deadly_1(Cell) :- wanted_deadly(Cell); not must_deadly(Cell); may_is_hostile(Cell); not must_is_solid(Cell); not must_is_sheltered(Cell).
wanted_is_hostile(Cell) :- live_deadly_1(Cell); may_is_hostile(Cell).
wanted_is_solid(Cell) :- live_deadly_1(Cell); may_is_solid(Cell).
wanted_is_sheltered(Cell) :- live_deadly_1(Cell); may_is_sheltered(Cell).
may_deadly(Cell) :- may_is_endangered(Cell); not must_is_solid(Cell); not must_is_sheltered(Cell).
must_deadly(Cell) :- must_is_endangered(Cell); not may_is_solid(Cell); not may_is_sheltered(Cell).
live_deadly_2(Cell) :- wanted_deadly(Cell); not must_deadly(Cell); may_is_endangered(Cell); not must_is_solid(Cell); not must_is_sheltered(Cell).
wanted_is_endangered(Cell) :- live_deadly_2(Cell); may_is_endangered(Cell).
wanted_is_solid(Cell) :- live_deadly_2(Cell); may_is_solid(Cell).
wanted_is_sheltered(Cell) :- live_deadly_2(Cell); may_is_sheltered(Cell).
may_deadly(Cell) :- may_is_trap(Cell); not must_is_solid(Cell); not must_is_sheltered(Cell).
must_deadly(Cell) :- must_is_trap(Cell); not may_is_solid(Cell); not may_is_sheltered(Cell).
live_deadly_3(Cell) :- wanted_deadly(Cell); not must_deadly(Cell); may_is_trap(Cell); not must_is_solid(Cell); not must_is_sheltered(Cell).
wanted_is_trap(Cell) :- live_deadly_3(Cell); may_is_trap(Cell).
wanted_is_solid(Cell) :- live_deadly_3(Cell); may_is_solid(Cell).
wanted_is_sheltered(Cell) :- live_deadly_3(Cell); may_is_sheltered(Cell).
may_safe(Cell) :- tile(Cell,Kind); not must_deadly(Cell); not must_blocked(Cell).
must_safe(Cell) :- tile(Cell,Kind); not may_deadly(Cell); not may_blocked(Cell).
live_safe_1(Cell,Kind) :- wanted_safe(Cell); not must_safe(Cell); tile(Cell,Kind); not must_deadly(Cell); not must_blocked(Cell).
wanted_deadly(Cell) :- live_safe_1(Cell,Kind); may_deadly(Cell).
wanted_blocked(Cell) :- live_safe_1(Cell,Kind); may_blocked(Cell).
may_menace(Cell) :- may_is_hostile(Cell); not must_is_sheltered(Cell).
must_menace(Cell) :- must_is_hostile(Cell); not may_is_sheltered(Cell).
live_menace_1(Cell) :- wanted_menace(Cell); not must_menace(Cell); may_is_hostile(Cell); not must_is_sheltered(Cell).
wanted_is_hostile(Cell) :- live_menace_1(Cell); may_is_hostile(Cell).
wanted_is_sheltered(Cell) :- live_menace_1(Cell); may_is_sheltered(Cell).

% core/vocabulary.lp

% rules/00-edges.lp

% rules/01-villains.lp
may_hostile(Cell,villain) :- kind(Kind,villain); may_living(Cell,Kind); not must_calmed(Cell).
must_hostile(Cell,villain) :- kind(Kind,villain); must_living(Cell,Kind); not may_calmed(Cell).
live_hostile_1(Cell,Kind) :- wanted_hostile(Cell,villain); not must_hostile(Cell,villain); kind(Kind,villain); may_living(Cell,Kind); not must_calmed(Cell).
wanted_living(Cell,Kind) :- live_hostile_1(Cell,Kind); may_living(Cell,Kind).
wanted_calmed(Cell) :- live_hostile_1(Cell,Kind); may_calmed(Cell).

% rules/02-weaklings.lp

% rules/03-rat.lp
may_rat_on(Spread,Rat) :- may_living(Rat,rat); spread(Rat,Spread).
must_rat_on(Spread,Rat) :- must_living(Rat,rat); spread(Rat,Spread).
live_rat_on_1(Rat,Spread) :- wanted_rat_on(Spread,Rat); not must_rat_on(Spread,Rat); may_living(Rat,rat); spread(Rat,Spread).
wanted_living(Rat,rat) :- live_rat_on_1(Rat,Spread); may_living(Rat,rat).
may_swarming(Spread) :- may_rat_on(Spread,_); 10 <= #count { Rat: may_rat_on(Spread,Rat) }.
must_swarming(Spread) :- must_rat_on(Spread,_); 10 <= #count { Rat: must_rat_on(Spread,Rat) }.
live_swarming_1(Spread) :- wanted_swarming(Spread); not must_swarming(Spread); may_rat_on(Spread,_); 10 <= #count { Rat: may_rat_on(Spread,Rat) }.
wanted_rat_on(Spread,Any1) :- live_swarming_1(Spread); may_rat_on(Spread,Any1).
wanted_rat_on(Spread,Rat) :- live_swarming_1(Spread); may_rat_on(Spread,Rat).
may_hostile(Rat,rat) :- may_swarming(Spread); may_rat_on(Spread,Rat).
must_hostile(Rat,rat) :- must_swarming(Spread); must_rat_on(Spread,Rat).
live_hostile_2(Rat,Spread) :- wanted_hostile(Rat,rat); not must_hostile(Rat,rat); may_swarming(Spread); may_rat_on(Spread,Rat).
wanted_swarming(Spread) :- live_hostile_2(Rat,Spread); may_swarming(Spread).
wanted_rat_on(Spread,Rat) :- live_hostile_2(Rat,Spread); may_rat_on(Spread,Rat).

% rules/04-wolf.lp
may_packmates(Wolf,Other) :- may_living(Wolf,wolf); touches(Wolf,Other); may_living(Other,wolf).
must_packmates(Wolf,Other) :- must_living(Wolf,wolf); touches(Wolf,Other); must_living(Other,wolf).
live_packmates_1(Other,Wolf) :- wanted_packmates(Wolf,Other); not must_packmates(Wolf,Other); may_living(Wolf,wolf); touches(Wolf,Other); may_living(Other,wolf).
wanted_living(Wolf,wolf) :- live_packmates_1(Other,Wolf); may_living(Wolf,wolf).
wanted_living(Other,wolf) :- live_packmates_1(Other,Wolf); may_living(Other,wolf).
may_hostile(Wolf,wolf) :- may_packmates(Wolf,_).
must_hostile(Wolf,wolf) :- must_packmates(Wolf,_).
live_hostile_3(Wolf) :- wanted_hostile(Wolf,wolf); not must_hostile(Wolf,wolf); may_packmates(Wolf,_).
wanted_packmates(Wolf,Any1) :- live_hostile_3(Wolf); may_packmates(Wolf,Any1).
may_follower(Wolf) :- may_packmates(Wolf,Other); Other < Wolf.
must_follower(Wolf) :- must_packmates(Wolf,Other); Other < Wolf.
live_follower_1(Other,Wolf) :- wanted_follower(Wolf); not must_follower(Wolf); may_packmates(Wolf,Other); Other < Wolf.
wanted_packmates(Wolf,Other) :- live_follower_1(Other,Wolf); may_packmates(Wolf,Other).
may_pack(Head,Head) :- may_packmates(Head,_); not must_follower(Head).
must_pack(Head,Head) :- must_packmates(Head,_); not may_follower(Head).
live_pack_1(Head) :- wanted_pack(Head,Head); not must_pack(Head,Head); may_packmates(Head,_); not must_follower(Head).
wanted_packmates(Head,Any1) :- live_pack_1(Head); may_packmates(Head,Any1).
wanted_follower(Head) :- live_pack_1(Head); may_follower(Head).
may_pack(Head,Other) :- may_pack(Head,Wolf); may_packmates(Wolf,Other).
must_pack(Head,Other) :- must_pack(Head,Wolf); must_packmates(Wolf,Other).
live_pack_2(Head,Other,Wolf) :- wanted_pack(Head,Other); not must_pack(Head,Other); may_pack(Head,Wolf); may_packmates(Wolf,Other).
wanted_pack(Head,Wolf) :- live_pack_2(Head,Other,Wolf); may_pack(Head,Wolf).
wanted_packmates(Wolf,Other) :- live_pack_2(Head,Other,Wolf); may_packmates(Wolf,Other).
may_pack_of_at_least(Head,Size) :- may_pack(Head,Head); Size = (3..7); Size <= #count { Wolf: may_pack(Head,Wolf) }.
must_pack_of_at_least(Head,Size) :- must_pack(Head,Head); Size = (3..7); Size <= #count { Wolf: must_pack(Head,Wolf) }.
live_pack_of_at_least_1(Head,Size) :- wanted_pack_of_at_least(Head,Size); not must_pack_of_at_least(Head,Size); may_pack(Head,Head); Size = (3..7); Size <= #count { Wolf: may_pack(Head,Wolf) }.
wanted_pack(Head,Head) :- live_pack_of_at_least_1(Head,Size); may_pack(Head,Head).
wanted_pack(Head,Wolf) :- live_pack_of_at_least_1(Head,Size); may_pack(Head,Wolf).
may_attacks(Head,right) :- may_pack_of_at_least(Head,3); not must_pack_of_at_least(Head,4).
must_attacks(Head,right) :- must_pack_of_at_least(Head,3); not may_pack_of_at_least(Head,4).
live_attacks_1(Head) :- wanted_attacks(Head,right); not must_attacks(Head,right); may_pack_of_at_least(Head,3); not must_pack_of_at_least(Head,4).
wanted_pack_of_at_least(Head,3) :- live_attacks_1(Head); may_pack_of_at_least(Head,3).
wanted_pack_of_at_least(Head,4) :- live_attacks_1(Head); may_pack_of_at_least(Head,4).
may_attacks(Head,left) :- may_pack_of_at_least(Head,4); not must_pack_of_at_least(Head,5).
must_attacks(Head,left) :- must_pack_of_at_least(Head,4); not may_pack_of_at_least(Head,5).
live_attacks_2(Head) :- wanted_attacks(Head,left); not must_attacks(Head,left); may_pack_of_at_least(Head,4); not must_pack_of_at_least(Head,5).
wanted_pack_of_at_least(Head,4) :- live_attacks_2(Head); may_pack_of_at_least(Head,4).
wanted_pack_of_at_least(Head,5) :- live_attacks_2(Head); may_pack_of_at_least(Head,5).
may_attacks(Head,down) :- may_pack_of_at_least(Head,5); not must_pack_of_at_least(Head,6).
must_attacks(Head,down) :- must_pack_of_at_least(Head,5); not may_pack_of_at_least(Head,6).
live_attacks_3(Head) :- wanted_attacks(Head,down); not must_attacks(Head,down); may_pack_of_at_least(Head,5); not must_pack_of_at_least(Head,6).
wanted_pack_of_at_least(Head,5) :- live_attacks_3(Head); may_pack_of_at_least(Head,5).
wanted_pack_of_at_least(Head,6) :- live_attacks_3(Head); may_pack_of_at_least(Head,6).
may_attacks(Head,up) :- may_pack_of_at_least(Head,6).
must_attacks(Head,up) :- must_pack_of_at_least(Head,6).
live_attacks_4(Head) :- wanted_attacks(Head,up); not must_attacks(Head,up); may_pack_of_at_least(Head,6).
wanted_pack_of_at_least(Head,6) :- live_attacks_4(Head); may_pack_of_at_least(Head,6).
may_lunges(Wolf,Way,Head) :- may_attacks(Head,Way); may_pack(Head,Wolf).
must_lunges(Wolf,Way,Head) :- must_attacks(Head,Way); must_pack(Head,Wolf).
live_lunges_1(Head,Way,Wolf) :- wanted_lunges(Wolf,Way,Head); not must_lunges(Wolf,Way,Head); may_attacks(Head,Way); may_pack(Head,Wolf).
wanted_attacks(Head,Way) :- live_lunges_1(Head,Way,Wolf); may_attacks(Head,Way).
wanted_pack(Head,Wolf) :- live_lunges_1(Head,Way,Wolf); may_pack(Head,Wolf).
may_endangered(Cell,wolf) :- may_lunges(Wolf,Way,Head); near(Wolf,toward(Way,1),Cell); not must_living(Cell,wolf).
must_endangered(Cell,wolf) :- must_lunges(Wolf,Way,Head); near(Wolf,toward(Way,1),Cell); not may_living(Cell,wolf).
live_endangered_1(Cell,Head,Way,Wolf) :- wanted_endangered(Cell,wolf); not must_endangered(Cell,wolf); may_lunges(Wolf,Way,Head); near(Wolf,toward(Way,1),Cell); not must_living(Cell,wolf).
wanted_lunges(Wolf,Way,Head) :- live_endangered_1(Cell,Head,Way,Wolf); may_lunges(Wolf,Way,Head).
wanted_living(Cell,wolf) :- live_endangered_1(Cell,Head,Way,Wolf); may_living(Cell,wolf).

% rules/05-mimic.lp
may_copies(Mimic,Kind) :- inward(Mimic,Model); may_present(Mimic,mimic); may_present(Model,Kind); creature_kind(Kind); Kind != mimic.
must_copies(Mimic,Kind) :- inward(Mimic,Model); must_present(Mimic,mimic); must_present(Model,Kind); creature_kind(Kind); Kind != mimic.
live_copies_1(Kind,Mimic,Model) :- wanted_copies(Mimic,Kind); not must_copies(Mimic,Kind); inward(Mimic,Model); may_present(Mimic,mimic); may_present(Model,Kind); creature_kind(Kind); Kind != mimic.
wanted_present(Mimic,mimic) :- live_copies_1(Kind,Mimic,Model); may_present(Mimic,mimic).
wanted_present(Model,Kind) :- live_copies_1(Kind,Mimic,Model); may_present(Model,Kind).
may_copies(Mimic,Kind) :- inward(Mimic,Other); may_present(Mimic,mimic); may_copies(Other,Kind).
must_copies(Mimic,Kind) :- inward(Mimic,Other); must_present(Mimic,mimic); must_copies(Other,Kind).
live_copies_2(Kind,Mimic,Other) :- wanted_copies(Mimic,Kind); not must_copies(Mimic,Kind); inward(Mimic,Other); may_present(Mimic,mimic); may_copies(Other,Kind).
wanted_present(Mimic,mimic) :- live_copies_2(Kind,Mimic,Other); may_present(Mimic,mimic).
wanted_copies(Other,Kind) :- live_copies_2(Kind,Mimic,Other); may_copies(Other,Kind).

% rules/06-mage.lp
may_mage_on(Page) :- may_living(Mage,mage); page(Mage,Page).
must_mage_on(Page) :- must_living(Mage,mage); page(Mage,Page).
live_mage_on_1(Mage,Page) :- wanted_mage_on(Page); not must_mage_on(Page); may_living(Mage,mage); page(Mage,Page).
wanted_living(Mage,mage) :- live_mage_on_1(Mage,Page); may_living(Mage,mage).
may_ghost_on(Page,Ghost) :- may_living(Ghost,ghost); page(Ghost,Page).
must_ghost_on(Page,Ghost) :- must_living(Ghost,ghost); page(Ghost,Page).
live_ghost_on_1(Ghost,Page) :- wanted_ghost_on(Page,Ghost); not must_ghost_on(Page,Ghost); may_living(Ghost,ghost); page(Ghost,Page).
wanted_living(Ghost,ghost) :- live_ghost_on_1(Ghost,Page); may_living(Ghost,ghost).
may_calmed(Ghost) :- may_mage_on(Page); may_ghost_on(Page,Ghost).
must_calmed(Ghost) :- must_mage_on(Page); must_ghost_on(Page,Ghost).
live_calmed_1(Ghost,Page) :- wanted_calmed(Ghost); not must_calmed(Ghost); may_mage_on(Page); may_ghost_on(Page,Ghost).
wanted_mage_on(Page) :- live_calmed_1(Ghost,Page); may_mage_on(Page).
wanted_ghost_on(Page,Ghost) :- live_calmed_1(Ghost,Page); may_ghost_on(Page,Ghost).
may_hostile(Mage,mage) :- may_living(Mage,mage); near(Mage,ring,Scroll); may_present(Scroll,scroll).
must_hostile(Mage,mage) :- must_living(Mage,mage); near(Mage,ring,Scroll); must_present(Scroll,scroll).
live_hostile_4(Mage,Scroll) :- wanted_hostile(Mage,mage); not must_hostile(Mage,mage); may_living(Mage,mage); near(Mage,ring,Scroll); may_present(Scroll,scroll).
wanted_living(Mage,mage) :- live_hostile_4(Mage,Scroll); may_living(Mage,mage).
wanted_present(Scroll,scroll) :- live_hostile_4(Mage,Scroll); may_present(Scroll,scroll).

% rules/07-orcs-and-dwarves.lp
may_fighter(Cell,Side) :- enemy(Side,_); may_standing(Cell,Side).
must_fighter(Cell,Side) :- enemy(Side,_); must_standing(Cell,Side).
live_fighter_1(Cell,Side) :- wanted_fighter(Cell,Side); not must_fighter(Cell,Side); enemy(Side,_); may_standing(Cell,Side).
wanted_standing(Cell,Side) :- live_fighter_1(Cell,Side); may_standing(Cell,Side).
may_joined(Cell,Other) :- may_meets(Cell,Side,Other,Side).
must_joined(Cell,Other) :- must_meets(Cell,Side,Other,Side).
live_joined_1(Cell,Other,Side) :- wanted_joined(Cell,Other); not must_joined(Cell,Other); may_meets(Cell,Side,Other,Side).
wanted_meets(Cell,Side,Other,Side) :- live_joined_1(Cell,Other,Side); may_meets(Cell,Side,Other,Side).
may_joined(Cell,Other) :- reading(melee,pooled); may_clash(Cell,Other).
must_joined(Cell,Other) :- reading(melee,pooled); must_clash(Cell,Other).
live_joined_2(Cell,Other) :- wanted_joined(Cell,Other); not must_joined(Cell,Other); reading(melee,pooled); may_clash(Cell,Other).
wanted_clash(Cell,Other) :- live_joined_2(Cell,Other); may_clash(Cell,Other).
may_meets(Cell,Side,Other,OtherSide) :- may_fighter(Cell,Side); touches(Cell,Other); may_fighter(Other,OtherSide).
must_meets(Cell,Side,Other,OtherSide) :- must_fighter(Cell,Side); touches(Cell,Other); must_fighter(Other,OtherSide).
live_meets_1(Cell,Other,OtherSide,Side) :- wanted_meets(Cell,Side,Other,OtherSide); not must_meets(Cell,Side,Other,OtherSide); may_fighter(Cell,Side); touches(Cell,Other); may_fighter(Other,OtherSide).
wanted_fighter(Cell,Side) :- live_meets_1(Cell,Other,OtherSide,Side); may_fighter(Cell,Side).
wanted_fighter(Other,OtherSide) :- live_meets_1(Cell,Other,OtherSide,Side); may_fighter(Other,OtherSide).
may_clash(Cell,Other) :- may_meets(Cell,Side,Other,Enemy); enemy(Side,Enemy).
must_clash(Cell,Other) :- must_meets(Cell,Side,Other,Enemy); enemy(Side,Enemy).
live_clash_1(Cell,Enemy,Other,Side) :- wanted_clash(Cell,Other); not must_clash(Cell,Other); may_meets(Cell,Side,Other,Enemy); enemy(Side,Enemy).
wanted_meets(Cell,Side,Other,Enemy) :- live_clash_1(Cell,Enemy,Other,Side); may_meets(Cell,Side,Other,Enemy).
may_joined_to_earlier(Cell) :- may_joined(Cell,Other); Other < Cell.
must_joined_to_earlier(Cell) :- must_joined(Cell,Other); Other < Cell.
live_joined_to_earlier_1(Cell,Other) :- wanted_joined_to_earlier(Cell); not must_joined_to_earlier(Cell); may_joined(Cell,Other); Other < Cell.
wanted_joined(Cell,Other) :- live_joined_to_earlier_1(Cell,Other); may_joined(Cell,Other).
may_gathered(Head,Head) :- may_fighter(Head,_); not must_joined_to_earlier(Head).
must_gathered(Head,Head) :- must_fighter(Head,_); not may_joined_to_earlier(Head).
live_gathered_1(Head) :- wanted_gathered(Head,Head); not must_gathered(Head,Head); may_fighter(Head,_); not must_joined_to_earlier(Head).
wanted_fighter(Head,Any1) :- live_gathered_1(Head); may_fighter(Head,Any1).
wanted_joined_to_earlier(Head) :- live_gathered_1(Head); may_joined_to_earlier(Head).
may_gathered(Head,Other) :- may_gathered(Head,Cell); may_joined(Cell,Other).
must_gathered(Head,Other) :- must_gathered(Head,Cell); must_joined(Cell,Other).
live_gathered_2(Cell,Head,Other) :- wanted_gathered(Head,Other); not must_gathered(Head,Other); may_gathered(Head,Cell); may_joined(Cell,Other).
wanted_gathered(Head,Cell) :- live_gathered_2(Cell,Head,Other); may_gathered(Head,Cell).
wanted_joined(Cell,Other) :- live_gathered_2(Cell,Head,Other); may_joined(Cell,Other).
may_outranked(Head) :- may_gathered(Head,Other); Other < Head.
must_outranked(Head) :- must_gathered(Head,Other); Other < Head.
live_outranked_1(Head,Other) :- wanted_outranked(Head); not must_outranked(Head); may_gathered(Head,Other); Other < Head.
wanted_gathered(Head,Other) :- live_outranked_1(Head,Other); may_gathered(Head,Other).
may_in_army(Cell,army(Chief,Side)) :- may_gathered(Chief,Cell); not must_outranked(Chief); may_fighter(Cell,Side).
must_in_army(Cell,army(Chief,Side)) :- must_gathered(Chief,Cell); not may_outranked(Chief); must_fighter(Cell,Side).
live_in_army_1(Cell,Chief,Side) :- wanted_in_army(Cell,army(Chief,Side)); not must_in_army(Cell,army(Chief,Side)); may_gathered(Chief,Cell); not must_outranked(Chief); may_fighter(Cell,Side).
wanted_gathered(Chief,Cell) :- live_in_army_1(Cell,Chief,Side); may_gathered(Chief,Cell).
wanted_outranked(Chief) :- live_in_army_1(Cell,Chief,Side); may_outranked(Chief).
wanted_fighter(Cell,Side) :- live_in_army_1(Cell,Chief,Side); may_fighter(Cell,Side).
may_opposed(Army,Enemy) :- may_clash(Cell,Other); may_in_army(Cell,Army); may_in_army(Other,Enemy).
must_opposed(Army,Enemy) :- must_clash(Cell,Other); must_in_army(Cell,Army); must_in_army(Other,Enemy).
live_opposed_1(Army,Cell,Enemy,Other) :- wanted_opposed(Army,Enemy); not must_opposed(Army,Enemy); may_clash(Cell,Other); may_in_army(Cell,Army); may_in_army(Other,Enemy).
wanted_clash(Cell,Other) :- live_opposed_1(Army,Cell,Enemy,Other); may_clash(Cell,Other).
wanted_in_army(Cell,Army) :- live_opposed_1(Army,Cell,Enemy,Other); may_in_army(Cell,Army).
wanted_in_army(Other,Enemy) :- live_opposed_1(Army,Cell,Enemy,Other); may_in_army(Other,Enemy).
may_beaten(Army,Enemy) :- may_opposed(Army,Enemy); 0 <= #sum { 1,Foe: may_in_army(Foe,Enemy), 1 > 0; 1,Foe: must_in_army(Foe,Enemy), 1 < 0; -1,Friend: may_in_army(Friend,Army), -1 > 0; -1,Friend: must_in_army(Friend,Army), -1 < 0 }.
must_beaten(Army,Enemy) :- must_opposed(Army,Enemy); 0 <= #sum { 1,Foe: must_in_army(Foe,Enemy), 1 > 0; 1,Foe: may_in_army(Foe,Enemy), 1 < 0; -1,Friend: must_in_army(Friend,Army), -1 > 0; -1,Friend: may_in_army(Friend,Army), -1 < 0 }.
live_beaten_1(Army,Enemy) :- wanted_beaten(Army,Enemy); not must_beaten(Army,Enemy); may_opposed(Army,Enemy); 0 <= #sum { 1,Foe: may_in_army(Foe,Enemy), 1 > 0; 1,Foe: must_in_army(Foe,Enemy), 1 < 0; -1,Friend: may_in_army(Friend,Army), -1 > 0; -1,Friend: must_in_army(Friend,Army), -1 < 0 }.
wanted_opposed(Army,Enemy) :- live_beaten_1(Army,Enemy); may_opposed(Army,Enemy).
wanted_in_army(Foe,Enemy) :- live_beaten_1(Army,Enemy); may_in_army(Foe,Enemy).
wanted_in_army(Friend,Army) :- live_beaten_1(Army,Enemy); may_in_army(Friend,Army).
may_fallen(Cell) :- may_beaten(Army,_); may_in_army(Cell,Army).
must_fallen(Cell) :- must_beaten(Army,_); must_in_army(Cell,Army).
live_fallen_1(Army,Cell) :- wanted_fallen(Cell); not must_fallen(Cell); may_beaten(Army,_); may_in_army(Cell,Army).
wanted_beaten(Army,Any1) :- live_fallen_1(Army,Cell); may_beaten(Army,Any1).
wanted_in_army(Cell,Army) :- live_fallen_1(Army,Cell); may_in_army(Cell,Army).
may_hostile(Cell,melee) :- enemy(Side,_); may_living(Cell,Side).
must_hostile(Cell,melee) :- enemy(Side,_); must_living(Cell,Side).
live_hostile_5(Cell,Side) :- wanted_hostile(Cell,melee); not must_hostile(Cell,melee); enemy(Side,_); may_living(Cell,Side).
wanted_living(Cell,Side) :- live_hostile_5(Cell,Side); may_living(Cell,Side).

% rules/08-vampire.lp
may_biter(Cell) :- may_unpetrified(Cell,vampire).
must_biter(Cell) :- must_unpetrified(Cell,vampire).
live_biter_1(Cell) :- wanted_biter(Cell); not must_biter(Cell); may_unpetrified(Cell,vampire).
wanted_unpetrified(Cell,vampire) :- live_biter_1(Cell); may_unpetrified(Cell,vampire).
may_biter(Cell) :- may_bitten(Cell).
must_biter(Cell) :- must_bitten(Cell).
live_biter_2(Cell) :- wanted_biter(Cell); not must_biter(Cell); may_bitten(Cell).
wanted_bitten(Cell) :- live_biter_2(Cell); may_bitten(Cell).
may_bitten(Victim) :- may_biter(Biter); touches(Biter,Victim); may_unpetrified(Victim,Kind); prey(Kind).
must_bitten(Victim) :- must_biter(Biter); touches(Biter,Victim); must_unpetrified(Victim,Kind); prey(Kind).
live_bitten_1(Biter,Kind,Victim) :- wanted_bitten(Victim); not must_bitten(Victim); may_biter(Biter); touches(Biter,Victim); may_unpetrified(Victim,Kind); prey(Kind).
wanted_biter(Biter) :- live_bitten_1(Biter,Kind,Victim); may_biter(Biter).
wanted_unpetrified(Victim,Kind) :- live_bitten_1(Biter,Kind,Victim); may_unpetrified(Victim,Kind).
may_becomes(Victim,vampire) :- may_bitten(Victim).
must_becomes(Victim,vampire) :- must_bitten(Victim).
live_becomes_1(Victim) :- wanted_becomes(Victim,vampire); not must_becomes(Victim,vampire); may_bitten(Victim).
wanted_bitten(Victim) :- live_becomes_1(Victim); may_bitten(Victim).
may_hostile(Cell,vampire) :- may_living(Cell,vampire).
must_hostile(Cell,vampire) :- must_living(Cell,vampire).
live_hostile_6(Cell) :- wanted_hostile(Cell,vampire); not must_hostile(Cell,vampire); may_living(Cell,vampire).
wanted_living(Cell,vampire) :- live_hostile_6(Cell); may_living(Cell,vampire).

% rules/09-giant.lp
may_stops_charge(Wall) :- reading(giants,sight); may_present(Wall,wall).
must_stops_charge(Wall) :- reading(giants,sight); must_present(Wall,wall).
live_stops_charge_1(Wall) :- wanted_stops_charge(Wall); not must_stops_charge(Wall); reading(giants,sight); may_present(Wall,wall).
wanted_present(Wall,wall) :- live_stops_charge_1(Wall); may_present(Wall,wall).
may_charged(Next,Way) :- may_creature(Giant,giant); along(Giant,Way,Next).
must_charged(Next,Way) :- must_creature(Giant,giant); along(Giant,Way,Next).
live_charged_1(Giant,Next,Way) :- wanted_charged(Next,Way); not must_charged(Next,Way); may_creature(Giant,giant); along(Giant,Way,Next).
wanted_creature(Giant,giant) :- live_charged_1(Giant,Next,Way); may_creature(Giant,giant).
may_charged(Next,Way) :- may_charged(Cell,Way); not must_stops_charge(Cell); along(Cell,Way,Next).
must_charged(Next,Way) :- must_charged(Cell,Way); not may_stops_charge(Cell); along(Cell,Way,Next).
live_charged_2(Cell,Next,Way) :- wanted_charged(Next,Way); not must_charged(Next,Way); may_charged(Cell,Way); not must_stops_charge(Cell); along(Cell,Way,Next).
wanted_charged(Cell,Way) :- live_charged_2(Cell,Next,Way); may_charged(Cell,Way).
wanted_stops_charge(Cell) :- live_charged_2(Cell,Next,Way); may_stops_charge(Cell).
may_crushed(Victim) :- may_charged(Victim,Way); opposite(Way,Back); may_charged(Victim,Back); may_creature(Victim,Kind); Kind != giant; not immune(Kind).
must_crushed(Victim) :- must_charged(Victim,Way); opposite(Way,Back); must_charged(Victim,Back); must_creature(Victim,Kind); Kind != giant; not immune(Kind).
live_crushed_1(Back,Kind,Victim,Way) :- wanted_crushed(Victim); not must_crushed(Victim); may_charged(Victim,Way); opposite(Way,Back); may_charged(Victim,Back); may_creature(Victim,Kind); Kind != giant; not immune(Kind).
wanted_charged(Victim,Way) :- live_crushed_1(Back,Kind,Victim,Way); may_charged(Victim,Way).
wanted_charged(Victim,Back) :- live_crushed_1(Back,Kind,Victim,Way); may_charged(Victim,Back).
wanted_creature(Victim,Kind) :- live_crushed_1(Back,Kind,Victim,Way); may_creature(Victim,Kind).
may_hostile(Cell,giant) :- may_living(Cell,giant).
must_hostile(Cell,giant) :- must_living(Cell,giant).
live_hostile_7(Cell) :- wanted_hostile(Cell,giant); not must_hostile(Cell,giant); may_living(Cell,giant).
wanted_living(Cell,giant) :- live_hostile_7(Cell); may_living(Cell,giant).

% rules/10-oracle.lp
may_sheltered(Oracle,oracle) :- may_living(Oracle,oracle).
must_sheltered(Oracle,oracle) :- must_living(Oracle,oracle).
live_sheltered_1(Oracle) :- wanted_sheltered(Oracle,oracle); not must_sheltered(Oracle,oracle); may_living(Oracle,oracle).
wanted_living(Oracle,oracle) :- live_sheltered_1(Oracle); may_living(Oracle,oracle).
may_active(Oracle) :- may_living(Oracle,oracle); 4 <= #count { Cell: near(Oracle,ring,Cell), may_is_hostile(Cell) }.
must_active(Oracle) :- must_living(Oracle,oracle); 4 <= #count { Cell: near(Oracle,ring,Cell), must_is_hostile(Cell) }.
live_active_1(Oracle) :- wanted_active(Oracle); not must_active(Oracle); may_living(Oracle,oracle); 4 <= #count { Cell: near(Oracle,ring,Cell), may_is_hostile(Cell) }.
wanted_living(Oracle,oracle) :- live_active_1(Oracle); may_living(Oracle,oracle).
wanted_is_hostile(Cell) :- live_active_1(Oracle); near(Oracle,ring,Cell); may_is_hostile(Cell).
may_kept_band(Cell) :- reading(oracle,keeps_band); may_in_band(Cell).
must_kept_band(Cell) :- reading(oracle,keeps_band); must_in_band(Cell).
live_kept_band_1(Cell) :- wanted_kept_band(Cell); not must_kept_band(Cell); reading(oracle,keeps_band); may_in_band(Cell).
wanted_in_band(Cell) :- live_kept_band_1(Cell); may_in_band(Cell).
may_protects(Oracle,Cell) :- may_active(Oracle); near(Oracle,ring,Cell); may_present(Cell,Kind); Kind != wall; not must_kept_band(Cell).
must_protects(Oracle,Cell) :- must_active(Oracle); near(Oracle,ring,Cell); must_present(Cell,Kind); Kind != wall; not may_kept_band(Cell).
live_protects_1(Cell,Kind,Oracle) :- wanted_protects(Oracle,Cell); not must_protects(Oracle,Cell); may_active(Oracle); near(Oracle,ring,Cell); may_present(Cell,Kind); Kind != wall; not must_kept_band(Cell).
wanted_active(Oracle) :- live_protects_1(Cell,Kind,Oracle); may_active(Oracle).
wanted_present(Cell,Kind) :- live_protects_1(Cell,Kind,Oracle); may_present(Cell,Kind).
wanted_kept_band(Cell) :- live_protects_1(Cell,Kind,Oracle); may_kept_band(Cell).
may_sheltered(Cell,oracle) :- may_protects(_,Cell).
must_sheltered(Cell,oracle) :- must_protects(_,Cell).
live_sheltered_2(Cell) :- wanted_sheltered(Cell,oracle); not must_sheltered(Cell,oracle); may_protects(_,Cell).
wanted_protects(Any1,Cell) :- live_sheltered_2(Cell); may_protects(Any1,Cell).
may_room(oracle(Oracle),Oracle) :- may_protects(Oracle,Cell).
must_room(oracle(Oracle),Oracle) :- must_protects(Oracle,Cell).
live_room_1(Cell,Oracle) :- wanted_room(oracle(Oracle),Oracle); not must_room(oracle(Oracle),Oracle); may_protects(Oracle,Cell).
wanted_protects(Oracle,Cell) :- live_room_1(Cell,Oracle); may_protects(Oracle,Cell).
may_room(oracle(Oracle),Cell) :- may_protects(Oracle,Cell).
must_room(oracle(Oracle),Cell) :- must_protects(Oracle,Cell).
live_room_2(Cell,Oracle) :- wanted_room(oracle(Oracle),Cell); not must_room(oracle(Oracle),Cell); may_protects(Oracle,Cell).
wanted_protects(Oracle,Cell) :- live_room_2(Cell,Oracle); may_protects(Oracle,Cell).

% rules/11-reaper.lp
may_hostile(Reaper,reaper) :- may_living(Reaper,reaper).
must_hostile(Reaper,reaper) :- must_living(Reaper,reaper).
live_hostile_8(Reaper) :- wanted_hostile(Reaper,reaper); not must_hostile(Reaper,reaper); may_living(Reaper,reaper).
wanted_living(Reaper,reaper) :- live_hostile_8(Reaper); may_living(Reaper,reaper).
may_endangered(Reaper,reaper) :- may_living(Reaper,reaper).
must_endangered(Reaper,reaper) :- must_living(Reaper,reaper).
live_endangered_2(Reaper) :- wanted_endangered(Reaper,reaper); not must_endangered(Reaper,reaper); may_living(Reaper,reaper).
wanted_living(Reaper,reaper) :- live_endangered_2(Reaper); may_living(Reaper,reaper).
may_endangered(Cell,reaper) :- may_living(Reaper,reaper); near(Reaper,within(2),Cell).
must_endangered(Cell,reaper) :- must_living(Reaper,reaper); near(Reaper,within(2),Cell).
live_endangered_3(Cell,Reaper) :- wanted_endangered(Cell,reaper); not must_endangered(Cell,reaper); may_living(Reaper,reaper); near(Reaper,within(2),Cell).
wanted_living(Reaper,reaper) :- live_endangered_3(Cell,Reaper); may_living(Reaper,reaper).

% rules/12-titan.lp
may_band(Titan,Cell) :- may_uncrushed(Titan,titan); band_row(Titan,Spread,Y); on_row(Spread,Y,Cell).
must_band(Titan,Cell) :- must_uncrushed(Titan,titan); band_row(Titan,Spread,Y); on_row(Spread,Y,Cell).
live_band_1(Cell,Spread,Titan,Y) :- wanted_band(Titan,Cell); not must_band(Titan,Cell); may_uncrushed(Titan,titan); band_row(Titan,Spread,Y); on_row(Spread,Y,Cell).
wanted_uncrushed(Titan,titan) :- live_band_1(Cell,Spread,Titan,Y); may_uncrushed(Titan,titan).
may_in_band(Cell) :- may_band(_,Cell).
must_in_band(Cell) :- must_band(_,Cell).
live_in_band_1(Cell) :- wanted_in_band(Cell); not must_in_band(Cell); may_band(_,Cell).
wanted_band(Any1,Cell) :- live_in_band_1(Cell); may_band(Any1,Cell).
may_opaque(Cell) :- may_in_band(Cell).
must_opaque(Cell) :- must_in_band(Cell).
live_opaque_1(Cell) :- wanted_opaque(Cell); not must_opaque(Cell); may_in_band(Cell).
wanted_in_band(Cell) :- live_opaque_1(Cell); may_in_band(Cell).
may_solid(Cell,titan) :- may_in_band(Cell).
must_solid(Cell,titan) :- must_in_band(Cell).
live_solid_1(Cell) :- wanted_solid(Cell,titan); not must_solid(Cell,titan); may_in_band(Cell).
wanted_in_band(Cell) :- live_solid_1(Cell); may_in_band(Cell).
may_hostile(Titan,titan) :- may_living(Titan,titan).
must_hostile(Titan,titan) :- must_living(Titan,titan).
live_hostile_9(Titan) :- wanted_hostile(Titan,titan); not must_hostile(Titan,titan); may_living(Titan,titan).
wanted_living(Titan,titan) :- live_hostile_9(Titan); may_living(Titan,titan).

% rules/13-chuck.lp
may_chuck_on(Page) :- may_living(Chuck,chuck); page(Chuck,Page).
must_chuck_on(Page) :- must_living(Chuck,chuck); page(Chuck,Page).
live_chuck_on_1(Chuck,Page) :- wanted_chuck_on(Page); not must_chuck_on(Page); may_living(Chuck,chuck); page(Chuck,Page).
wanted_living(Chuck,chuck) :- live_chuck_on_1(Chuck,Page); may_living(Chuck,chuck).
may_kept_wall(Wall) :- reading(chuck,keeps_walls); may_present(Wall,wall).
must_kept_wall(Wall) :- reading(chuck,keeps_walls); must_present(Wall,wall).
live_kept_wall_1(Wall) :- wanted_kept_wall(Wall); not must_kept_wall(Wall); reading(chuck,keeps_walls); may_present(Wall,wall).
wanted_present(Wall,wall) :- live_kept_wall_1(Wall); may_present(Wall,wall).
may_sheltered(Cell,chuck) :- may_chuck_on(Page); on_page(Page,Cell); not must_kept_wall(Cell).
must_sheltered(Cell,chuck) :- must_chuck_on(Page); on_page(Page,Cell); not may_kept_wall(Cell).
live_sheltered_3(Cell,Page) :- wanted_sheltered(Cell,chuck); not must_sheltered(Cell,chuck); may_chuck_on(Page); on_page(Page,Cell); not must_kept_wall(Cell).
wanted_chuck_on(Page) :- live_sheltered_3(Cell,Page); may_chuck_on(Page).
wanted_kept_wall(Cell) :- live_sheltered_3(Cell,Page); may_kept_wall(Cell).
may_room(chuck(Page),Cell) :- may_chuck_on(Page); on_page(Page,Cell).
must_room(chuck(Page),Cell) :- must_chuck_on(Page); on_page(Page,Cell).
live_room_3(Cell,Page) :- wanted_room(chuck(Page),Cell); not must_room(chuck(Page),Cell); may_chuck_on(Page); on_page(Page,Cell).
wanted_chuck_on(Page) :- live_room_3(Cell,Page); may_chuck_on(Page).

% rules/14-deadly-terrain.lp
may_trap(Cell,deadly_terrain) :- deadly_ground(Kind); may_present(Cell,Kind).
must_trap(Cell,deadly_terrain) :- deadly_ground(Kind); must_present(Cell,Kind).
live_trap_1(Cell,Kind) :- wanted_trap(Cell,deadly_terrain); not must_trap(Cell,deadly_terrain); deadly_ground(Kind); may_present(Cell,Kind).
wanted_present(Cell,Kind) :- live_trap_1(Cell,Kind); may_present(Cell,Kind).

% rules/15-safe-terrain-and-bridge.lp
may_over_gap(Bridge,Way,Landing) :- may_present(Bridge,bridge); near(Bridge,toward(Way,1),Gap); may_deadly(Gap); near(Bridge,toward(Way,2),Landing); not fenced_line(Bridge,toward(Way,2)).
must_over_gap(Bridge,Way,Landing) :- must_present(Bridge,bridge); near(Bridge,toward(Way,1),Gap); must_deadly(Gap); near(Bridge,toward(Way,2),Landing); not fenced_line(Bridge,toward(Way,2)).
live_over_gap_1(Bridge,Gap,Landing,Way) :- wanted_over_gap(Bridge,Way,Landing); not must_over_gap(Bridge,Way,Landing); may_present(Bridge,bridge); near(Bridge,toward(Way,1),Gap); may_deadly(Gap); near(Bridge,toward(Way,2),Landing); not fenced_line(Bridge,toward(Way,2)).
wanted_present(Bridge,bridge) :- live_over_gap_1(Bridge,Gap,Landing,Way); may_present(Bridge,bridge).
wanted_deadly(Gap) :- live_over_gap_1(Bridge,Gap,Landing,Way); may_deadly(Gap).
may_leap(Bridge,Way,Landing) :- may_over_gap(Bridge,Way,Landing); may_safe(Landing).
must_leap(Bridge,Way,Landing) :- must_over_gap(Bridge,Way,Landing); must_safe(Landing).
live_leap_1(Bridge,Landing,Way) :- wanted_leap(Bridge,Way,Landing); not must_leap(Bridge,Way,Landing); may_over_gap(Bridge,Way,Landing); may_safe(Landing).
wanted_over_gap(Bridge,Way,Landing) :- live_leap_1(Bridge,Landing,Way); may_over_gap(Bridge,Way,Landing).
wanted_safe(Landing) :- live_leap_1(Bridge,Landing,Way); may_safe(Landing).
may_move(Bridge,Landing,jump) :- may_leap(Bridge,_,Landing).
must_move(Bridge,Landing,jump) :- must_leap(Bridge,_,Landing).
live_move_2(Bridge,Landing) :- wanted_move(Bridge,Landing,jump); not must_move(Bridge,Landing,jump); may_leap(Bridge,_,Landing).
wanted_leap(Bridge,Any1,Landing) :- live_move_2(Bridge,Landing); may_leap(Bridge,Any1,Landing).

% rules/16-wall.lp
may_solid(Wall,wall) :- may_present(Wall,wall).
must_solid(Wall,wall) :- must_present(Wall,wall).
live_solid_2(Wall) :- wanted_solid(Wall,wall); not must_solid(Wall,wall); may_present(Wall,wall).
wanted_present(Wall,wall) :- live_solid_2(Wall); may_present(Wall,wall).
may_opaque(Wall) :- may_present(Wall,wall).
must_opaque(Wall) :- must_present(Wall,wall).
live_opaque_2(Wall) :- wanted_opaque(Wall); not must_opaque(Wall); may_present(Wall,wall).
wanted_present(Wall,wall) :- live_opaque_2(Wall); may_present(Wall,wall).

% rules/17-lava.lp
may_trap(Lava,lava) :- may_present(Lava,lava).
must_trap(Lava,lava) :- must_present(Lava,lava).
live_trap_2(Lava) :- wanted_trap(Lava,lava); not must_trap(Lava,lava); may_present(Lava,lava).
wanted_present(Lava,lava) :- live_trap_2(Lava); may_present(Lava,lava).
may_endangered(Cell,lava) :- may_present(Lava,lava); touches(Lava,Cell).
must_endangered(Cell,lava) :- must_present(Lava,lava); touches(Lava,Cell).
live_endangered_4(Cell,Lava) :- wanted_endangered(Cell,lava); not must_endangered(Cell,lava); may_present(Lava,lava); touches(Lava,Cell).
wanted_present(Lava,lava) :- live_endangered_4(Cell,Lava); may_present(Lava,lava).

% rules/18-tunnel.lp
may_tunnel_on(Page,Tunnel) :- may_present(Tunnel,tunnel); page(Tunnel,Page).
must_tunnel_on(Page,Tunnel) :- must_present(Tunnel,tunnel); page(Tunnel,Page).
live_tunnel_on_1(Page,Tunnel) :- wanted_tunnel_on(Page,Tunnel); not must_tunnel_on(Page,Tunnel); may_present(Tunnel,tunnel); page(Tunnel,Page).
wanted_present(Tunnel,tunnel) :- live_tunnel_on_1(Page,Tunnel); may_present(Tunnel,tunnel).
may_lone_tunnel(Page,Tunnel) :- may_tunnel_on(Page,Tunnel); Least1 = #count { Other: must_tunnel_on(Page,Other) }; Most1 = #count { Other: may_tunnel_on(Page,Other) }; 1 = Value1; Value1 = (Least1..Most1).
must_lone_tunnel(Page,Tunnel) :- must_tunnel_on(Page,Tunnel); Least1 = #count { Other: must_tunnel_on(Page,Other) }; Most1 = #count { Other: may_tunnel_on(Page,Other) }; 1 = Value1; Value1 = Least1; Value1 = Most1.
live_lone_tunnel_1(Page,Tunnel) :- wanted_lone_tunnel(Page,Tunnel); not must_lone_tunnel(Page,Tunnel); may_tunnel_on(Page,Tunnel); Least1 = #count { Other: must_tunnel_on(Page,Other) }; Most1 = #count { Other: may_tunnel_on(Page,Other) }; 1 = Value1; Value1 = (Least1..Most1).
wanted_tunnel_on(Page,Tunnel) :- live_lone_tunnel_1(Page,Tunnel); may_tunnel_on(Page,Tunnel).
wanted_tunnel_on(Page,Other) :- live_lone_tunnel_1(Page,Tunnel); may_tunnel_on(Page,Other).
may_paired(From,To) :- may_lone_tunnel(Page,From); other_face(Page,Face); may_lone_tunnel(Face,To).
must_paired(From,To) :- must_lone_tunnel(Page,From); other_face(Page,Face); must_lone_tunnel(Face,To).
live_paired_1(Face,From,Page,To) :- wanted_paired(From,To); not must_paired(From,To); may_lone_tunnel(Page,From); other_face(Page,Face); may_lone_tunnel(Face,To).
wanted_lone_tunnel(Page,From) :- live_paired_1(Face,From,Page,To); may_lone_tunnel(Page,From).
wanted_lone_tunnel(Face,To) :- live_paired_1(Face,From,Page,To); may_lone_tunnel(Face,To).
may_move(From,To,tunnel) :- may_paired(From,To); may_safe(To).
must_move(From,To,tunnel) :- must_paired(From,To); must_safe(To).
live_move_3(From,To) :- wanted_move(From,To,tunnel); not must_move(From,To,tunnel); may_paired(From,To); may_safe(To).
wanted_paired(From,To) :- live_move_3(From,To); may_paired(From,To).
wanted_safe(To) :- live_move_3(From,To); may_safe(To).

% rules/19-number.lp
may_counted(Number,Cell) :- reading(numbers,living); in_ring_of_number(Number,Cell); may_living(Cell,Kind).
must_counted(Number,Cell) :- reading(numbers,living); in_ring_of_number(Number,Cell); must_living(Cell,Kind).
live_counted_1(Cell,Kind,Number) :- wanted_counted(Number,Cell); not must_counted(Number,Cell); reading(numbers,living); in_ring_of_number(Number,Cell); may_living(Cell,Kind).
wanted_living(Cell,Kind) :- live_counted_1(Cell,Kind,Number); may_living(Cell,Kind).
may_counted(Number,Cell) :- reading(numbers,bodies); in_ring_of_number(Number,Cell); may_creature(Cell,Kind).
must_counted(Number,Cell) :- reading(numbers,bodies); in_ring_of_number(Number,Cell); must_creature(Cell,Kind).
live_counted_2(Cell,Kind,Number) :- wanted_counted(Number,Cell); not must_counted(Number,Cell); reading(numbers,bodies); in_ring_of_number(Number,Cell); may_creature(Cell,Kind).
wanted_creature(Cell,Kind) :- live_counted_2(Cell,Kind,Number); may_creature(Cell,Kind).
may_trap(Number,number) :- digit(Digit); may_present(Number,Digit); Least2 = #count { Cell: must_counted(Number,Cell) }; Most2 = #count { Cell: may_counted(Number,Cell) }; not Digit = Value2; Value2 = (Least2..Most2).
must_trap(Number,number) :- digit(Digit); must_present(Number,Digit); Least2 = #count { Cell: must_counted(Number,Cell) }; Most2 = #count { Cell: may_counted(Number,Cell) }; not Digit = Value2; Value2 = Least2; Value2 = Most2.
live_trap_3(Digit,Number) :- wanted_trap(Number,number); not must_trap(Number,number); digit(Digit); may_present(Number,Digit); Least2 = #count { Cell: must_counted(Number,Cell) }; Most2 = #count { Cell: may_counted(Number,Cell) }; not Digit = Value2; Value2 = (Least2..Most2).
wanted_present(Number,Digit) :- live_trap_3(Digit,Number); may_present(Number,Digit).
wanted_counted(Number,Cell) :- live_trap_3(Digit,Number); may_counted(Number,Cell).

% rules/20-treasure-and-scroll.lp
may_trap(Cell,treasure) :- may_living(Thief,thief); touches(Thief,Cell); may_present(Cell,Kind); treasure(Kind).
must_trap(Cell,treasure) :- must_living(Thief,thief); touches(Thief,Cell); must_present(Cell,Kind); treasure(Kind).
live_trap_4(Cell,Kind,Thief) :- wanted_trap(Cell,treasure); not must_trap(Cell,treasure); may_living(Thief,thief); touches(Thief,Cell); may_present(Cell,Kind); treasure(Kind).
wanted_living(Thief,thief) :- live_trap_4(Cell,Kind,Thief); may_living(Thief,thief).
wanted_present(Cell,Kind) :- live_trap_4(Cell,Kind,Thief); may_present(Cell,Kind).
may_trap(Scroll,scroll) :- may_present(Scroll,scroll); near(Scroll,ring,Mage); may_living(Mage,mage).
must_trap(Scroll,scroll) :- must_present(Scroll,scroll); near(Scroll,ring,Mage); must_living(Mage,mage).
live_trap_5(Mage,Scroll) :- wanted_trap(Scroll,scroll); not must_trap(Scroll,scroll); may_present(Scroll,scroll); near(Scroll,ring,Mage); may_living(Mage,mage).
wanted_present(Scroll,scroll) :- live_trap_5(Mage,Scroll); may_present(Scroll,scroll).
wanted_living(Mage,mage) :- live_trap_5(Mage,Scroll); may_living(Mage,mage).

% rules/21-torch-and-shadow.lp
may_lit(Cell) :- may_present(Torch,torch); may_sees(Torch,Cell).
must_lit(Cell) :- must_present(Torch,torch); must_sees(Torch,Cell).
live_lit_1(Cell,Torch) :- wanted_lit(Cell); not must_lit(Cell); may_present(Torch,torch); may_sees(Torch,Cell).
wanted_present(Torch,torch) :- live_lit_1(Cell,Torch); may_present(Torch,torch).
wanted_sees(Torch,Cell) :- live_lit_1(Cell,Torch); may_sees(Torch,Cell).
may_trap(Shadow,shadow) :- may_present(Shadow,shadow); not must_lit(Shadow).
must_trap(Shadow,shadow) :- must_present(Shadow,shadow); not may_lit(Shadow).
live_trap_6(Shadow) :- wanted_trap(Shadow,shadow); not must_trap(Shadow,shadow); may_present(Shadow,shadow); not must_lit(Shadow).
wanted_present(Shadow,shadow) :- live_trap_6(Shadow); may_present(Shadow,shadow).
wanted_lit(Shadow) :- live_trap_6(Shadow); may_lit(Shadow).

% rules/22-bow.lp
may_arrow_stopped_by(Bow,Way,Cell) :- reading(arrows,stopped); tile(Bow,bow); near(Bow,toward(Way,(1..4)),Cell); may_opaque(Cell).
must_arrow_stopped_by(Bow,Way,Cell) :- reading(arrows,stopped); tile(Bow,bow); near(Bow,toward(Way,(1..4)),Cell); must_opaque(Cell).
live_arrow_stopped_by_1(Bow,Cell,Way) :- wanted_arrow_stopped_by(Bow,Way,Cell); not must_arrow_stopped_by(Bow,Way,Cell); reading(arrows,stopped); tile(Bow,bow); near(Bow,toward(Way,(1..4)),Cell); may_opaque(Cell).
wanted_opaque(Cell) :- live_arrow_stopped_by_1(Bow,Cell,Way); may_opaque(Cell).
may_arrow_hits(Bow,Target) :- reading(arrows,through_walls); tile(Bow,bow); near(Bow,cross(5),Target).
must_arrow_hits(Bow,Target) :- reading(arrows,through_walls); tile(Bow,bow); near(Bow,cross(5),Target).
may_arrow_hits(Bow,Target) :- tile(Bow,bow); near(Bow,toward(Way,5),Target); not must_arrow_stopped_by(Bow,Way,_).
must_arrow_hits(Bow,Target) :- tile(Bow,bow); near(Bow,toward(Way,5),Target); not may_arrow_stopped_by(Bow,Way,_).
live_arrow_hits_1(Bow,Target,Way) :- wanted_arrow_hits(Bow,Target); not must_arrow_hits(Bow,Target); tile(Bow,bow); near(Bow,toward(Way,5),Target); not must_arrow_stopped_by(Bow,Way,_).
wanted_arrow_stopped_by(Bow,Way,Any1) :- live_arrow_hits_1(Bow,Target,Way); may_arrow_stopped_by(Bow,Way,Any1).
may_fluent(removed(Bow)) :- tile(Bow,bow).
must_fluent(removed(Bow)) :- tile(Bow,bow).
may_fluent(removed(Target)) :- tile(Bow,bow); near(Bow,cross(5),Target); tile(Target,Kind); creature_kind(Kind).
must_fluent(removed(Target)) :- tile(Bow,bow); near(Bow,cross(5),Target); tile(Target,Kind); creature_kind(Kind).
may_gains(Bow,removed(Bow)) :- may_present(Bow,bow).
must_gains(Bow,removed(Bow)) :- must_present(Bow,bow).
live_gains_3(Bow) :- wanted_gains(Bow,removed(Bow)); not must_gains(Bow,removed(Bow)); may_present(Bow,bow).
wanted_present(Bow,bow) :- live_gains_3(Bow); may_present(Bow,bow).
may_gains(Bow,removed(Target)) :- may_present(Bow,bow); may_arrow_hits(Bow,Target); may_menace(Target); not must_invulnerable(Target).
must_gains(Bow,removed(Target)) :- must_present(Bow,bow); must_arrow_hits(Bow,Target); must_menace(Target); not may_invulnerable(Target).
live_gains_4(Bow,Target) :- wanted_gains(Bow,removed(Target)); not must_gains(Bow,removed(Target)); may_present(Bow,bow); may_arrow_hits(Bow,Target); may_menace(Target); not must_invulnerable(Target).
wanted_present(Bow,bow) :- live_gains_4(Bow,Target); may_present(Bow,bow).
wanted_arrow_hits(Bow,Target) :- live_gains_4(Bow,Target); may_arrow_hits(Bow,Target).
wanted_menace(Target) :- live_gains_4(Bow,Target); may_menace(Target).
wanted_invulnerable(Target) :- live_gains_4(Bow,Target); may_invulnerable(Target).

% rules/23-sword.lp
may_fluent(removed(Sword)) :- tile(Sword,sword).
must_fluent(removed(Sword)) :- tile(Sword,sword).
may_fluent(carried(sword,Home)) :- sword_page(Home).
must_fluent(carried(sword,Home)) :- sword_page(Home).
may_fluent(removed(Dragon)) :- dragon_on(Page,Dragon); sword_reaches(_,Page).
must_fluent(removed(Dragon)) :- dragon_on(Page,Dragon); sword_reaches(_,Page).
may_gains(Sword,removed(Sword)) :- may_present(Sword,sword); page(Sword,Home).
must_gains(Sword,removed(Sword)) :- must_present(Sword,sword); page(Sword,Home).
live_gains_5(Home,Sword) :- wanted_gains(Sword,removed(Sword)); not must_gains(Sword,removed(Sword)); may_present(Sword,sword); page(Sword,Home).
wanted_present(Sword,sword) :- live_gains_5(Home,Sword); may_present(Sword,sword).
may_gains(Sword,carried(sword,Home)) :- may_present(Sword,sword); page(Sword,Home).
must_gains(Sword,carried(sword,Home)) :- must_present(Sword,sword); page(Sword,Home).
live_gains_6(Home,Sword) :- wanted_gains(Sword,carried(sword,Home)); not must_gains(Sword,carried(sword,Home)); may_present(Sword,sword); page(Sword,Home).
wanted_present(Sword,sword) :- live_gains_6(Home,Sword); may_present(Sword,sword).
may_slayable(Dragon) :- may_living(Dragon,dragon); dragon_on(Page,Dragon); sword_reaches(Home,Page); may_holds(carried(sword,Home)).
must_slayable(Dragon) :- must_living(Dragon,dragon); dragon_on(Page,Dragon); sword_reaches(Home,Page); must_holds(carried(sword,Home)).
live_slayable_1(Dragon,Home,Page) :- wanted_slayable(Dragon); not must_slayable(Dragon); may_living(Dragon,dragon); dragon_on(Page,Dragon); sword_reaches(Home,Page); may_holds(carried(sword,Home)).
wanted_living(Dragon,dragon) :- live_slayable_1(Dragon,Home,Page); may_living(Dragon,dragon).
may_loses(From,To,Way,carried(sword,Home)) :- in_sword_range(From,Home); not in_sword_range(To,Home); may_move(From,To,Way).
must_loses(From,To,Way,carried(sword,Home)) :- in_sword_range(From,Home); not in_sword_range(To,Home); must_move(From,To,Way).
live_loses_1(From,Home,To,Way) :- wanted_loses(From,To,Way,carried(sword,Home)); not must_loses(From,To,Way,carried(sword,Home)); in_sword_range(From,Home); not in_sword_range(To,Home); may_move(From,To,Way).
wanted_move(From,To,Way) :- live_loses_1(From,Home,To,Way); may_move(From,To,Way).

% rules/24-mask.lp
may_stealthy(sneak).
must_stealthy(sneak).
may_stealthy(sneak_on).
must_stealthy(sneak_on).
may_unmasking(Cell) :- reading(masks,outside_zones); may_is_endangered(Cell).
must_unmasking(Cell) :- reading(masks,outside_zones); must_is_endangered(Cell).
live_unmasking_1(Cell) :- wanted_unmasking(Cell); not must_unmasking(Cell); reading(masks,outside_zones); may_is_endangered(Cell).
wanted_is_endangered(Cell) :- live_unmasking_1(Cell); may_is_endangered(Cell).
may_foolable(Cell) :- may_menace(Cell); not must_blocked(Cell); not must_unmasking(Cell).
must_foolable(Cell) :- must_menace(Cell); not may_blocked(Cell); not may_unmasking(Cell).
live_foolable_1(Cell) :- wanted_foolable(Cell); not must_foolable(Cell); may_menace(Cell); not must_blocked(Cell); not must_unmasking(Cell).
wanted_menace(Cell) :- live_foolable_1(Cell); may_menace(Cell).
wanted_blocked(Cell) :- live_foolable_1(Cell); may_blocked(Cell).
wanted_unmasking(Cell) :- live_foolable_1(Cell); may_unmasking(Cell).
may_move(Mask,To,sneak) :- may_present(Mask,mask); touches(Mask,To); not fenced(Mask,To); may_foolable(To); not must_slays(Mask,To).
must_move(Mask,To,sneak) :- must_present(Mask,mask); touches(Mask,To); not fenced(Mask,To); must_foolable(To); not may_slays(Mask,To).
live_move_4(Mask,To) :- wanted_move(Mask,To,sneak); not must_move(Mask,To,sneak); may_present(Mask,mask); touches(Mask,To); not fenced(Mask,To); may_foolable(To); not must_slays(Mask,To).
wanted_present(Mask,mask) :- live_move_4(Mask,To); may_present(Mask,mask).
wanted_foolable(To) :- live_move_4(Mask,To); may_foolable(To).
wanted_slays(Mask,To) :- live_move_4(Mask,To); may_slays(Mask,To).
may_disguised_as(Kind,Cell) :- may_foolable(Cell); may_living(Cell,Kind).
must_disguised_as(Kind,Cell) :- must_foolable(Cell); must_living(Cell,Kind).
live_disguised_as_1(Cell,Kind) :- wanted_disguised_as(Kind,Cell); not must_disguised_as(Kind,Cell); may_foolable(Cell); may_living(Cell,Kind).
wanted_foolable(Cell) :- live_disguised_as_1(Cell,Kind); may_foolable(Cell).
wanted_living(Cell,Kind) :- live_disguised_as_1(Cell,Kind); may_living(Cell,Kind).
may_beside_disguise(From,To,Kind) :- may_disguised_as(Kind,To); touches(To,From); may_menace(From).
must_beside_disguise(From,To,Kind) :- must_disguised_as(Kind,To); touches(To,From); must_menace(From).
live_beside_disguise_1(From,Kind,To) :- wanted_beside_disguise(From,To,Kind); not must_beside_disguise(From,To,Kind); may_disguised_as(Kind,To); touches(To,From); may_menace(From).
wanted_disguised_as(Kind,To) :- live_beside_disguise_1(From,Kind,To); may_disguised_as(Kind,To).
wanted_menace(From) :- live_beside_disguise_1(From,Kind,To); may_menace(From).
may_move(From,To,sneak_on) :- may_beside_disguise(From,To,Kind); may_living(From,Kind); not fenced(From,To).
must_move(From,To,sneak_on) :- must_beside_disguise(From,To,Kind); must_living(From,Kind); not fenced(From,To).
live_move_5(From,Kind,To) :- wanted_move(From,To,sneak_on); not must_move(From,To,sneak_on); may_beside_disguise(From,To,Kind); may_living(From,Kind); not fenced(From,To).
wanted_beside_disguise(From,To,Kind) :- live_move_5(From,Kind,To); may_beside_disguise(From,To,Kind).
wanted_living(From,Kind) :- live_move_5(From,Kind,To); may_living(From,Kind).

% rules/25-molotov.lp
may_fluent(removed(Molotov)) :- tile(Molotov,molotov).
must_fluent(removed(Molotov)) :- tile(Molotov,molotov).
may_fluent(removed(Cell)) :- in_blast(_,Cell).
must_fluent(removed(Cell)) :- in_blast(_,Cell).
may_gains(Molotov,removed(Molotov)) :- may_present(Molotov,molotov).
must_gains(Molotov,removed(Molotov)) :- must_present(Molotov,molotov).
live_gains_7(Molotov) :- wanted_gains(Molotov,removed(Molotov)); not must_gains(Molotov,removed(Molotov)); may_present(Molotov,molotov).
wanted_present(Molotov,molotov) :- live_gains_7(Molotov); may_present(Molotov,molotov).
may_gains(Molotov,removed(Cell)) :- in_range(Molotov,Zombie); may_present(Molotov,molotov); may_living(Zombie,zombie); in_blast(Zombie,Cell); not must_invulnerable(Cell).
must_gains(Molotov,removed(Cell)) :- in_range(Molotov,Zombie); must_present(Molotov,molotov); must_living(Zombie,zombie); in_blast(Zombie,Cell); not may_invulnerable(Cell).
live_gains_8(Cell,Molotov,Zombie) :- wanted_gains(Molotov,removed(Cell)); not must_gains(Molotov,removed(Cell)); in_range(Molotov,Zombie); may_present(Molotov,molotov); may_living(Zombie,zombie); in_blast(Zombie,Cell); not must_invulnerable(Cell).
wanted_present(Molotov,molotov) :- live_gains_8(Cell,Molotov,Zombie); may_present(Molotov,molotov).
wanted_living(Zombie,zombie) :- live_gains_8(Cell,Molotov,Zombie); may_living(Zombie,zombie).
wanted_invulnerable(Cell) :- live_gains_8(Cell,Molotov,Zombie); may_invulnerable(Cell).

% rules/boss.lp
may_hostile(Boss,boss) :- may_living(Boss,boss).
must_hostile(Boss,boss) :- must_living(Boss,boss).
live_hostile_10(Boss) :- wanted_hostile(Boss,boss); not must_hostile(Boss,boss); may_living(Boss,boss).
wanted_living(Boss,boss) :- live_hostile_10(Boss); may_living(Boss,boss).
may_fluent(removed(Boss)) :- guise(Boss,boss).
must_fluent(removed(Boss)) :- guise(Boss,boss).
may_slayable(Boss) :- may_living(Boss,boss); may_holds(carried(Weapon)): boss_weapon(Weapon).
must_slayable(Boss) :- must_living(Boss,boss); must_holds(carried(Weapon)): boss_weapon(Weapon).
live_slayable_2(Boss) :- wanted_slayable(Boss); not must_slayable(Boss); may_living(Boss,boss); may_holds(carried(Weapon)): boss_weapon(Weapon).
wanted_living(Boss,boss) :- live_slayable_2(Boss); may_living(Boss,boss).

% rules/cleared.lp
may_out_of_danger(Cell) :- reading(cleared,safe); may_emptied(Cell).
must_out_of_danger(Cell) :- reading(cleared,safe); must_emptied(Cell).
live_out_of_danger_1(Cell) :- wanted_out_of_danger(Cell); not must_out_of_danger(Cell); reading(cleared,safe); may_emptied(Cell).
wanted_emptied(Cell) :- live_out_of_danger_1(Cell); may_emptied(Cell).

% rules/medusa-and-mirror.lp
may_reflected(Medusa) :- gazer(Medusa); may_uncrushed(Medusa,medusa); may_sees(Medusa,Mirror); may_present(Mirror,mirror).
must_reflected(Medusa) :- gazer(Medusa); must_uncrushed(Medusa,medusa); must_sees(Medusa,Mirror); must_present(Mirror,mirror).
live_reflected_1(Medusa,Mirror) :- wanted_reflected(Medusa); not must_reflected(Medusa); gazer(Medusa); may_uncrushed(Medusa,medusa); may_sees(Medusa,Mirror); may_present(Mirror,mirror).
wanted_uncrushed(Medusa,medusa) :- live_reflected_1(Medusa,Mirror); may_uncrushed(Medusa,medusa).
wanted_sees(Medusa,Mirror) :- live_reflected_1(Medusa,Mirror); may_sees(Medusa,Mirror).
wanted_present(Mirror,mirror) :- live_reflected_1(Medusa,Mirror); may_present(Mirror,mirror).
may_statue(Victim) :- gazer(Medusa); may_uncrushed(Medusa,medusa); not must_reflected(Medusa); may_sees(Medusa,Victim); may_uncrushed(Victim,Kind); Kind != medusa; not immune(Kind).
must_statue(Victim) :- gazer(Medusa); must_uncrushed(Medusa,medusa); not may_reflected(Medusa); must_sees(Medusa,Victim); must_uncrushed(Victim,Kind); Kind != medusa; not immune(Kind).
live_statue_1(Kind,Medusa,Victim) :- wanted_statue(Victim); not must_statue(Victim); gazer(Medusa); may_uncrushed(Medusa,medusa); not must_reflected(Medusa); may_sees(Medusa,Victim); may_uncrushed(Victim,Kind); Kind != medusa; not immune(Kind).
wanted_uncrushed(Medusa,medusa) :- live_statue_1(Kind,Medusa,Victim); may_uncrushed(Medusa,medusa).
wanted_reflected(Medusa) :- live_statue_1(Kind,Medusa,Victim); may_reflected(Medusa).
wanted_sees(Medusa,Victim) :- live_statue_1(Kind,Medusa,Victim); may_sees(Medusa,Victim).
wanted_uncrushed(Victim,Kind) :- live_statue_1(Kind,Medusa,Victim); may_uncrushed(Victim,Kind).
may_petrified(Cell) :- may_reflected(Cell).
must_petrified(Cell) :- must_reflected(Cell).
live_petrified_1(Cell) :- wanted_petrified(Cell); not must_petrified(Cell); may_reflected(Cell).
wanted_reflected(Cell) :- live_petrified_1(Cell); may_reflected(Cell).
may_petrified(Cell) :- may_statue(Cell).
must_petrified(Cell) :- must_statue(Cell).
live_petrified_2(Cell) :- wanted_petrified(Cell); not must_petrified(Cell); may_statue(Cell).
wanted_statue(Cell) :- live_petrified_2(Cell); may_statue(Cell).
may_solid(Cell,medusa) :- may_statue(Cell).
must_solid(Cell,medusa) :- must_statue(Cell).
live_solid_3(Cell) :- wanted_solid(Cell,medusa); not must_solid(Cell,medusa); may_statue(Cell).
wanted_statue(Cell) :- live_solid_3(Cell); may_statue(Cell).

% rules/slaying.lp
may_slays(From,To) :- may_slayable(To); may_menace(To); not must_blocked(To); touches(To,From); not fenced(From,To); may_safe(From).
must_slays(From,To) :- must_slayable(To); must_menace(To); not may_blocked(To); touches(To,From); not fenced(From,To); must_safe(From).
live_slays_1(From,To) :- wanted_slays(From,To); not must_slays(From,To); may_slayable(To); may_menace(To); not must_blocked(To); touches(To,From); not fenced(From,To); may_safe(From).
wanted_slayable(To) :- live_slays_1(From,To); may_slayable(To).
wanted_menace(To) :- live_slays_1(From,To); may_menace(To).
wanted_blocked(To) :- live_slays_1(From,To); may_blocked(To).
wanted_safe(From) :- live_slays_1(From,To); may_safe(From).
may_move(From,To,slay) :- may_slays(From,To).
must_move(From,To,slay) :- must_slays(From,To).
live_move_6(From,To) :- wanted_move(From,To,slay); not must_move(From,To,slay); may_slays(From,To).
wanted_slays(From,To) :- live_move_6(From,To); may_slays(From,To).
may_gains(From,To,slay,removed(To)) :- may_slays(From,To).
must_gains(From,To,slay,removed(To)) :- must_slays(From,To).
live_gains_9(From,To) :- wanted_gains(From,To,slay,removed(To)); not must_gains(From,To,slay,removed(To)); may_slays(From,To).
wanted_slays(From,To) :- live_gains_9(From,To); may_slays(From,To).

% What is wanted and never changes.
active(A1,Epoch) :- wanted_active(A1); must_active(A1); epoch(Epoch).
arrow_hits(A1,A2,Epoch) :- wanted_arrow_hits(A1,A2); must_arrow_hits(A1,A2); epoch(Epoch).
arrow_stopped_by(A1,A2,A3,Epoch) :- wanted_arrow_stopped_by(A1,A2,A3); must_arrow_stopped_by(A1,A2,A3); epoch(Epoch).
attacks(A1,A2,Epoch) :- wanted_attacks(A1,A2); must_attacks(A1,A2); epoch(Epoch).
band(A1,A2,Epoch) :- wanted_band(A1,A2); must_band(A1,A2); epoch(Epoch).
barred(A1,A2,Epoch) :- wanted_barred(A1,A2); must_barred(A1,A2); epoch(Epoch).
beaten(A1,A2,Epoch) :- wanted_beaten(A1,A2); must_beaten(A1,A2); epoch(Epoch).
becomes(A1,A2,Epoch) :- wanted_becomes(A1,A2); must_becomes(A1,A2); epoch(Epoch).
beside_disguise(A1,A2,A3,Epoch) :- wanted_beside_disguise(A1,A2,A3); must_beside_disguise(A1,A2,A3); epoch(Epoch).
biter(A1,Epoch) :- wanted_biter(A1); must_biter(A1); epoch(Epoch).
bitten(A1,Epoch) :- wanted_bitten(A1); must_bitten(A1); epoch(Epoch).
blocked(A1,Epoch) :- wanted_blocked(A1); must_blocked(A1); epoch(Epoch).
calmed(A1,Epoch) :- wanted_calmed(A1); must_calmed(A1); epoch(Epoch).
charged(A1,A2,Epoch) :- wanted_charged(A1,A2); must_charged(A1,A2); epoch(Epoch).
chuck_on(A1,Epoch) :- wanted_chuck_on(A1); must_chuck_on(A1); epoch(Epoch).
clash(A1,A2,Epoch) :- wanted_clash(A1,A2); must_clash(A1,A2); epoch(Epoch).
copies(A1,A2,Epoch) :- wanted_copies(A1,A2); must_copies(A1,A2); epoch(Epoch).
counted(A1,A2,Epoch) :- wanted_counted(A1,A2); must_counted(A1,A2); epoch(Epoch).
creature(A1,A2,Epoch) :- wanted_creature(A1,A2); must_creature(A1,A2); epoch(Epoch).
crushed(A1,Epoch) :- wanted_crushed(A1); must_crushed(A1); epoch(Epoch).
deadly(A1,Epoch) :- wanted_deadly(A1); must_deadly(A1); epoch(Epoch).
disguised_as(A1,A2,Epoch) :- wanted_disguised_as(A1,A2); must_disguised_as(A1,A2); epoch(Epoch).
emptied(A1,Epoch) :- wanted_emptied(A1); must_emptied(A1); epoch(Epoch).
endangered(A1,A2,Epoch) :- wanted_endangered(A1,A2); must_endangered(A1,A2); epoch(Epoch).
fallen(A1,Epoch) :- wanted_fallen(A1); must_fallen(A1); epoch(Epoch).
fighter(A1,A2,Epoch) :- wanted_fighter(A1,A2); must_fighter(A1,A2); epoch(Epoch).
follower(A1,Epoch) :- wanted_follower(A1); must_follower(A1); epoch(Epoch).
foolable(A1,Epoch) :- wanted_foolable(A1); must_foolable(A1); epoch(Epoch).
gains(A1,A2,Epoch) :- wanted_gains(A1,A2); must_gains(A1,A2); epoch(Epoch).
gains(A1,A2,A3,A4,Epoch) :- wanted_gains(A1,A2,A3,A4); must_gains(A1,A2,A3,A4); epoch(Epoch).
gathered(A1,A2,Epoch) :- wanted_gathered(A1,A2); must_gathered(A1,A2); epoch(Epoch).
gaze(A1,A2,A3,Epoch) :- wanted_gaze(A1,A2,A3); must_gaze(A1,A2,A3); epoch(Epoch).
ghost_on(A1,A2,Epoch) :- wanted_ghost_on(A1,A2); must_ghost_on(A1,A2); epoch(Epoch).
hostile(A1,A2,Epoch) :- wanted_hostile(A1,A2); must_hostile(A1,A2); epoch(Epoch).
in_army(A1,A2,Epoch) :- wanted_in_army(A1,A2); must_in_army(A1,A2); epoch(Epoch).
in_band(A1,Epoch) :- wanted_in_band(A1); must_in_band(A1); epoch(Epoch).
invulnerable(A1,Epoch) :- wanted_invulnerable(A1); must_invulnerable(A1); epoch(Epoch).
is_endangered(A1,Epoch) :- wanted_is_endangered(A1); must_is_endangered(A1); epoch(Epoch).
is_hostile(A1,Epoch) :- wanted_is_hostile(A1); must_is_hostile(A1); epoch(Epoch).
is_sheltered(A1,Epoch) :- wanted_is_sheltered(A1); must_is_sheltered(A1); epoch(Epoch).
is_solid(A1,Epoch) :- wanted_is_solid(A1); must_is_solid(A1); epoch(Epoch).
is_trap(A1,Epoch) :- wanted_is_trap(A1); must_is_trap(A1); epoch(Epoch).
joined(A1,A2,Epoch) :- wanted_joined(A1,A2); must_joined(A1,A2); epoch(Epoch).
joined_to_earlier(A1,Epoch) :- wanted_joined_to_earlier(A1); must_joined_to_earlier(A1); epoch(Epoch).
kept_band(A1,Epoch) :- wanted_kept_band(A1); must_kept_band(A1); epoch(Epoch).
kept_wall(A1,Epoch) :- wanted_kept_wall(A1); must_kept_wall(A1); epoch(Epoch).
leap(A1,A2,A3,Epoch) :- wanted_leap(A1,A2,A3); must_leap(A1,A2,A3); epoch(Epoch).
lit(A1,Epoch) :- wanted_lit(A1); must_lit(A1); epoch(Epoch).
living(A1,A2,Epoch) :- wanted_living(A1,A2); must_living(A1,A2); epoch(Epoch).
lone_tunnel(A1,A2,Epoch) :- wanted_lone_tunnel(A1,A2); must_lone_tunnel(A1,A2); epoch(Epoch).
loses(A1,A2,Epoch) :- wanted_loses(A1,A2); must_loses(A1,A2); epoch(Epoch).
loses(A1,A2,A3,A4,Epoch) :- wanted_loses(A1,A2,A3,A4); must_loses(A1,A2,A3,A4); epoch(Epoch).
lunges(A1,A2,A3,Epoch) :- wanted_lunges(A1,A2,A3); must_lunges(A1,A2,A3); epoch(Epoch).
mage_on(A1,Epoch) :- wanted_mage_on(A1); must_mage_on(A1); epoch(Epoch).
meets(A1,A2,A3,A4,Epoch) :- wanted_meets(A1,A2,A3,A4); must_meets(A1,A2,A3,A4); epoch(Epoch).
menace(A1,Epoch) :- wanted_menace(A1); must_menace(A1); epoch(Epoch).
move(A1,A2,A3,Epoch) :- wanted_move(A1,A2,A3); must_move(A1,A2,A3); epoch(Epoch).
opaque(A1,Epoch) :- wanted_opaque(A1); must_opaque(A1); epoch(Epoch).
opposed(A1,A2,Epoch) :- wanted_opposed(A1,A2); must_opposed(A1,A2); epoch(Epoch).
out_of_danger(A1,Epoch) :- wanted_out_of_danger(A1); must_out_of_danger(A1); epoch(Epoch).
outranked(A1,Epoch) :- wanted_outranked(A1); must_outranked(A1); epoch(Epoch).
over_gap(A1,A2,A3,Epoch) :- wanted_over_gap(A1,A2,A3); must_over_gap(A1,A2,A3); epoch(Epoch).
pack(A1,A2,Epoch) :- wanted_pack(A1,A2); must_pack(A1,A2); epoch(Epoch).
pack_of_at_least(A1,A2,Epoch) :- wanted_pack_of_at_least(A1,A2); must_pack_of_at_least(A1,A2); epoch(Epoch).
packmates(A1,A2,Epoch) :- wanted_packmates(A1,A2); must_packmates(A1,A2); epoch(Epoch).
paired(A1,A2,Epoch) :- wanted_paired(A1,A2); must_paired(A1,A2); epoch(Epoch).
petrified(A1,Epoch) :- wanted_petrified(A1); must_petrified(A1); epoch(Epoch).
present(A1,A2,Epoch) :- wanted_present(A1,A2); must_present(A1,A2); epoch(Epoch).
protects(A1,A2,Epoch) :- wanted_protects(A1,A2); must_protects(A1,A2); epoch(Epoch).
rat_on(A1,A2,Epoch) :- wanted_rat_on(A1,A2); must_rat_on(A1,A2); epoch(Epoch).
refills(A1,A2,A3,A4,Epoch) :- wanted_refills(A1,A2,A3,A4); must_refills(A1,A2,A3,A4); epoch(Epoch).
reflected(A1,Epoch) :- wanted_reflected(A1); must_reflected(A1); epoch(Epoch).
room(A1,A2,Epoch) :- wanted_room(A1,A2); must_room(A1,A2); epoch(Epoch).
safe(A1,Epoch) :- wanted_safe(A1); must_safe(A1); epoch(Epoch).
sees(A1,A2,Epoch) :- wanted_sees(A1,A2); must_sees(A1,A2); epoch(Epoch).
sheltered(A1,A2,Epoch) :- wanted_sheltered(A1,A2); must_sheltered(A1,A2); epoch(Epoch).
slayable(A1,Epoch) :- wanted_slayable(A1); must_slayable(A1); epoch(Epoch).
slays(A1,A2,Epoch) :- wanted_slays(A1,A2); must_slays(A1,A2); epoch(Epoch).
solid(A1,A2,Epoch) :- wanted_solid(A1,A2); must_solid(A1,A2); epoch(Epoch).
spends(A1,A2,A3,A4,Epoch) :- wanted_spends(A1,A2,A3,A4); must_spends(A1,A2,A3,A4); epoch(Epoch).
standing(A1,A2,Epoch) :- wanted_standing(A1,A2); must_standing(A1,A2); epoch(Epoch).
statue(A1,Epoch) :- wanted_statue(A1); must_statue(A1); epoch(Epoch).
stops_charge(A1,Epoch) :- wanted_stops_charge(A1); must_stops_charge(A1); epoch(Epoch).
swarming(A1,Epoch) :- wanted_swarming(A1); must_swarming(A1); epoch(Epoch).
trap(A1,A2,Epoch) :- wanted_trap(A1,A2); must_trap(A1,A2); epoch(Epoch).
tunnel_on(A1,A2,Epoch) :- wanted_tunnel_on(A1,A2); must_tunnel_on(A1,A2); epoch(Epoch).
uncrushed(A1,A2,Epoch) :- wanted_uncrushed(A1,A2); must_uncrushed(A1,A2); epoch(Epoch).
unmasking(A1,Epoch) :- wanted_unmasking(A1); must_unmasking(A1); epoch(Epoch).
unpetrified(A1,A2,Epoch) :- wanted_unpetrified(A1,A2); must_unpetrified(A1,A2); epoch(Epoch).

#defined may_barred/2.
#defined must_barred/2.
#defined bystander/1.
#defined chosen_reading/2.
#defined may_counter/3.
#defined must_counter/3.
#defined may_holds/1.
#defined must_holds/1.
#defined may_loses/2.
#defined must_loses/2.
#defined overruled/2.
#defined pages/2.
#defined parameter/2.
#defined parted/2.
#defined may_refills/4.
#defined must_refills/4.
#defined rule_on_page/2.
#defined size/2.
#defined may_spends/4.
#defined must_spends/4.
#defined may_threshold/2.
#defined must_threshold/2.
#defined tile/2.


% Made from sources whose checksum is 46d1410d.
