% Overland travel on hexagons, with watches, meals and Hunger, after Mausritter (Losing Games).

replaces_book_rules.

parameter(food, 3; slots, 0; watches, none).
allows(watches, none).
allows_number((food; slots; watches), 0, 1000000).


% ---- Tiles. The Entrance, the Exit and the empty cell are part of every game.

kind((wall; rough), terrain; rations, object).
name(wall, fr, "mur"; rough, fr, "accidenté"; rations, fr, "vivres").
alias(wall, "#").
icon(rough, rough; rations, rations).

solid(Cell, wall) :- present(Cell, wall).


% ---- Hexagons. The even rows, whose Y is odd, sit half a cell to the right, which adds two neighbours to the four.

hexagonal.

slant(Cell, X + 1, Y + (-1; 1)) :- place(Cell, X, Y), Y \ 2 = 1.
touches(Cell, Other; Other, Cell) :- slant(Cell, X, Y), place(Other, X, Y).


% ---- Time. `daylight` is the watches left in the day, from four down to one.

counter(daylight, 4, 4).
threshold(daylight, 2..3).

counter(watches, Deadline, Deadline) :- setting(watches, Deadline), Deadline != none.

takes(From, To, 2) :- move(From, To, _), present(To, rough).
takes(From, To, 1) :- move(From, To, _), not present(To, rough).

spends(From, To, watches, Watches) :- takes(From, To, Watches), counter(watches, _, _).

% A day ends when the move takes all the watches that it has left.
day_ends(From, To) :- takes(From, To, Watches), not holds(at_least(daylight, Watches + 1)).

spends(From, To, daylight, Watches) :- takes(From, To, Watches), not day_ends(From, To).
refills(From, To, daylight, 4 - Watches) :- takes(From, To, Watches), day_ends(From, To).


% ---- Meals and Hunger. `slots` is the spare slots that no Hunger fills.

counter(food, Meals, Meals + 3 * Caches) :- setting(food, Meals), Caches = #count { Cell : tile(Cell, rations) }.
threshold(food, 1).

counter(slots, Slots, Slots) :- setting(slots, Slots).

% At the end of a day a meal clears all Hunger. With no meal, Hunger fills a slot.
eats(From, To) :- day_ends(From, To), holds(at_least(food, 1)).

spends(From, To, food, 1) :- eats(From, To).
refills(From, To, slots, Slots) :- eats(From, To), setting(slots, Slots).
spends(From, To, slots, 1) :- day_ends(From, To), not eats(From, To).

% Rations come after that, so they are too late for this move's meal.
fluent(removed(Cell)) :- tile(Cell, rations).
gains(Cell, removed(Cell)) :- present(Cell, rations).
refills(From, To, food, 3) :- move(From, To, _), present(To, rations).
