"""A quick proof that a walker cannot win, from a few pages alone. It spares a search of the book for each weapon.

Take a window of pages. All the cells before it count as one place, and so do all those after it, so out there a walker
goes wherever he likes. A fluent is followed if no move can change it but those with an end in the window. Any other may
be true or false, anew at each move, and counters never run out. So each real walk is a walk here too, and if none gets
to the Exit here, none does in the book. Where that fails nothing is concluded, and the caller makes a whole search.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from couloir.base.errors import InputError
from couloir.base.graphs import cheapest_first, grouped
from couloir.game.conditions import bits, subsets
from couloir.game.game import Game, Path
from couloir.game.moves import PLENTY, Effect, Move, State

_MARGINS = (2, 6)  # in pages on each side; the wider is tried if the narrower proves nothing
_MOST_PLACES = 10_000
_MOST_GUESSED = 6  # fluents, for one move

_BEFORE, _AFTER = -1, -2

_Place = tuple[int, int]  # a cell or a side of the window, and the followed fluents


class Bottlenecks:
    def __init__(self, game: Game) -> None:
        self._game, self._area = game, game.strip.area
        self._moves_on: dict[int, list[Move]] = defaultdict(list)  # by the page of either end, counted from 0
        self._writers: dict[int, list[tuple[Move, Effect]]] = defaultdict(list)
        self._losable = 0
        self._longest = 0  # the most pages that one move spans
        for cell in game.within_reach([game.entrance]):
            for move in game.moves_from(cell):
                one, other = cell // self._area, move.target // self._area
                self._moves_on[one].append(move)
                if one != other:
                    self._moves_on[other].append(move)
                    self._longest = max(self._longest, abs(one - other))
                for effect in move.effects if move.writes else ():
                    self._writers[effect.fluent].append((move, effect))
                    self._losable |= 0 if effect.gained else effect.fluent

    def stop(self, start: int, state: State, near: int, *, widening: bool = True) -> bool:
        """True if the pages round the cell `near` certainly keep a walker, on `start` in this state, from the Exit."""
        if self._game.thresholds:  # they follow the counters, which are not followed
            return False
        page, margins = near // self._area, _MARGINS if widening else _MARGINS[:1]
        # A state that no walk reaches may show a fault in a house rule that is none.
        with suppress(InputError):
            return any(self._stop_on(range(page - each, page + each + 1), start, state) for each in margins)
        return False

    def stop_without(self, tile: int, state: State, walk: Path) -> bool:
        """The same from the Entrance, in a state that lacks the tile on one cell. `walk` wins with that tile.

        A tile is mostly needed close by. Otherwise the place to look is where the walk breaks off.
        """
        start = self._game.entrance
        if self.stop(start, state, tile, widening=False):
            return True
        return self.stop(start, state, walk[len(self._game.replay(walk, state)) - 1])

    def _may_change(self, effect: Effect, fluents: int) -> bool:
        """Whether the effect may ever apply, after this state. What holds in it and cannot be lost holds for good."""
        lasting = fluents & ~self._losable
        others = effect.condition.reads & ~lasting
        return others.bit_count() > _MOST_GUESSED or any(
            effect.condition.holds(lasting | each) for each in subsets(others)
        )

    def _stop_on(self, pages: range, start: int, state: State) -> bool:
        def site(cell: int) -> int:
            page = cell // self._area
            return _BEFORE if page < pages.start else _AFTER if page >= pages.stop else cell

        moves = {move: None for page in pages for move in self._moves_on.get(page, ())}
        leaving = grouped((site(move.source), move) for move in moves)
        read = 0
        for move in moves:
            read |= 0 if move.plain else move.all_reads
        guessed = 0
        for fluent in bits(read):
            outside = (effect for move, effect in self._writers.get(fluent, ()) if move not in moves)
            guessed |= fluent if any(self._may_change(effect, state.fluents) for effect in outside) else 0
        too_wide = any((move.all_reads & guessed).bit_count() > _MOST_GUESSED for move in moves if not move.plain)
        if too_wide or self._longest > len(pages):  # or a move may pass over the window
            return False
        followed, plenty = read & ~guessed, (PLENTY,) * len(state.counts)

        def onward(place: _Place) -> Iterator[tuple[_Place, int]]:
            for move in leaving[place[0]]:
                if move.plain:
                    yield (site(move.target), place[1]), 1
                    continue
                for guess in subsets(move.all_reads & guessed):
                    if played := self._game.play(move, State(place[1] | guess, plenty)):
                        yield (site(move.target), played[0].fluents & followed), 1

        goal = site(self._game.ends[1])
        places = cheapest_first([(site(start), state.fluents & followed)], onward)
        wins = any(place[0] == goal for place, _cost, _before in islice(places, _MOST_PLACES))
        return not wins and next(places, None) is None
