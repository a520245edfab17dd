"""The rules of a volume, which hold for all its chapters alike.

Chapters must agree on all that they both have a say in. One may lack a rule file that another loads, if it plays just
the same with that file.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from couloir.base.book import Book
from couloir.base.errors import InputError, Problem
from couloir.base.i18n import _
from couloir.formats.assemble import tidied
from couloir.game.game import Game
from couloir.review.move_signature import first_difference
from couloir.rules.rulebook import rulebook_of


def under_common_rules(books: Sequence[Book]) -> list[Book]:
    """The chapters, each with the rule files of them all. Those that cannot share one book are bad input."""
    if problems := list(disagreements(books)):
        raise InputError(*problems)
    # A book's own files are read from one folder.
    host = max(books, key=lambda book: len(_own_files(book)))
    common = tidied(
        replace(
            host,
            house_rules=tuple(name for book in books for name in book.house_rules),
            readings=tuple(reading for book in books for reading in book.readings),
            settings=tuple(setting for book in books for setting in book.settings),
        )
    )
    if strays := [book for book in books if not _own_files(book).items() <= _own_files(common).items()]:
        message = _("its rule files are not the same as those beside {other}; keep the chapters in one folder")
        raise InputError(*(Problem(book.origin.name, message.format(other=host.origin.name)) for book in strays))
    return [_under(book, common) for book in books]


def disagreements(books: Sequence[Book]) -> Iterator[Problem]:
    """Each is told once, against the first chapter that has a say in it."""
    told: set[tuple[int, str]] = set()
    terms, files = list(map(_terms, books)), list(map(_own_files, books))
    for first, later in combinations(range(len(books)), 2):
        name, other = books[later].origin.name, books[first].origin.name
        for key, own in terms[later].items():
            if key in terms[first] and (later, key) not in told and own != terms[first][key]:
                message = _("it has {own}, but {first} has {common}; the chapters of a volume must agree")
                yield Problem(name, message.format(own=own, first=other, common=terms[first][key]))
        for file, words in files[later].items():
            if (later, file) not in told and files[first].get(file, words) != words:
                message = _("its rule file {file} is not the same as that of {first}; keep one version")
                yield Problem(name, message.format(file=file, first=other))
        told.update((later, key) for key in (*terms[first], *files[first]))


def _own_files(book: Book) -> dict[str, tuple[str, ...]]:
    """The words of each rule file that is no shipped pack."""
    return {file.name: tuple(file.text.split()) for file in rulebook_of(book).house if not file.is_shipped}


def _terms(book: Book) -> dict[str, str]:
    """In words, each thing that holds for a whole book. A default counts as chosen."""
    rulebook = rulebook_of(book)
    terms = {"size": _("pages of {rows} × {columns}").format(rows=book.rows, columns=book.columns)}
    for name, values in rulebook.readings.items():
        terms[f"reading {name}"] = f"reading: {name}={dict(book.readings).get(name, values[0])}"
    for name, parameter in rulebook.parameters.items():
        value = dict(book.settings).get(name, parameter.default)
        terms[f"set {name}"] = f"set: {name}=" + re.sub(r"\.0+$|(?<=\.[0-9])0+$", "", value)
    return terms


def _under(book: Book, common: Book) -> Book:
    """The chapter under the volume's rules, which must leave it as it is."""
    moved = replace(book, origin=replace(book.origin, folder=common.origin.folder))
    lacking = [name for name in common.house_rules if name not in book.house_rules]
    if not lacking:
        return moved
    moved = replace(moved, house_rules=common.house_rules, readings=common.readings, settings=common.settings)
    if change := _change(book, moved):
        message = _("it does not load {rules}, which would change {what}; the chapters of a volume must agree")
        raise InputError(Problem(book.origin.name, message.format(rules=", ".join(lacking), what=change)))
    return moved


def _change(book: Book, moved: Book) -> str:
    """In words, something that is not the same in both; or ""."""
    rulebook = rulebook_of(moved)
    tiles = {tile for page in book.pages for row in page for tile in row}
    if not tiles <= rulebook.tiles.keys() or any(name not in rulebook.local_rules for _page, name in book.local_rules):
        return _("its tiles")
    alone, joined = Game(book, lenient=True), Game(moved, lenient=True)
    if [each[:3] for each in alone.counters] != [each[:3] for each in joined.counters]:
        return _("what its moves cost")
    cell = first_difference(alone, joined)
    return "" if cell is None else _("the game at {cell}").format(cell=alone.strip.cell(cell))
