"""The fewest plain edits, which print an empty cell or a Wall, chosen by clingo (encodings/repair/).

The solver may edit any cell of the book. It starts out knowing only that a walk must win. Each choice that it makes is
put to `check`, and it is told of the rival routes which that finds, until `check` accepts one.

Why the count is proved. All that the solver is ever told is true of *every* set of plain edits that `check` accepts:

- the layout has no flaw, and the Entrance is safe;
- a route that is spelled out is legal; any other way, an optimist gets to the Exit (some-walk.lp);
- the route does without what a rival does without (rivals.lp);
- no walk wins without a required tile;
- the edits are not exactly a set that `check` has refused.

So the solver's optimum is a lower bound, and a set of that size which `check` accepts is least. Each literal in those
statements comes from the game's own rules, ground for the whole book. `some_plain` tells it more, and proves nothing.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from couloir.base.book import EMPTY
from couloir.base.errors import InputError, LimitReached
from couloir.base.graphs import distances, grouped
from couloir.base.i18n import _
from couloir.base.limits import report
from couloir.diagnosis.demands import Demands
from couloir.diagnosis.faults import Inspection
from couloir.diagnosis.masks import Edits
from couloir.diagnosis.nearness import distance
from couloir.diagnosis.stock import PLAIN, Stock
from couloir.diagnosis.tile_changes import TileChange, TriedFix, attempted, cells_at_fault
from couloir.diagnosis.tile_solver import Aim, Options, TileSolver

_MOST_CHOICES = 40  # that are put to `check`
_FEWER_CHOICES = 8  # where nothing is to be proved
_MOST_STEPS = 20_000  # of rivals, in all. Each refused choice may bring two routes, and a rival for each fault
_FAR = 8  # cells from a fault, beyond which one edit is as unwelcome as another


class Least(NamedTuple):
    fix: TriedFix
    places: Sequence[Sequence[int]] = ()  # sets of cells, none in two, each of which needs an edit


def least_plain(draft: Inspection, known: TriedFix | None) -> Least | None:
    """A fix with the fewest plain edits, if that can be proved. `known` is a fix of plain edits, if there is one."""
    if known and len(known.edits) == 1:  # the draft itself is refused, so none has fewer
        return Least(known)
    most = min(_MOST_CHOICES, _MOST_STEPS // (1 + len(draft.path) * (2 + len(draft.faults))))
    if draft.is_riddled or not most:
        return None
    with _may_give_up():
        search = _Search(draft)
        search.demands.rule_out(draft)
        for edits in search.choices("fewest", most):
            if fix := known if known and len(edits) == len(known.edits) else search.confirmed(edits):
                return Least(fix, search.places(len(edits)))
    return None


def some_plain(draft: Inspection, kept: Collection[int] = ()) -> TriedFix | None:
    """A fix with few plain edits, none on a `kept` cell. It keeps to the cells of the path, and walls off the rest."""
    with _may_give_up():
        search = _Search(draft, kept)
        search.demands.keep_to_the_path()
        for edits in search.choices("few", _FEWER_CHOICES, search.solver.book.legal(draft.path)):
            if fix := search.confirmed(edits):
                return fix
    return None


def _may_give_up() -> suppress:
    """The solver may run out of room; and a house rule may give no one board once the tiles are open."""
    return suppress(LimitReached, InputError)


class _Search:
    def __init__(self, draft: Inspection, kept: Collection[int] = ()) -> None:
        report(_("choosing plain edits"))
        self._draft = draft
        erasable = set(draft.game.path(draft.book.required)).difference(draft.game.ends)
        self.solver = TileSolver(draft.book, _options(draft, kept), erasable=erasable)
        self.demands = Demands(draft, self.solver)
        self._refused: list[Edits] = [{}]

    def choices(self, aim: Aim, most: int, *if_possible: int) -> Iterator[Edits]:
        """Each is new. For the aim "fewest", none comes unless no fewer edits can do."""
        solver = self.solver
        while most > 0:
            choice = solver.solve(if_possible, aim)
            if choice.tiles is None and if_possible:
                if_possible = ()
            elif choice.tiles is None or (aim == "fewest" and not choice.is_certain):
                return
            elif choice.tiles in self._refused:  # for a reason that the solver can't be told
                solver.gates.demand(-solver.gates.both(solver.exactly(choice.tiles)))
                most -= 1  # so such a choice counts twice, since it teaches little
            else:
                most -= 1
                yield choice.tiles

    def confirmed(self, edits: Edits) -> TriedFix | None:
        """The fix, if `check` accepts these edits. If not, the solver is told why."""
        attempt = attempted(self._draft, _as_changes(self._draft, edits), careful=False)
        if attempt and attempt.after.result.ok:
            return attempt
        self._refused.append(edits)
        if attempt:
            self.demands.rule_out(attempt.after)
        return None

    def places(self, most: int) -> list[list[int]]:
        """The solver's cores: cells that can't all stay as they are. Each is set aside before the next is sought."""
        cell_of = {literal: cell for cell, literal in self.solver.kept.items()}
        places: list[list[int]] = []
        while len(places) < most and (core := self.solver.solve(list(cell_of)).core):
            while 0 < len(smaller := self.solver.solve(core[::-1]).core) < len(core):
                core = smaller
            places.append(sorted(cell_of.pop(literal) for literal in core))
        return sorted(places)


def _options(draft: Inspection, kept: Collection[int]) -> Options:
    """Every plain edit. The most welcome lie near a fault, off the path, and on no tile of a line."""
    game, stock, path = draft.game, Stock(draft), set(draft.path)
    at_fault = cells_at_fault(draft, draft.faults)
    away = distances(at_fault, lambda cell: ((other, 1) for other in game.strip.beside(cell)))
    named = set(game.path((*draft.book.required, *draft.book.traps)))
    precious = named.union(game.table.arrival_effects())
    options = {}
    for cell in set(range(game.strip.size)).difference(stock.fixed, kept):
        rank = 1 + 2 * min(away.get(cell, _FAR), _FAR) + 2 * _FAR * (cell in precious)
        others = {tile: rank + ((tile == EMPTY) != (cell in path)) for tile in PLAIN}
        options[cell] = others | {stock.tiles[cell]: 0}
    return options


def _as_changes(draft: Inspection, edits: Edits) -> list[TileChange]:
    """One for each tile that is printed at each fault, or in each open area."""
    places = list(dict.fromkeys(cells_at_fault(draft, draft.area_of(fault) or [fault]) for fault in draft.faults))

    def nearest(cell: int) -> frozenset[int]:
        return min(places, key=lambda place: distance(draft.game, [cell], place), default=frozenset([cell]))

    def hit(cells: Iterable[int]) -> list[frozenset[int]]:
        return [place for place in places if not place.isdisjoint(cells)]

    groups = grouped(((nearest(cell), tile), cell) for cell, tile in edits.items())
    return [TileChange(dict.fromkeys(cells, tile), place.union(*hit(cells))) for (place, tile), cells in groups.items()]
