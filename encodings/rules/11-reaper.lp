% Rule 11. A Reaper endangers the five-by-five square round her.

kind(reaper, creature).
name(reaper, fr, "faucheuse").

looks(reaper, within(2)).

hostile(Reaper, reaper) :- living(Reaper, reaper).

endangered(Reaper, reaper) :- living(Reaper, reaper).
endangered(Cell, reaper) :- living(Reaper, reaper), near(Reaper, within(2), Cell).
