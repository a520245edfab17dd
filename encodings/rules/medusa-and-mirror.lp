% Local rule "medusa". A Medusa turns the creatures that she sees into statues, unless she sees a Mirror.

local_rule(medusa).

kind(mirror, object).
name(mirror, fr, "miroir").

medusa_on(Spread, Cell) :- guise(Cell, medusa), spread(Cell, Spread).

gazer(Cell) :- local(medusa, Spread), medusa_on(Spread, Cell).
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


#program causes.

cause(harmless(Mirror), medusa, harmless_tile) :- present(Mirror, mirror).

cause(spared(Medusa), medusa, reflection(Mirror)) :- reflected(Medusa), sees(Medusa, Mirror), present(Mirror, mirror).
cites(reflection(Mirror), Mirror) :- present(Mirror, mirror).

_stares(Medusa, Victim, Kind) :-
    gazer(Medusa),
    uncrushed(Medusa, medusa),
    not reflected(Medusa),
    sees(Medusa, Victim),
    statue(Victim),
    uncrushed(Victim, Kind).

cause((solid(Victim, medusa); spared(Victim)), medusa, stare(Medusa, Kind)) :- _stares(Medusa, Victim, Kind).
cites(stare(Medusa, Kind), Medusa) :- _stares(Medusa, _, Kind).

wording(rule(medusa), en, "the Medusa and the Mirror").
wording(rule(medusa), fr, "la Méduse et le Miroir").
wording(said(medusa, reflection), en, "Medusa turned to stone by the Mirror at {cell1}").
wording(said(medusa, reflection), fr, "Méduse pétrifiée par le Miroir en {cell1}").
wording(said(medusa, stare), en, "{2} turned into a statue by the Medusa at {cell1}").
wording(said(medusa, stare), fr, "{2} {2:changé/changée|changés/changées} en statue par la Méduse en {cell1}").
