% Local rule "medusa". A Medusa turns the creatures that she sees into statues, unless she sees a Mirror.

local_rule(medusa).

kind(mirror, object).
name(mirror, fr, "miroir").

gazer(Cell) :- guise(Cell, medusa), spread(Cell, Spread), local(medusa, Spread).
watcher(Cell) :- gazer(Cell).

% She is then no longer living, and leaves no statue.
reflected(Medusa) :-
    gazer(Medusa),
    uncrushed(Medusa, medusa),
    sees(Medusa, Mirror),
    present(Mirror, mirror).

statue(Victim) :-
    gazer(Medusa),
    uncrushed(Medusa, medusa),
    not reflected(Medusa),
    sees(Medusa, Victim),
    uncrushed(Victim, Kind),
    Kind != medusa,
    not immune(Kind).

petrified(Cell) :- reflected(Cell).
petrified(Cell) :- statue(Cell).

solid(Cell, medusa) :- statue(Cell).
