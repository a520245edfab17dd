"""The pages of PDFs and image files, read one at a time."""

import os
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import pypdfium2
from PIL import Image, ImageOps, UnidentifiedImageError

from couloir.base.errors import InputError, Problem
from couloir.base.files import unreadable
from couloir.base.i18n import _
from couloir.base.words import fold
from couloir.formats import bounds
from couloir.formats.scanning.arrays import Pixels

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".jfif", ".tif", ".tiff", ".webp", ".bmp", ".gif")
_IMAGE_FORMATS = ("PNG", "JPEG", "TIFF", "WEBP", "BMP", "GIF")
# These are listed with the others so that a folder's page is refused, and never passed over.
_UNREAD_SUFFIXES = (".heic", ".heif", ".avif")
_PDF_SIDE = 2000  # pixels along the longer side of a page
_IMAGE_SIDE = 2000  # an image is halved for as long as that leaves it this many


@dataclass(frozen=True)
class SourcePage:
    """A page of a PDF, or an image. It may show no page of the book, or one, or a spread."""

    number: int  # among all the source's pages, from 1
    path: Path
    index: int | None = None  # from 0, in a file that has several

    def __str__(self) -> str:
        if self.index is None:
            return self.path.name
        return _("page {number} of {file}").format(number=self.index + 1, file=self.path.name)


def list_pages(sources: Iterable[str | Path]) -> tuple[SourcePage, ...]:
    """The pages of these files and folders, in the natural order of the files' names."""
    files = {file for source in sources for file in _files(Path(source))}
    pages: list[SourcePage] = []
    for file in sorted(files, key=natural_order):
        count = _page_count(file)
        bounds.SOURCE_PAGES.check(len(pages) + count, str(file))
        pages += [SourcePage(len(pages) + 1 + index, file, index if count > 1 else None) for index in range(count)]
    return tuple(pages)


def chosen_pages(pages: tuple[SourcePage, ...], numbers: range | None) -> tuple[SourcePage, ...]:
    if numbers is None:
        return pages
    if not numbers or not 1 <= numbers[0] <= numbers[-1] <= len(pages):
        raise InputError(Problem("--pages", _("the source's pages are 1-{last}").format(last=len(pages))))
    return tuple(page for page in pages if page.number in numbers)


def natural_order(path: Path) -> tuple[list[list[str | int]], Path]:
    """A key under which "scan 2" comes before "scan 10", and "scan" before "scan (2)"."""
    names = [re.split(r"([0-9]+)", fold(name)) for name in (*path.parent.parts, path.stem)]
    return [[int(part) if place % 2 else part for place, part in enumerate(name)] for name in names], path


def read_page(page: SourcePage) -> Pixels:
    """The page as a viewer shows it. The same page always gives the same pixels, which a Grid counts in."""
    if not _is_pdf(page.path):
        return read_image(page.path, page.index or 0)
    with _pdf(page.path) as document:
        sheet = document[page.index or 0]
        return np.array(sheet.render(scale=_PDF_SIDE / max(sheet.get_size())).to_numpy()[..., :3])


def read_image(path: Path, frame: int = 0) -> Pixels:
    """Turned as its orientation tag says, and on white where it is transparent."""
    with _image(path) as file:
        file.seek(frame)
        bounds.PIXELS.check(file.width * file.height, str(path))
        shrink = max(1, max(file.size) // _IMAGE_SIDE)
        file.draft("RGB", (file.width // shrink, file.height // shrink))  # a JPEG can be decoded small
        image: Image.Image = file
        if image.mode.startswith("I"):  # 16 bits of grey, which a conversion would clip
            image = image.convert("I").point(lambda level: level / 257)
        image = image.convert("RGBA" if image.has_transparency_data else "RGB")
        image = ImageOps.exif_transpose(image.reduce(max(1, max(image.size) // _IMAGE_SIDE)))
        if image.mode == "RGBA":
            image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
        return cv2.cvtColor(np.asarray(image), cv2.COLOR_RGB2BGR)


def files_in(folder: Path, suffixes: tuple[str, ...]) -> list[Path]:
    """Those that are not hidden, in natural order."""
    try:
        files = [path for path in folder.iterdir() if path.suffix.lower() in suffixes and path.is_file()]
    except OSError as error:
        raise unreadable(folder, error) from error
    return sorted((path for path in files if not path.name.startswith(".")), key=natural_order)


def _files(source: Path) -> list[Path]:
    if os.path.isfile(source):
        return [source]
    if not os.path.isdir(source):
        raise InputError(Problem(str(source), _("there is no such file") + _("; check the name")))
    if files := files_in(source, (".pdf", *IMAGE_SUFFIXES, *_UNREAD_SUFFIXES)):
        return files
    raise InputError(Problem(str(source), _("this folder holds no PDF and no image")))


def _page_count(path: Path) -> int:
    if _is_pdf(path):
        with _pdf(path) as document:
            return len(document)
    with _image(path) as image:
        bounds.PIXELS.check(image.width * image.height, str(path))
        # The further frames of a phone's JPEG are previews and depth maps.
        return getattr(image, "n_frames", 1) if image.format == "TIFF" else 1


def _is_pdf(path: Path) -> bool:
    try:
        bounds.SOURCE_BYTES.check(path.stat().st_size, str(path))
        with path.open("rb") as stream:
            return b"%PDF-" in stream.read(1024)
    except OSError as error:
        raise unreadable(path, error) from error


@contextmanager
def _pdf(path: Path) -> Iterator[pypdfium2.PdfDocument]:
    """It is opened anew for each page, since an open one keeps every image that it has decoded."""
    try:
        with closing(pypdfium2.PdfDocument(path)) as document:
            yield document
    except pypdfium2.PdfiumError as error:
        message = _("this PDF is damaged or cut short; get or export it again")
        if error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY):
            message = _("this PDF is locked; open it with its password, and save a copy that has none")
        raise InputError(Problem(str(path), message)) from error


@contextmanager
def _image(path: Path) -> Iterator[Image.Image]:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_IMAGE_FORMATS) as image:
            yield image
    except Image.DecompressionBombError as error:
        raise bounds.PIXELS.refusal(str(path)) from error
    except UnidentifiedImageError as error:
        message = _("this is no PDF or image that can be read; save it as PDF, JPEG, PNG or TIFF")
        raise InputError(Problem(str(path), message)) from error
    except (OSError, SyntaxError, ValueError, EOFError) as error:
        raise InputError(Problem(str(path), _("this image is damaged or cut short; copy or scan it again"))) from error
