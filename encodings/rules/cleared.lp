% A cell that has lost its tile still lies in any danger zone that covers it: a Troll shot beside Lava leaves a deadly
% cell. With cleared=safe it lies in none.

reading_default(cleared, zones_stay).
reading_alternative(cleared, safe).

out_of_danger(Cell) :- reading(cleared, safe), emptied(Cell).


#program causes.

cause(spared(Cell), cleared, out_of_danger) :- out_of_danger(Cell), endangered(Cell, Rule), not overruled(Cell, Rule).

wording(rule(cleared), en, "cleared cells").
wording(rule(cleared), fr, "les cases dégagées").
wording(label(rule(cleared)), fr, "Cases dégagées").
wording(said(cleared, out_of_danger), en, "its tile is gone, and with the reading cleared=safe no danger zone covers such a cell").
wording(said(cleared, out_of_danger), fr, "sa tuile a disparu, et avec la lecture cleared=safe aucune zone de danger ne couvre une telle case").
