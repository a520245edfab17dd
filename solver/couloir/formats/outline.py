"""A book as the entries that a file lists from top to bottom, for the writers of text and of sheets to share."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from couloir.asp.rulebook import rulebook_of
from couloir.book import UNDECIDED_TILE, Book, Comment
from couloir.formats.lines import FIELDS, spell, values_of
from couloir.words import printable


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


def outline(book: Book, *, in_cells: bool = False) -> Iterator[Entry]:
    things = list(_things(book, in_cells))
    places = {at for at, _entry in things}
    comments = defaultdict(list)
    for comment in book.origin.comments:
        comments[comment.at if comment.at in places or comment.at == "end" else "top"].append(comment)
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
    for key in FIELDS:
        if key != "rule":
            for count, text in enumerate(spell(key, values_of(book, key), in_cell=in_cells), 1):
                yield f"{key} {count}", Entry((text,))
    local_rules = defaultdict(list)
    for count, (number, name) in enumerate(sorted(book.local_rules), 1):
        local_rules[number].append((f"rule {count}", Entry((f"rule: {name}",))))
    labels = tile_labels(book)
    for number, page in zip(book.page_numbers, book.pages, strict=True):
        yield f"page {number}", Entry((f"page {number}",), number)
        yield from local_rules[number]
        for row, tiles in enumerate(page, 1):
            yield f"page {number} row {row}", Entry(tuple(labels.get(tile, tile) for tile in tiles), number, row)
