% The solver also draws the book, so that compared.lp has a difference. It is given the size, and:
%
%   offered(Word)   it may use this tile, reading or local rule

board_cell(0..Count - 1) :- cell_count(Count).

% Stated outright, or all the geometry would hang on which tiles are chosen.
placed(Cell) :- board_cell(Cell).

end_tile(entrance; exit).
usable(Kind) :- offered(Kind), kind(Kind, _).
usable(Kind) :- end_tile(Kind).

% Something to stand on, something in the way, and something to slay.
usable(empty; wall; troll).

{ tile(Cell, Kind) : usable(Kind) } = 1 :- board_cell(Cell).
:- end_tile(Kind), #count { Cell : tile(Cell, Kind) } != 1.

{ chosen_reading(Name, Value) : reading_alternative(Name, Value) } 1 :- offered(Name), reading_default(Name, _).
{ rule_on_page(Name, Page) : page_number(Page) } :- offered(Name), local_rule(Name).

% A layout with a flaw is no book.
:- flaw(_, _, _).

:- not differs(_).

% The plainest such book, and at its opening if that will do.
#minimize {
    1@2, Fluent : holds(Fluent);
    1@1, Cell : tile(Cell, Kind), Kind != empty;
    1@1, Name : chosen_reading(Name, _);
    1@1, Name, Page : rule_on_page(Name, Page)
}.

#show tile/2.
#show chosen_reading/2.
#show rule_on_page/2.
