% Rule 9. Two Giants on one line crush the creatures between them.

kind(giant, creature).
name(giant, fr, "géant").

reading_default(giants, through_walls).
reading_alternative(giants, sight).

% A charge to the left or upward matters only if another Giant lies there, whose own ray then comes from that side.
on_ray(Cell, Way) :- guise(Cell, giant), direction(Way, DX, DY), DX + DY > 0.
on_ray(Cell, Back) :- guise(Cell, giant), along(Before, Way, Cell), opposite(Way, Back).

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


#program causes.

cause(hostile(Cell, giant), 9, giant) :- living(Cell, giant).

% The nearest Giant on each side.
_runs_over(Giant, Way, Next) :- creature(Giant, giant), along(Giant, Way, Next).
_runs_over(Giant, Way, Next) :-
    _runs_over(Giant, Way, Cell),
    not creature(Cell, giant),
    not stops_charge(Cell),
    along(Cell, Way, Next).

_crushed_from(Victim, Way, Giant) :- crushed(Victim), _runs_over(Giant, Way, Victim).
_crushes(One, Other, Victim, Kind) :-
    _crushed_from(Victim, Way, One),
    opposite(Way, Back),
    _crushed_from(Victim, Back, Other),
    One < Other,
    creature(Victim, Kind).

cause(spared(Victim), 9, crush(One, Other, Kind)) :- _crushes(One, Other, Victim, Kind).
cites(crush(One, Other, Kind), (One; Other)) :- _crushes(One, Other, _, Kind).

wording(rule(9), en, "Giants").
wording(rule(9), fr, "les Géants").
wording(said(9, giant), en, "Giant").
wording(said(9, giant), fr, "Géant").
wording(said(9, crush), en, "{3} crushed between the Giants at {cell1} and {cell2}").
wording(said(9, crush), fr, "{3} {3:écrasé/écrasée|écrasés/écrasées} entre les Géants en {cell1} et {cell2}").
