% Rule 12. A Titan's band, three rows high and three spreads long, is solid and opaque.

kind(titan, creature).

titan_at(Titan, Spread, Y) :- guise(Titan, titan), spread(Titan, Spread), place(Titan, X, Y).

band_row(Titan, Spread, Y) :-
    titan_at(Titan, Home, Middle),
    within_one_spread(Home, Spread),
    within_one_row(Middle, Y).

row_wanted(Spread, Y) :- band_row(_, Spread, Y).

band(Titan, Cell) :- uncrushed(Titan, titan), band_row(Titan, Spread, Y), on_row(Spread, Y, Cell).
in_band(Cell) :- band(_, Cell).

opaque(Cell) :- in_band(Cell).
solid(Cell, titan) :- in_band(Cell).

hostile(Titan, titan) :- living(Titan, titan).


#program causes.

cause(solid(Cell, titan), 12, band(Titan)) :- band(Titan, Cell).
cites(band(Titan), Titan) :- uncrushed(Titan, titan).

cause(hostile(Titan, titan), 12, titan) :- living(Titan, titan).

wording(rule(12), en, "Titans").
wording(rule(12), fr, "les Titans").
wording(said(12, band), en, "it lies in the band of the Titan at {cell1}").
wording(said(12, band), fr, "elle est dans la bande du Titan en {cell1}").
wording(said(12, titan), en, "Titan").
wording(said(12, titan), fr, "Titan").
