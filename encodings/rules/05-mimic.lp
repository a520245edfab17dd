% Rule 5. A Mimic is the creature that it finds toward the spine, looking on through other Mimics.

kind(mimic, creature).
name(mimic, fr, "mimique").

faces_spine(Mimic) :- tile(Mimic, mimic).

copies(Mimic, Kind) :-
    inward(Mimic, Model),
    present(Mimic, mimic),
    present(Model, Kind),
    creature_kind(Kind),
    Kind != mimic.

% Two Mimics that face each other find nothing, since neither has a model to start from.
copies(Mimic, Kind) :-
    inward(Mimic, Other),
    present(Mimic, mimic),
    copies(Other, Kind).

guise(Mimic, Kind) :-
    inward(Mimic, Model),
    guise(Model, Kind),
    creature_kind(Kind).
