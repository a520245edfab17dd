"""The folder in which the user names the looks, by renaming files."""

import io
import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from PIL import Image, PngImagePlugin

from couloir.base.errors import InputError, Problem
from couloir.base.marks import MAKER, PICTURE
from couloir.base.outputs import Outputs, write_together
from couloir.formats.scanning.cells import decoded
from couloir.formats.scanning.naming import NamedPicture
from couloir.formats.scanning.source_pages import IMAGE_SUFFIXES, files_in, read_image
from couloir.rules.rulebook import Rulebook

_UNNAMED = re.compile(r"unnamed-[0-9]+")


def named_pictures(folder: Path, rulebook: Rulebook) -> list[NamedPicture]:
    """A name that is no tile's is a slip, which would leave its cells `?` with no word of why."""
    terms = {tile.term: tile.name for tile in rulebook.tiles.values()}
    pictures, problems = [], []
    for path in files_in(folder, IMAGE_SUFFIXES) if os.path.isdir(folder) else ():
        word = picture_word(path)
        try:
            if word is not None:
                tile = terms.get(word.casefold()) or rulebook.tile_named(word)
                pictures.append(NamedPicture(path, tile, read_image(path)))
        except InputError as error:
            problems += [Problem(str(path), problem.message) for problem in error.problems]
    if problems:
        raise InputError(*problems)
    return pictures


def picture_word(path: Path) -> str | None:
    """The tile's name in that of a file, such as "loup (2).png". None for a picture that waits for its name."""
    word = re.sub(r"(?i)(\.png)?\s*(\([0-9]+\))?(\.png)?$", "", path.stem).strip()
    return None if _UNNAMED.match(word) else word


def write_unnamed(folder: Path, pictures: Mapping[int, bytes], outputs: Outputs) -> dict[int, Path]:
    """Write each as unnamed-N.png, and clear away those of an earlier run that are no longer asked about."""
    names = {number: f"unnamed-{number}.png" for number in pictures}
    files = outputs.reserve_folder(folder, names.values(), PICTURE)
    write_together({files[names[number]]: _png(picture) for number, picture in pictures.items()})
    for path in _stale(folder, names.values()):
        with suppress(OSError):
            if PICTURE.is_ours(path):
                path.unlink()
    return {number: folder / name for number, name in names.items()}


def _stale(folder: Path, names: Iterable[str]) -> list[Path]:
    files, kept = files_in(folder, (".png",)) if os.path.isdir(folder) else [], set(names)
    return [path for path in files if _UNNAMED.fullmatch(path.stem) and path.name not in kept]


def _png(picture: bytes) -> bytes:
    notes, file = PngImagePlugin.PngInfo(), io.BytesIO()
    notes.add_text("Software", MAKER)
    Image.fromarray(decoded(picture)[..., ::-1]).save(file, "PNG", pnginfo=notes)
    return file.getvalue()
