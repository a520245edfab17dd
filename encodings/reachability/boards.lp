% Every board of a book at once: the ground program in which holds/1 is left open. whole-game.lp reads it as facts.
%     clingo book.lp encodings/couloir.lp encodings/reachability/boards.lp --pre | clingo --output=reify
%
% --pre must not be left out. A sum may name one literal twice, and as facts the two would collapse into one, which
% gives wrong boards. --pre adds their weights up first.

#include "../core/show.lp".

board_hidden.
every_board.

#defined declared_room/2.

#show size/2.
#show pages/2.
#show declared_room/2.
