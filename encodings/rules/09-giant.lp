% Rule 9. Two Giants on one line crush the creatures between them.

kind(giant, creature).
name(giant, fr, "géant").

reading_default(giants, through_walls).
reading_alternative(giants, sight).

surveyed(Cell) :- guise(Cell, giant).

stops_charge(Wall) :- reading(giants, sight), present(Wall, wall).

% charged(Cell, Way): a Giant running that way would pass over the cell.
charged(Next, Way) :- creature(Giant, giant), along(Giant, Way, Next).
charged(Next, Way) :- charged(Cell, Way), not stops_charge(Cell), along(Cell, Way, Next).

crushed(Victim) :-
    charged(Victim, Way),
    opposite(Way, Back),
    charged(Victim, Back),
    creature(Victim, Kind),
    Kind != giant,
    not immune(Kind).

hostile(Cell, giant) :- living(Cell, giant).
