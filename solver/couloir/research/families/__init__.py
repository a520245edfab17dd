"""Families of books that grow with one number, and whose verdict is known without solving them.

Each strains one thing. Its function says why the verdict holds, for each of the three.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from couloir.base.book import Book, Comment, Origin
from couloir.base.errors import InputError
from couloir.base.i18n import _
from couloir.base.words import suggestion
from couloir.research.families import book_rules, counters, formulas
from couloir.research.families.canvas import Variety

VERDICTS = ("unique", "several", "none")


class Family(NamedTuple):
    draw: Callable[[int, str, Variety], Book]  # from the size, the verdict and dice
    sizes: range


FAMILIES = {
    "length": Family(book_rules.length, range(1, 5001)),
    "page-size": Family(book_rules.page_size, range(4, 101)),
    "bows": Family(book_rules.bows, range(1, 5001)),
    "horde": Family(book_rules.horde, range(2, 5001)),
    "swords": Family(book_rules.swords, range(3, 4991)),
    "keys": Family(counters.keys, range(1, 5001)),
    "key-maze": Family(counters.key_maze, range(1, 501)),
    "budget": Family(counters.budget, range(1, 5001)),
    "rations": Family(counters.rations, range(4, 101)),
    "3-sat": Family(formulas.three_sat, range(4, 99)),
}


def family(name: str, size: int, *, verdict: str = "unique", seed: int = 0) -> Book:
    """The family's book of this size with this verdict. Each `seed` draws it differently."""
    if name not in FAMILIES:
        advice = suggestion(name, FAMILIES) or _("; choose from {words}").format(words=", ".join(FAMILIES))
        raise InputError(_("unknown family {word!r}").format(word=name[:40]) + advice)
    if verdict not in VERDICTS:
        raise InputError(_("unknown verdict {word!r}").format(word=verdict[:40]) + suggestion(verdict, VERDICTS))
    draw, sizes = FAMILIES[name]
    if not (isinstance(size, int) and size in sizes):
        message = _("the family {name} has sizes from {least} to {most}")
        raise InputError(message.format(name=name, least=sizes[0], most=sizes[-1]))
    note = f"Verdict: {verdict}. Made by: couloir family {name} {size} --verdict {verdict} --seed {seed}"
    origin = Origin(f"{name}-{size}-{verdict}" + (f"-{seed}" if seed else ""), None, (Comment(note),))
    return replace(draw(size, verdict, Variety(seed)), origin=origin)


def member_of(book: Book) -> tuple[str, int] | None:
    """The family and the size, by the comment that `family` leaves in a book and its file."""
    notes = (re.search(r"Made by: couloir family (\S+) ([1-9][0-9]{0,8}) ", each.text) for each in book.origin.comments)
    return next(((note[1], int(note[2])) for note in notes if note and note[1] in FAMILIES), None)
