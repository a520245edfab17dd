"""The plan of a book in the making: the tiles chosen so far, and what each cell is meant to be.

A cell is open if the walker is meant to be able to enter it. No cell is opened if that would close a loop of open
cells. So they stay a forest, in which one path joins the Entrance to the Exit. `audit` asks the rules whether the tiles
carry this plan out, and `check` proves the finished book.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from couloir.base.book import EMPTY, Book, pages_of_spread, spread_of
from couloir.base.graphs import cheapest_first
from couloir.game.game import Game
from couloir.generator.recipe import NUMBER, Claim, Recipe
from couloir.rules.facts import Strip
from couloir.rules.rulebook import term_of


@dataclass(frozen=True)
class Lattice:
    """Cells are numbered as in `Strip`. `touching` lists the cells one step away."""

    strip: Strip
    touching: tuple[tuple[int, ...], ...]

    @classmethod
    def of(cls, book: Book) -> Self:
        """What touches what depends on readings and house rules, so it is asked of an empty book."""
        game = Game(replace(book, pages=(((EMPTY,) * book.columns,) * book.rows,) * len(book.pages)), lenient=True)
        return cls(game.strip, tuple(map(targets_in(game), range(game.strip.size))))

    def page(self, cell: int) -> int:
        return self.strip.first_page + cell // self.strip.area

    def spread(self, cell: int) -> int:
        return spread_of(self.page(cell))

    def is_at_a_leaf(self, cell: int) -> bool:
        """Whether the cell touches one on another spread."""
        return any(self.spread(other) != self.spread(cell) for other in self.touching[cell])

    def cells(self, first: int, last: int) -> range:
        """The cells of those of these pages that exist."""
        start, stop = ((page - self.strip.first_page) * self.strip.area for page in (first, last + 1))
        return range(max(0, start), min(self.strip.size, stop))

    def spread_cells(self, spread: int) -> range:
        return self.cells(*pages_of_spread(spread))

    def scatter_cells(self, recipe: Recipe, page: int) -> range:
        """Where the `scatter` tiles of a recipe on this page may lie."""
        return self.cells(page, page) if recipe.within == "page" else self.spread_cells(spread_of(page))

    def has_pages_for(self, recipe: Recipe, cells: Sequence[int]) -> bool:
        """Whether these cells meet the recipe's `within` and `across`."""
        first, last = self.page(min(cells)), self.page(max(cells))
        two_spreads = spread_of(first) != spread_of(last)
        apart = {"page": first != last, "spread": two_spreads, "leaf": two_spreads}
        return not (recipe.within and apart[recipe.within]) and (not recipe.across or apart[recipe.across])

    def shifted(self, cell: int, right: int, down: int) -> int | None:
        rows = self.strip.rows
        other = cell + right * rows + down
        return other if 0 <= cell % rows + down < rows and 0 <= other < self.strip.size else None

    def ring(self, cell: int) -> list[int]:
        """The eight cells round this one, or as many as there are."""
        others = (self.shifted(cell, right, down) for right in (-1, 0, 1) for down in (-1, 0, 1))
        return [other for other in others if other is not None and other != cell]

    def distance(self, one: int, other: int) -> int:
        """In steps, if diagonal ones were allowed."""
        rows = self.strip.rows
        return max(abs(one // rows - other // rows), abs(one % rows - other % rows))


def targets_in(game: Game) -> Callable[[int], tuple[int, ...]]:
    """A function that gives the cells one move away from a cell."""
    return lambda cell: tuple(move.target for move in game.moves_from(cell))


def closed_cells(game: Game) -> set[int]:
    """The cells that the walker cannot enter at first: the unsafe ones, and those that a house rule refuses him."""
    atoms, opening = game.table.atoms, game.opening
    closed = set(game.unsafe_cells(opening))
    starts = {term_of(counter.name): counter.start for counter in game.counters}
    holds = game.conditions.model(opening.fluents)
    doubtful = {target for (_source, target), literal in atoms.barred.items() if holds(literal)}
    for (_source, target), changes in atoms.changes.items():
        if any(each.spent and each.amount > starts[each.counter] and holds(each.literal) for each in changes):
            doubtful.add(target)
    doubtful -= {*closed, *game.grounding.starts}
    for source in atoms.sources() if doubtful else ():
        doubtful -= {cell for cell in atoms.ways_from(source) if cell in doubtful and game.step(source, cell, opening)}
    return closed | doubtful


def first_visits(path: Sequence[int]) -> dict[int, int]:
    """For each cell of the path, the index at which it first comes."""
    return {cell: index for index, cell in reversed(list(enumerate(path)))}


def printed(book: Book, tiles: Sequence[str]) -> Book:
    """The book with these tiles, one for each cell by number."""
    rows, area = book.rows, book.rows * book.columns
    starts = range(0, len(tiles), area)
    pages = tuple(tuple(tuple(tiles[start + row : start + area : rows]) for row in range(rows)) for start in starts)
    return replace(book, pages=pages)


class Forest:
    """The open cells, in connected groups (union-find)."""

    def __init__(self, grid: Lattice) -> None:
        self._touching = grid.touching
        self._parent: dict[int, int] = {}

    def __contains__(self, cell: int) -> bool:
        return cell in self._parent

    def root(self, cell: int) -> int:
        parent = self._parent
        while parent[cell] != cell:
            parent[cell] = cell = parent[parent[cell]]
        return cell

    def join(self, one: int, other: int) -> None:
        self._parent[self.root(one)] = self.root(other)

    def open(self, cells: Iterable[int]) -> None:
        for cell in cells:
            self._parent.setdefault(cell, cell)
            for other in filter(self._parent.__contains__, self._touching[cell]):
                self.join(cell, other)

    def closes_loop(self, cells: Iterable[int]) -> int | None:
        """The first of these cells that would close a loop, if they were opened in turn."""
        added: set[int] = set()
        merged: dict[int, int] = {}
        for cell in cells:
            if cell in self._parent or cell in added:
                continue
            for other in self._touching[cell]:
                if other in added or other in self._parent:
                    group = other if other in added else self.root(other)
                    while group in merged:
                        group = merged[group]
                    if group == cell:
                        return cell
                    merged[group] = cell
            added.add(cell)
        return None


@dataclass(frozen=True, eq=False)
class Piece:
    """One addition to the layout, such as a recipe or a false trail. It is kept or dropped whole."""

    claims: Mapping[int, Claim]
    tiles: Mapping[int, str] = field(default_factory=dict)
    recipe: Recipe | None = None
    mark: int = -1  # where the recipe's first marked cell lies
    keys: tuple[int, ...] = ()  # tiles without which the marked cell cannot be passed
    detours: tuple[tuple[int, ...], ...] = ()  # each from a cell of the route to a dead end
    links: tuple[tuple[int, int], ...] = ()  # moves between cells that do not touch
    guard: int = -1  # a shut cell that bars a short cut, and that no other piece may shut a second time


@dataclass(frozen=True)
class Groundwork:
    """What the pieces are laid on: the draft, its route, and what its own tiles do."""

    book: Book
    grid: Lattice
    stand_ins: tuple[str, str]  # the tiles that an open cell and a shut one hold until theirs are chosen
    given: Piece  # the tiles that are there already, and what they do
    route: tuple[int, ...]
    reserved: frozenset[int]  # blanks that tiles elsewhere make safe or unsafe, whatever they hold
    off_limits: tuple[int, ...]  # open cells that no path may join, since walking on them changes the board
    route_is_fixed: bool  # the author gave it, so it gets no detours or leaps


class Layout:
    """The groundwork with pieces on it. `order` gives how far along the route each of its cells first comes."""

    def __init__(self, groundwork: Groundwork) -> None:
        self.groundwork = groundwork
        self.grid = groundwork.grid
        self.order = first_visits(groundwork.route)
        self.reset(())

    def reset(self, pieces: Iterable[Piece]) -> None:
        """Start again from the groundwork, with just these pieces."""
        self.pieces: list[Piece] = []
        self.tiles: dict[int, str] = {}
        self.claims: dict[int, Claim] = {}
        self.links: set[tuple[int, int]] = set()
        self.guards: set[int] = set()
        self.forest = Forest(self.grid)
        self._lay(self.groundwork.given)
        # Joined to the route, such a cell makes any path to it count as a loop.
        for cell in self.groundwork.off_limits:
            self.forest.join(cell, self.groundwork.route[0])
        for piece in pieces:
            self.add(piece)

    def add(self, piece: Piece) -> None:
        self.pieces.append(piece)
        self._lay(piece)

    def _lay(self, piece: Piece) -> None:
        self.tiles.update(piece.tiles)
        self.claims.update(piece.claims)
        self.links.update(piece.links)
        self.guards.add(piece.guard)
        self.forest.open(cell for cell, claim in piece.claims.items() if claim.is_open and cell not in self.forest)
        for one, other in piece.links:
            self.forest.join(one, other)

    def is_open(self, cell: int) -> bool:
        return self.claims.get(cell, Claim.SHUT).is_open

    def is_joined(self, cell: int) -> bool:
        """Open, and connected to the route."""
        return self.is_open(cell) and self.forest.root(cell) == self.forest.root(self.groundwork.route[0])

    def takes_tile(self, cell: int) -> bool:
        return cell not in self.tiles and cell not in self.groundwork.reserved

    def junctions(self) -> dict[int, int]:
        """For each open cell that the route leads to, how far along the route its side path starts."""

        def arcs(cell: int) -> list[tuple[int, int]]:
            return [(other, 1) for other in self.grid.touching[cell] if other not in found and self.is_open(other)]

        found = dict(self.order)
        for cell, _distance, before in cheapest_first(self.order, arcs):
            found[cell] = found[cell if before is None else before]
        return found

    def walk(self) -> list[int]:
        """The route, with its detours and without the cells that it jumps."""
        detours: dict[int, list[int]] = {}
        for piece in self.pieces:
            for detour in piece.detours:
                detours.setdefault(detour[0], []).extend((*detour[1:], *detour[-2::-1]))
        kept = (cell for cell in self.groundwork.route if self.claims[cell] is not Claim.JUMPED)
        return [each for cell in kept for each in (cell, *detours.pop(cell, ()))]

    def book(self, trial: Mapping[int, str] | None = None) -> Book:
        """The book as it stands, with stand-ins where no tile is chosen yet, and the `trial` tiles on top."""
        open_tile, shut_tile = self.groundwork.stand_ins
        opened = {cell: open_tile for cell, claim in self.claims.items() if claim.is_open}
        chosen = opened | {cell: tile for cell, tile in {**self.tiles, **(trial or {})}.items() if tile != NUMBER}
        tiles = [chosen.get(cell, shut_tile) for cell in range(self.grid.strip.size)]
        book = self.groundwork.book
        local = {(spread_of(page), name): (page, name) for page, name in book.local_rules}
        for piece in self.pieces:
            if piece.recipe and piece.recipe.local:
                spread = self.grid.spread(piece.mark)
                local.setdefault((spread, piece.recipe.local), (max(book.first_page, 2 * spread), piece.recipe.local))
        added = [rule for rule in local.values() if rule not in book.local_rules]
        return replace(printed(book, tiles), local_rules=(*book.local_rules, *added))
