% Rule 15. Rubble, Moss and Floor do nothing. From a Bridge the walker jumps one deadly cell, in a straight line.

kind((rubble; moss; floor; bridge), terrain).
name(rubble, fr, "gravats"; moss, fr, "mousse"; floor, fr, "plancher"; bridge, fr, "pont").

looks(bridge, toward(Way, 1..2)) :- direction(Way, _, _).

% A blocked cell cannot be jumped, and there is no jump back.
leap(Bridge, Way, Landing) :-
    present(Bridge, bridge),
    near(Bridge, toward(Way, 1), Gap),
    deadly(Gap),
    near(Bridge, toward(Way, 2), Landing),
    safe(Landing).

move(Bridge, Landing, jump) :- leap(Bridge, _, Landing).
