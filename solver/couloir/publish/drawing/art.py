"""Choosing each tile's picture: the author's art, else the icon that the rules name, else none."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

from couloir.base.book import EMPTY, Book
from couloir.base.errors import InputError, Problem
from couloir.base.i18n import _
from couloir.base.words import fold, suggestion
from couloir.publish.drawing.images import MOST_COVER_BYTES, SUFFIXES, read_image, unusable
from couloir.publish.drawing.scene import Icon, Image
from couloir.rules.rulebook import Rulebook, Tile, rulebook_of
from couloir.rules.sources import cover_file, icon_file


@cache
def shipped_icons() -> Mapping[str, Icon]:
    table = json.loads((Path(__file__).parent / "icons" / "icons.json").read_text(encoding="utf-8"))
    return {name: Icon(name, icon["path"], icon["colour"], icon.get("whole", False)) for name, icon in table.items()}


@dataclass(frozen=True)
class Artwork:
    """How a book's tiles look. `notes` tell the author of pictures that were asked for and not used."""

    rulebook: Rulebook
    pictures: Mapping[str, Icon | Image]
    notes: tuple[str, ...]
    labels: bool = True  # whether a cell has its tile's name under the picture

    @classmethod
    def of(cls, book: Book, folder: Path | None = None, *, labels: bool = True) -> Self:
        rulebook, notes = rulebook_of(book), list[str]()
        pictures: dict[str, Icon | Image] = dict(_own_art(rulebook, folder, notes)) if folder else {}
        for tile in rulebook.tiles.values():
            if tile.name in pictures or not tile.icon:
                continue
            if tile.icon in shipped_icons():
                pictures[tile.name] = shipped_icons()[tile.icon]
            elif Path(tile.icon).suffix.lower() in SUFFIXES:
                pictures[tile.name] = read_image(_beside_rules(tile, book))
            else:
                note = _("the tile {tile} asks for the unknown icon {word!r}").format(tile=tile.label, word=tile.icon)
                notes.append(note + suggestion(tile.icon, shipped_icons()))
        return cls(rulebook, pictures, tuple(notes), labels)

    def label(self, tile: str) -> str:
        """The tile's name in the current language. A draft may hold one that the rules do not know."""
        if tile == EMPTY:
            return _("empty")
        return self.rulebook.tile_label(tile)


def cover_picture(book: Book) -> Image:
    path = cover_file(book)
    if path is None:
        message = _("the cover {word!r} is not in the book's folder; put it there, and check its name")
        raise InputError(Problem(book.origin.name, message.format(word=book.cover[:200])))
    if path.suffix.lower() not in SUFFIXES:
        raise unusable(str(path))
    return read_image(path, MOST_COVER_BYTES)


def _beside_rules(tile: Tile, book: Book) -> Path:
    if path := icon_file(book, tile.icon):
        return path
    message = _("the icon {word!r} of the tile {tile} is not in the book's folder; put it beside the rule file")
    raise InputError(message.format(word=tile.icon, tile=tile.label))


def _own_art(rulebook: Rulebook, folder: Path, notes: list[str]) -> dict[str, Image]:
    try:
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith(".") and path.is_file())
    except OSError as error:
        message = _("cannot be read as a folder of art ({reason})").format(reason=error.strerror)
        raise InputError(Problem(str(folder), message)) from error
    spellings = {tile.term: tile.name for tile in rulebook.tiles.values()} | dict(rulebook.spellings)
    names = {fold(word): name for word, name in spellings.items()}
    chosen: dict[str, Path] = {}
    for path in paths:
        name = names.get(fold(path.stem))
        if name is None and path.suffix.lower() in SUFFIXES:
            notes.append(_("{file} is not named after a tile").format(file=path) + suggestion(path.stem, spellings))
        elif name and path.suffix.lower() not in SUFFIXES:
            notes.append(_("{file} is left out: art must be SVG, PNG or JPEG").format(file=path))
        elif name and chosen.setdefault(name, path) != path:
            message = _("{file} is art for the same tile; keep one of the two").format(file=chosen[name].name)
            raise InputError(Problem(str(path), message))
    if not chosen:
        message = _("holds no art; name each file after its tile, and end it in .svg, .png or .jpg")
        raise InputError(Problem(str(folder), message))
    return {name: read_image(path) for name, path in chosen.items()}
