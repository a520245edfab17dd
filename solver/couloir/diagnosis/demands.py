"""What the solver is told of a draft: the facts and the named literals that the files of encodings/repair/ read."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from itertools import chain, count, pairwise

from couloir.base.book import EMPTY, Cell
from couloir.base.errors import LimitReached
from couloir.base.graphs import grouped
from couloir.base.i18n import _
from couloir.diagnosis.faults import Inspection
from couloir.diagnosis.nearness import near
from couloir.diagnosis.open_board import OpenBoard
from couloir.diagnosis.tile_solver import TileSolver
from couloir.game.conditions import members
from couloir.game.game import FREE, Game, Path
from couloir.game.moves import Step
from couloir.solve.search.finder import Finder


class Demands:
    """Apart from `keep_to_the_path`, each holds of every choice of tiles that `check` accepts."""

    def __init__(self, draft: Inspection, solver: TileSolver) -> None:
        self._draft, self._game, self._solver = draft, draft.game, solver
        self._book, self._gates = solver.book, solver.gates
        self._rivals = count()
        if any(len(self._book.program.shown[end]) > 1 for end in ("start", "goal")):
            raise LimitReached(_("under these rules an edit may move the Entrance or the Exit"))
        entrance, way_out = self._game.ends
        self._steps = set(pairwise(draft.path) if draft.is_spelled_out else self._book.steps())
        self._known = self._passages(self._steps)
        self._state_the_route()
        self._gates.demand(-self._gates.either(value for _cell, value in self._book.flaws()))
        if draft.is_spelled_out:
            has_its_ends = (draft.path[0], draft.path[-1]) == (entrance, way_out)
            self._gates.demand(self._book.legal(draft.path) if has_its_ends else self._gates.false)
        else:
            self._gates.demand(self._book.legal([entrance]))
            self._state_some_walk()

    def rule_out(self, refused: Inspection) -> None:
        """Tell the solver why `check` refuses this book, which is the draft with some edits."""
        game, result = self._game, refused.result
        for walk in map(game.path, result.routes):
            self._state_a_rival(self._book.legal(walk), self._known - self._passages(pairwise(walk)))
        for fault in refused.faults if result.routes or refused is self._draft else ():
            if fault.leak:
                rival = fault.rival(game, refused.path)
                skipped = self._passages(pairwise(refused.path)) - self._passages(pairwise(rival))
                if (rival[0], rival[-1]) == game.ends:
                    self._state_a_rival(self._book.legal(rival), skipped)
                if fault.leak.second and not self._draft.is_spelled_out:
                    self._state_a_loop(game.path([*fault.leak.first, *fault.leak.second[-2:0:-1], fault.leak.first[0]]))
        for cell in result.broken_requirements:
            self._forbid_a_win_without(refused, cell)
        self._solver.ground("rivals")

    def keep_to_the_path(self) -> None:
        """The route uses only the cells of the draft's path, and no other ground joins two of them near a leak."""
        draft, game, path = self._draft, self._game, self._draft.path
        cells = {cell for fault in draft.faults if fault.leak for cell in near(game, fault.cells, margin=False)}
        for step in self._book.steps():
            if draft.is_riddled or not cells.isdisjoint(step):
                self._gates.name(self._book.may_step(self._any_board, step), "may_pass", *step)
        numbers, stops = count(1), {path[0]: 0}
        for source, target in pairwise(path):
            is_free = game.passage(source, target, draft.strict) == FREE
            stops.setdefault(target, stops[source] if is_free else next(numbers))
        self._solver.state("stop", stops.items())
        self._solver.state("bit", ([1 << bit] for bit in range(next(numbers).bit_length())))
        self._solver.ground("walls")

    # ---- A walk wins

    def _state_the_route(self) -> None:
        game, solver = self._game, self._solver
        solver.state("written", sorted(self._draft.written))
        solver.state("visited", ([stop] for stop in game.path(filter(None, game.book.route))))
        solver.state("passage", ((*step, self._passage(step)) for step in sorted(self._steps)))
        for passage in () if self._draft.strict else sorted(self._known):
            self._gates.name(self._book.free(*game.passage_cells(passage)), "free", passage)
        solver.ground("route")

    def _state_some_walk(self) -> None:
        book, gates, solver = self._book, self._gates, self._solver
        # A fluent's number is that of its bit in `Strata`.
        number = {name: book.strata.bit_of[atom].bit_length() - 1 for name, atom in book.fluents.items()}
        hoped = {name: gates.choice() for name in number}
        board = book.board(hoped, {})
        for name, value in hoped.items():
            gates.name(value, "hoped", number[name])
        for step in sorted(self._steps):
            at_first = book.may_try(book.bare, step)
            gates.name(at_first, "open", *step)
            if reads := book.reads(step):
                gates.name(book.may_step(board, step), "may_open", *step)
                solver.state("reads", ((*step, fluent) for fluent in members(reads)))
            for effect, value in book.effects(board, step):
                if effect.gained and effect.fluent in number:
                    gates.name(value, "gives", *step, number[effect.fluent])
        solver.state("threshold", ([number[name]] for name in book.thresholds))
        solver.state("ends", [self._game.ends])
        solver.ground("some-walk")

    # ---- And no other

    def _state_a_rival(self, is_open: int, passages: Iterable[int]) -> None:
        rival = next(self._rivals)
        self._gates.name(is_open, "rival", self._solver.batch, rival)
        self._solver.state("skips", ((rival, passage) for passage in sorted(self._known.intersection(passages))))

    def _state_a_loop(self, loop: Path) -> None:
        """If no step of a loop, either way round, can ever fail or change anything, a walk may go by either side."""
        steps = [*pairwise(loop), *pairwise(loop[::-1])]
        uses = Counter(map(self._passage, pairwise(loop)))
        is_quiet = self._gates.both(self._book.is_quiet(self._any_board, step) for step in steps)
        self._state_a_rival(is_quiet, (passage for passage, times in uses.items() if times == 1))

    def _forbid_a_win_without(self, refused: Inspection, required: Cell) -> None:
        """Nothing is demanded if an erasure may change what the counters are, which `OpenBook` does not follow."""
        declarations = (each for name in ("counter", "threshold") for each in self._book.program.shown.get(name, ()))
        if any(self._book.strata.support.get(abs(literal)) for _terms, literal in declarations):
            return
        without = Game(refused.book.with_tiles({required: EMPTY}), lenient=True)
        if (walk := Finder.of_wins(without).find()) and (walk[0], walk[-1]) == self._game.ends:
            self._gates.demand(-self._book.legal(walk, erased=self._game.strip.number(required)))

    @cached_property
    def _any_board(self) -> OpenBoard:
        """That of every state. Thresholds aside, a fluent can only hold if some move may gain it."""
        book, gates = self._book, self._gates
        anything = book.board(dict.fromkeys(book.fluents, gates.true), {})
        effects = chain(*book.atoms.arrival_effects.values(), *book.atoms.way_effects.values())
        gains = grouped((effect.fluent, anything.perhaps(effect.literal)) for effect in effects if effect.gained)
        possible = {name: gates.either(gains.get(name, ())) for name in book.fluents}
        return book.board(possible | dict.fromkeys(book.thresholds, gates.true), {})

    def _passage(self, step: Step) -> int:
        return self._game.passage(*step, strict=True)

    def _passages(self, steps: Iterable[Step]) -> set[int]:
        return set(map(self._passage, steps))
