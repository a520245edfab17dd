"""`render`: a book as a PDF, SVG or HTML file. It vets the request, and joins `studying` to `drawing`."""

import os
import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path

from couloir.base import i18n
from couloir.base.book import Book, Cell
from couloir.base.errors import InputError, Problem
from couloir.base.i18n import LANGUAGES, _, speaking
from couloir.base.limits import report
from couloir.base.marks import PICTURE
from couloir.base.outputs import Output, Outputs, write_together
from couloir.base.words import suggestion
from couloir.publish.drawing import legend as legends
from couloir.publish.drawing.art import Artwork, cover_picture
from couloir.publish.drawing.edition import Edition
from couloir.publish.drawing.press import Press, Pressed, missing_letters
from couloir.publish.drawing.scene import Image
from couloir.publish.studying import SOLUTION_SECONDS, checked, studied, taught
from couloir.rules.sources import sources_of

FORMATS = (".pdf", ".svg", ".html")
BARE_FORMATS = (".png", ".svg", ".pdf")
OVERLAYS = ("statuses", "route", "fork", "diagnosis")
SOLUTIONS = ("maps", "key", "full")
_PDF_LIBRARIES = ("fpdf", "resvg_py", "uharfbuzz")


@dataclass(frozen=True)
class Rendering:
    """`pages` are the book's pages that were drawn. `warnings` say what the author may not expect.

    `sides` counts the pages of a PDF. For a printer there is also a `cover`, whose `spine` is in inches, and the last
    of the warnings are the `broken_limits`. `files` has all that were written, which for bare grids may be one a page.
    """

    path: Path
    pages: range
    solution: bool
    warnings: tuple[str, ...]
    sides: int | None = None
    cover: Path | None = None
    spine: float | None = None
    broken_limits: tuple[str, ...] = ()
    files: tuple[Path, ...] = ()


def render(
    book: Book,
    path: str | Path,
    *,
    overlays: Collection[str] = (),
    after: Sequence[Cell | str] = (),
    pages: str | None = None,
    paper: str = "a4",
    solution: bool | str = True,
    legend: bool = True,
    art: str | Path | None = None,
    font: str | Path | None = None,
    strict: bool = False,
    language: str | None = None,
    play: bool = False,
    hints: bool = True,
    gradual: bool = False,
    printer: str | None = None,
    bleed: str | None = None,
    gutter: str | None = None,
    grey: bool = False,
    cover: str | Path | None = None,
    force: bool | None = None,
    bare: bool = False,
    labels: bool = True,
) -> Rendering:
    """Draw the book in the format that `path` ends in. The options are those of `couloir render`.

    `solution` is a boolean, or one of `SOLUTIONS`. `language` is that of the printed words, if it is not the current
    one. The files that are named here are replaced, unless they are read for the drawing. With `force` given, they are
    replaced as the command would.
    """
    path, names = Path(path), {overlays} if isinstance(overlays, str) else set(overlays)
    kind, detail = _format(path, bare), _detail(solution)
    _vet_overlays(names, bool(after))
    is_bound = any(each is not None for each in (printer, bleed, gutter, cover))
    if bare and (is_bound or play):
        raise InputError(_("--bare gives the grids alone, with no --printer, --bleed, --gutter, --cover or --play"))
    if kind not in (".pdf", ".png") and (grey or is_bound):
        raise InputError(_("--printer, --bleed, --gutter, --grey and --cover are for a .pdf file"))
    if cover is not None:
        _vet_cover(Path(cover), path, printer)
    if language not in (None, *LANGUAGES):
        raise InputError(_("unknown language {word!r}").format(word=language) + suggestion(str(language), LANGUAGES))
    tongue, artwork = language or i18n.language(), Artwork.of(book, Path(art) if art else None, labels=labels)
    pictures = [Path(picture.name) for picture in artwork.pictures.values() if isinstance(picture, Image)]
    reads = [*sources_of(book), *pictures, *([Path(font)] if font else [])]
    outputs = Outputs(force is not False, reads)
    press = Press.of(paper, printer, bleed, gutter, grey, Path(font) if font else None)
    edition = Edition(book, artwork, _page_range(book, pages), legend, tongue, tells_all=detail == "full")
    if bare:
        files = _bare_files(path, edition.pages, outputs)
        return _bare(studied(edition, names, after, strict, "")[0], path, press, files)
    output = outputs.reserve(path, PICTURE)
    cover_output = outputs.reserve(Path(cover), PICTURE) if cover else None
    if printer and not cover:
        with suppress(InputError):  # Nobody named this file, so it is left alone, with a warning.
            cover_output = Outputs(bool(force), reads).reserve(_cover_beside(path), PICTURE)
    if play:
        if kind != ".html" or names or after or pages:
            raise InputError(_("--play writes the whole book as an .html file, with no --overlay, --after or --pages"))
        return _playable(book, output, artwork, legend, strict, tongue)
    edition, cover_warning = (edition, "") if kind == ".svg" else _with_cover(edition)
    # An SVG cannot hide a solution, and an overlay has shown it already.
    edition, warnings = studied(edition, names, after, strict, "" if kind == ".svg" or names or after else detail)
    edition = taught(edition if hints else replace(edition, hints=()), gradual or legends.is_gradual(book))
    notes = (*edition.art.notes, *filter(None, [cover_warning, *warnings]), *legends.gaps(edition))
    done = Rendering(path, edition.pages, bool(edition.solved_spreads), notes, files=(path,))
    report(_("drawing the pages"))
    if kind == ".pdf":
        return _printed(done, press.run(edition), output, cover_output)
    from couloir.publish.drawing.poster import poster
    from couloir.publish.drawing.webpage import webpage

    with speaking(edition.language):
        content = poster(edition) if kind == ".svg" else webpage(edition)
    output.write(content)
    return done


