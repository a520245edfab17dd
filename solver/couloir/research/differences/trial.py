"""Trying a rule of the user's own against the shipped one: on each book given, and then on small boards."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from couloir.base.book import Book
from couloir.base.errors import LimitReached
from couloir.base.i18n import _
from couloir.research.differences.in_book import RuleDifference, differences_in
from couloir.research.differences.small_boards import SIZES, SMALL_BOOK, Boards, search
from couloir.research.differences.twins import twin_program
from couloir.rules.rulebook import load_rulebook, rulebook_of
from couloir.rules.swapping import Swap

Worker = Callable[[Callable[[], Any], str], Any]  # does some work within limits, under a line that says what it is


@dataclass(frozen=True)
class RuleTrial:
    differences: tuple[RuleDifference, ...] = ()  # in the books given, and in the small one
    uncompared: tuple[str, ...] = ()  # the books on which a limit struck first
    small_boards: tuple[Boards, ...] = ()  # the sizes that were tried, in order
    small_book: Book | None = None


def try_rules(books: Mapping[str, Book], swaps: Sequence[Swap], worker: Worker) -> RuleTrial:
    trial = RuleTrial()
    for name, book in books.items():
        trial = _with_book(trial, name, book, swaps, worker)
    program = twin_program(load_rulebook(), swaps)
    for boards in SIZES:
        tried, small = boards, None
        with suppress(LimitReached):
            tried, small = worker(partial(search, boards, program, swaps), _("looking for a small book that differs"))
        trial = replace(trial, small_boards=(*trial.small_boards, tried), small_book=small)
        if small:
            return _with_book(trial, SMALL_BOOK, small, swaps, worker)
    return trial


def _with_book(trial: RuleTrial, name: str, book: Book, swaps: Sequence[Swap], worker: Worker) -> RuleTrial:
    try:
        found = worker(partial(_compared, name, book, swaps), _("comparing the rules on {book}").format(book=name))
    except LimitReached:
        return replace(trial, uncompared=(*trial.uncompared, name))
    return replace(trial, differences=(*trial.differences, *found))


def _compared(name: str, book: Book, swaps: Sequence[Swap]) -> list[RuleDifference]:
    return differences_in(name, book, twin_program(rulebook_of(book), swaps))
