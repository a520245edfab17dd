"""`join`: a volume made of chapters, each written as a book with its own Entrance and Exit."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

from couloir.base.book import Book
from couloir.base.errors import LimitReached
from couloir.base.limits import run_job
from couloir.checking.check import Check, check_game
from couloir.explain.explainer import Explainer
from couloir.review.volumes.binding import bound, laid_out, reworded
from couloir.review.volumes.seams import Crossing, crossings


class Placing(NamedTuple):
    name: str
    pages: range  # in the volume
    reworded: tuple[str, ...]  # its comments and paragraphs in which cells or pages were renumbered, as they now are


@dataclass(frozen=True)
class Volume:
    """What `join` returns: the chapters as one book, and what was found at their seams."""

    book: Book
    chapters: tuple[Placing, ...] = ()
    added_pages: tuple[int, ...] = ()  # to keep left pages on the left
    crossings: tuple[Crossing, ...] = ()
    flaws: tuple[str, ...] = ()  # what makes the volume no book, such as a Tunnel that now has three ends
    check: Check | None = None  # None if it has flaws, or if a limit came first
    reason: str = ""  # that limit

    @property
    def verdict(self) -> str:
        return self.check.verdict if self.check else "invalid" if self.flaws else "undecided"


def join(
    books: Sequence[Book], *, title: str | None = None, strict: bool = False, time_limit: float | None = None
) -> Volume:
    """Join the chapters in this order, and check the result. Nothing is written: `save` the volume's `book`."""
    volume = run_job(partial(stages, tuple(books), title, strict), Volume(Book(0, ())), time_limit)
    if not volume.chapters:
        raise LimitReached(volume.reason)
    return volume


def stages(books: Sequence[Book], title: str | None, strict: bool) -> Iterator[Volume]:
    """The volume as soon as it is bound, and again with its seams and its verdict."""
    chapters = laid_out(books)
    book = bound(chapters, title)
    placings = []
    for chapter, own in zip(chapters, books, strict=True):
        texts = [*own.preface, *own.colophon, *own.blurb, *(text for _page, text in (*own.chapters, *own.texts))]
        texts += [comment.text for comment in own.origin.comments]
        changed = tuple(new for text in texts if (new := reworded(chapter, text)) != text)
        placings.append(Placing(chapter.name, chapter.pages, changed))
    added = set(book.page_numbers).difference(*(chapter.pages for chapter in chapters))
    volume = Volume(book, tuple(placings), tuple(sorted(added)))
    yield volume
    explainer = Explainer(book, lenient=True)
    flaws = tuple(flaw.message for flaw in explainer.game.flaws.values())
    result = None if flaws else check_game(explainer.game, strict=strict)
    walk = (result.routes[0] if result.routes else result.furthest) if result else ()
    yield replace(volume, flaws=flaws, check=result, crossings=crossings(chapters, explainer, walk))
