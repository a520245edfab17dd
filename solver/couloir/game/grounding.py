"""One book, ground once: its table of moves, its ends, its rooms and its flaws. A game and its views all share it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property

from couloir.base.book import Book, Walk
from couloir.base.errors import InputError, Problem
from couloir.base.i18n import _
from couloir.base.limits import report
from couloir.game.conditions import Conditions
from couloir.game.moves import Move, Outcome, State
from couloir.game.table import Table
from couloir.rules.facts import Strip
from couloir.rules.ground_program import ground_book
from couloir.rules.rulebook import Rulebook, rulebook_of, word_of


class Grounding:
    """`facts` adds ASP text to the book's, and `parts` names the program parts to ground.

    With `cells`, the others have no tile, and whatever they do is missed. `rulebook` stands in for the book's own.
    """

    def __init__(
        self,
        book: Book,
        facts: str = "",
        parts: Sequence[str] = ("base",),
        cells: Iterable[int] | None = None,
        rulebook: Rulebook | None = None,
    ) -> None:
        report(_("working out the board"))
        self.book = book
        self.rulebook = rulebook or rulebook_of(book)
        self.strip = Strip.of(book)
        self.program = ground_book(book, self.rulebook, facts, parts, cells)
        self.conditions = Conditions(self.program)
        self.table = Table(self.program, self.conditions, self.strip.size, self._misrule)
        counters = self.table.counters
        self.thresholds = sum(bit for counter in counters for _amount, bit in counter.thresholds)
        self.opening = self.state(0, tuple(counter.start for counter in counters))
        self._on_opening_board = self.conditions.model(self.opening.fluents)
        self.starts, self.goals = self._cells_of("start"), self._cells_of("goal")
        self.flaws = self._flaws()
        if self.rulebook.house:
            for cell in self.table.with_rival_moves():
                for move in self.table.moves_from(cell):
                    self.outcome(move, self.opening.fluents)

    def state(self, fluents: int, counts: tuple[int, ...]) -> State:
        """The state with these fluents and counts, and the thresholds that follow."""
        fluents &= ~self.thresholds
        for counter, count in zip(self.table.counters, counts, strict=True):
            for amount, bit in counter.thresholds:
                fluents |= bit if count >= amount else 0
        return State(fluents, counts)

    def outcome(self, move: Move, fluents: int) -> Outcome | None:
        """What the move does, if some way is open. A walk is a list of cells, so all open ways must do the same."""
        outcomes = move.outcomes(fluents)
        for other in outcomes[1:]:
            if other[1:] != outcomes[0][1:]:
                message = _(
                    "two moves from {source} to {target}, {one} and {other}, have different effects; "
                    "let only one of them apply"
                )
                source, target = map(self.strip.cell, (move.source, move.target))
                text = message.format(source=source, target=target, one=outcomes[0].way, other=other.way)
                raise self._misrule(text, outcomes[0].way, other.way)
        return outcomes[0] if outcomes else None

    @cached_property
    def rooms(self) -> dict[int, set[object]]:
        """For each cell that is in any room, those rooms."""
        rooms = {
            cell: {room for room, literal in literals.items() if self._on_opening_board(literal)}
            for cell, literals in self.table.atoms.rooms(self.book).items()
        }
        return {cell: each for cell, each in rooms.items() if each}

    @cached_property
    def thresholds_only_count(self) -> bool:
        """Whether thresholds decide nothing but how the counters change, budgets aside."""
        table, shown = self.table, self.program.shown
        budgets = {counter.name for counter in table.counters if counter.is_budget}
        deciding = ("move", "barred", "gains", "loses", "blocked", "deadly")
        literals = [literal for predicate in deciding for _arguments, literal in shown.get(predicate, ())]
        changes = (change for each in table.atoms.changes.values() for change in each)
        literals += [change.literal for change in changes if word_of(change.counter) in budgets]
        return not any(self.conditions.may_read(literal) & self.thresholds for literal in literals)

    # ---- Faults

    def faults_of_ends(self, *, exit_too: bool = True) -> list[Problem]:
        """A book has exactly one Entrance and one Exit."""
        ends = [(_("Entrance"), self.starts), (_("Exit"), self.goals)][: 1 + exit_too]
        none, many = (
            _("the book has no {tile}; place exactly one"),
            _("the book has more than one {tile}, at {cells}; keep exactly one"),
        )
        return [
            Problem(self.book.origin.name, (many if cells else none).format(tile=tile, cells=self._listed(cells)))
            for tile, cells in ends
            if len(cells) != 1
        ]

    def _flaws(self) -> dict[Walk, Problem]:
        groups = defaultdict(list)
        for (name, group, term), literal in self.program.atoms("flaw"):
            if self._on_opening_board(literal):
                groups[name, group].append(self.table.cell(term))
        flaws = {}
        for cells, name in sorted((sorted(cells), name) for (name, _group), cells in groups.items()):
            listed = self._listed(cells)
            message = self.rulebook.wording(name, cells=listed) or f"{name}: {listed}"
            flaws[tuple(map(self.strip.cell, cells))] = Problem(self.book.origin.name, message)
        return flaws

    def _misrule(self, message: str, *words: str) -> InputError:
        from couloir.rules.syntax import line_naming

        return InputError(Problem(line_naming(self.rulebook.house, words), message))

    def _cells_of(self, predicate: str) -> list[int]:
        atoms = self.program.shown.get(predicate, ())
        return sorted(self.table.cell(term) for term, literal in atoms if self._on_opening_board(literal))

    def _listed(self, cells: list[int]) -> str:
        return ", ".join(str(self.strip.cell(cell)) for cell in cells[:40]) + (", ..." if cells[40:] else "")
