% The choice of a tile for each open cell. The solver also gets the game's rules, ground with those tiles left open
% (open-tiles.lp), and there printed/2 stands for chosen/2.
%
%   offer(Cell, Kind, Rank)   the cell may hold this kind. Rank 0 is what it holds, and a lower rank is more welcome

#defined offer/3.

{ chosen(Cell, Kind) : offer(Cell, Kind, _) } = 1 :- offer(Cell, _, 0).

edit(Cell, Kind) :- chosen(Cell, Kind), not offer(Cell, Kind, 0).

#minimize { 1, Cell : offer(Cell, Kind, 0), not chosen(Cell, Kind) }.

% Among choices that are as good, the least welcome tiles are the first that the solver does without.
#heuristic chosen(Cell, Kind) : offer(Cell, Kind, Rank), Rank > 0. [Rank, false]

#show edit/2.
