% Jungle terrain under a movement budget, after the Lustria rules for Mordheim. It adds to the book's rules.

parameter(movement, unlimited).
allows(movement, unlimited).
allows_number(movement, 0, 1000000).
% Points are counted in halves.
per_unit(movement, 2).

parameter((aquatic; armour), no).
allows((aquatic; armour), (yes; no)).

counter(movement, Halves, Halves) :- setting(movement, Halves), Halves != unlimited.


% ---- Tiles

current(weak_left, weak, left; weak_right, weak, right; weak_up, weak, up; weak_down, weak, down).
current(strong_left, strong, left; strong_right, strong, right; strong_up, strong, up; strong_down, strong, down).

% In a mirrored selection, a current runs the other way.
flips_to(weak_left, horizontal, weak_right; strong_left, horizontal, strong_right).
flips_to(weak_up, vertical, weak_down; strong_up, vertical, strong_down).

water(shallows; deep).
water(Kind) :- current(Kind, _, _).

jungle_tile((jungle; thicket; mire; quicksand), terrain; plant, creature; boat, object).
jungle_tile(Kind, terrain) :- water(Kind).

kind(Kind, Class) :- jungle_tile(Kind, Class).
icon(Kind, Kind) :- jungle_tile(Kind, _).

name(thicket, fr, "fourré"; mire, fr, "bourbier"; shallows, fr, "gué"; deep, fr, "eau-profonde").
name(quicksand, fr, "sables-mouvants"; plant, fr, "plante"; boat, fr, "barque").
name(weak_left, fr, "faible-gauche"; weak_right, fr, "faible-droite").
name(weak_up, fr, "faible-haut"; weak_down, fr, "faible-bas").
name(strong_left, fr, "fort-gauche"; strong_right, fr, "fort-droite").
name(strong_up, fr, "fort-haut"; strong_down, fr, "fort-bas").

opaque(Cell) :- present(Cell, jungle).
solid(Cell, quicksand) :- present(Cell, quicksand).

% A Plant is hostile, and snaps at the five-by-five square round it.
looks(plant, within(2)).
hostile(Plant, plant) :- living(Plant, plant).
endangered(Plant, plant) :- living(Plant, plant).
endangered(Cell, plant) :- living(Plant, plant), near(Plant, within(2), Cell).

pickup(boat).


% ---- What a destination costs, in halves. Where several prices apply, the walker pays the lowest.

flow(Cell, Force, Way) :- current(Kind, Force, Way), tile(Cell, Kind).
ground(Cell, Kind) :- Kind = (jungle; thicket; mire; shallows; deep), tile(Cell, Kind).

% Which way a move onto a current is heading.
centre(From, toward(Way, 1)) :- flow(To, _, _), touches(To, From), direction(Way, _, _).
heading(From, To, Way) :- flow(To, _, _), near(From, toward(Way, 1), To), not fenced_line(From, toward(Way, 1)).
heading(From, To, Way) :- flow(To, _, _), leap(From, Way, To).

% A current is entered with its flow, against it, or from the side, as it is by any move that has no heading.
entry(From, To, along) :- heading(From, To, Way), flow(To, _, Way).
entry(From, To, against(Force)) :- heading(From, To, Way), flow(To, Force, Flow), opposite(Way, Flow).
entry(From, To, side) :- heading(From, To, Way), flow(To, _, Flow), Way != Flow, not opposite(Way, Flow).
entry(From, To, side) :- flow(To, _, _), move(From, To, _), not heading(From, To, _).
entry(From, To, Kind) :- ground(To, Kind), move(From, To, _).

price(jungle, 4; thicket, 8; mire, 8; shallows, 4; along, 1; side, 4; against(weak), 8).
price((shallows; side; against(weak)), 2) :- setting(aquatic, yes).
price(deep, 4) :- setting(aquatic, yes), setting(armour, no).
price((shallows; deep; side; against(weak); against(strong)), 2) :- holds(carried(boat)).

offered(From, To, Halves) :- entry(From, To, Entry), price(Entry, Halves).
undercut(From, To, Halves) :- offered(From, To, Halves), offered(From, To, Less), Less < Halves.

barred(From, To) :- entry(From, To, _), not offered(From, To, _).

spends(From, To, movement, Halves) :-
    counter(movement, _, _),
    offered(From, To, Halves),
    not undercut(From, To, Halves).

spends(From, To, movement, 2) :-
    counter(movement, _, _),
    move(From, To, _),
    not ground(To, _),
    not flow(To, _, _).


#program causes.

counter_rule(movement, jungle).

cause(solid(Cell, quicksand), jungle, quicksand) :- present(Cell, quicksand).
cause(harmless(Cell), jungle, harmless_tile) :- jungle_tile(Kind, (terrain; object)), present(Cell, Kind).
cause(removes(Boat, Boat), jungle, picked_up) :- tile(Boat, boat).

cause((hostile(Plant, plant); endangered(Plant, plant)), jungle, plant) :- living(Plant, plant).
cause(endangered(Cell, plant), jungle, snap(Plant)) :- living(Plant, plant), near(Plant, within(2), Cell).
cites(snap(Plant), Plant) :- living(Plant, plant).

cause(barred(From, To), jungle, no_swimmer) :- entry(From, To, deep), setting(aquatic, no).
cause(barred(From, To), jungle, too_heavy) :- entry(From, To, deep), setting(aquatic, yes).
cause(barred(From, To), jungle, too_strong) :- entry(From, To, against(strong)).

