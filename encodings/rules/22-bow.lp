% Rule 22. Arriving on a Bow uses it up, and removes the menaces exactly five cells away. Nothing stops an arrow,
% except an opaque cell under the reading arrows=stopped.

kind(bow, object).
name(bow, fr, "arc").

reading_default(arrows, through_walls).
reading_alternative(arrows, stopped).

looks(bow, cross(5)).
looks(bow, toward(Way, 1..5)) :- reading(arrows, stopped), direction(Way, _, _).

% One of the four cells before the target is in the arrow's way.
arrow_stopped_by(Bow, Way, Cell) :-
    reading(arrows, stopped),
    tile(Bow, bow),
    near(Bow, toward(Way, 1..4), Cell),
    opaque(Cell).

% Over folded edges two arrows may share a target, and one of them is enough.
arrow_hits(Bow, Target) :- reading(arrows, through_walls), tile(Bow, bow), near(Bow, cross(5), Target).
arrow_hits(Bow, Target) :- tile(Bow, bow), near(Bow, toward(Way, 5), Target), not arrow_stopped_by(Bow, Way, _).

fluent(removed(Bow)) :- tile(Bow, bow).
fluent(removed(Target)) :-
    tile(Bow, bow),
    near(Bow, cross(5), Target),
    tile(Target, Kind),
    creature_kind(Kind).

gains(Bow, removed(Bow)) :- present(Bow, bow).
gains(Bow, removed(Target)) :-
    present(Bow, bow),
    arrow_hits(Bow, Target),
    menace(Target),
    not invulnerable(Target).


#program causes.

cause(harmless(Bow), 22, harmless_tile) :- present(Bow, bow).

cause(removes(Bow, Bow), 22, bow_spent) :- tile(Bow, bow).
cause(removes(Target, Bow), 22, arrow) :- tile(Bow, bow), near(Bow, cross(5), Target).

% Near misses: the arrow lands on the menace, or on a cell that touches it.
looks(bow, toward(Way, 4..6)) :- direction(Way, _, _).

_lands(Bow, Way, Landing) :- tile(Bow, bow), near(Bow, toward(Way, 5), Landing).
_grazes(Bow, Way, Landing, Target, Name) :-
    _lands(Bow, Way, Landing),
    not arrow_stopped_by(Bow, Way, _),
    touches(Landing, Target),
    menace(Target),
    not invulnerable(Target),
    _called(Target, Name).

cause(missed(Target, Bow, Landing, Target), 22, arrow_long(Bow, Landing, Name)) :-
    _grazes(Bow, Way, Landing, Target, Name),
    near(Bow, toward(Way, 4), Target).

cause(missed(Target, Bow, Landing, Target), 22, arrow_short(Bow, Landing, Name)) :-
    _grazes(Bow, Way, Landing, Target, Name),
    near(Bow, toward(Way, 6), Target).

cause(missed(Target, Bow, Landing, Target), 22, arrow_wide(Bow, Landing, Name)) :-
    _grazes(Bow, Way, Landing, Target, Name),
    not near(Bow, toward(Way, 4), Target),
    not near(Bow, toward(Way, 6), Target).

_aimed_at(Bow, Target) :- arrow_hits(Bow, Target), menace(Target).
cause(missed(Target, Bow, Target, Target), 22, arrow_useless(Bow)) :- _aimed_at(Bow, Target), invulnerable(Target).
cause(missed(Target, Bow, Target, Target), 22, bow_unused(Bow)) :-
    _aimed_at(Bow, Target),
    present(Bow, bow),
    not invulnerable(Target).

% Of the cells that stop an arrow, the nearest is named.
_arrow_barrier(Bow, Way, Far, Cell) :- arrow_stopped_by(Bow, Way, Cell), near(Bow, toward(Way, Far), Cell).
cause(missed(Target, Bow, Barrier, Target), 22, arrow_stopped(Bow, Barrier)) :-
    _lands(Bow, Way, Target),
    menace(Target),
    not arrow_hits(Bow, Target),
    _arrow_barrier(Bow, Way, Far, Barrier),
    not _arrow_barrier(Bow, Way, Nearer, _) : Nearer = 1..Far - 1.

wording(rule(22), en, "the Bow").
wording(rule(22), fr, "l’Arc").
wording(said(22, bow_spent), en, "the Bow at {cell} fires once and is gone").
wording(said(22, bow_spent), fr, "l’Arc en {cell} tire une fois et disparaît").
wording(said(22, arrow), en, "the arrow from the Bow at {other_cell} removes the {tile} at {cell}").
wording(said(22, arrow), fr, "la flèche de l’Arc en {other_cell} abat le {tile} en {cell}").
wording(said(22, arrow_long), en, "the arrow from {cell1} lands on {cell2}, one cell past the {3} at {cell}").
wording(said(22, arrow_long), fr, "la flèche de {cell1} tombe en {cell2}, une case au-delà du {3} en {cell}").
wording(said(22, arrow_short), en, "the arrow from {cell1} lands on {cell2}, one cell short of the {3} at {cell}").
wording(said(22, arrow_short), fr, "la flèche de {cell1} tombe en {cell2}, une case avant le {3} en {cell}").
wording(said(22, arrow_wide), en, "the arrow from {cell1} lands on {cell2}, one cell wide of the {3} at {cell}").
wording(said(22, arrow_wide), fr, "la flèche de {cell1} tombe en {cell2}, une case à côté du {3} en {cell}").
wording(said(22, arrow_useless), en, "the arrow from {cell1} lands on the {tile} at {cell}, whom nothing shoots").
wording(said(22, arrow_useless), fr, "la flèche de {cell1} tombe sur le {tile} en {cell}, que rien n’atteint").
wording(said(22, arrow_stopped), en, "with the reading arrows=stopped, the arrow from {cell1} stops at {cell2}, before the {tile} at {cell}").
wording(said(22, arrow_stopped), fr, "avec la lecture arrows=stopped, la flèche de {cell1} s’arrête en {cell2}, avant le {tile} en {cell}").
wording(said(22, bow_unused), en, "the Bow at {cell1} would remove the {tile} at {cell}, but the walker has not been there yet").
wording(said(22, bow_unused), fr, "l’Arc en {cell1} abattrait le {tile} en {cell}, mais le marcheur n’y est pas encore passé").
