% What `couloir lint` and `couloir readings` ask of the rules. These files are ground with a book, and change no
% rule of the game. Every name starts with lint_, to keep clear of house rules.
%
%   lint_on_board(Code, Rule, Cell)     on the opening board, all the cells of a code make one warning
%   lint_almost_safe(Code, Rule, Cell, Printed, Found)
%                                       an unsafe cell that would be safe with Found in place of Printed
%   lint_tool(Kind, Rule)               a tile that is there to be needed
%   lint_foe(Code, Rule, Cell)          a creature that is there to be overcome; while the fluent lint_spared(Cell)
%                                       holds, the moves that would do so are barred
%   lint_tempted(Cell)                  a reader on this cell has a wrong step that looks right
%   lint_way(Way, Rule)                 the rule behind a way of moving
%   lint_reading(Name, Rule)            the rule that a reading bears on
%   lint_switched(Name)                 a reading that the fluent lint_switch(Name) turns to its other value
%   lint_wording(Key, Language, Text)   the key is a code; route(Code) for an almost safe cell on the author's route;
%                                       many(Code) for several such cells; value(Name, Value) for a reading

#defined replaces_book_rules/0.

% Whatever a walker picks up and keeps, under any rules.
lint_has_rule(Kind) :- lint_weapon(Kind, _).
lint_tool(Kind, Rule) :- lint_weapon(Kind, Rule).
lint_tool(Kind, none) :- pickup(Kind), not lint_has_rule(Kind).

fluent(removed(Cell)) :- lint_tool(Kind, _), tile(Cell, Kind).
fluent(lint_spared(Cell)) :- lint_foe(_, _, Cell).

#show lint_on_board/3.
#show lint_almost_safe/5.
#show lint_tool/2.
#show lint_foe/3.
#show lint_tempted/1.
#show lint_way/2.
#show lint_reading/2.
#show lint_wording/3.
