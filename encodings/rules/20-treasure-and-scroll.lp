% Rule 20. Gold and Gems kill beside a Thief. A Scroll kills with a Mage in its ring.

treasure(gold; gem).

kind((gold; gem; scroll), object).
name(gold, fr, "or"; gem, fr, "gemme"; scroll, fr, "parchemin").

looks(scroll, ring).

% A bitten Thief is living as a Vampire, so it guards nothing.
trap(Cell, treasure) :-
    living(Thief, thief),
    touches(Thief, Cell),
    present(Cell, Kind),
    treasure(Kind).

trap(Scroll, scroll) :-
    present(Scroll, scroll),
    near(Scroll, ring, Mage),
    living(Mage, mage).
