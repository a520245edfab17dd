"""The lines that a book may have, such as `room:`. Every reader and writer works from this one table.

A new line needs a row here, a field of `Book` and a key in book.schema.json.
"""

import re
from enum import Enum, auto
from typing import NamedTuple

from couloir.base.words import fold


class Holds(Enum):
    """What follows the colon."""

    TEXT = auto()  # free text, to the end of the line
    RULE_FILES = auto()
    SETTINGS = auto()
    READINGS = auto()
    RECTANGLES = auto()
    CELLS = auto()
    WALK = auto()  # cells, and gaps between them
    LOCAL_RULES = auto()


class Keyword(NamedTuple):
    french: tuple[str, ...]  # all are read, and the first is written
    field: str  # of a Book
    json: str
    holds: Holds
    single: bool = False  # the field is one text, not a tuple
    of_page: bool = False  # the line stands under a page line, and the field pairs each value with that page
    everyday: bool = False  # notes may begin with this word too, so only an unmistakable line is taken for one
    names_file: bool = False

    @property
    def is_table(self) -> bool:
        return self.holds in (Holds.SETTINGS, Holds.READINGS)

    @property
    def is_paragraph(self) -> bool:
        return self.holds is Holds.TEXT and not self.single

    @property
    def names_cells(self) -> bool:
        return self.holds in (Holds.RECTANGLES, Holds.CELLS, Holds.WALK)


# In the order of writing.
KEYWORDS = {
    "title": Keyword(("titre",), "title", "title", Holds.TEXT, single=True),
    "subtitle": Keyword(("sous-titre",), "subtitle", "subtitle", Holds.TEXT, single=True, everyday=True),
    "author": Keyword(("auteur", "autrice", "auteure"), "authors", "author", Holds.TEXT, everyday=True),
    "preface": Keyword(("préface",), "preface", "preface", Holds.TEXT, everyday=True),
    "colophon": Keyword(("colophon",), "colophon", "colophon", Holds.TEXT, everyday=True),
    "blurb": Keyword(("résumé",), "blurb", "blurb", Holds.TEXT, everyday=True),
    "cover": Keyword(("couverture",), "cover", "cover", Holds.TEXT, single=True, everyday=True, names_file=True),
    "rules": Keyword(("règles",), "house_rules", "rules", Holds.RULE_FILES),
    "set": Keyword(("réglage", "paramètre"), "settings", "settings", Holds.SETTINGS),
    "reading": Keyword(("lecture",), "readings", "readings", Holds.READINGS),
    "room": Keyword(("salle",), "rooms", "rooms", Holds.RECTANGLES),
    "require": Keyword(("requis", "exige", "exiger"), "required", "require", Holds.CELLS),
    "trap": Keyword(("piège",), "traps", "traps", Holds.CELLS, everyday=True),
    "lock": Keyword(("verrou",), "locks", "locks", Holds.RECTANGLES),
    "route": Keyword(("chemin",), "route", "route", Holds.WALK),
    "rule": Keyword(("règle",), "local_rules", "local_rules", Holds.LOCAL_RULES, of_page=True),
    "chapter": Keyword(("chapitre",), "chapters", "chapter", Holds.TEXT, of_page=True, everyday=True),
    "text": Keyword(("texte",), "texts", "text", Holds.TEXT, of_page=True, everyday=True),
}

_FROM_FRENCH = {fold(word): key for key, keyword in KEYWORDS.items() for word in keyword.french}


def key_of(word: str) -> str:
    """The English keyword for a word in either language, or else the word itself."""
    return _FROM_FRENCH.get(fold(word), word.lower())


def holds_text(key: str) -> bool:
    return key in KEYWORDS and KEYWORDS[key].holds is Holds.TEXT


def spells_line(formula: str) -> bool:
    """Whether a spreadsheet's formula quotes the beginning of a line, such as "page " or "rule:"."""
    keys = re.findall(r'"\s*([\w-]+)\s*:', formula)
    return bool(re.search(r'(?i)"\s*page\b', formula)) or any(key_of(key) in KEYWORDS for key in keys)
