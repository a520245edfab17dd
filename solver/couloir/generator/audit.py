"""Asking the rules whether a layout does what was planned, and dropping the new pieces that spoil it.

Grounding is what costs, so a whole batch of pieces is judged at once. The rules show which cells depart from the plan,
but not which piece caused that. So the newest piece on such a cell is dropped, or else the pieces nearest to it, from a
wider area each time that the cell is still wrong. At worst the whole batch goes, which leaves the layout from before.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise, starmap

from couloir.game.game import Game
from couloir.game.moves import State
from couloir.generator.layout import Layout, Piece, closed_cells, first_visits
from couloir.generator.other_readings import OpenReadings, disputed_cells
from couloir.generator.recipe import Claim
from couloir.generator.seam import Seam


class Audit:
    """It starts from a layout with no pieces. What the groundwork itself gets wrong, as an author's tiles may under
    another reading, is held against no piece."""

    def __init__(self, layout: Layout, seam: Seam | None = None) -> None:
        self.layout, self.readings, self._seam = layout, OpenReadings(layout.groundwork.book), seam
        self._excused = self._departures()
        self._audited = 0  # so many of the first pieces are known to agree with the plan

    def drop_faulty_pieces(self) -> None:
        """Drop some of the pieces that were added since the last time, until the game agrees with the plan."""
        layout = self.layout
        times_seen: dict[int, int] = defaultdict(int)
        while (fresh := layout.pieces[self._audited :]) and (found := self._departures() - self._excused):
            blamed = _blamed(layout, fresh, sorted({cell for _test, cell in found}), times_seen)
            layout.reset([piece for piece in layout.pieces if piece not in blamed])
        self._audited = len(layout.pieces)

    def _departures(self) -> set[tuple[int, int]]:
        """The cells that each of several tests finds wrong, with the number of that test."""
        layout, book = self.layout, self.layout.book()
        game = self.readings.switched(book)
        open_cells = list(filter(layout.is_open, layout.claims))
        found = [mismatches(layout, game), disputed_cells(game, open_cells)]
        found += [self._seam.crossed_cells(game, open_cells)] if self._seam else []
        found += (mismatches(layout, other) for other in self.readings.apart(book))
        return {(test, cell) for test, cells in enumerate(found) for cell in cells}


def mismatches(layout: Layout, game: Game) -> list[int]:
    """The cells where the game departs from the plan."""
    found = flawed_cells(game)
    unsafe = closed_cells(game)
    claims = layout.claims
    found.update(cell for cell in range(game.strip.size) if (claims.get(cell) is Claim.SAFE) == (cell in unsafe))
    found.update(_unplanned_moves(layout, game))
    walk = layout.walk()
    states = game.replay(walk)
    is_legal = len(states) == len(walk)
    found.update(_needless_detours(layout, game, walk, states) if is_legal else _stumbles(layout, game, walk))
    found.update(_helpful_decoys(layout, game, walk))
    return sorted(found)


def flawed_cells(game: Game) -> set[int]:
    return {game.strip.number(cell) for cells in game.flaws for cell in cells}


def _stumbles(layout: Layout, game: Game, walk: list[int]) -> list[int]:
    """Where the walk is not legal. If a counter runs out, the last detour that was laid before there is to blame."""
    arrivals = game.force_along(walk)
    if short := next((index for index, arrival in enumerate(arrivals) if arrival.short), 0):
        walked = set(walk[: short + 1])
        ends = [detour[-1] for piece in layout.pieces for detour in piece.detours if detour[1] in walked]
        return ends[-1:] or [walk[short]]
    return [cell for cell, arrival in zip(walk, arrivals, strict=True) if arrival.refused]


def _unplanned_moves(layout: Layout, game: Game) -> Iterator[int]:
    """The targets of moves that are not in the plan, and may be legal in some state."""
    for cell, claim in layout.claims.items():
        if claim.is_open:
            for move in game.moves_from(cell):
                planned = move.target in layout.grid.touching[cell] or (cell, move.target) in layout.links
                if not (planned and layout.is_open(move.target)):
                    yield move.target


def _needless_detours(layout: Layout, game: Game, walk: list[int], states: list[State]) -> Iterator[int]:
    """The end of each detour on which the walker could turn back sooner, and still get past its obstacle."""
    first = first_visits(walk)
    for piece in layout.pieces:
        for detour in piece.detours:
            turn, past = first[detour[-1]], max(first.get(cell, 0) for cell in piece.claims) + 1
            for saved in range(1, len(detour)):
                onward = walk[turn + saved : past]
                if len(game.replay(onward, states[turn - saved])) == len(onward):
                    yield detour[-1]


def _helpful_decoys(layout: Layout, game: Game, walk: list[int]) -> Iterator[int]:
    """Tiles that were added off the route and give a fluent that it reads. One might replace a detour.

    A snare is meant to give such a fluent, since that is how it spoils the route.
    """
    needed = 0
    for move in filter(None, starmap(game.move, pairwise(walk))):
        needed |= move.reads
    snares = (piece for piece in layout.pieces if piece.recipe and piece.recipe.use == "snare")
    exempt = {*walk, *layout.groundwork.given.tiles, *(key for piece in snares for key in piece.keys)}
    for cell, claim in layout.claims.items():
        for move in game.moves_from(cell) if claim.is_open else ():
            if move.writes and move.target not in exempt and layout.claims.get(move.target) is Claim.SAFE:
                yield from (move.target for effect in move.effects if effect.gained and effect.fluent & needed)


def _blamed(layout: Layout, fresh: list[Piece], found: list[int], times_seen: dict[int, int]) -> set[Piece]:
    """The fresh pieces to drop for the cells `found`. `times_seen` counts how often each cell has come up."""
    owners = {cell: piece for piece in fresh for cell in piece.claims}
    blamed = {owners[cell] for cell in found if cell in owners}
    for cell in found:
        if cell not in owners:
            suspects = _nearest(layout, owners, cell, times_seen[cell])
            times_seen[cell] += 1
            # One bad piece often spoils several cells, so a neighbour that is going anyway may be the whole cause.
            if times_seen[cell] > 1 or blamed.isdisjoint(suspects):
                blamed.update(suspects)
    return blamed


def _nearest(layout: Layout, owners: dict[int, Piece], cell: int, failures: int) -> list[Piece]:
    """The pieces within a reach of the cell that triples with each failure, and grows until it holds one."""
    grid = layout.grid
    reach = 3**failures
    while True:
        span = (reach + 1) * grid.strip.rows
        near = range(max(0, cell - span), min(grid.strip.size, cell + span))
        if suspects := [owners[other] for other in near if other in owners and grid.distance(cell, other) <= reach]:
            return suspects
        reach += 1 + reach // 4
