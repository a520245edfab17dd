"""The cells that a walk may reach, in an order that lets a chart name most of a book in a few runs.

The graph of moves is a tree of blocks (biconnected components). A chart follows its variables cell by cell in some
blocks only. Without those, the book falls into connected parts, and all the cells of a part share their entries. In
the tree's preorder, each part is a few runs.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from heapq import heapify, heappop, heappush
from typing import NamedTuple

from couloir.base.graphs import block_tree, closure, grouped
from couloir.proof.checker import Game, Move


class Runs(NamedTuple):
    parts: dict[int, int]  # by the place where a run starts, the first cell of its part
    moves: list[Move]  # those that join two parts


class CellOrder:
    def __init__(self, game: Game) -> None:
        reached = closure([game.start], lambda cell: [move.target for move in game.moves[cell]])
        self.moves = [move for cell in sorted(reached) for move in game.moves[cell]]
        self._block_of, self._above = block_tree([move[:2] for move in self.moves], game.start)
        self._members: dict[int, list[int]] = defaultdict(list)
        self._size = dict.fromkeys(reached, 1)  # of the cell and all that hangs from it
        for cell, block in self._block_of.items():
            self._members[block].append(cell)
            self._size[self._above[block]] += self._size[cell]
        # The largest part comes last, so that few moves span any one place. The checker's time depends on that.
        below: dict[int, list[int]] = defaultdict(list)
        for members in self._members.values():
            largest = max(members, key=self._size.__getitem__)
            members.sort(key=lambda cell: (cell == largest, cell))
        for block in sorted(self._members, key=lambda block: self._size[self._members[block][-1]]):
            below[self._above[block]] += self._members[block]
        self.cells, pending = [], [game.start]
        while pending:
            self.cells.append(pending.pop())
            pending += reversed(below[self.cells[-1]])
        self.places = {cell: place for place, cell in enumerate(self.cells)}
        self._moves = grouped((self._block(move), move) for move in self.moves)

    def one_run(self) -> Runs:
        return self._runs(())

    def every_cell(self) -> Runs:
        return self._runs(self._members)

    def round(self, moves: Iterable[Move]) -> Runs:
        """Cell by cell in the blocks that hold these moves."""
        return self._runs(set(map(self._block, moves)))

    def between(self, moves: Iterable[Move]) -> Runs:
        """Also in all the blocks between those. A walk into any other comes back through the cell that it left."""
        blocks = set(map(self._block, moves))
        seen = {self._above[block] for block in blocks}
        tops = [-self.places[cell] for cell in seen]
        heapify(tops)
        while tops[1:]:
            blocks.add(block := self._block_of[self.cells[-heappop(tops)]])
            if self._above[block] not in seen:
                seen.add(self._above[block])
                heappush(tops, -self.places[self._above[block]])
        return self._runs(blocks)

    def _block(self, move: Move) -> int:
        return self._block_of[max(move.source, move.target, key=self.places.__getitem__)]

    def _runs(self, blocks: Collection[int]) -> Runs:
        """Each cell of a block heads a part, which has all that hangs from it but the parts further down."""
        heads = sorted(self.places[cell] for block in blocks for cell in self._members[block])
        parts, open_parts = {0: self.cells[0]}, [self.cells[0]]
        for place in (*heads, len(self.cells)):
            while open_parts[1:] and (end := self.places[open_parts[-1]] + self._size[open_parts[-1]]) <= place:
                open_parts.pop()
                parts[end] = open_parts[-1]
            if place < len(self.cells):
                parts[place] = self.cells[place]
                open_parts.append(self.cells[place])
        parts.pop(len(self.cells), None)
        return Runs(parts, [move for block in sorted(blocks) for move in self._moves[block]])
