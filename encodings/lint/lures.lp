% A lure is an unsafe cell whose tile would be harmless elsewhere. A reader beside one has something to decide.

lint_innocent(empty).
lint_innocent(Kind) :- kind(Kind, (weakling; object)).
lint_innocent(Digit) :- digit(Digit).
lint_innocent(rubble; moss; floor; bridge; tunnel; rat; wolf; mimic; mage) :- not replaces_book_rules.

lint_lure(Cell) :- lint_innocent(Kind), tile(Cell, Kind), deadly(Cell).

lint_tempted(Cell) :- lint_lure(Lure), touches(Lure, Cell), not fenced(Cell, Lure).
