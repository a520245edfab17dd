% Rule 2. A weakling does no harm by itself. It still counts as a creature.

kind((goblin; imp; brigand; thief; disciple; kobold), weakling).

name(goblin, fr, "gobelin"; imp, fr, "diablotin"; thief, fr, "voleur").
