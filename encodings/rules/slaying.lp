% The move shared by the Sword and the Boss's weapons: from a safe cell onto a menace, which is removed.

slays(From, To) :-
    slayable(To),
    menace(To),
    not blocked(To),
    touches(To, From),
    not fenced(From, To),
    safe(From).

move(From, To, slay) :- slays(From, To).
gains(From, To, slay, removed(To)) :- slays(From, To).


#program causes.

% The Sword and the Boss give _slain_by_rule(Cell, Rule), and _unslain(Cell, Reason) for a menace that is not slayable.

cause(move(From, To, slay), Rule, slay(Kind)) :- slays(From, To), _slain_by_rule(To, Rule), living(To, Kind).
cause(removes(Cell, Cell), Rule, slain) :- slayable(Cell), _slain_by_rule(Cell, Rule).

_assault(From, To, Rule) :-
    _slain_by_rule(To, Rule),
    menace(To),
    not blocked(To),
    touches(To, From),
    not fenced(From, To).

cause(refused(From, To), Rule, Reason) :- _assault(From, To, Rule), _unslain(To, Reason).
needs(Reason, status(Cell)) :- _unslain(Cell, Reason).

cause(refused(From, To), Rule, no_footing) :- _assault(From, To, Rule), slayable(To), not safe(From).

wording(said(23, slay), en, "the walker attacks the {1} at {other_cell} with the Sword").
wording(said(23, slay), fr, "le marcheur attaque à l’Épée le {1} en {other_cell}").
wording(said(boss, slay), en, "the walker attacks the {1} at {other_cell} with the Bazooka, the Epilator and Excalibur").
wording(said(boss, slay), fr, "le marcheur attaque le {1} en {other_cell} avec le Bazooka, l’Épilateur et Excalibur").
wording(said((23; boss), slain), en, "the {tile} at {cell} is slain").
wording(said((23; boss), slain), fr, "le {tile} en {cell} est {tile:terrassé/terrassée}").
wording(said((23; boss), no_footing), en, "the {other_tile} at {other_cell} can be slain only from a safe cell, and {cell} is not one").
wording(said((23; boss), no_footing), fr, "on ne terrasse le {other_tile} en {other_cell} que depuis une case sûre, et {cell} n’en est pas une").
