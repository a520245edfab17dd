"""`why`: one book, ground once with its causes, and the questions that can be put to it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from couloir.base.book import Book, Cell
from couloir.explain.chains import link_of
from couloir.explain.explanation import Explanation, Moment, NearMiss
from couloir.explain.phrasing import cause_of
from couloir.explain.true_atoms import Atoms, Index, unpack
from couloir.explain.why_cell import explain_cell
from couloir.explain.why_move import explain_move
from couloir.explain.wiping import Wiper
from couloir.game.game import Game
from couloir.game.grounding import Grounding
from couloir.game.moves import State
from couloir.game.story import legal_states
from couloir.solve.search.walk_gaps import typed_path

Place = Cell | str | int  # a cell, its address, or its number on the strip
When = State | Moment | None  # None is the opening board; a Moment also knows which move removed each tile


def why(
    book: Book, cell: Cell | str, target: Cell | str | None = None, *, after: Sequence[Cell | str] = ()
) -> Explanation:
    """Explain a cell's status or, with `target`, the move from `cell` to it. `after` is a walk from the Entrance."""
    cell, target = book.locate(cell), None if target is None else book.locate(target)
    explainer = Explainer(book)
    return explainer.ask(cell, target, explainer.after_typed(after))


class Explainer:
    """`game` plays exactly as `Game(book)` does, and their states are interchangeable."""

    def __init__(
        self,
        book: Book,
        *,
        lenient: bool = False,
        wiper: type[Wiper] = Wiper,
        facts: str = "",
        cells: Iterable[int] | None = None,
    ) -> None:
        self.game = Game(Grounding(book, facts, ("base", "causes"), cells), lenient=lenient)
        self.index = Index(self.game)
        self.wiper = wiper(self.game)

    def after(self, walk: Sequence[Place]) -> Moment:
        """The end of a walk from the Entrance. A walk that breaks a rule is bad input."""
        path = [self._number(place) for place in walk]
        return Moment(self.game.opening).along(path, legal_states(self.game, path) if path else [])[-1]

    def after_typed(self, words: Sequence[Cell | str]) -> Moment:
        """The same for a walk as people type it, in which "..." is a gap to fill."""
        return self.after(typed_path(self.game, words))

    def cell(self, cell: Place, state: When = None) -> Explanation:
        moment = self._moment(state)
        return explain_cell(self.atoms(moment.state), self.wiper, self._number(cell), moment)

    def move(self, source: Place, target: Place, state: When = None, *, costs: bool = True) -> Explanation:
        """Without `costs`, a legal move does not say what it spends."""
        moment, cells = self._moment(state), (self._number(source), self._number(target))
        return explain_move(self.atoms(moment.state), self.wiper, *cells, moment, costs)

    def ask(self, cell: Place, target: Place | None, state: When = None) -> Explanation:
        """A cell or a move. A person may ask about a move from anywhere, so an unsafe source gets a remark."""
        if target is None:
            return self.cell(cell, state)
        explanation = self.move(cell, target, state)
        if self.game.is_safe(self._number(cell), self._moment(state).state):
            return explanation
        return replace(explanation, also=(*explanation.also, self.cell(cell, state).causes[0]))

    def near_misses(self, explanation: Explanation, state: When = None) -> tuple[NearMiss, ...]:
        """For each tile that almost undoes a deadly cell or a refused move, its nearest miss."""
        if explanation.status in ("safe", "legal"):
            return ()
        atoms = self.atoms(self._moment(state).state)
        misses: list[NearMiss] = []
        for cited in explanation.cells:
            for claim, rule, reason in atoms.starting("cause", f"missed({self._number(cited)},"):
                if len(cells := self.game.walk(atoms.cells(unpack(claim)[1]))) == 4:
                    cause = cause_of(atoms, link_of(atoms, claim, rule, reason))
                    cause = replace(cause, cells=tuple(dict.fromkeys((*cause.cells, *cells))))
                    misses.append(NearMiss(cause, *cells[1:]))
        # A true aim comes first, then one that is at least in line.
        misses.sort(key=lambda miss: (miss.lands != miss.wanted, not _in_line(miss.tool, miss.wanted)))
        nearest: dict[Cell, NearMiss] = {}
        for miss in misses:
            nearest.setdefault(miss.tool, miss)
        return tuple(nearest.values())

    def atoms(self, state: State) -> Atoms:
        return Atoms(self.index, state)

    def _moment(self, state: When) -> Moment:
        return state if isinstance(state, Moment) else Moment(state or self.game.opening)

    def _number(self, place: Place) -> int:
        return place if isinstance(place, int) else self.game.strip.number(self.game.book.locate(place))


def _in_line(one: Cell, other: Cell) -> bool:
    return one.row == other.row or one[:2] == other[:2]
