"""The part of a book that can matter to a walk: some of its moves, and some of its fluents.

Every walk to a goal can be shortened, by leaving out side trips alone, into one that uses only these moves. So the
core has a winning walk when the book has, the same shortest walks, and the same routes.
"""

from collections import defaultdict
from dataclasses import dataclass
from operator import attrgetter

from couloir.base.graphs import block_tree, closure, grouped
from couloir.game.conditions import bits
from couloir.game.game import Game
from couloir.game.moves import Move, State


@dataclass(frozen=True)
class Core:
    game: Game
    start: int
    state: State
    goal: int | None  # None asks for every cell that can be reached
    moves: dict[int, list[Move]]  # by source
    relevant: int  # the fluents that these moves both change and depend on

    @property
    def all_moves(self) -> list[Move]:
        return [move for moves in self.moves.values() for move in moves]


def find_core(game: Game, start: int, state: State, goal: int | None) -> Core:
    moves = _possible(game, start, state)
    if goal is not None:
        sources = grouped((move.target, move.source) for move in moves)
        useful = closure([goal], sources.__getitem__)
        moves = [move for move in moves if move.target in useful]
    moves, relevant = _without_dead_ends(game, moves, start, goal)
    by_source = grouped((move.source, move) for move in sorted(moves, key=attrgetter("source", "target")))
    return Core(game, start, state, goal, dict(by_source), relevant)


def _possible(game: Game, start: int, state: State) -> list[Move]:
    """All the moves that any walk makes, and perhaps more.

    A move that is not legal in the first state stays so until something that it reads has been changed.
    """
    well_supplied = State(state.fluents, tuple(map(max, state.counts, (counter.most for counter in game.counters))))
    changeable = game.thresholds
    waiting: dict[int, list[Move]] = defaultdict(list)
    admitted: dict[Move, None] = {}
    seen = {start}
    pending = list(game.moves_from(start))
    while pending:
        move = pending.pop()
        if not (move.plain or move.reads & (changeable | move.writes) or game.play(move, well_supplied)):
            for fluent in bits(move.reads):
                waiting[fluent].append(move)
            continue
        admitted[move] = None
        if move.writes:
            for fluent in bits(move.writes & ~changeable):
                pending += waiting.pop(fluent, ())
            changeable |= move.writes
        if move.target not in seen:
            seen.add(move.target)
            pending += game.moves_from(move.target)
    return list(admitted)


def _without_dead_ends(game: Game, moves: list[Move], start: int, goal: int | None) -> tuple[list[Move], int]:
    """Keep the blocks (biconnected components) on the way to the goal, or to a move that changes something relevant.

    A trip into any other block comes back through the cell that it left, with the relevant fluents as they were and
    no more of any budget. Cutting it out leaves a legal walk with no new passage.
    """
    block_of, above = block_tree([(move.source, move.target) for move in moves], start)
    blocks: dict[int, list[Move]] = defaultdict(list)
    for move in moves:
        # Both ends are in the move's block, unless one of them is the cell above it.
        block = block_of.get(move.target)
        is_above = block is None or (move.source in block_of and above[block_of[move.source]] == move.target)
        blocks[block_of[move.source if is_above else move.target]].append(move)
    writers = grouped((fluent, move) for move in moves if move.writes for fluent in bits(move.writes))
    wanted = list(block_of) if goal is None else [goal]
    for move in moves:
        if move.changes and any(not game.counters[change.counter].is_budget for change in move.changes):
            wanted += (move.source, move.target)
    kept: list[Move] = []
    read = relevant = 0
    while wanted:
        while wanted:
            block = block_of.get(wanted.pop())
            if block in blocks:
                wanted.append(above[block])
                kept += blocks[block]
                for move in blocks.pop(block):
                    if move.reads:
                        read |= move.reads
        while fresh := read & ~relevant:
            relevant |= fresh
            for move in dict.fromkeys(move for fluent in bits(fresh) for move in writers.get(fluent, ())):
                wanted += (move.source, move.target)
                read |= move.reads_for(fresh)
    return kept, relevant & sum(writers)
