"""Measuring text in the bundled fonts, so that a scene is laid out once for every backend."""

import json
import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path

from couloir.base.words import printable
from couloir.publish.drawing.scene import Face

FONTS = Path(__file__).parent / "fonts"

# Joiners and direction marks are invisible, and some scripts cannot be spelled without them.
_JOINERS = "\u200c\u200d\u200e\u200f"
# French sets some punctuation off with a space, at which a line must not break.
_BREAK = re.compile(r"(?<!«) (?![;:!?»])")


@cache
def _widths() -> dict[str, dict[str, int]]:
    table: dict[str, dict[str, int]] = json.loads((FONTS / "widths.json").read_text(encoding="utf-8"))
    return table


@lru_cache(maxsize=4096)
def legible(text: str) -> str:
    """A user's text on one line, with nothing in it that XML forbids."""
    letters = unicodedata.normalize("NFC", text.replace("\t", " "))
    return "".join(letter if letter in _JOINERS else printable(letter) for letter in letters)


@lru_cache(maxsize=4096)
def width(text: str, size: float, face: Face = "text") -> float:
    known = _widths()[face]
    return sum(known.get(letter) or _guess(letter) for letter in text) * size / 1000


def _guess(letter: str) -> int:
    """Wide rather than narrow, since some other font will draw it."""
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return 0
    return 1050 if unicodedata.east_asian_width(letter) in "WF" else 720


def fitted(text: str, size: float, room: float, face: Face = "text") -> float:
    """The size, or a smaller one at which the text fits the room."""
    return min(size, size * room / max(width(text, size, face), 1e-9))


def wrapped(text: str, size: float, room: float, face: Face = "text") -> list[str]:
    """The text in lines that fit the room. A word that is too long for a line goes on in the next."""
    lines, line, used = [], "", 0.0
    space = width(" ", size, face)
    for word in _BREAK.split(text):
        needed = width(word, size, face)
        if line and used + space + needed <= room:
            line, used = f"{line} {word}", used + space + needed
            continue
        lines += [line] if line else []
        line, used = "", 0
        for piece in [word] if needed <= room else word:
            if line and used + width(piece, size, face) > room:
                lines.append(line)
                line, used = "", 0
            line, used = line + piece, used + width(piece, size, face)
    return [*lines, line] if line else lines


def shortened(text: str, size: float, room: float, face: Face = "text") -> str:
    """The text, or as much of it as fits on one line."""
    if width(text, size, face) <= room:
        return text
    return wrapped(text[:400], size, room - size, face)[0] + "…"
