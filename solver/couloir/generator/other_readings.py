"""Keeping a book's route the same for a reader who fairly understands a rule otherwise.

A reading is *open* unless the request sets it. `edges` never is: a book is laid out for one shape of the strip, and its
printed rules say which. The audit plays a layout under every value of the open readings, and drops the pieces that they
disagree on. `hinging_readings` then proves the finished book, whose author's tiles could not be dropped.
"""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import cache, partial

from couloir.base.book import Book
from couloir.checking.check import check_game
from couloir.game.game import Game, Path
from couloir.review.reading_sets import Choices
from couloir.rules.library import shipped_file
from couloir.rules.rulebook import rulebook_of, term_of
from couloir.rules.syntax import base_rules, words_of

_SHAPE = "edges"


class OpenReadings:
    """Most are switches in one game (lint/switches.lp). One that an author's rule file names gets games of its own,
    since the file may hang something on it that no fluent is allowed to decide."""

    def __init__(self, draft: Book) -> None:
        rulebook = rulebook_of(draft)
        closed = {_SHAPE, *rulebook.readings_of(draft)}
        rules = (rule for file in rulebook.house if not file.is_shipped for rule in base_rules(file))
        words = {word for rule in rules for _line, word in words_of(rule)}
        named = [name for name in rulebook.readings if term_of(name) in words and name not in closed]
        self._apart = [{name: other} for name in named for other in rulebook.readings[name][1:]]
        self._facts = shipped_file("lint/switches").text + "lint_switches_wanted."
        self._facts += "".join(f"lint_unswitched({term_of(name)})." for name in sorted({*closed, *named}))

    def switched(self, book: Book, facts: str = "") -> Game:
        """It plays as the book does, but also has the moves that only some other value allows."""
        return Game(book, facts=self._facts + facts, lenient=True)

    def apart(self, book: Book) -> Iterator[Game]:
        """The game under each other value that has no switch."""
        return (Game(book.with_readings(change), lenient=True) for change in self._apart)


def switches_of(game: Game) -> list[int]:
    """The fluents of a switched game that stand for other values."""
    return [game.conditions.bit_of[f"lint_switch({name})"] for (name,), _literal in game.program.atoms("lint_switched")]


def disputed_cells(game: Game, sources: Collection[int]) -> set[int]:
    """The targets of the moves from these cells that a switch has a say in: whether they are legal, or what they do
    for another of them."""
    moves = [move for cell in sources for move in game.moves_from(cell)]
    switches, read = sum(switches_of(game)), 0
    for move in moves:
        read |= move.reads
    return {move.target for move in moves if (move.reads | move.reads_for(read)) & switches}


def hinging_readings(book: Book, path: Path) -> list[str]:
    """The open readings that have a value under which `path` is not the book's one route."""
    choices, hinging = Choices(book), list[str]()
    own = cache(partial(Game, book))
    settled = {_SHAPE, *rulebook_of(book).readings_of(book), *choices.bearing(()).idle}
    for name, other in choices.others:
        if name not in settled and name not in hinging and not _has_only(path, own(), {name: other}):
            hinging.append(name)
    return hinging


def _has_only(path: Path, own: Game, change: dict[str, str]) -> bool:
    game = Game(replace(own.book.with_readings(change), route=own.walk(path), required=(), traps=()), lenient=True)
    return not game.flaws and game.wins(path) and game.trace(path) == own.trace(path) and check_game(game).ok
