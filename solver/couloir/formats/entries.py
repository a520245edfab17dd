"""A book as the entries that a file lists from top to bottom, for the writers of text and of sheets to share."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from couloir.base.book import UNDECIDED_TILE, Book, Comment, column_name
from couloir.base.graphs import grouped
from couloir.base.words import printable
from couloir.formats.keywords import KEYWORDS
from couloir.formats.lines import spell, values_of
from couloir.formats.sheet_labels import numbered_edge
from couloir.rules.rulebook import rulebook_of


class Entry(NamedTuple):
    """One line of a file: a row of tiles if `row` is set, else one text or none; then perhaps a comment."""

    words: tuple[str, ...] = ()
    page: int = 0
    row: int = 0
    comment: str = ""


def tile_labels(book: Book) -> dict[str, str]:
    """What to write for each tile, in the current language."""
    return {name: tile.label for name, tile in rulebook_of(book).tiles.items()} | {UNDECIDED_TILE: UNDECIDED_TILE}


def comment_text(comment: Comment) -> str:
    return f"// {printable(comment.text.expandtabs(4))}".rstrip()


def entries_of(book: Book, *, in_cells: bool = False) -> Iterator[Entry]:
    things = list(_things(book, in_cells))
    places = {"end", *(at for at, _entry in things)}
    comments = grouped((comment.at if comment.at in places else "top", comment) for comment in book.origin.comments)
    yield from (Entry(comment=comment_text(comment)) for comment in comments["top"])
    for index, (at, entry) in enumerate(things):
        above = comments.get(at, [])
        beside = comment_text(above.pop()) if above and above[-1].beside else ""
        if entry.page and not entry.row and (index or comments["top"]):
            yield Entry()
        yield from (Entry(comment=comment_text(comment)) for comment in above)
        yield entry._replace(comment=beside)
    if comments["end"]:
        yield Entry()
        yield from (Entry(comment=comment_text(comment)) for comment in comments["end"])


def _things(book: Book, in_cells: bool) -> Iterator[tuple[str, Entry]]:
    under_page = defaultdict(list)
    for key, keyword in KEYWORDS.items():
        values = values_of(book, key)
        if keyword.of_page:
            values.sort(key=lambda value: value[0])
        for index, text in enumerate(spell(key, values, in_cell=in_cells)):
            under_page[values[index][0] if keyword.of_page else None].append((f"{key} {index + 1}", Entry((text,))))
    yield from under_page[None]
    labels = tile_labels(book)
    # Letters above the columns tell a reader that Numbers which count up along an edge are tiles.
    lettered = in_cells and numbered_edge(book.pages) is not None
    for number, page in zip(book.page_numbers, book.pages, strict=True):
        yield f"page {number}", Entry((f"page {number}",), number)
        if lettered:
            yield "letters", Entry(tuple(map(column_name, range(1, book.columns + 1))))
        yield from under_page[number]
        for row, tiles in enumerate(page, 1):
            yield f"page {number} row {row}", Entry(tuple(labels.get(tile, tile) for tile in tiles), number, row)
