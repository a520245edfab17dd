% The choice of a tile for each open cell. The solver is given it beside the ground rules (see open-tiles.lp), whose
% printed/2 stands for chosen/2.
%
%   offer(Cell, Kind, Rank)   the cell may hold this kind. Rank 0 is what it holds now, and a lower rank is more welcome

#defined offer/3.

{ chosen(Cell, Kind) : offer(Cell, Kind, _) } = 1 :- offer(Cell, _, 0).

% The least welcome tiles are the first that the solver tries to do without. So no change that it makes can be spared.
#heuristic chosen(Cell, Kind) : offer(Cell, Kind, Rank), Rank > 0. [Rank, false]
