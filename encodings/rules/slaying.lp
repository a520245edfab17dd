% The move shared by the Sword and the Boss's weapons: from a safe cell onto a menace, which is removed.

slays(From, To) :-
    slayable(To),
    menace(To),
    not blocked(To),
    touches(To, From),
    safe(From).

move(From, To, slay) :- slays(From, To).
gains(From, To, slay, removed(To)) :- slays(From, To).
