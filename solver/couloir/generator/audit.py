"""Asking the rules whether a layout does what was meant, and dropping the new pieces that spoil it.

Grounding is what costs, so a whole batch of pieces is judged at once. The rules say where things went wrong but not
whose fault it is. The blame goes to the newest piece on that cell, or else to those nearest to it, and ever more
widely while the fault lasts. At worst the whole batch goes, which leaves the sound layout from before.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, starmap

from couloir.game.game import Game
from couloir.game.moves import State
from couloir.generator.layout import Layout, Piece
from couloir.generator.recipe import Claim


def settle(layout: Layout, sound: int) -> None:
    """Keep what holds of the pieces after the first `sound`."""
    lasting: dict[int, int] = defaultdict(int)
    while fresh := layout.pieces[sound:]:
        found = faults(layout, Game(layout.book(), lenient=True))
        if not found:
            return
        blamed = _blamed(layout, fresh, found, lasting)
        layout.reset([piece for piece in layout.pieces if piece not in blamed])


def faults(layout: Layout, game: Game) -> list[int]:
    """The cells where the game departs from the plan."""
    found = {game.strip.number(cell) for cells in game.flaws for cell in cells}
    unsafe = game.unsafe_cells(game.opening)
    claims = layout.claims
    found.update(cell for cell in range(game.strip.size) if (claims.get(cell) is Claim.SAFE) == (cell in unsafe))
    found.update(_leaks(layout, game))
    walk = layout.walk()
    states = game.replay(walk)
    found.update(_needless_detours(layout, game, walk, states) if len(states) == len(walk) else stumbles(game, walk))
    found.update(_helpful_decoys(layout, game, walk))
    return sorted(found)


def stumbles(game: Game, walk: Sequence[int]) -> Iterator[int]:
    """The target of each move that is not legal. The walker is put there anyway, so that one pass finds them all."""
    state = game.opening
    for source, target in pairwise(walk):
        after = game.step(source, target, state)
        if after is None:
            yield target
        state = after or state


def _leaks(layout: Layout, game: Game) -> Iterator[int]:
    """Moves that are not in the plan, and may be legal in some state."""
    for cell, claim in layout.claims.items():
        if claim.is_open:
            for move in game.moves_from(cell):
                planned = move.target in layout.grid.touching[cell] or (cell, move.target) in layout.links
                if not (planned and layout.is_open(move.target)):
                    yield move.target


def _needless_detours(layout: Layout, game: Game, walk: list[int], states: list[State]) -> Iterator[int]:
    """The end of each detour on which the walker could turn back sooner, and still get past its obstacle."""
    first = {cell: index for index, cell in reversed(list(enumerate(walk)))}
    for piece in layout.pieces:
        for detour in piece.detours:
            turn, past = first[detour[-1]], max(first.get(cell, 0) for cell in piece.claims) + 1
            for saved in range(1, len(detour)):
                onward = walk[turn + saved : past]
                if len(game.replay(onward, states[turn - saved])) == len(onward):
                    yield detour[-1]


def _helpful_decoys(layout: Layout, game: Game, walk: list[int]) -> Iterator[int]:
    """Our own tiles off the route that do something which the route depends on, and so might replace a detour."""
    needed = 0
    for move in filter(None, starmap(game.move, pairwise(walk))):
        needed |= move.reads
    spared = {*walk, *layout.groundwork.given.tiles}
    for cell, claim in layout.claims.items():
        for move in game.moves_from(cell) if claim.is_open else ():
            if move.writes and move.target not in spared and layout.claims.get(move.target) is Claim.SAFE:
                effects = (effect for way in move.ways for effect in way.effects)
                yield from (move.target for effect in effects if effect.gained and effect.fluent & needed)


def _blamed(layout: Layout, fresh: list[Piece], found: list[int], lasting: dict[int, int]) -> set[Piece]:
    owners = {cell: piece for piece in fresh for cell in piece.claims}
    blamed = {owners[cell] for cell in found if cell in owners}
    for cell in found:
        if cell not in owners:
            suspects = _nearest(layout, owners, cell, lasting[cell])
            lasting[cell] += 1
            # One bad piece often spoils several cells, so a neighbour that is going anyway may be the whole cause.
            if lasting[cell] > 1 or blamed.isdisjoint(suspects):
                blamed.update(suspects)
    return blamed


def _nearest(layout: Layout, owners: dict[int, Piece], cell: int, failures: int) -> list[Piece]:
    grid = layout.grid
    reach = 3**failures
    while True:
        span = (reach + 1) * grid.strip.rows
        near = range(max(0, cell - span), min(grid.strip.size, cell + span))
        if suspects := [owners[other] for other in near if other in owners and grid.distance(cell, other) <= reach]:
            return suspects
        reach += 1 + reach // 4
