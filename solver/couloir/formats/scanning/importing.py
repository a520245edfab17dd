"""`import`: from a PDF, scans or photos to a book."""

import os
from collections.abc import Iterable
from pathlib import Path

from couloir.base.book import Book
from couloir.base.errors import InputError, Problem
from couloir.base.i18n import _
from couloir.base.marks import PICTURE
from couloir.base.outputs import Outputs, is_same_file
from couloir.formats import bounds
from couloir.formats.scanning import require_libraries
from couloir.formats.scanning.results import Import, ImportedLook
from couloir.rules.rulebook import load_rulebook, rulebook_of


def import_book(
    sources: str | Path | Iterable[str | Path],
    *,
    pictures: str | Path | None = None,
    size: tuple[int, int] | None = None,
    pages: range | None = None,
    first_page: int | None = None,
    draft: Book | None = None,
    force: bool = False,
) -> Import:
    """Read a printed book from PDFs, images, or folders of them.

    Files in the folder `pictures` name the tiles, and each look that has no name is written there as unnamed-N.png.
    `size` is in rows and columns, and `pages` counts the source's pages from 1. With a `draft`, the result is that book
    with its `?` cells filled. A draft of other pages is refused, unless it holds no tile yet or `force` is set; then
    only its rules are kept.
    """
    require_libraries()
    from couloir.formats.scanning import drafting
    from couloir.formats.scanning.cells import picture_at
    from couloir.formats.scanning.doubts import page_doubts
    from couloir.formats.scanning.looks import group_cells
    from couloir.formats.scanning.naming import name_looks
    from couloir.formats.scanning.picture_folder import named_pictures, write_unnamed
    from couloir.formats.scanning.source_pages import chosen_pages, list_pages
    from couloir.formats.scanning.survey import survey

    listed = list_pages([sources] if isinstance(sources, str | os.PathLike) else sources)
    first_page = first_page or (draft.first_page if draft else 2)
    bounds.PAGE_NUMBER.check(first_page + 2 * len(listed))
    folder = None if pictures is None else Path(pictures)
    outputs = Outputs(force, reads={page.path for page in listed})
    named = []
    if folder:
        if any(is_same_file(page.path.parent, folder) and page.path.suffix.lower() != ".pdf" for page in listed):
            raise InputError(Problem(str(folder), _("this folder holds the pages; give the pictures one of their own")))
        outputs.reserve_folder(folder, (), PICTURE)
        named = named_pictures(folder, rulebook_of(draft) if draft else load_rulebook(()))

    found = survey(chosen_pages(listed, pages), size)
    if not found.cuts:
        raise InputError(_("no grid was found; each page must show the whole of its grid, and --size may help"))
    looks = group_cells(found.cuts)
    names = name_looks(found.cuts, looks, named)
    tiles = [name.tile if name else None for name in names]
    read = drafting.build_book(found.cuts, looks, tiles, first_page)
    book = drafting.merged(draft, read, force=force) if draft else read

    cells = [tuple(slot.cell(first_page) for slot in look.slots) for look in looks]
    paths = {number: name.path for number, name in enumerate(names, 1) if name}
    if folder:
        unnamed = {number: look.slots[0] for number, look in enumerate(looks, 1) if number not in paths}
        paths |= write_unnamed(
            folder, {number: picture_at(found.cuts, slot) for number, slot in unnamed.items()}, outputs
        )
    return Import(
        book,
        tuple(ImportedLook(paths.get(index + 1), tile, cells[index]) for index, tile in enumerate(tiles)),
        tuple(page.number for page in found.skipped),
        page_doubts(found, looks, first_page),
        drafting.unseen_rules(book),
        drafting.disagreements(book, read),
    )
