% From the printed tiles to the living creatures, one predicate for each stage.
% A single rule over numbered stages would be shorter, but the grounder could no longer settle most cells by itself.

#defined fluent/1.
#defined copies/2.
#defined crushed/1.
#defined petrified/1.
#defined becomes/2.
#defined fallen/1.

% Fluents are all that a walk can change. Each is false at the start.
#external holds(Fluent) : fluent(Fluent).

% A removed tile is an empty cell.
emptied(Cell) :- holds(removed(Cell)).
present(Cell, Kind) :- tile(Cell, Kind), not emptied(Cell).
present(Cell, empty) :- emptied(Cell).

% After Mimics.
creature(Cell, Kind) :- creature_kind(Kind), present(Cell, Kind), not copies(Cell, _).
creature(Cell, Kind) :- copies(Cell, Kind).

% After Giants.
uncrushed(Cell, Kind) :- creature(Cell, Kind), not crushed(Cell).

% After Medusas. Only engine/on-demand.lp has bystanders, which it takes straight to the last stage.
#defined bystander/1.
unpetrified(Cell, Kind) :- uncrushed(Cell, Kind), not bystander(Kind), not petrified(Cell).

% After Vampires.
standing(Cell, Kind) :- unpetrified(Cell, Kind), not becomes(Cell, _).
standing(Cell, Kind) :- becomes(Cell, Kind).

% After melees.
living(Cell, Kind) :- standing(Cell, Kind), not fallen(Cell).

% A creature that nothing crushes, petrifies, shoots or burns.
invulnerable(Cell) :- immune(Kind), creature(Cell, Kind).
