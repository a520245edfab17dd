"""The files that a book is read from, which no output may replace."""

import os
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from couloir.base.book import Book
from couloir.base.files import inside
from couloir.rules.library import PACKS, RuleFile
from couloir.rules.rulebook import rulebook_of


def sources_of(book: Book) -> list[Path]:
    """Its own file, if it has one, its cover, and the files of its rules."""
    own = [book.origin.folder / Path(book.origin.name).name] if book.origin.folder and book.origin.name else []
    return [*own, *filter(None, [cover_file(book)]), *rule_sources(book)]


def rule_sources(book: Book) -> list[Path]:
    """The rule files in force, with those that they include and the pictures that they name."""
    rulebook = rulebook_of(book)
    icons = (icon_file(book, tile.icon) for tile in rulebook.tiles.values() if Path(tile.icon).suffix)
    return [*paths_of(rulebook.files), *filter(None, icons)]


def cover_file(book: Book) -> Path | None:
    """The file that `cover:` names, if the book's folder holds it."""
    root = book.origin.folder
    return _named_file(book.cover, root.resolve(), root.resolve()) if root and book.cover else None


def icon_file(book: Book, icon: str) -> Path | None:
    """The file that a rule file names as an icon, if it lies beside that one and within the book's folder."""
    for file in sorted(rulebook_of(book).house, key=lambda file: f'"{icon}"' not in file.text):
        root = PACKS if file.folder == PACKS.resolve() else book.origin.folder
        if root and (path := _named_file(icon, file.folder, root.resolve())):
            return path
    return None


def _named_file(name: str, folder: Path, root: Path) -> Path | None:
    """A book may come from a stranger, so it can name nothing outside `root`.

    The name may be quoted or have backslashes, as Windows copies it, and the disk may have its accents decomposed.
    """
    plain = name.strip('"“”«» \u00a0\u202f').replace("\\", "/")
    for spelling in (plain, unicodedata.normalize("NFC", plain), unicodedata.normalize("NFD", plain)):
        if (path := inside(root, folder / spelling)) and os.path.isfile(path):
            return path
    return None


def paths_of(files: Iterable[RuleFile]) -> list[Path]:
    return [file.folder / Path(file.name).name for file in files]
