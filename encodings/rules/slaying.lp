% The move shared by the Sword and the Boss's weapons: from a safe cell onto a menace, which is removed.

slays(From, To) :-
    slayable(To),
    menace(To),
    not blocked(To),
    touches(To, From),
    safe(From).

move(From, To, slay) :- slays(From, To).
gains(From, To, slay, removed(To)) :- slays(From, To).


#program causes.

% The Sword and the Boss give slain_by_rule(Cell, Rule), and unslain(Cell, Reason) for a menace that is not slayable.

cause(move(From, To, slay), Rule, slay(Kind)) :- slays(From, To), slain_by_rule(To, Rule), living(To, Kind).
cause(removes(Cell, Cell), Rule, slain) :- slayable(Cell), slain_by_rule(Cell, Rule).

assault(From, To, Rule) :- slain_by_rule(To, Rule), menace(To), not blocked(To), touches(To, From).

cause(refused(From, To), Rule, Reason) :- assault(From, To, Rule), unslain(To, Reason).
needs(Reason, status(Cell)) :- unslain(Cell, Reason).

cause(refused(From, To), Rule, no_footing) :- assault(From, To, Rule), slayable(To), not safe(From).

wording(slay, en, "the walker is armed against the {1} at {other_cell}").
wording(slay, fr, "le marcheur est armé contre le {1} en {other_cell}").
wording(slain, en, "the {tile} at {cell} is slain").
wording(slain, fr, "la créature en {cell} ({tile}) est terrassée").
wording(no_footing, en, "the {other_tile} at {other_cell} can be slain only from a safe cell, and {cell} is not one").
wording(no_footing, fr, "la créature en {other_cell} ({other_tile}) ne se terrasse que depuis une case sûre, et {cell} n’en est pas une").
