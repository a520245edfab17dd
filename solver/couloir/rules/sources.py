"""The files that a book is read from, which no output may replace."""

from collections.abc import Iterable
from pathlib import Path

from couloir.base.book import Book
from couloir.rules.library import RuleFile
from couloir.rules.rulebook import rulebook_of


def sources_of(book: Book) -> list[Path]:
    """Its own file, if it has one, and those of its rules."""
    own = [book.origin.folder / Path(book.origin.name).name] if book.origin.folder and book.origin.name else []
    return own + rule_sources(book)


def rule_sources(book: Book) -> list[Path]:
    """The rule files in force, with those that they include and the pictures that they name."""
    rulebook = rulebook_of(book)
    icons = [tile.icon for tile in rulebook.tiles.values() if Path(tile.icon).suffix]
    return paths_of(rulebook.files) + [file.folder / icon for file in rulebook.house for icon in icons]


def paths_of(files: Iterable[RuleFile]) -> list[Path]:
    return [file.folder / Path(file.name).name for file in files]
