% For --fragile: while its fluent holds, a cell is sheltered. So it is safe, and its tile still acts on other cells.
% No move changes these fluents, so one grounding serves for every lint_openable(Cell).

#defined lint_openable/1.

fluent(lint_opened(Cell)) :- lint_openable(Cell).

sheltered(Cell, lint) :- lint_openable(Cell), holds(lint_opened(Cell)).
