% Rule 17. Lava kills, and so do the cells that touch it.

kind(lava, terrain).
name(lava, fr, "lave").

trap(Lava, lava) :- present(Lava, lava).
endangered(Cell, lava) :- present(Lava, lava), touches(Lava, Cell).
