"""The smallest sets of changed readings under which a book is unique.

Sets are tried by size, each on the real game. There are 767, but a set that fails is only extended by the readings that
*bear* on it: those that some move within the walker's reach depends on. Changing any others as well leaves the same
walks and rooms, and so fails too. Hence a larger set that succeeds has one more reading that bears, and none is missed.
This is the hitting-set tree of Reiter, "A theory of diagnosis from first principles" (1987).
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache, cached_property, reduce
from operator import or_
from typing import NamedTuple

from couloir.base.book import Book
from couloir.base.errors import LimitReached
from couloir.base.graphs import closure
from couloir.base.i18n import _
from couloir.base.limits import report
from couloir.checking.check import intended_path
from couloir.game.game import Game
from couloir.review.lint_rules import lint_game
from couloir.rules.rulebook import rulebook_of, word_of
from couloir.solve.decision import decide
from couloir.solve.search.finder import Finder

Changes = tuple[tuple[str, str], ...]  # sorted; each is a reading, and a value that is not the book's


class Bearing(NamedTuple):
    idle: frozenset[str] = frozenset()  # readings that can be changed, alone or together, to no effect on any walk
    may_win: bool = True


class _Switched:
    """The book ground once for every value of the readings in encodings/lint/switches.lp."""

    def __init__(self, book: Book) -> None:
        self._game = game = lint_game(book, "lint_switches_wanted.", lenient=True)
        names = [name for (name,), _literal in game.program.atoms("lint_switched")]
        self._bit_of = {word_of(name): game.conditions.bit_of[f"lint_switch({name})"] for name in names}

    @cached_property
    def unread(self) -> frozenset[str]:
        """The readings that decide no status, move or room anywhere."""
        return self._outside(self._reads(name for name in self._game.program.shown if name != "holds"))

    def bearing(self, values: Mapping[str, str]) -> Bearing:
        """The reach is that of an optimist, for whom all that a walk can change is as he likes."""
        game, readings = self._game, self._game.rulebook.readings
        switched = sum(bit for name, bit in self._bit_of.items() if values[name] != readings[name][0])
        unknown = (1 << len(game.conditions.names)) - 1 - sum(self._bit_of.values())

        def onward(cell: int) -> list[int]:
            return [move.target for move in game.moves_from(cell) if move.may_be_legal(switched, unknown)]

        reached = closure([game.entrance], onward)
        may_win = game.ends[1] in reached
        reads = [move.all_reads for cell in reached for move in game.moves_from(cell)]
        reads += [danger.reads for danger in game.table.dangers(game.entrance)]
        # Neither a room nor a flaw can help a walker who does not get to the Exit.
        reads += [self._reads(["room", "flaw"])] if may_win else []
        return Bearing(self._outside(reduce(or_, reads, 0)), may_win)

    def _reads(self, predicates: Iterable[str]) -> int:
        shown, conditions = self._game.program.shown, self._game.conditions
        literals = {literal for predicate in predicates for _arguments, literal in shown.get(predicate, ())}
        return reduce(or_, (conditions[literal].reads for literal in literals), 0)

    def _outside(self, fluents: int) -> frozenset[str]:
        return frozenset(name for name, bit in self._bit_of.items() if not bit & fluents)


class Choices:
    """The values that a book gives its readings, and what can be told of other values without playing them."""

    def __init__(self, book: Book) -> None:
        rulebook = rulebook_of(book)
        chosen = rulebook.readings_of(book)
        self._book = replace(book, readings=tuple(chosen.items()))
        self.values = {name: chosen.get(name, values[0]) for name, values in sorted(rulebook.readings.items())}
        self.others = [
            (name, other) for name, value in self.values.items() for other in rulebook.readings[name] if other != value
        ]
        # An author's rule may hang something on a reading that no fluent is allowed to decide, such as a counter.
        self._can_switch = bool(self.others) and all(file.is_shipped for file in rulebook.house)
        self._switched = cache(lambda edges: _Switched(replace(book, readings=(("edges", edges),))))

    def changed(self, changes: Changes) -> Book:
        return self._book.with_readings(dict(changes))

    @property
    def unread(self) -> frozenset[str]:
        """Readings whose other value gives the very same game."""
        return self._switched(self.values["edges"]).unread if self._can_switch else frozenset()

    def bearing(self, changes: Changes) -> Bearing:
        values = self.values | dict(changes)
        return self._switched(values["edges"]).bearing(values) if self._can_switch else Bearing()


class SetsSoFar(NamedTuple):
    found: tuple[Changes, ...] = ()
    tried_up_to: int = 0  # every set of at most this many changes is accounted for
    complete: bool = False
    reason: str = ""  # the limit that left some set undecided


def smallest_sets(choices: Choices, verdicts: Mapping[Changes, str]) -> Iterator[SetsSoFar]:
    """Each result knows more than the one before. The book is not unique, and these `verdicts` are known already."""
    progress, size = SetsSoFar(), 0
    failed: list[Changes] = [()]
    while failed and not progress.found:
        candidates = sorted({larger for changes in failed for larger in _extended(choices, changes)})
        failed, size = [], size + 1
        for changes in candidates:
            try:
                verdict = verdicts.get(changes) or _verdict(choices, changes)
            except LimitReached as limit:
                verdict, progress = "undecided", progress._replace(reason=str(limit))
            if verdict == "unique":
                yield (progress := progress._replace(found=(*progress.found, changes)))
            else:
                failed.append(changes)
        if not progress.reason:
            yield (progress := progress._replace(tried_up_to=min(size, len(choices.values))))
    yield progress._replace(complete=not progress.reason)


def _extended(choices: Choices, changes: Changes) -> list[Changes]:
    left_out = choices.bearing(changes).idle.union(dict(changes))
    return [tuple(sorted([*changes, (name, other)])) for name, other in choices.others if name not in left_out]


def _verdict(choices: Choices, changes: Changes) -> str:
    if not choices.bearing(changes).may_win:
        return "none"
    report(_("trying the readings {choices}").format(choices=", ".join(map("=".join, changes))))
    game = Game(choices.changed(changes), lenient=True)
    if game.flaws or not game.has_ends:
        return "not-a-book"
    return decide(Finder.of_wins(game), intended_path(game)).verdict
