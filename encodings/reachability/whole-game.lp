% The whole game: a winning walk, with weapons, house rules and counters. docs/researchers/whole-game.md has the command lines.
%
% The rules describe one board. A walk is a few events, which are moves that change the board, and between two events
% it is plain reachability. So the rules are copied once for each such stretch, or epoch. The input is their ground
% program, as the facts that boards.lp describes, and nothing here knows a tile.
%
% Add route.lp to find a route, or question.lp and a trace to ask for a walk that leaves out one of its passages.
% An answer set is a winning walk, unless it holds too_few_epochs; then try again with a larger -c events=N.
% No answer set means that there is no such walk, of any length.

#include "whole-game/moves.lp".
#include "whole-game/bound.lp".
#include "whole-game/copies.lp".
#include "whole-game/walk.lp".
#include "whole-game/counters.lp".
#include "whole-game/longer.lp".
#include "whole-game/passages.lp".

% A real walk is the better answer.
#minimize { 1@1 : too_few_epochs }.
#heuristic too_few_epochs. [1, false]

#show too_few_epochs/0.
