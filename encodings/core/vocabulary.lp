% What every game has, and how rule files declare their words. This part is read before any book is.
%
%   kind(Kind, Class)            a tile; Class is villain, weakling, creature, terrain or object
%   name(Kind, Language, Text)   its name; in English it defaults to Kind, with hyphens for underscores
%   alias(Kind, Text)            another spelling that a book may use

#defined alias/2.
#defined reading_default/2.
#defined reading_alternative/2.
#defined chosen_reading/2.
#defined immune/1.

kind((empty; entrance; exit), terrain).

name(empty, en, ".").
name(entrance, fr, "entrée").
name(exit, fr, "sortie").

creature_kind(Kind) :- kind(Kind, (villain; weakling; creature)).

% A reading has its default value unless the book chooses.
reading(Name, Value) :- chosen_reading(Name, Value).
reading(Name, Value) :-
    reading_default(Name, Value),
    not chosen_reading(Name, _).

% So has a parameter of a house rule.
#defined parameter/2.
#defined chosen_setting/2.
setting(Name, Value) :- chosen_setting(Name, Value).
setting(Name, Default) :-
    parameter(Name, Default),
    not chosen_setting(Name, _).
