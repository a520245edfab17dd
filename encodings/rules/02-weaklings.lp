% Rule 2. A weakling does no harm by itself. It still counts as a creature.

kind((goblin; imp; brigand; thief; disciple; kobold), weakling).

name(goblin, fr, "gobelin"; imp, fr, "diablotin"; thief, fr, "voleur").


#program causes.

cause(harmless(Cell), 2, weakling(Kind)) :- kind(Kind, weakling), living(Cell, Kind).

wording(rule(2), en, "weaklings").
wording(rule(2), fr, "les faiblards").
wording(said(2, weakling), en, "{1}, a weakling").
wording(said(2, weakling), fr, "{1}, du camp des faiblards").
