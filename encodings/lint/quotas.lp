% Rules 12 and 13. The reader is told how many Titans and Chucks a book holds. Mimics are not counted.

lint_quota(too_many_titans, 12, titan, 2; too_many_chucks, 13, chuck, 4) :- not replaces_book_rules.

lint_exceeded(Code, Rule, Kind) :-
    lint_quota(Code, Rule, Kind, Most),
    #count { Cell : tile(Cell, Kind) } > Most.

lint_on_board(Code, Rule, Cell) :- lint_exceeded(Code, Rule, Kind), tile(Cell, Kind).

lint_wording(too_many_titans, en, "The reader expects two Titans at most, and there are {count}, at {cells}").
lint_wording(too_many_titans, fr, "Le lecteur s’attend à deux Titans au plus, et il y en a {count}, en {cells}").
lint_wording(too_many_chucks, en, "The reader expects four Chucks at most, and there are {count}, at {cells}").
lint_wording(too_many_chucks, fr, "Le lecteur s’attend à quatre Chuck au plus, et il y en a {count}, en {cells}").
