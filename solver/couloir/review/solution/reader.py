"""A reader who follows one winning walk: what they see, what they can ask, and what they have worked out so far."""

from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial

from couloir.base.book import Book, Cell
from couloir.base.i18n import _
from couloir.explain.chains import links_for
from couloir.explain.explainer import Explainer
from couloir.explain.explanation import BOARD, Cause, Explanation, Moment
from couloir.explain.phrasing import status_line
from couloir.explain.true_atoms import Atoms, unpack
from couloir.explain.wiping import Wiper
from couloir.game.game import Game, Path
from couloir.game.moves import State
from couloir.game.story import legal_states
from couloir.review.solution.first_sight import looks_of
from couloir.review.solution.steps import Load, in_words

_FURTHEST_COUNTED = 6  # beyond that, a reader runs a finger along the row

_Tiles = list[tuple[int, str]]  # each with its offset on the strip from some cell


def explainer_for(book: Book, *, lenient: bool = False) -> Explainer:
    return Explainer(book, lenient=lenient, wiper=HastyWiper)


class Reader:
    """`book` may be what `explainer_for` gave for it."""

    def __init__(self, book: Book | Explainer, path: Path) -> None:
        self.explainer = book if isinstance(book, Explainer) else explainer_for(book)
        self.game, self.path = self.explainer.game, path
        self._looks = looks_of(self.game)
        self.moments = Moment(self.game.opening).along(path, legal_states(self.game, path))
        self._atoms: dict[State, Atoms] = {}
        self._plainly_shut: dict[tuple[int, State], bool] = {}
        self._explained: dict[int, tuple[Moment, Explanation]] = {}
        self.on_walk = set(path)
        self._worked_out: set[tuple[int | str, frozenset[Cell]]] = set()

    def atoms(self, state: State) -> Atoms:
        if state not in self._atoms:
            self._atoms[state] = self.explainer.atoms(state)
        return self._atoms[state]

    def look(self, cell: int, state: State) -> str:
        """The status that the cell seems to have. A reader crosses out a tile that is gone."""
        return "safe" if _is_gone(self.game, cell, state) else self._looks[cell]

    def looks_open(self, cell: int, state: State) -> bool:
        return self.look(cell, state) == "safe"

    def is_plainly_shut(self, cell: int, state: State) -> bool:
        """Whether an unsafe cell is what it looks like, as it was at the start, for a cause that cites no other.

        That would be its whole explanation. Most cells beside a route are so, and this is far quicker to find out.
        """
        if (cell, state) not in self._plainly_shut:
            atoms, look = self.atoms(state), self.look(cell, state)
            links = (link for (claim,) in atoms.rest("_decides", cell) for link in links_for(atoms, claim))
            self._plainly_shut[cell, state] = (
                atoms.has(look, cell)
                and self.atoms(self.game.opening).has(look, cell)
                and any(not (link.mentions or link.needs) for link in links)
                and not atoms.rest("cause", f"remark({cell})")
            )
        return self._plainly_shut[cell, state]

    def explained(self, cell: int, moment: Moment) -> Explanation:
        """A cell is often met again from another side, with nothing changed."""
        if cell not in self._explained or self._explained[cell][0] != moment:
            self._explained[cell] = moment, self.explainer.cell(cell, moment)
        return self._explained[cell][1]

    def clause(self, cell: int, explanation: Explanation, state: State) -> tuple[str, str]:
        """A cell's status in words, set against its look; and the reasons alone, which other cells may share."""
        first, *rest = explanation.causes
        bare = first.text.removeprefix(status_line(self.game, cell, explanation.status, ""))
        reasons = in_words([replace(first, text=bare), *rest])
        messages = {
            ("safe", "deadly"): _("{cell} looks open, but is deadly: {reasons}"),
            ("safe", "blocked"): _("{cell} looks open, but is blocked: {reasons}"),
            ("deadly", "safe"): _("{cell} looks deadly, but is safe: {reasons}"),
            ("blocked", "safe"): _("{cell} looks blocked, but is safe: {reasons}"),
        }
        message = messages.get((self.look(cell, state), explanation.status))
        text = message and message.format(cell=self.game.strip.cell(cell), reasons=reasons)
        return text or status_line(self.game, cell, explanation.status, reasons), reasons

    def changed(self, before: State, after: State) -> int:
        """The fluents that differ, counters aside."""
        return (before.fluents ^ after.fluents) & ~self.game.thresholds

    def load(self, cell: int, causes: Sequence[Cause], under_foot: int | None = None) -> Load:
        """What it takes to follow a chain of causes about a cell. From then on they are familiar."""
        strip, here = self.game.strip, self.game.strip.cell(cell)
        others = {other for cause in causes for other in cause.cells if strip.number(other) not in (cell, under_foot)}
        # A cause is known by its rule and its tiles, among which the cell itself may be, as in a pack, or not.
        names = [
            {(cause.rule, frozenset(cause.cells)), (cause.rule, frozenset(cause.cells) - {here})}
            for cause in causes
            if others.intersection(cause.cells)
        ]
        familiar = bool(names) and all(each & self._worked_out for each in names)
        self._worked_out.update(*names)
        apart = (
            max(abs(strip.number(other) // strip.rows - cell // strip.rows), abs(other.row - here.row))
            for other in others
        )
        return Load(
            links=max(1, sum(cause.rule != BOARD for cause in causes)),
            counted=len(others) + min(max(apart, default=1) - 1, _FURTHEST_COUNTED),
            facing=any(other.page != here.page and other.spread == here.spread for other in others),
            hidden=any(other.spread != here.spread for other in others),
            familiar=familiar,
        )


def _is_gone(game: Game, cell: int, state: State) -> bool:
    return bool(state.fluents & game.conditions.removal(cell))


class HastyWiper(Wiper):
    """`why` tests every answer by wiping, which is too slow for the thousand answers of a long book.

    This one believes the rules' causes, and wipes only where they leave a surprise unexplained. It grounds just the
    pages concerned, and first tries the arrangements of tiles that explained the same claim elsewhere.
    """

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._looks = looks_of(game)
        self._seen: dict[tuple[str, ...], list[_Tiles]] = defaultdict(list)
        self._found: dict[object, list[int]] = {}

    def missing(self, goals: Collection[str], cell: int, cited: Collection[int], state: State) -> list[int]:
        topic, about = unpack(next(iter(goals)))
        if topic in ("safe", "deadly", "blocked") and (
            set(cited) - {cell} or self._looks[cell] == topic or _is_gone(self._game, cell, state)
        ):
            return []

        key = (tuple(goals), cell, frozenset(cited), state.fluents)
        if key not in self._found:
            seen = self._seen[topic, *(term for term in about if not term.isdigit())]
            self._found[key] = self._guessed(partial(self._survive, goals, state, False), cell, {cell, *cited}, seen)
        return self._found[key]

    def _guessed(self, enough: Callable[[set[int]], bool], cell: int, kept: set[int], seen: list[_Tiles]) -> list[int]:
        terms = self._terms
        for tiles in seen:
            guess = [cell + offset for offset, _term in tiles if 0 <= cell + offset < len(terms)]
            if [terms[other] for other in guess] == [term for _offset, term in tiles] and enough(kept.union(guess)):
                return guess
        if found := self.search(enough, cell, kept):
            seen.append([(other - cell, terms[other]) for other in found])
        return found
