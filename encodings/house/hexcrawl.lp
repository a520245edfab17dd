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


#program causes.

counter_rule((watches; slots), hexcrawl).

cause(solid(Cell, wall), hexcrawl, wall) :- present(Cell, wall).
cause(harmless(Cell), hexcrawl, rough) :- present(Cell, rough).
cause(harmless(Cell), hexcrawl, harmless_tile) :- present(Cell, rations).
cause(removes(Cell, Cell), hexcrawl, rations) :- tile(Cell, rations).

cause(move(From, To, step), hexcrawl, meal) :- eats(From, To).
cause(move(From, To, step), hexcrawl, hunger) :- day_ends(From, To), not eats(From, To).

wording(rule(hexcrawl), en, "watches, meals and Hunger").
wording(rule(hexcrawl), fr, "les veilles, les repas et la Faim").
wording(label(rule(hexcrawl)), fr, "Veilles et repas").
wording(label(rough), fr, "Terrain accidenté").
wording(gender((wall; rough; rations)), fr, "m").
wording(label(watches), en, "watches").
wording(label(watches), fr, "veilles").
wording(label(daylight), en, "watches today").
wording(label(daylight), fr, "veilles du jour").
wording(label(food), en, "meals").
wording(label(food), fr, "repas").
wording(label(slots), en, "spare slots for Hunger").
wording(label(slots), fr, "emplacements libres pour la Faim").
wording(short_of(watches), en, "time runs out: this move costs {cost} and you have {left}, in watches").
wording(short_of(watches), fr, "le temps manque (veilles nécessaires : {cost} ; veilles restantes : {left})").
wording(short_of(slots), en, "a day ends during this move, with no meal to eat and no spare slot for Hunger").
wording(short_of(slots), fr, "un jour s’achève pendant ce déplacement, sans repas ni emplacement libre pour la Faim").
wording(wall, en, "Wall").
wording(wall, fr, "Mur").
wording(rough, en, "rough ground, which takes two watches to enter").
wording(rough, fr, "terrain accidenté, où entrer prend deux veilles").
wording(rations, en, "the Rations at {cell} are taken, for three more meals").
wording(rations, fr, "les Vivres en {cell} sont pris, soit trois repas de plus").
wording(meal, en, "a day ends on the way to {other_cell}, and the walker eats a meal").
wording(meal, fr, "un jour s’achève sur le chemin de {other_cell}, et le marcheur prend un repas").
wording(hunger, en, "a day ends on the way to {other_cell} with no meal, so Hunger fills a slot").
wording(hunger, fr, "un jour s’achève sans repas sur le chemin de {other_cell} : la Faim occupe un emplacement").


% What a printed book tells its reader.
wording(legend_opening, en, "Travel from the Entrance to the Exit, a hexagon at a time. Each takes one watch. Every fourth watch you eat a meal, which clears your Hunger, or else gain one Hunger, which needs a spare slot. Unless told otherwise, you start with three meals and no spare slot.").
wording(legend_opening, fr, "Allez de l’Entrée à la Sortie, un hexagone à la fois. Chacun prend une veille. Toutes les quatre veilles, vous mangez un repas, qui efface votre Faim, ou, à défaut, vous subissez une Faim, qui occupe un emplacement libre. Sauf mention contraire, vous partez avec trois repas et aucun emplacement libre.").
wording(legend(empty), en, "Takes one watch.").
wording(legend(empty), fr, "Prend une veille.").
wording(legend(entrance), en, "Where you start.").
wording(legend(entrance), fr, "Votre point de départ.").
wording(legend(exit), en, "Reach it, and you have won.").
wording(legend(exit), fr, "Atteignez-la, et vous avez gagné.").
wording(legend(rough), en, "Takes two watches.").
wording(legend(rough), fr, "Prend deux veilles.").
wording(legend(wall), en, "No way through.").
wording(legend(wall), fr, "Infranchissable.").
wording(legend(rations), en, "Three more meals, once only.").
wording(legend(rations), fr, "Trois repas de plus, une seule fois.").
wording(legend_setting(food), en, "Meals at the start: {value}.").
wording(legend_setting(food), fr, "Repas au départ : {value}.").
wording(legend_setting(slots), en, "Spare slots: {value}.").
wording(legend_setting(slots), fr, "Emplacements libres : {value}.").
wording(legend_setting(watches), en, "Watches in which to arrive: {value}.").
wording(legend_setting(watches), fr, "Veilles pour arriver : {value}.").

% The parameters, as the sandbox names and explains them.
wording(label(setting(food)), en, "Meals at the start").
wording(label(setting(food)), fr, "Repas au départ").
wording(help(setting(food)), en, "One is eaten at the end of each day, which lasts four watches.").
wording(help(setting(food)), fr, "On en mange un à la fin de chaque jour, qui dure quatre veilles.").
wording(label(setting(slots)), en, "Spare slots").
wording(label(setting(slots)), fr, "Emplacements libres").
wording(help(setting(slots)), en, "How many days in a row the walker can go without a meal.").
wording(help(setting(slots)), fr, "Combien de jours de suite le marcheur peut se passer de repas.").
wording(label(setting(watches)), en, "Deadline, in watches").
wording(label(setting(watches)), fr, "Délai, en veilles").
wording(label(setting(watches, none)), en, "none").
wording(label(setting(watches, none)), fr, "aucun").
wording(help(setting(watches)), en, "The time in which to reach the Exit. Leave it empty for no deadline.").
wording(help(setting(watches)), fr, "Le temps pour atteindre la Sortie. Laissez vide pour ne pas fixer de délai.").

% The pack, as the sandbox offers it.
wording(label(pack(hexcrawl)), en, "Overland on hexagons").
wording(label(pack(hexcrawl)), fr, "Voyage sur hexagones").
wording(help(pack(hexcrawl)), en, "Replaces the book's rules with travel on hexagons, with watches, meals and Hunger.").
wording(help(pack(hexcrawl)), fr, "Remplace les règles du livre par un voyage sur des hexagones, avec veilles, repas et Faim.").
