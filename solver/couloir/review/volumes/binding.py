"""Putting chapters end to end as one book, with nothing of their authors' left out.

A chapter moves by an even number of pages, since most rules tell a left page from a right one. Where that leaves a gap,
a page of walls fills it, with a corridor from door to door. The inner Exits and Entrances become empty cells.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, pairwise
from typing import Any, NamedTuple

from couloir.base.book import EMPTY, Book, Cell, Comment, Origin, Page
from couloir.base.errors import InputError
from couloir.base.i18n import _
from couloir.formats.assemble import tidied
from couloir.formats.keywords import KEYWORDS
from couloir.formats.lines import spell, values_of
from couloir.formats.renumbering import check_size, following, tidy_route
from couloir.game.game import Game
from couloir.review.volumes.common_rules import under_common_rules

_WALL = "#"  # how a book spells it, whatever the rules call it
_CELL = re.compile(r"(?<![\w:])([0-9]{1,7})(:[A-Za-z]{1,3}[0-9]{1,3})\b")
_PAGES = re.compile(
    r"\b(?:pages\s+[0-9]+(?:\s*(?:[-–,&/]|to|and|à|et)\s*[0-9]+)*|(?:page\s+|pp?\.\s*)[0-9]+(?:[-–][0-9]+)?)\b(?!:\w)",
    re.IGNORECASE,
)


class Chapter(NamedTuple):
    """A chapter as it stands alone, and how far it moves in the volume."""

    game: Game
    name: str
    shift: int

    @property
    def pages(self) -> range:
        return range(self.game.book.first_page + self.shift, self.game.book.last_page + self.shift + 1)

    @property
    def doors(self) -> tuple[Cell, ...]:
        """Where its Entrance and its Exit lie in the volume."""
        return tuple(map(self.placed, self.game.walk(self.game.ends)))

    def placed(self, cell: Cell) -> Cell:
        return cell._replace(page=cell.page + self.shift)


def laid_out(books: Sequence[Book]) -> list[Chapter]:
    """Chapters that can't share one book are bad input, and so is one without its two doors."""
    if len(books) < 2:
        raise InputError(_("a volume needs at least two chapters"))
    names = [book.origin.name or _("chapter {number}").format(number=at) for at, book in enumerate(books, 1)]
    named = [replace(book, origin=replace(book.origin, name=name)) for book, name in zip(books, names, strict=True)]
    chapters: list[Chapter] = []
    for book, name in zip(under_common_rules(named), names, strict=True):
        shift = chapters[-1].pages.stop - book.first_page if chapters else 0
        # A flaw is left for the volume to show, since half a Tunnel may find its other end there.
        game = Game(book, lenient=True)
        if problems := game.grounding.faults_of_ends():
            raise InputError(*problems)
        chapters.append(Chapter(game, name, shift + shift % 2))
    first = books[0]
    check_size(first.first_page, chapters[-1].pages.stop - first.first_page, first.rows, first.columns)
    return chapters


def corridor(before: Chapter, after: Chapter) -> tuple[Cell, ...]:
    """The open cells of the page between two chapters, if there is one. They are in line with the Exit before it."""
    columns = range(1, before.game.book.columns + 1)
    pages = range(before.pages.stop, after.pages.start)
    return tuple(Cell(page, column, before.doors[1].row) for page in pages for column in columns)


def bound(chapters: Sequence[Chapter], title: str | None) -> Book:
    """The volume. Its title is the first chapter's unless one is given, and each chapter's becomes its heading."""
    parts = list(map(_renumbered, chapters))
    pages = list(parts[0].pages)
    for (before, after), part in zip(pairwise(chapters), parts[1:], strict=True):
        pages += [*_filler(before, after), *part.pages]
    fields: dict[str, Any] = {}
    for keyword in (keyword for keyword in KEYWORDS.values() if not keyword.single):
        values = [getattr(part, keyword.field) for part in parts]
        # What several chapters say alike, such as a colophon, is said once.
        fields[keyword.field] = tuple(chain(*dict.fromkeys(values)))
    fields |= {"authors": tuple(dict.fromkeys(fields["authors"])), "route": _route(chapters, parts)}
    comments = list(_comments(parts))
    for key in ("subtitle", "cover"):
        # A volume has one of each: the first that is given. Any other is kept as a comment.
        fields[key] = next(filter(None, (getattr(part, key) for part in parts)), "")
        for part in (part for part in parts if getattr(part, key) not in ("", fields[key])):
            comments.append(Comment(f"{key}: {getattr(part, key)}", f"page {part.first_page}"))
    origin = Origin("", parts[0].origin.folder, tuple(comments))
    title = chapters[0].game.book.title if title is None else title
    volume = Book(parts[0].first_page, tuple(pages), title, origin=origin, **fields)
    doors = [door for chapter in chapters for door in chapter.doors]
    return tidied(volume.with_tiles(dict.fromkeys(doors[1:-1], EMPTY)))


