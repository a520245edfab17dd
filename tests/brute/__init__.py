"""A slow, plain model of the game that shares no code with the product.

It works out a whole board for each set of removed tiles and visits every state of the walker, so it
suits small books only: past `cap` states it raises TooBig. Cells are addresses such as "3:B2", a
walk is a list of cells from the Entrance on, a passage is a frozenset of two cells, and a trace is
a frozenset of passages.

    game = brute.read(text)
    game.verdict()  # "unique", "several" or "none"
"""

from functools import cached_property
from itertools import pairwise

from .book import address, parse
from .dungeon import Dungeon
from .hexcrawl import Hexcrawl
from .jungle import Jungle
from .search import StateGraph, TooBig

__all__ = ["BadLayout", "Game", "IllegalWalk", "TooBig", "read"]

PACKS = {None: Dungeon, "jungle": Jungle, "hexcrawl": Hexcrawl}


class IllegalWalk(ValueError):
    """The walk does not start on a safe Entrance, or one of its moves breaks a rule."""


class BadLayout(ValueError):
    """The question has no answer, because the layout is not a book."""


def read(text, cap=50_000):
    """The game of a clean .book text with English tile names."""
    return Game(parse(text), cap)


class Game:
    def __init__(self, book, cap):
        self.book = book
        self._cap = cap
        self._rules = PACKS[book.pack](book)
        self._cells = {address(cell): cell for cell in book.tiles}
        self.tiles = {address(cell): tile for cell, tile in book.tiles.items()}
        self.route = book.route  # the words of the `route:` lines, with any "..." left in

    def layout_errors(self, need_route=True):
        """Pairs of a kind ("tunnel", "pack", "entrance" or "exit") and the cells at fault."""
        errors = self._rules.layout_errors()
        if need_route:
            ends = [(tile, self.book.find(tile)) for tile in ("entrance", "exit")]
            errors += [(tile, cells) for tile, cells in ends if len(cells) != 1]
        return [(kind, _addresses(sorted(cells))) for kind, cells in errors]

    def statuses(self, after=()):
        """Each cell's "safe", "deadly" or "blocked", at the start or at the end of a walk."""
        removed = self._replay(after).removed if after else frozenset()
        return {address(cell): status for cell, status in self._rules.statuses(removed).items()}

    def next_cells(self, walk):
        """The cells that one more move can reach."""
        return _addresses(sorted(state.cell for state in self._moves(self._replay(walk))))

    def legal(self, walk):
        try:
            self._replay(walk)
        except IllegalWalk:
            return False
        return True

    def wins(self, walk):
        return self.legal(walk) and self.tiles[str(walk[-1])] == "exit"

    def can_win(self, after):
        """Whether some winning walk begins with this legal one."""
        return self.winning_walk(after) is not None

    def winning_walk(self, after=()):
        """A winning walk that begins with a legal one and adds as few moves as can be, or None."""
        graph = self._graph_from([self._replay(after)]) if after else self._graph
        rest = graph.walk()
        return rest and [*map(str, after[:-1]), *_addresses(rest)]

    def rooms(self):
        return [frozenset(_addresses(room)) for room in self._rooms]

    def trace(self, walk, strict=False):
        cells = [self._cells[str(cell)] for cell in walk]
        return _named({frozenset(pair) for pair in pairwise(cells)} - self._free(strict))

    def routes(self, strict=False):
        """The set of all routes, each as a trace."""
        return {_named(route) for route in self._graph.routes(self._free(strict))}

    def is_route(self, trace, strict=False):
        """Whether a trace is a route. This is cheap even when there are too many routes to list."""
        passages = {frozenset(self._cells[cell] for cell in passage) for passage in trace}
        return self._graph.is_route(passages, self._free(strict))

    def unavoidable(self):
        """The passages, free or not, that every winning walk uses."""
        return _named(self._graph.unavoidable)

    def verdict(self, strict=False):
        return self._graph.verdict(self._free(strict))

    @cached_property
    def _rooms(self):
        return self.book.rooms + self._rules.rooms()

    def _free(self, strict):
        rooms = [] if strict else self._rooms
        return {frozenset((one, other)) for room in rooms for one in room for other in room}

    @cached_property
    def _graph(self):
        if errors := self.layout_errors():
            raise BadLayout(errors)
        return self._graph_from(self._starts())

    def _graph_from(self, starts):
        return StateGraph(starts, self._moves, self._has_won, self._cap)

    def _starts(self):
        opening = self._rules.statuses(frozenset())
        entrances = self.book.find("entrance")
        return [self._rules.start(cell) for cell in entrances if opening[cell] == "safe"]

    def _has_won(self, state):
        return self.book.tiles[state.cell] == "exit"

    def _moves(self, state):
        return [] if self._has_won(state) else self._rules.moves(state)

    def _replay(self, walk):
        choices, state = self._starts(), None
        for cell in map(str, walk):
            state = next((choice for choice in choices if address(choice.cell) == cell), None)
            if state is None:
                raise IllegalWalk(f"the walk cannot go to {cell}")
            choices = self._moves(state)
        if state is None:
            raise IllegalWalk("the walk is empty")
        return state


def _addresses(cells):
    return [address(cell) for cell in cells]


def _named(passages):
    return frozenset(frozenset(_addresses(passage)) for passage in passages)
