"""Users' words: matching them loosely, suggesting the right one, and showing them without effect."""

import unicodedata
from collections.abc import Iterable

from couloir.i18n import _


def fold(word: str) -> str:
    """The word without letter case or accents."""
    letters = unicodedata.normalize("NFKD", word.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word: the nearest known one, or else the choices if they are few."""
    from difflib import get_close_matches

    spellings = {fold(each): each for each in known}
    if nearest := get_close_matches(fold(word[:60]), spellings, n=1):
        return _("; did you mean {word!r}?").format(word=spellings[nearest[0]])
    if 0 < len(spellings) <= 8:
        return _("; choose from {words}").format(words=", ".join(spellings.values()))
    return ""


def printable(text: str) -> str:
    """The text with its control characters spelled out, so that it cannot steer a terminal."""
    return "".join(
        letter if letter.isprintable() or unicodedata.category(letter) == "Zs" else ascii(letter)[1:-1]
        for letter in text
    )