wording(rule(jungle), en, "the jungle's terrain, and what it costs").
wording(rule(jungle), fr, "les terrains de la jungle, et ce qu’ils coûtent").
wording(gender((jungle; deep; plant; boat)), fr, "f").
wording(gender((thicket; mire; shallows; quicksand)), fr, "m").
wording(label(deep), fr, "Eau profonde").
wording(label(quicksand), fr, "Sables mouvants").
wording(label((weak_left; weak_right; weak_up; weak_down)), fr, "Courant faible").
wording(label((strong_left; strong_right; strong_up; strong_down)), fr, "Courant fort").
wording(label(movement), en, "movement").
wording(label(movement), fr, "mouvement").
wording(short_of(movement), en, "this move costs {cost} and you have {left}").
wording(short_of(movement), fr, "ce déplacement coûte {cost} et il vous reste {left}").
wording(quicksand, en, "Quicksand").
wording(quicksand, fr, "Sables mouvants").
wording(plant, en, "carnivorous Plant").
wording(plant, fr, "Plante carnivore").
wording(snap, en, "it lies within two rows and two columns of the Plant at {cell1}").
wording(snap, fr, "elle est à deux rangées et deux colonnes au plus de la Plante en {cell1}").
wording(no_swimmer, en, "the deep water at {other_cell} takes a Boat, or an aquatic walker").
wording(no_swimmer, fr, "l’eau profonde en {other_cell} demande une Barque, ou un marcheur aquatique").
wording(too_heavy, en, "a walker in armour needs a Boat for the deep water at {other_cell}").
wording(too_heavy, fr, "en armure, il faut une Barque pour l’eau profonde en {other_cell}").
wording(too_strong, en, "only a Boat goes against the strong current at {other_cell}").
wording(too_strong, fr, "seule une Barque remonte le fort courant en {other_cell}").


% What a printed book tells its reader.
wording(legend(jungle), en, "Costs 2, and blocks sight.").
wording(legend(jungle), fr, "Coûte 2, et arrête la vue.").
wording(legend((thicket; mire)), en, "Costs 4.").
wording(legend((thicket; mire)), fr, "Coûte 4.").
wording(legend(shallows), en, "Costs 2, or 1 if you are aquatic.").
wording(legend(shallows), fr, "Coûte 2, ou 1 si vous êtes aquatique.").
wording(legend(deep), en, "Only for an aquatic walker out of armour, who pays 2.").
wording(legend(deep), fr, "Réservée au marcheur aquatique sans armure, qui paie 2.").
wording(legend((weak_left; weak_right; weak_up; weak_down)), en, "Costs ½ downstream, 2 across and 4 upstream; never over 1 if you are aquatic.").
wording(legend((weak_left; weak_right; weak_up; weak_down)), fr, "Coûte ½ dans son sens, 2 en travers et 4 à rebours ; 1 au plus si vous êtes aquatique.").
wording(legend((strong_left; strong_right; strong_up; strong_down)), en, "Costs ½ downstream and 2 across, or 1 if you are aquatic. No way upstream.").
wording(legend((strong_left; strong_right; strong_up; strong_down)), fr, "Coûte ½ dans son sens et 2 en travers, ou 1 si vous êtes aquatique. Impossible à remonter.").
wording(legend(quicksand), en, "No way through.").
wording(legend(quicksand), fr, "Infranchissables.").
wording(legend(plant), en, "Kills throughout the square of five cells by five that is centred on it.").
wording(legend(plant), fr, "Tue dans tout le carré de cinq cases sur cinq dont elle est le centre.").
wording(legend(boat), en, "Yours once you step on it. All water is then open to you, for 1 at most.").
wording(legend(boat), fr, "À vous dès que vous y passez. Toute eau vous est alors ouverte, pour 1 au plus.").
wording(legend_setting(movement), en, "Points for the whole walk: {value}. Entering a cell costs 1 unless the legend says otherwise.").
wording(legend_setting(movement), fr, "Points pour tout le parcours : {value}. Entrer sur une case coûte 1, sauf mention dans la légende.").

% The parameters, as the sandbox names and explains them.
wording(label(setting(movement)), en, "Movement points").
wording(label(setting(movement)), fr, "Points de mouvement").
wording(label(setting(movement, unlimited)), en, "unlimited").
wording(label(setting(movement, unlimited)), fr, "illimités").
wording(help(setting(movement)), en, "What the whole walk may cost, in steps of a half. Leave it empty for no limit.").
wording(help(setting(movement)), fr, "Ce que peut coûter tout le parcours, au demi-point près. Laissez vide pour ne pas le limiter.").
wording(label(setting(aquatic)), en, "Aquatic walker").
wording(label(setting(aquatic)), fr, "Marcheur aquatique").
wording(help(setting(aquatic)), en, "An aquatic walker pays less in water, and can swim deep water without a Boat.").
wording(help(setting(aquatic)), fr, "Un marcheur aquatique paie moins dans l’eau, et traverse l’eau profonde sans Barque.").
wording(label(setting(armour)), en, "Wearing armour").
wording(label(setting(armour)), fr, "En armure").
wording(help(setting(armour)), en, "In armour, even an aquatic walker needs a Boat for deep water.").
wording(help(setting(armour)), fr, "En armure, même un marcheur aquatique a besoin d’une Barque en eau profonde.").
wording(label(setting((aquatic; armour), yes)), en, "Yes").
wording(label(setting((aquatic; armour), yes)), fr, "Oui").
wording(label(setting((aquatic; armour), no)), en, "No").
wording(label(setting((aquatic; armour), no)), fr, "Non").

% The pack, as the sandbox offers it.
wording(label(pack(jungle)), en, "Jungle and rivers").
wording(label(pack(jungle)), fr, "Jungle et rivières").
wording(help(pack(jungle)), en, "Adds thickets, currents, Plants and a Boat, and a budget of movement points.").
wording(help(pack(jungle)), fr, "Ajoute des fourrés, des courants, des Plantes et une Barque, et un budget de points de mouvement.").
