% Rule 25. Arriving on a Molotov uses it up. Each Zombie one or two cells away burns, with the creatures and objects
% of its ring. Terrain stays.

kind(molotov, object).

looks(molotov, cross(1..2)).

flammable(Kind) :- creature_kind(Kind).
flammable(Kind) :- kind(Kind, object).

in_range(Molotov, Zombie) :-
    tile(Molotov, molotov),
    near(Molotov, cross(_), Zombie),
    guise(Zombie, zombie).

looks(zombie, ring).

in_blast(Zombie, Zombie) :- in_range(_, Zombie).
in_blast(Zombie, Cell) :-
    in_range(_, Zombie),
    near(Zombie, ring, Cell),
    tile(Cell, Kind),
    flammable(Kind).

fluent(removed(Molotov)) :- tile(Molotov, molotov).
fluent(removed(Cell)) :- in_blast(_, Cell).

gains(Molotov, removed(Molotov)) :- present(Molotov, molotov).
gains(Molotov, removed(Cell)) :-
    in_range(Molotov, Zombie),
    present(Molotov, molotov),
    living(Zombie, zombie),
    in_blast(Zombie, Cell),
    not invulnerable(Cell).
