% Rule 11. A Reaper endangers the five-by-five square round her.

kind(reaper, creature).
name(reaper, fr, "faucheuse").

looks(reaper, within(2)).

hostile(Reaper, reaper) :- living(Reaper, reaper).

endangered(Reaper, reaper) :- living(Reaper, reaper).
endangered(Cell, reaper) :- living(Reaper, reaper), near(Reaper, within(2), Cell).


#program causes.

cause(hostile(Reaper, reaper), 11, reaper) :- living(Reaper, reaper).
cause(endangered(Reaper, reaper), 11, reaper) :- living(Reaper, reaper).

cause(endangered(Cell, reaper), 11, scythe(Reaper)) :- living(Reaper, reaper), near(Reaper, within(2), Cell).
cites(scythe(Reaper), Reaper) :- living(Reaper, reaper).

wording(rule(11), en, "the Reaper").
wording(rule(11), fr, "la Faucheuse").
wording(said(11, reaper), en, "Reaper").
wording(said(11, reaper), fr, "Faucheuse").
wording(said(11, scythe), en, "it lies within two rows and two columns of the Reaper at {cell1}").
wording(said(11, scythe), fr, "elle est à deux rangées et deux colonnes au plus de la Faucheuse en {cell1}").
