"""Users' words: matching them loosely, suggesting the right one, and showing them without effect."""

import unicodedata
from collections.abc import Iterable

from couloir.base.i18n import _


def fold(word: str) -> str:
    """The word without letter case or accents."""
    if word.isascii():
        return word.lower()
    letters = unicodedata.normalize("NFKD", word.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def nearest(word: str, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """The known word that is most like this one, if any is like enough. Of equals, the first."""
    from difflib import SequenceMatcher

    matcher = SequenceMatcher(b=fold(word[:60]))
    scores = {}
    for each in known:
        matcher.set_seq1(fold(each))
        if matcher.quick_ratio() >= likeness and matcher.ratio() >= likeness:
            scores[each] = matcher.ratio()
    return max(scores, key=scores.__getitem__, default=None)


def suggestion(word: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown word: the nearest known one, or else the choices if they are few."""
    choices = list(dict.fromkeys(known))
    if meant := nearest(word, choices):
        return _("; did you mean {word!r}?").format(word=meant)
    return _("; choose from {words}").format(words=", ".join(choices)) if 0 < len(choices) <= 8 else ""


def printable(text: str) -> str:
    """The text with its control characters spelled out, so that it cannot steer a terminal."""
    if text.isprintable():
        return text
    return "".join(
        letter if letter.isprintable() or unicodedata.category(letter) == "Zs" else ascii(letter)[1:-1]
        for letter in text
    )


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
