"""What `diff` and `join` found, in words."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from couloir.base.book import EMPTY, Book
from couloir.base.i18n import _, ngettext
from couloir.checking.check import Check
from couloir.explain.phrasing import listed
from couloir.reports.report import pages_named, sentence
from couloir.reports.verdicts import clause, labelled, on_intended
from couloir.review.volumes.comparing import Diff
from couloir.review.volumes.joining import Volume
from couloir.review.volumes.seams import Crossing
from couloir.rules.rulebook import rulebook_of


def standing(result: Check | None, flaws: Sequence[str], reason: str) -> str:
    """A book's verdict, and what is untrue of its lines."""
    if flaws:
        return _("not a book: {flaws}.").format(flaws=_("; ").join(flaws))
    if result is None:
        return labelled("undecided", reason)
    told = [labelled(result.verdict, clause(result.verdict, result.routes)), *on_intended(result.intended)]
    for key, cells in (("require", result.broken_requirements), ("trap", result.broken_traps)):
        told += [_("Broken: {lines}.").format(lines=f"{key}: {listed(cells)}")] if cells else []
    return " ".join(told)


def tile_word(book: Book, name: str | None) -> str:
    if name == EMPTY:
        return _("empty cell")
    return _("nothing") if name is None else rulebook_of(book).tile_label(name)


def diff_summary(old: Book, new: Book, result: Diff) -> Iterator[str]:
    if not (result.tiles or result.statuses or result.lines or result.reason):
        yield _("The two books are the same.")
    elif result.boards or result.tiles or result.lines:
        counts = {"tiles": len(result.tiles), "lines": len(result.lines)}
        statuses = len(result.statuses) if result.boards else "?"
        yield _("Changed: tiles {tiles}, statuses {statuses}, lines {lines}.").format(statuses=statuses, **counts)
    if (old.page_numbers, old.rows, old.columns) != (new.page_numbers, new.rows, new.columns):
        before, after = (f"{pages_named(book.page_numbers)} ({book.rows} × {book.columns})" for book in (old, new))
        yield _("The old book has {before}, and the new one {after}.").format(before=before, after=after)
    # Pages are told together while they follow one another and move equally far.
    runs = groupby(enumerate(result.moved_pages), lambda each: (each[1][0] - each[0], each[1][1] - each[0]))
    for _run, group in runs:
        pairs = [pair for _index, pair in group]
        before, after = (pages_named([pair[side] for pair in pairs]) for side in (0, 1))
        yield _("Moved: {before} to {after}.").format(before=before, after=after)
    for side, message in enumerate((_("Before: {verdict}"), _("After: {verdict}"))):
        yield message.format(verdict=standing(result.checks[side], result.flaws[side], result.reason))
    if result.route_changed:
        yield _("The route has changed.")
    elif result.route_changed is None:
        yield _("It is not known whether the route has changed.")
    elif result.verdicts[0] in ("unique", "several"):
        yield _("The route has not changed.")


def volume_summary(volume: Volume) -> Iterator[str]:
    for chapter in volume.chapters:
        yield f"{chapter.name}: {pages_named(chapter.pages)}"
    for page in volume.added_pages:
        yield _("Page {page} is new: walls and a corridor, to keep left pages on the left.").format(page=page)
    if count := sum(len(chapter.reworded) for chapter in volume.chapters):
        yield ngettext(
            "Cells or pages were renumbered in {count} comment or paragraph.",
            "Cells or pages were renumbered in {count} comments or paragraphs.",
            count,
        ).format(count=count)


def crossing_sentence(book: Book, crossing: Crossing) -> str:
    cells, detail = crossing.cells, crossing.detail
    messages = {
        "door": _(
            "The doors do not meet: one chapter ends at {cell}, and the next begins at {others}. Put them on one row, "
            "in the last column of the one and the first column of the other"
        ),
        "local-rule": _("Page {page} now shares a spread with the local rule {detail}"),
        "status": _("The status changes at {cells}") + (". {detail}" if detail else ""),
        "move": _("A new way crosses the seam, from {cell} ({tile}) to {others}"),
        "lost-move": _("The move from {cell} ({tile}) to {others} is gone"),
        "weapon": _("Arriving on {cell} ({tile}) can remove a tile of another chapter, at {others}"),
        "depends": _("Entering {cell} ({tile}) now depends on another chapter's tiles, at {others}"),
        "carried": _("The walker still carries this beyond {cell}: {detail}"),
        "counter": _("One counter now runs through all the chapters: {detail}"),
    }
    first = {"cell": cells[0], "page": cells[0].page, "tile": tile_word(book, book.tile(cells[0]))} if cells else {}
    detail = tile_word(book, detail) if crossing.kind == "carried" else detail
    return sentence(
        messages[crossing.kind].format(cells=listed(cells), others=listed(cells[1:]), detail=detail, **first)
    )
