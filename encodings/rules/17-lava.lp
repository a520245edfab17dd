% Rule 17. Lava kills, and so do the cells that touch it.

kind(lava, terrain).
name(lava, fr, "lave").

trap(Lava, lava) :- present(Lava, lava).
endangered(Cell, lava) :- present(Lava, lava), touches(Lava, Cell).


#program causes.

cause(trap(Lava, lava), 17, lava) :- present(Lava, lava).

cause(endangered(Cell, lava), 17, heat(Lava)) :- present(Lava, lava), touches(Lava, Cell).
cites(heat(Lava), Lava) :- present(Lava, lava).

wording(rule(17), en, "Lava").
wording(rule(17), fr, "la Lave").
wording(said(17, lava), en, "Lava").
wording(said(17, lava), fr, "Lave").
wording(said(17, heat), en, "it touches the Lava at {cell1}").
wording(said(17, heat), fr, "elle touche la Lave en {cell1}").
