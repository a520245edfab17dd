"""For a book with no route: how far the walker gets, and whether a larger budget would do."""

from dataclasses import dataclass

from couloir.game.game import Game, Path
from couloir.game.moves import State
from couloir.game.story import in_units
from couloir.i18n import _
from couloir.search.finder import Finder

_PLENTY = 1 << 40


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


def shortfalls(game: Game) -> tuple[Shortfall, ...]:
    """Each budget that alone stands in the way, with the least that would do."""
    found = []
    for index, counter in enumerate(game.counters):
        enough = _spent_with(game, index, _PLENTY) if counter.is_budget else None
        if enough is None:
            continue
        too_little = counter.start
        while enough - too_little > 1:
            middle = (enough + too_little) // 2
            spent = _spent_with(game, index, middle)
            too_little, enough = (middle, enough) if spent is None else (too_little, spent)
        amounts = (in_units(game, counter.name, amount) for amount in (enough, counter.start))
        found.append(Shortfall(counter.name, *amounts))
    return tuple(found)


def describe(shortfall: Shortfall) -> str:
    message = _("the cheapest route costs {needed}, and you have {available} ({counter})")
    return message.format(needed=shortfall.needed, available=shortfall.available, counter=shortfall.counter)


def _spent_with(game: Game, index: int, amount: int) -> int | None:
    """What some winning walk spends when the budget holds this amount, or None if no walk wins."""
    counts = list(game.opening.counts)
    counts[index] = amount
    state = State(game.opening.fluents, tuple(counts))
    path = Finder.of_wins(game, state=state).find()
    return amount - game.replay(path, state)[-1].counts[index] if path else None
