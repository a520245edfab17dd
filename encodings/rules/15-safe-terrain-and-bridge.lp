% Rule 15. Rubble, Moss and Floor do nothing. From a Bridge the walker jumps one deadly cell, in a straight line.

kind((rubble; moss; floor; bridge), terrain).
name(rubble, fr, "gravats"; moss, fr, "mousse"; floor, fr, "plancher"; bridge, fr, "pont").

looks(bridge, toward(Way, 1..2)) :- direction(Way, _, _).

% A blocked cell cannot be jumped, and there is no jump back.
over_gap(Bridge, Way, Landing) :-
    present(Bridge, bridge),
    near(Bridge, toward(Way, 1), Gap),
    deadly(Gap),
    near(Bridge, toward(Way, 2), Landing),
    not fenced_line(Bridge, toward(Way, 2)).

leap(Bridge, Way, Landing) :- over_gap(Bridge, Way, Landing), safe(Landing).

move(Bridge, Landing, jump) :- leap(Bridge, _, Landing).


#program causes.

cause(harmless(Cell), 15, firm_ground) :- Kind = (rubble; moss; floor; bridge), present(Cell, Kind).

_span(Bridge, Gap, Landing) :-
    present(Bridge, bridge),
    near(Bridge, toward(Way, 1), Gap),
    near(Bridge, toward(Way, 2), Landing),
    not fenced_line(Bridge, toward(Way, 2)),
    not touches(Bridge, Landing).

cause(move(Bridge, Landing, jump), 15, jump(Gap)) :- _span(Bridge, Gap, Landing).

cause(refused(Bridge, Landing), 15, bad_gap(Gap)) :- _span(Bridge, Gap, Landing), not deadly(Gap).
needs(bad_gap(Gap), status(Gap)) :- _span(_, Gap, _).
_mentions((jump(Gap); bad_gap(Gap)), Gap) :- _span(_, Gap, _).

cause(refused(Bridge, Landing), 15, bad_landing(Landing)) :- _span(Bridge, Gap, Landing), deadly(Gap).
needs(bad_landing(Landing), status(Landing)) :- _span(_, _, Landing).

cause(refused(Bridge, Landing), 15, fenced_jump) :-
    present(Bridge, bridge),
    fenced_line(Bridge, toward(Way, 2)),
    near(Bridge, toward(Way, 2), Landing),
    not touches(Bridge, Landing),
    not _span(Bridge, _, Landing).

cause(refused(Landing, Bridge), 15, one_way) :- _span(Bridge, _, Landing), not present(Landing, bridge).

wording(rule(15), en, "safe terrain and Bridges").
wording(rule(15), fr, "les terrains sûrs et les Ponts").
wording(said(15, firm_ground), en, "{tile}, a harmless terrain").
wording(said(15, firm_ground), fr, "{tile}, un terrain sans danger").
wording(said(15, jump), en, "the Bridge at {cell} leads over {cell1} to {other_cell}").
wording(said(15, jump), fr, "le Pont en {cell} permet de sauter par-dessus {cell1}, jusqu’en {other_cell}").
wording(said(15, bad_gap), en, "the Bridge at {cell} can only cross a deadly cell, and {cell1} is not one").
wording(said(15, bad_gap), fr, "le Pont en {cell} ne franchit qu’une case mortelle, et {cell1} n’en est pas une").
wording(said(15, bad_landing), en, "a jump from the Bridge at {cell} must land on a safe cell").
wording(said(15, bad_landing), fr, "un saut depuis le Pont en {cell} doit finir sur une case sûre").
wording(said(15, fenced_jump), en, "with the reading edges=effects, no jump from the Bridge at {cell} crosses the top or bottom edge").
wording(said(15, fenced_jump), fr, "avec la lecture edges=effects, aucun saut depuis le Pont en {cell} ne franchit le haut ou le bas de la page").
wording(said(15, one_way), en, "a jump starts on a Bridge, so there is none back to the Bridge at {other_cell}").
wording(said(15, one_way), fr, "un saut part d’un Pont : aucun ne ramène au Pont en {other_cell}").