def reworded(chapter: Chapter, text: str) -> str:
    """Free text, with each cell and page of the chapter that it names under its number in the volume."""

    def page(match: re.Match[str]) -> str:
        inside = len(match[0]) < 9 and int(match[0]) in chapter.game.book.page_numbers
        return str(int(match[0]) + chapter.shift) if inside else match[0]

    def cell(match: re.Match[str]) -> str:
        inside = chapter.game.book.has(Cell.parse(match[0]))
        return f"{int(match[1]) + chapter.shift}{match[2]}" if inside else match[0]

    return _CELL.sub(cell, _PAGES.sub(lambda match: re.sub("[0-9]+", page, match[0]), text)) if chapter.shift else text


def _renumbered(chapter: Chapter) -> Book:
    old, first = chapter.game.book, chapter.pages.start
    book = following(old, old.pages, lambda page: page + chapter.shift, first)
    comments = [comment._replace(text=reworded(chapter, comment.text)) for comment in book.origin.comments]
    headings = [(page, reworded(chapter, text)) for page, text in book.chapters]
    if book.title and first not in dict(headings):
        headings.insert(0, (first, book.title))
    elif book.title and (first, book.title) not in headings:
        comments.insert(0, Comment(book.title, f"page {first}"))
    return replace(
        book,
        preface=tuple(reworded(chapter, text) for text in book.preface),
        colophon=tuple(reworded(chapter, text) for text in book.colophon),
        blurb=tuple(reworded(chapter, text) for text in book.blurb),
        chapters=tuple(headings),
        texts=tuple((page, reworded(chapter, text)) for page, text in book.texts),
        origin=replace(book.origin, comments=tuple(comments)),
    )


def _filler(before: Chapter, after: Chapter) -> Iterator[Page]:
    book = before.game.book
    if way := corridor(before, after):
        wall = before.game.rulebook.tile_named(_WALL)
        yield tuple((EMPTY if row == way[0].row else wall,) * book.columns for row in range(1, book.rows + 1))


def _route(chapters: Sequence[Chapter], parts: Sequence[Book]) -> tuple[Cell | None, ...]:
    """The authors' routes end to end. A gap stands for a chapter that has none, and between doors that are apart."""
    if not any(part.route for part in parts):
        return ()
    routes = [part.route or (each.doors[0], None, each.doors[1]) for each, part in zip(chapters, parts, strict=True)]
    stops = list(routes[0])
    for (before, after), route in zip(pairwise(chapters), routes[1:], strict=True):
        stops += [*(corridor(before, after) if in_line(before, after) else [None]), *route]
    return tidy_route(stops)


def in_line(before: Chapter, after: Chapter) -> bool:
    """Whether the Exit of one and the Entrance of the next are on one row, each at its chapter's very edge."""
    way_out, way_in = before.doors[1], after.doors[0]
    last = Cell(before.pages[-1], before.game.book.columns, way_in.row)
    return way_out == last and way_in == Cell(after.pages[0], 1, way_out.row)


def _comments(parts: Sequence[Book]) -> Iterator[Comment]:
    """A comment on a line stays with it. One on a whole chapter goes above its first page, or after its last."""
    lines: Counter[str] = Counter()  # how many the earlier chapters have, by keyword
    for part, following_part in zip(parts, [*parts[1:], None], strict=True):
        for comment in part.origin.comments:
            key, _space, index = comment.at.partition(" ")
            if key == "end" and following_part:
                yield Comment(comment.text, f"page {following_part.first_page}")
            elif key in ("page", "end") or part is parts[0]:
                yield comment
            elif key in KEYWORDS and KEYWORDS[key].names_cells | KEYWORDS[key].of_page and index.isdecimal():
                yield comment._replace(at=f"{key} {int(index[:9]) + lines[key]}")
            else:
                yield Comment(comment.text, f"page {part.first_page}")
        lines.update({key: len(spell(key, values_of(part, key))) for key in KEYWORDS})
