% What the generator asks before it fills the last cells: where a Wall would count under one value of a switched reading
% (lint/switches.lp), and not under the other.

#show no_wall/1.

no_wall(Cell) :- lint_switched(giants), charged(Cell, Way), opposite(Way, Back), charged(Cell, Back).
no_wall(Cell) :- lint_switched(arrows), tile(Bow, bow), near(Bow, toward(_, 1..4), Cell).
no_wall(Cell) :- lint_switched(chuck), room(chuck(_), Cell).
