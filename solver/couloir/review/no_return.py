"""Points of no return: moves after which a reader who could have won no longer can.

A move that changes nothing and can be taken back loses nothing, so a dead end is no such point. The others are put to
the test wherever `stray` meets them. Running out of a budget by dawdling is the reader's own doing, so budgets are
taken to be endless; a walker who cannot win even so cannot win with less.
"""

from collections import defaultdict, deque
from collections.abc import Iterator
from functools import cache

from couloir.base.book import Cell
from couloir.base.i18n import _
from couloir.base.limits import report
from couloir.explain.phrasing import listed, tile_at, tiles_at
from couloir.game import story
from couloir.game.exploring import Place
from couloir.game.game import Game
from couloir.game.moves import PLENTY, State
from couloir.game.story import Event
from couloir.review.known_walk import KnownWalk
from couloir.review.lint_rules import LintRules, LintWarning, Rule, warning
from couloir.review.straying import stray
from couloir.solve.search.finder import Finder


def _fatal_places(known: KnownWalk) -> list[Place]:
    """For each move that was found to be a point of no return, the end of one walk that ends with it."""
    judge = _Judge(known)
    deque(stray(known.game, known.path, judge.survives), maxlen=0)
    return list(judge.fatal.values())


class _Judge:
    """It watches each move of a straying reader, and notes in `fatal` those after which there is no winning."""

    def __init__(self, known: KnownWalk) -> None:
        self._known, self._game = known, known.game
        self._verdicts: dict[tuple[int, State], bool] = {}
        self.fatal: dict[tuple[int, int], Place] = {}

    def survives(self, place: Place) -> bool:
        """Whether to stray on from this place."""
        before = place.before
        assert before
        if self._can_be_undone(before, place):
            return True
        move = (before.cell, place.cell)
        if move in self.fatal:  # it has its warning already, so the quick test will do
            return self._known.rejoin(place.cell, self._endless(place.state)).position is not None
        if self._can_win(place):
            return True
        # With a counter such as food, an earlier move that was never tested may be the one that lost the game.
        if self._known.only_budgets or self._can_win(before):
            self.fatal[move] = place
        return False

    def _can_be_undone(self, before: Place, place: Place) -> bool:
        """Whether the move changed nothing but counters, and the walker can step straight back."""
        lasting = ~self._game.thresholds
        if (before.state.fluents ^ place.state.fluents) & lasting:
            return False
        back = self._game.move(place.cell, before.cell)
        if back is None or back.plain:
            return back is not None
        if not self._known.only_budgets:
            return bool(back.outcomes(place.state.fluents))
        played = self._game.play(back, self._endless(place.state))
        return played is not None and played[0].fluents == before.state.fluents

    def _endless(self, state: State) -> State:
        counts = zip(self._game.counters, state.counts, strict=True)
        return State(state.fluents, tuple(PLENTY if counter.is_budget else count for counter, count in counts))

    def _can_win(self, place: Place) -> bool:
        key = (place.cell, self._endless(place.state))
        if key not in self._verdicts:
            found = self._known.rejoin(*key)
            if found.position is not None or (found.exhausted and self._known.only_budgets):
                self._verdicts[key] = found.position is not None
            elif self._known.bottlenecks.stop(*key, near=place.cell):
                self._verdicts[key] = False
            else:
                report(_("testing whether a reader on {cell} can win").format(cell=self._game.strip.cell(place.cell)))
                self._verdicts[key] = Finder(self._game, *key, self._game.ends[1]).find() is not None
        return self._verdicts[key]


def points_of_no_return(rules: LintRules, known: KnownWalk) -> Iterator[LintWarning]:
    """One warning for each cause: a thing that is lost, a tile that is set off, or a spread's one-way moves."""
    game = rules.game
    groups: dict[tuple[object, ...], list[tuple[Place, Event]]] = defaultdict(list)
    for place in _fatal_places(known):
        event = _last_event(rules, place)
        if event.lost:
            cause: tuple[object, ...] = (event.lost, event.target.page)
        elif event.removed or event.gained:
            cause = (event.target,)
        else:
            cause = (rules.ways.get(event.way), event.source.spread)
        groups[cause].append((place, event))
    cell_of = cache(game.strip.cell)  # the walks are long, and have most of their cells in common
    for members in sorted(groups.values(), key=lambda members: members[0][1].target):
        place, event = members[0]
        cells = tuple(dict.fromkeys(each.target for _place, each in members))
        text, rule = _described(rules, event)
        if cells[1:]:
            text = _("{text}; likewise at {cells}").format(text=text, cells=listed(cells[1:]))
        yield warning("no-way-back", cells, text, rule, tuple(map(cell_of, place.path())))


def _last_event(rules: LintRules, place: Place) -> Event:
    """A plain step off an unsafe cell takes the name of the move that led onto it, which is what made it one-way."""
    game, before = rules.game, place.before
    assert before
    last = story.event(game, before.cell, place.cell, before.state)
    if last.way in rules.ways or not before.before or game.is_safe(before.cell, before.state):
        return last
    return last._replace(way=story.event(game, before.before.cell, before.cell, before.before.state).way)


def _described(rules: LintRules, event: Event) -> tuple[str, Rule]:
    game = rules.game
    fields: dict[str, object] = {"source": event.source, "target": event.target}
    if event.lost:
        message = _("A reader can lose the {tile} by going from {source} to {target}, and then can no longer win")
        name = event.lost[0]
        return message.format(tile=game.rulebook.noun(name), **fields), rules.tools.get(name)
    if event.removed or event.gained:
        message = _("A reader can reach the {tile} at {target}, and then can no longer win")
        text = message.format(tile=tile_at(game, game.strip.number(event.target)), **fields)
        return text + _victims(game, event.removed, event.target), rules.tools.get(game.book.tile(event.target))
    message = _("A reader can go from {source} to {target} with no way back, and then can no longer win")
    return message.format(**fields), rules.ways.get(event.way)


def _victims(game: Game, removed: tuple[Cell, ...], cell: Cell) -> str:
    others = game.path(each for each in removed if each != cell)
    return _(": it removes {tiles}").format(tiles=tiles_at(game, others)) if others else ""
