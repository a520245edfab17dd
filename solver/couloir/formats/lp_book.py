"""A book as a program of facts, for plain clingo to run with the shipped encodings."""

import shlex

from couloir.base.book import Book, is_draft
from couloir.base.errors import InputError
from couloir.base.i18n import _
from couloir.base.words import printable
from couloir.formats.keywords import KEYWORDS
from couloir.formats.lines import spell, values_of
from couloir.rules.facts import replaces_book_rules, standalone_facts
from couloir.rules.library import PACKS
from couloir.rules.rulebook import Rulebook, rulebook_of

_AS_FACTS = ("rules", "set", "reading", "room", "rule")  # other lines are written as comments


def write(book: Book) -> str:
    if is_draft(book):
        raise InputError(
            _("? marks a cell of a draft; choose a tile, or have them all filled by: couloir generate --from FILE")
        )
    rulebook = rulebook_of(book)
    notes = []
    for key in (key for key in KEYWORDS if key not in _AS_FACTS):
        values = values_of(book, key)
        for index, text in enumerate(spell(key, values)):
            notes.append(f"page {values[index][0]}, {text}" if KEYWORDS[key].of_page else text)
    header = [
        _("The facts of a couloir book. To print its opening board, with this file as book.lp:"),
        "    " + shlex.join(["clingo", "book.lp", *_encodings(rulebook)]),
        _("The encodings folder is at the top of couloir's source, and inside the installed package."),
        _("Cells are numbered from 0: down each column, then along the pages."),
        *notes,
    ]
    # The space after % keeps a text that begins with a star from opening a block comment.
    comments = "".join(f"% {printable(line)}\n" for line in header)
    return comments + "\n" + standalone_facts(book, rulebook) + "".join(f"{line}\n" for line in _own_rules(rulebook))


def _own_rules(rulebook: Rulebook) -> list[str]:
    """The author's files as couloir reads them. Beside the encodings as they stand, their helpers could clash."""
    lines = []
    for file in (file for file in rulebook.house if not file.is_shipped):
        lines += ["", f"% {printable(file.name)}", "#program base."]
        lines += [line.rstrip() for line in file.text.split("\n") if line.strip()]
    return lines


def _encodings(rulebook: Rulebook) -> list[str]:
    packs = [f"encodings/{PACKS.name}/{file.name}" for file in rulebook.house if file.is_shipped]
    shipped = [file for file in rulebook.shipped if file.name != "core/causes.lp"]
    core = [f"encodings/{file.name}" for file in shipped]
    return (core if replaces_book_rules(rulebook) else ["encodings/couloir.lp"]) + packs
