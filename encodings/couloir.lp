% All the rules, for plain clingo. This prints the opening board of a book:
%     couloir convert my.book book.lp
%     clingo book.lp encodings/couloir.lp
%
% Add reachability/opening.lp to find a route on that board, or use reachability/whole-game.lp in place of both.
% core/show.lp and core/causes.lp are left out: they serve the engine.

#include "core/everywhere.lp".
#include "core/genders.lp".
#include "core/geometry.lp".
#include "core/icons.lp".
#include "core/legend.lp".
#include "core/moves.lp".
#include "core/sight.lp".
#include "core/stages.lp".
#include "core/status.lp".
#include "core/vocabulary.lp".

#include "rules/00-edges.lp".
#include "rules/01-villains.lp".
#include "rules/02-weaklings.lp".
#include "rules/03-rat.lp".
#include "rules/04-wolf.lp".
#include "rules/05-mimic.lp".
#include "rules/06-mage.lp".
#include "rules/07-orcs-and-dwarves.lp".
#include "rules/08-vampire.lp".
#include "rules/09-giant.lp".
#include "rules/10-oracle.lp".
#include "rules/11-reaper.lp".
#include "rules/12-titan.lp".
#include "rules/13-chuck.lp".
#include "rules/14-deadly-terrain.lp".
#include "rules/15-safe-terrain-and-bridge.lp".
#include "rules/16-wall.lp".
#include "rules/17-lava.lp".
#include "rules/18-tunnel.lp".
#include "rules/19-number.lp".
#include "rules/20-treasure-and-scroll.lp".
#include "rules/21-torch-and-shadow.lp".
#include "rules/22-bow.lp".
#include "rules/23-sword.lp".
#include "rules/24-mask.lp".
#include "rules/25-molotov.lp".
#include "rules/boss.lp".
#include "rules/cleared.lp".
#include "rules/medusa-and-mirror.lp".
#include "rules/slaying.lp".

% At the start every fluent is false, except the thresholds that a counter already meets.
holds(at_least(Counter, Amount)) :-
    threshold(Counter, Amount),
    counter(Counter, Start, _),
    Start >= Amount.

% cell(3, 2, 1) is 3:B1.
address(Cell, cell(Page, X \ Columns + 1, Y + 1)) :-
    size(_, Columns),
    place(Cell, X, Y),
    page(Cell, Page).

% These belong to the rules' explanations, which are not ground here. clingo would remark that nothing derives them.
#defined _arrow_barrier/4.
#defined _hidden_from/3.
#defined _just_out_of_range/3.
#defined _lands/3.
#defined _masked_step/2.
#defined _rout/3.
#defined _screened/4.
#defined _span/3.
#defined _sword_for_page/2.

#defined board_hidden/0.
#defined declared_room/2.

#show.
#show safe(Address) : safe(Cell), address(Cell, Address), not board_hidden.
#show deadly(Address) : deadly(Cell), address(Cell, Address), not board_hidden.
#show blocked(Address) : blocked(Cell), address(Cell, Address), not board_hidden.
