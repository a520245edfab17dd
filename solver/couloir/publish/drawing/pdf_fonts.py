"""The fonts of a PDF: one made of the icons, and others found on this computer for letters that ours lack."""

# mypy: disable-error-code="import-untyped"

import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.svgLib.path import parse_path
from fontTools.ttLib import TTFont

from couloir.base.errors import InputError, Problem
from couloir.base.i18n import _
from couloir.publish.drawing.scene import ICON_BOX, Icon

_EM = 2048
_PRIVATE_USE = 0xE000
EMPTY_BOX = "M70 130H442V512H70zM100 160V482H412V160z"


def icon_letters(icons: Iterable[Icon]) -> dict[Icon, str]:
    """Each icon becomes a letter, so the PDF holds its outline once however often it is drawn."""
    return {icon: chr(_PRIVATE_USE + number) for number, icon in enumerate(icons)}


def write_font(outlines: Mapping[str, str], path: Path) -> None:
    """A font that draws each letter as an SVG path, with the icons' box as its em."""
    glyphs = {".notdef": TTGlyphPen(None).glyph()}
    for letter, outline in outlines.items():
        pen = TTGlyphPen(None)
        parse_path(outline, TransformPen(Cu2QuPen(pen, 1), (_EM / ICON_BOX, 0, 0, -_EM / ICON_BOX, 0, _EM)))
        glyphs[f"u{ord(letter):04X}"] = pen.glyph()
    builder = FontBuilder(_EM, isTTF=True)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap(dict(zip(map(ord, outlines), list(glyphs)[1:], strict=True)))
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics({name: (_EM, getattr(glyph, "xMin", 0)) for name, glyph in glyphs.items()})
    builder.setupHorizontalHeader(ascent=_EM, descent=0)
    builder.setupNameTable(
        {"familyName": path.stem, "styleName": "Regular", "fullName": path.stem, "psName": path.stem}
    )
    builder.setupOS2(fsType=0)
    builder.setupPost()
    builder.save(path)


def letters_of(path: Path) -> set[str]:
    """The letters that a font file can draw from outlines."""
    try:
        with TTFont(path, fontNumber=0, lazy=True) as font:
            outlined = ("glyf" in font or "CFF " in font) and "OS/2" in font and "post" in font
            return set(map(chr, font.getBestCmap() or ())) if outlined else set()
    except Exception:  # fontTools raises whatever its parsers meet in a broken file.
        return set()


def fallbacks(wanted: set[str], given: Path | None) -> tuple[list[Path], set[str]]:
    """Fonts for the wanted letters, the author's first, and the letters that none has."""
    if given and not (os.path.isfile(given) and letters_of(given)):
        raise InputError(Problem(str(given), _("cannot be read as a font; give a TrueType or OpenType file")))
    chosen, missing = [], set(wanted)
    for path in _candidates([given] if given else []):
        if not missing:
            break
        if covered := missing & letters_of(path):
            chosen.append(path)
            missing -= covered
    return chosen, missing


def _candidates(first: Iterable[Path]) -> Iterator[Path]:
    yield from first
    found = (path for folder in font_folders() for path in folder.rglob("*.[tToO][tT][fFcC]"))
    odd = ("italic", "oblique", "mono", "bold", "light", "thin", "math", "condensed", "lastresort")
    yield from sorted(found, key=lambda path: (sum(word in path.name.lower() for word in odd), path.name))


def font_folders() -> list[Path]:
    if sys.platform == "win32":
        names = ["%WINDIR%/Fonts", "%LOCALAPPDATA%/Microsoft/Windows/Fonts"]
    elif sys.platform == "darwin":
        names = ["/System/Library/Fonts", "/Library/Fonts", "~/Library/Fonts"]
    else:
        names = ["/usr/share/fonts", "/usr/local/share/fonts", "~/.local/share/fonts", "~/.fonts"]
    return [Path(os.path.expanduser(os.path.expandvars(name))) for name in names]
