"""Letting clingo choose the tiles of some cells (repair/choose-tiles.lp), to mend a book or to fill a draft.

`book` says, as a literal of the solver, whether a walk is legal, a cell safe or a passage free with the tiles that get
chosen. Such a literal can be demanded for good, wished for in one call, or named for an encoding to read.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Literal, NamedTuple

import clingo

from couloir.base.book import Book
from couloir.diagnosis.gates import Gates
from couloir.diagnosis.open_book import OpenBook
from couloir.rules.open_tiles import program

_MOST_CONFLICTS = 3000  # for one choice; counted and not timed, so that a book gets the same answer on any machine

# By cell, its tiles, each with a rank: 0 for the one that it holds, and for the others the lower the more welcome.
Options = Mapping[int, Mapping[str, int]]

# "any" spares each change that it can, the least welcome first. "few" then improves on that for a while. "fewest" works
# up from below, and has no answer until it has the best.
Aim = Literal["any", "few", "fewest"]


class Choice(NamedTuple):
    tiles: dict[int, str] | None  # those that change; None if no choice was found
    is_certain: bool  # the solver did not tire: no choice exists, or none is better for the aim
    core: Sequence[int] = ()  # if none exists, some of the wishes that can't all hold


class TileSolver:
    """It chooses among the `options`. The other arguments are those of `OpenBook`."""

    def __init__(self, book: Book, options: Options, *, erasable: Collection[int] = ()) -> None:
        self._control = clingo.Control(["--heuristic=Domain", f"--solve-limit={_MOST_CONFLICTS}", "--warn=none"])
        self.gates = Gates(self._control)
        self._tiles = sorted({tile for tiles in options.values() for tile in tiles})
        self._facts: list[str] = []
        self.batch = 0  # the number of the next call of `ground`, which an encoding knows as `batch`
        kinds = {tile: index for index, tile in enumerate(self._tiles)}
        self.state("offer", ((cell, kinds[tile], rank) for cell in options for tile, rank in options[cell].items()))
        self.ground("choose-tiles")
        self.chosen: dict[int, dict[str, int]] = defaultdict(dict)  # by cell and tile, the literal that chooses it
        for atom in self._control.symbolic_atoms.by_signature("chosen", 2):
            cell, kind = atom.symbol.arguments
            self.chosen[cell.number][self._tiles[kind.number]] = atom.literal
        self.kept = {cell: self.chosen[cell][min(tiles, key=tiles.__getitem__)] for cell, tiles in options.items()}
        self.book = OpenBook(book, self.gates, self.chosen, erasable=erasable)

    def state(self, predicate: str, rows: Iterable[Sequence[int]]) -> None:
        """Facts for the next encoding to read."""
        self._facts += [f"{predicate}({','.join(map(str, row))})." for row in rows]

    def ground(self, *encodings: str) -> None:
        """Add some files of encodings/repair. Each reads what was stated, named and ground before it."""
        self.gates.flush()
        part = f"part{self.batch}"
        self._control.add(part, ["batch"], "\n".join([*self._facts, *map(program, encodings)]))
        self._facts.clear()
        self._control.ground([(part, [clingo.Number(self.batch)])])
        self.batch += 1

    def solve(self, wishes: Sequence[int] = (), aim: Aim = "any") -> Choice:
        self.gates.flush()
        settings: Any = self._control.configuration
        settings.solve.opt_mode, settings.solve.models = ("ignore", "1") if aim == "any" else ("opt", "0")
        settings.solver.opt_strategy = "usc" if aim == "fewest" else "bb"
        edits: Sequence[clingo.Symbol] | None = None
        with self._control.solve(assumptions=list(wishes), yield_=True) as models:
            for model in models:
                edits = model.symbols(shown=True)
            result = models.get()
            if edits is None:
                return Choice(None, bool(result.unsatisfiable), models.core() if result.unsatisfiable else ())
        tiles = {cell.number: self._tiles[kind.number] for cell, kind in (edit.arguments for edit in edits)}
        return Choice(dict(sorted(tiles.items())), aim == "any" or result.exhausted)

    def exactly(self, tiles: Mapping[int, str]) -> list[int]:
        """The wishes that just these tiles change."""
        return [self.chosen[cell][tiles[cell]] if cell in tiles else kept for cell, kept in self.kept.items()]

    def granted(self, wishes: Sequence[int]) -> list[int]:
        """Those that hold if no tile changes."""
        self.gates.flush()
        with self._control.solve(assumptions=self.exactly({}), yield_=True) as models:
            return next(([wish for wish in wishes if model.is_true(wish)] for model in models), [])
