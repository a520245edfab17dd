% Rule 4. Touching Wolves form a hostile pack. From three Wolves up, its size picks a side to attack.

kind(wolf, creature).
name(wolf, fr, "loup").

looks(wolf, toward(Way, 1)) :- direction(Way, _, _).

packmates(Wolf, Other) :-
    living(Wolf, wolf),
    touches(Wolf, Other),
    living(Other, wolf).

hostile(Wolf, wolf) :- packmates(Wolf, _).

% A pack is gathered only from Wolves with no earlier neighbour, so a large one does not cost its size squared.
% It may have several such heads, and each gathers all of it.
follower(Wolf) :- packmates(Wolf, Other), Other < Wolf.
pack(Head, Head) :- packmates(Head, _), not follower(Head).
pack(Head, Other) :- pack(Head, Wolf), packmates(Wolf, Other).

pack_of_at_least(Head, Size) :-
    pack(Head, Head),
    Size = 3..7,
    #count { Wolf : pack(Head, Wolf) } >= Size.

attacks(Head, right) :- pack_of_at_least(Head, 3), not pack_of_at_least(Head, 4).
attacks(Head, left) :- pack_of_at_least(Head, 4), not pack_of_at_least(Head, 5).
attacks(Head, down) :- pack_of_at_least(Head, 5), not pack_of_at_least(Head, 6).
attacks(Head, up) :- pack_of_at_least(Head, 6).

endangered(Cell, wolf) :-
    attacks(Head, Way),
    pack(Head, Wolf),
    near(Wolf, toward(Way, 1), Cell),
    not living(Cell, wolf).

% A book may not open with more than six Wolves in a pack.
flaw(large_pack, Head, Wolf) :- pack_of_at_least(Head, 7), pack(Head, Wolf).

wording(large_pack, en, "the pack at {cells} has more than six Wolves (rule 4); split it or remove a Wolf").
wording(large_pack, fr, "la meute en {cells} compte plus de six Loups (règle 4) ; scindez-la ou retirez un Loup").