def _playable(book: Book, output: Output, artwork: Artwork, legend: bool, strict: bool, tongue: str) -> Rendering:
    from couloir.publish.playable.page import assembled, contents

    output.write(assembled(contents(book, artwork, legend, tongue)))
    warning = {
        "none": _("no walk reaches the Exit, so nobody can win"),
        "several": _("the book has more than one route"),
    }.get(checked(book, strict, SOLUTION_SECONDS).verdict)
    gaps = legends.gaps(Edition(book, artwork, book.page_numbers, legend, tongue))
    notes = (*artwork.notes, *filter(None, [warning]), *gaps)
    return Rendering(output.path, book.page_numbers, False, notes, files=(output.path,))


def _bare_files(path: Path, pages: range, outputs: Outputs) -> list[Output]:
    """One PDF; or else a file for each page, with its number after the name that was given."""
    names = [path.name] if path.suffix.lower() == ".pdf" else [f"{path.stem}-{page}{path.suffix}" for page in pages]
    return list(outputs.reserve_folder(path.parent, names, PICTURE).values())


def _bare(edition: Edition, path: Path, press: Press, files: list[Output]) -> Rendering:
    from couloir.publish.drawing import bare

    report(_("drawing the pages"))
    kind, missing = path.suffix.lower(), set[str]()
    contents: list[bytes | str]
    with speaking(edition.language):
        if kind == ".pdf":
            content, missing = bare.pdf_file(edition, press.paper, press.font)
            contents = [content]
        else:
            contents = list(bare.svg_files(edition) if kind == ".svg" else bare.png_files(edition, press.paper))
    write_together(dict(zip(files, contents, strict=True)))
    notes = (*edition.art.notes, *missing_letters(missing), *legends.left_to_the_author(edition))
    sides = len(edition.pages) if kind == ".pdf" else None
    return Rendering(path, edition.pages, False, notes, sides, files=tuple(file.path for file in files))


