% Rule 10. An Oracle's cell is always safe. With four hostile creatures round her she shelters her ring, but no Wall.
% With oracle=keeps-band she leaves a Titan's band standing too.

kind(oracle, creature).
immune(oracle).

reading_default(oracle, opens_band).
reading_alternative(oracle, keeps_band).

looks(oracle, ring).

sheltered(Oracle, oracle) :- living(Oracle, oracle).

active(Oracle) :-
    living(Oracle, oracle),
    #count { Cell : near(Oracle, ring, Cell), is_hostile(Cell) } >= 4.

kept_band(Cell) :- reading(oracle, keeps_band), in_band(Cell).

protects(Oracle, Cell) :-
    active(Oracle),
    near(Oracle, ring, Cell),
    present(Cell, Kind),
    Kind != wall,
    not kept_band(Cell).

sheltered(Cell, oracle) :- protects(_, Cell).

room(oracle(Oracle), (Oracle; Cell)) :- protects(Oracle, Cell).


#program causes.

cause(sheltered(Oracle, oracle), 10, oracle(Oracle)) :- living(Oracle, oracle).
cites(oracle(Oracle), Oracle) :- living(Oracle, oracle).

cause(sheltered(Cell, oracle), 10, ward(Oracle)) :- protects(Oracle, Cell), not living(Cell, oracle).
cites(ward(Oracle), Oracle) :- active(Oracle).
needs(ward(Oracle), active(Oracle)) :- active(Oracle).

_besieges(Oracle, Cell) :- living(Oracle, oracle), near(Oracle, ring, Cell), is_hostile(Cell).
cause(active(Oracle), 10, siege(Oracle)) :- active(Oracle).
cites(siege(Oracle), Cell) :- _besieges(Oracle, Cell).
needs(siege(Oracle), hostile(Cell, Rule)) :- _besieges(Oracle, Cell), hostile(Cell, Rule), Rule != villain.

cause(remark(Cell), 10, no_siege(Oracle)) :-
    living(Oracle, oracle),
    not active(Oracle),
    near(Oracle, ring, Cell),
    deadly(Cell).
_mentions(no_siege(Oracle), Cell) :- _besieges(Oracle, Cell).

cause(remark(Wall), 10, no_ward(Oracle)) :-
    active(Oracle),
    near(Oracle, ring, Wall),
    present(Wall, wall),
    blocked(Wall).

cause(remark(Cell), 10, kept_band(Oracle)) :-
    active(Oracle),
    near(Oracle, ring, Cell),
    kept_band(Cell),
    not present(Cell, wall),
    blocked(Cell).

wording(rule(10), en, "the Oracle").
wording(rule(10), fr, "l’Oracle").
wording(said(10, oracle), en, "an Oracle's own cell is always sheltered").
wording(said(10, oracle), fr, "la case d’une Oracle est toujours à l’abri").
wording(said(10, ward), en, "it is sheltered by the Oracle at {cell1}").
wording(said(10, ward), fr, "l’Oracle en {cell1} la protège").
wording(said(10, siege), en, "the Oracle at {cell} has {count} hostile creatures in her ring, at {cells}").
wording(said(10, siege), fr, "l’Oracle en {cell} a {count} créatures hostiles autour d’elle, en {cells}").
wording(said(10, no_siege), en, "the Oracle at {cell1} would shelter it with four hostile creatures in her ring, but has {count}").
wording(said(10, no_siege), fr, "l’Oracle en {cell1} la protégerait avec quatre créatures hostiles autour d’elle, mais elle en a {count}").
wording(said(10, no_ward), en, "the Oracle at {cell1} shelters no Wall").
wording(said(10, no_ward), fr, "l’Oracle en {cell1} ne protège pas les Murs").
wording(said(10, kept_band), en, "with the reading oracle=keeps-band, the Oracle at {cell1} shelters no cell of a Titan's band").
wording(said(10, kept_band), fr, "avec la lecture oracle=keeps-band, l’Oracle en {cell1} ne protège pas la bande d’un Titan").
