% A candidate for a room is ground that one event opens all at once, where an author may not care which way the reader goes.
% Ground with the rules and a book.

#defined in_range/2.
#defined opposed/2.
#defined in_army/2.

% A blast: the Zombie and its ring.
#show room_candidate(blast(Zombie), Zombie) : in_range(_, Zombie).
#show room_candidate(blast(Zombie), Cell) : in_range(_, Zombie), near(Zombie, ring, Cell).

% A melee: the fallen of all the armies that are drawn into it.
same_melee(Army, Enemy) :- opposed(Army, Enemy).
same_melee(Army, Third) :- same_melee(Army, Other), opposed(Other, Third).

#show room_candidate(melee(Army), Cell) : same_melee(Army, Other), in_army(Cell, Other), fallen(Cell).
