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
