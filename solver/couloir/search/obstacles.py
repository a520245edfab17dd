"""A walk through the fewest obstacles, by optimisation in clingo.

The program (repair/obstacles.lp) is a relaxation: it forgets that a walker can lose things or be shut in. So its
optimum is only accepted once the exact engine finds a walk through those cells. A set that fails is ruled out, and the
program is asked again, a bounded number of times.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache

import clingo

from couloir.asp.facts import book_facts
from couloir.asp.open_tiles import program
from couloir.asp.program import ground_program
from couloir.book import Book
from couloir.game.atoms import MoveAtoms
from couloir.game.conditions import Conditions
from couloir.game.game import Game, Path
from couloir.game.moves import State, Step
from couloir.game.views import Forced, without_counters
from couloir.graphs import cheapest_path
from couloir.i18n import _
from couloir.limits import report
from couloir.search.areas import Areas
from couloir.search.finder import Finder

_MOST_ATTEMPTS = 12
_EFFORT = 6000  # attempts times cells
_MOST_CONFLICTS = 4000
_GROUND_TWICE = 2000  # cells; a longer book is only ground again for the sake of house rules


def crossings(game: Game) -> list[Step]:
    """The moves that only an obstacle prevents, for a game that was ground with repair/crossings.lp."""
    pairs = (arguments.partition(",") for arguments, _literal in game.program.shown.get("crossing", ()))
    steps = [(int(source), int(target)) for source, _comma, target in pairs]
    if game.book.house_rules or game.strip.size <= _GROUND_TWICE:
        steps += _other_crossings(game)
    return list(dict.fromkeys(steps))


def _other_crossings(game: Game) -> list[Step]:
    """Rules may join cells that do not touch. Such a move onto an unsafe cell shows on a board where all is safe."""
    unsafe = game.unsafe_cells(game.opening)
    all_safe = ground_program(game.rulebook, book_facts(game.book, game.rulebook) + program("all-safe"))
    holds = Conditions(all_safe).model(0)
    atoms = MoveAtoms(all_safe)
    return sorted(
        (source, target)
        for source in atoms.sources()
        for target, ways in atoms.ways_from(source).items()
        if target in unsafe and any(holds(literal) for _way, literal in ways)
    )


def force_a_way(game: Game, start: int, state: State, goal: int, *, hasty: bool) -> Path | None:
    """A path to `goal` that enters as few forbidden cells as any, with counters left aside; None if there is none.

    If `hasty`, the best of the direct ways will do (see `Areas.facts`), though a longer one may have fewer obstacles.
    """
    report(_("looking for the fewest obstacles"))
    steps = [step for step in crossings(game) if step[0] != game.ends[1]]
    areas = Areas(without_counters(game), steps, start, state, goal)
    if areas.is_hopeless:
        return None
    refuted = ""
    for attempt in range(min(_MOST_ATTEMPTS, 1 + _EFFORT // game.strip.size)):
        if (cleared := _fewest(areas, refuted, hasty)) is None:
            break
        forced = without_counters(Forced(game, [step for step in steps if step[1] in cleared]))
        if path := Finder(forced, start, state, goal).find():
            return path
        refuted += f"refuted({attempt})." + "".join(f"member({attempt},{cell})." for cell in cleared)
    # The optimum is out of reach, so settle for few obstacles.
    return _cheapest(game, steps, start, goal)


def ways_through(book: Book) -> Callable[[int, State, int], Path | None]:
    """A hasty `force_a_way` for this book, which is ground only if a way is asked for."""
    game = cache(lambda: Game(book, facts=program("crossings")))
    return lambda start, state, goal: force_a_way(game(), start, state, goal, hasty=True)


def _cheapest(game: Game, steps: list[Step], start: int, goal: int) -> Path | None:
    """The path with the fewest of `steps`, which are all taken for obstacles, even where a weapon would open them."""
    unsure: dict[int, dict[int, int]] = defaultdict(dict)
    for source, target in steps:
        unsure[source][target] = game.strip.size  # dearer than any path of sure steps

    def arcs(cell: int) -> Iterable[tuple[int, int]]:
        return ({move.target: 1 for move in game.moves_from(cell)} | unsure[cell]).items()

    return cheapest_path([start], arcs, goal.__eq__)


def _fewest(areas: Areas, refuted: str, hasty: bool) -> set[int] | None:
    """The fewest cells to clear, other than the sets that are `refuted`.

    The direct ways are few and quickly searched, and if one of them meets the lower bound it is the optimum.
    """
    direct = _optimum(areas.facts(direct=True) + refuted)
    if direct is not None and (hasty or len(direct) <= areas.least):
        return direct
    found = [cleared for cleared in (_optimum(areas.facts(direct=False) + refuted), direct) if cleared is not None]
    return min(found, key=len, default=None)


def _optimum(facts: str) -> set[int] | None:
    """The cells that repair/obstacles.lp clears, in the best answer that is found within the limit on conflicts."""
    options = ["--warn=none", "--opt-strategy=usc,oll,disjoint,succinct", f"--solve-limit={_MOST_CONFLICTS}"]
    control = clingo.Control(options)
    control.add(program("obstacles") + facts)
    control.ground([("base", [])])
    best = None
    with control.solve(yield_=True) as models:
        for model in models:
            best = {symbol.arguments[0].number for symbol in model.symbols(shown=True)}
    return best
