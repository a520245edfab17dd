"""For a book with no route: how far the walker gets, and whether a larger budget would do."""

from dataclasses import dataclass

from couloir.base.i18n import _, decimal
from couloir.game.game import Game, Path
from couloir.game.moves import State
from couloir.game.story import in_units
from couloir.game.views import well_stocked
from couloir.rules.rulebook import Rulebook
from couloir.solve.search.finder import Finder


@dataclass(frozen=True)
class Shortfall:
    """The cheapest winning walk spends `needed` of a budget that holds only `available`."""

    counter: str
    needed: float
    available: float


def furthest(game: Game) -> Path:
    """A walk to the reachable cell that is nearest the Exit along the strip; empty if the Entrance is not safe."""
    start, goal = game.ends
    if not game.is_safe(start, game.opening):
        return []
    rows = game.strip.rows
    finder = Finder(game, start, game.opening, None)
    return finder.best(lambda cell: (abs(cell // rows - goal // rows), abs(cell % rows - goal % rows)))


def shortfalls(finder: Finder) -> tuple[Shortfall, ...]:
    """For a finder of winning walks: each budget that alone stands in the way."""
    game = finder.game
    needs = [(game.counters[index], least) for index, least in finder.zones.overdrawn()]
    return tuple(
        Shortfall(counter.name, in_units(game, counter.name, least), in_units(game, counter.name, counter.start))
        for counter, least in needs
    )


def describe(shortfall: Shortfall, rulebook: Rulebook) -> str:
    return _("the cheapest route costs {needed}, and you have {available} ({counter})").format(
        needed=decimal(shortfall.needed),
        available=decimal(shortfall.available),
        counter=rulebook.counter_label(shortfall.counter),
    )


def too_dear(reason: str) -> str:
    return _("Too dear: {shortfall}.").format(shortfall=reason)


def running_out(game: Game) -> str:
    """If a walk would win but for counters that are not budgets, such as food, where it runs out; or else ""."""
    stocked = well_stocked(game)
    path = Finder.of_wins(stocked).find() if stocked is not game else None
    states = game.replay(path or [])
    step = path[len(states) - 1 : len(states) + 1] if path and len(states) < len(path) else []
    if not (step and game.move(*step)):
        return ""
    source, target = game.walk(step)
    message = _("every way to the Exit runs out of something; one does so from {source} to {target} ({counter})")
    return message.format(source=source, target=target, counter=counters_lacking(game, step, states[-1]))


def counters_lacking(game: Game, step: Path, state: State) -> str:
    """The names of the counters that cannot pay for the step between these two cells."""
    amounts = zip(game.counters, state.counts, game.costs(step[0], step[1], state), strict=True)
    return ", ".join(game.rulebook.counter_label(counter.name) for counter, left, cost in amounts if cost > left)