def _with_cover(edition: Edition) -> tuple[Edition, str]:
    """The edition with the author's picture, if the book names one; or else perhaps a warning."""
    book = edition.book
    if book.cover and not book.origin.folder:
        return edition, _("this book has no folder of its own, so its cover is left out; open it from a file")
    return replace(edition, cover=cover_picture(book)) if book.cover else edition, ""


def _format(path: Path, bare: bool) -> str:
    """Also refuses, before any long work, what could not be written at the end of it."""
    kind = ".html" if path.suffix.lower() == ".htm" else path.suffix.lower()
    if bare and kind not in BARE_FORMATS:
        raise InputError(Problem(str(path), _("with --bare, the name must end in .png, .svg or .pdf")))
    if not bare and kind not in FORMATS:
        advice = _("; add --bare for a .png of each grid") if kind == ".png" else ""
        raise InputError(Problem(str(path), _("the name must end in .pdf, .svg or .html") + advice))
    if kind == ".pdf" and not all(map(find_spec, _PDF_LIBRARIES)):
        raise InputError(_("PDF needs an optional extra: pip install 'couloir[pdf]'; or write .html or .svg instead"))
    if kind == ".png" and not all(map(find_spec, _PDF_LIBRARIES)):
        raise InputError(_("PNG needs an optional extra: pip install 'couloir[pdf]'; or write .svg instead"))
    return kind


def _detail(solution: bool | str) -> str:
    """One of `SOLUTIONS`, or "" for none."""
    if not isinstance(solution, str):
        return "key" if solution else ""
    if solution not in SOLUTIONS:
        message = _("unknown kind of solution {word!r}").format(word=solution[:40])
        raise InputError(message + suggestion(solution, SOLUTIONS))
    return solution


def _vet_overlays(names: set[str], walked: bool) -> None:
    for name in sorted(names.difference(OVERLAYS)):
        raise InputError(_("unknown overlay {word!r}").format(word=name[:40]) + suggestion(name, OVERLAYS))
    if len(names - {"statuses"}) + walked > 1:
        raise InputError(_("route, fork, diagnosis and --after each draw their own walk; choose one of them"))


def _vet_cover(cover: Path, path: Path, printer: str | None) -> None:
    if printer is None:
        raise InputError(_("a cover's spine depends on the printer's paper, so --cover needs --printer"))
    if cover.suffix.lower() != ".pdf" or os.path.realpath(cover) == os.path.realpath(path):
        raise InputError(Problem(str(cover), _("the cover needs a .pdf file of its own")))


def _page_range(book: Book, text: str | None) -> range:
    if text is None:
        return book.page_numbers
    ends = re.fullmatch(r"([0-9]{0,9})(?:([-–])([0-9]{0,9}))?", text.replace(" ", ""))
    if ends and (ends[1] or ends[3]):
        first = int(ends[1] or book.first_page)
        last = int(ends[3] or book.last_page) if ends[2] else first
        if book.first_page <= first <= last <= book.last_page:
            return range(first, last + 1)
    message = _("{text!r} is not a range of this book's pages; give one page, or a range within {first}-{last}")
    raise InputError(message.format(text=text[:40], first=book.first_page, last=book.last_page))


def _cover_beside(path: Path) -> Path:
    return path.with_name(f"{path.stem}-cover.pdf")


def _printed(done: Rendering, pressed: Pressed, output: Output, cover: Output | None) -> Rendering:
    """Write the PDF, and its cover if that has somewhere to go."""
    contents, warnings = {output: pressed.content}, [*done.warnings, *pressed.warnings]
    if pressed.cover and cover:
        contents[cover] = pressed.cover
        done = replace(done, cover=cover.path, files=(*done.files, cover.path))
    elif pressed.cover:
        message = _("{file} is not a cover that couloir made, so it was left alone; name another file with --cover")
        warnings.append(message.format(file=_cover_beside(done.path)))
    write_together(contents)
    broken = tuple(pressed.broken_limits)
    return replace(done, warnings=(*warnings, *broken), sides=pressed.sides, spine=pressed.spine, broken_limits=broken)
