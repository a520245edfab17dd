% Rule 12. A Titan's band, three rows high and three spreads long, is solid and opaque.

kind(titan, creature).

band_row(Spread, Y) :-
    uncrushed(Titan, titan),
    spread(Titan, Home),
    within_one_spread(Home, Spread),
    place(Titan, _, Middle),
    within_one_row(Middle, Y).

in_band(Cell) :-
    band_row(Spread, Y),
    spread(Cell, Spread),
    place(Cell, _, Y).

opaque(Cell) :- in_band(Cell).
solid(Cell, titan) :- in_band(Cell).

hostile(Titan, titan) :- living(Titan, titan).
