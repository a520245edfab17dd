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

lunges(Wolf, Way, Head) :- attacks(Head, Way), pack(Head, Wolf).

endangered(Cell, wolf) :-
    lunges(Wolf, Way, Head),
    near(Wolf, toward(Way, 1), Cell),
    not living(Cell, wolf).

% A book may not open with more than six Wolves in a pack.
flaw(large_pack, Head, Wolf) :- pack_of_at_least(Head, 7), pack(Head, Wolf).

wording(large_pack, en, "the pack at {cells} has more than six Wolves (rule 4); split it or remove a Wolf").
wording(large_pack, fr, "la meute en {cells} compte plus de six Loups (règle 4) ; scindez-la ou retirez un Loup").


#program causes.

cause(hostile(Wolf, wolf), 4, pack(Head)) :- pack(Head, Wolf).
cites(pack(Head), Wolf) :- pack(Head, Wolf).

cause(endangered(Cell, wolf), 4, attack(Head, Way)) :- lunges(Wolf, Way, Head), near(Wolf, toward(Way, 1), Cell).
cites(attack(Head, Way), Wolf) :- lunges(Wolf, Way, Head).

cause(harmless(Wolf), 4, lone_wolf(Wolf)) :- living(Wolf, wolf), not hostile(Wolf, wolf).
_mourns(lone_wolf(Wolf), Other) :- living(Wolf, wolf), touches(Wolf, Other), creature(Other, wolf).

_known_as(Wolf, pack) :- packmates(Wolf, _).

wording(rule(4), en, "Wolves").
wording(rule(4), fr, "les Loups").
wording(said(4, pack), en, "Wolf in a pack of {count}, at {cells}").
wording(said(4, pack), fr, "Loup d’une meute de {count}, en {cells}").
wording(said(4, attack), en, "the pack of {count} Wolves at {cells} attacks {2}").
wording(said(4, attack), fr, "la meute de {count} Loups en {cells} attaque {2}").
wording(said(4, lone_wolf), en, "Wolf that touches no other living Wolf").
wording(said(4, lone_wolf), fr, "Loup qui ne touche aucun autre Loup vivant").
wording(label(pack), en, "pack").
wording(label(pack), fr, "meute").
wording(gender(pack), fr, "f").
wording(label(right), en, "to the right").
wording(label(right), fr, "vers la droite").
wording(label(left), en, "to the left").
wording(label(left), fr, "vers la gauche").
wording(label(down), en, "downward").
wording(label(down), fr, "vers le bas").
wording(label(up), en, "upward").
wording(label(up), fr, "vers le haut").
