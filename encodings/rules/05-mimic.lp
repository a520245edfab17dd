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


#program causes.

cause(copied(Mimic), 5, copy(Model, Kind)) :- copies(Mimic, Kind), inward(Mimic, Model).
_mentions(copy(Model, Kind), Model) :- copies(Mimic, Kind), inward(Mimic, Model).
needs(copy(Model, Kind), copied(Model)) :- copies(Model, Kind).

cause(harmless(Mimic), 5, no_model) :- living(Mimic, mimic).

wording(rule(5), en, "Mimics").
wording(rule(5), fr, "les Mimiques").
wording(said(5, copy), en, "the Mimic at {cell} copies the {2} at {cell1}").
wording(said(5, copy), fr, "la Mimique en {cell} copie le {2} en {cell1}").
wording(said(5, no_model), en, "Mimic that finds no creature to copy toward the spine").
wording(said(5, no_model), fr, "Mimique qui ne trouve aucune créature à copier vers la reliure").
