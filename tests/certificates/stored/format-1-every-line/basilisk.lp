kind(basilisk, villain).
name(basilisk, fr, "basilic").
icon(basilisk, "hydra").

watcher(Cell) :- guise(Cell, basilisk).
dazzled(Basilisk) :- living(Basilisk, basilisk), sees(Basilisk, Cell), present(Cell, mirror).
endangered(Cell, basilisk) :- living(Basilisk, basilisk), not dazzled(Basilisk), sees(Basilisk, Cell).
wording(basilisk, en, "it is under the gaze of {tiles}").

parameter(oil, 10).
allows_number(oil, 0, 1000).
counter(oil, Measures, Measures) :- setting(oil, Measures).
spends(From, To, oil, 1) :- move(From, To, _).
