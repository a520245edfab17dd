"""The spread that the page asks for, with what the author is looking at drawn over it."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from couloir.base.book import Book, Cell, Walk, addresses, spread_of
from couloir.base.errors import InputError, LimitReached
from couloir.publish.drawing import Mark, Overlay, spread_svg
from couloir.reports.report import Finding
from couloir.web import statuses
from couloir.web.analysis import Analysis, Knowledge
from couloir.web.fields import Fields
from couloir.web.workers import Worker

_GLANCE_SECONDS = 3


def for_author(analysis: Analysis, glancer: Worker, fields: Fields) -> dict[str, object]:
    """`statuses` in the answer is "exact", "provisional" or "none". `previewed` has the cells that a fix changes."""
    finding, subject = chosen_finding(analysis, fields), on_show(analysis, fields)
    book, known = subject.book, subject.known
    page = _page(book, fields)
    board, quality = known.statuses, "exact"
    if board is None and fields.flag("statuses"):
        window = statuses.window(book, page)
        quality = "exact" if window.pages == book.pages else "provisional"
        with suppress(InputError, LimitReached):  # the analysis of the whole book will say what is wrong
            board = glancer.ask(partial(statuses.glance, window), _GLANCE_SECONDS)
    shown = board.on_pages(page - 2, page + 2) if board and fields.flag("statuses") else {}
    choice = fields.text("route", "")
    overlay = _with_weapons(finding.overlay if finding else Overlay(), known, choice)
    walks = overlay.walks or _route(book, known, choice)
    start = [Mark(cell, "event", "1") for cell in book.route if cell and len(book.route) == 1]  # no band would show it
    bar = known.curve.bars[spread_of(page)] if known.curve and fields.has("hardStep") else None
    marks = (*start, *overlay.marks, *_causes(book, fields), *(bar.marks(fields.number("hardStep")) if bar else ()))
    overlay = replace(overlay, statuses=shown, walks=walks, marks=marks, rooms=(*book.rooms, *overlay.rooms))
    near = list(statuses.window(book, page).cells())
    return {
        "svg": spread_svg(book, page, overlay, edges=True, alone=fields.flag("alone")),
        "page": page,
        "statuses": quality if shown else "none",
        "tiles": {str(cell): book.tile(cell) for cell in near},
        "signs": _signs(book, near),
        "difficulty": bar and bar.explained(),
        "previewed": addresses(finding.cells) if finding and subject is not analysis else [],
    }


def chosen_finding(analysis: Analysis, fields: Fields) -> Finding | None:
    """The finding that the request names, unless it was about another version of the book."""
    if not fields.has("finding") or fields.text("analysis") != analysis.name:
        return None
    found = analysis.known.findings
    return found[fields.number("finding")] if 0 <= fields.number("finding") < len(found) else None


def on_show(analysis: Analysis, fields: Fields) -> Analysis:
    """That of the book on the screen, which during a preview is the book as the fix would leave it."""
    finding = chosen_finding(analysis, fields)
    return analysis.preview(finding.applied(analysis.book)) if finding and finding.kind == "fix" else analysis


def _page(book: Book, fields: Fields) -> int:
    """Another tab may just have removed the page."""
    return min(max(fields.number("page"), book.first_page), book.last_page)


def _route(book: Book, known: Knowledge, choice: str) -> tuple[Walk, ...]:
    if choice == "mine":
        return (known.intended or tuple(filter(None, book.route)),)
    return known.verdict.routes if choice == "found" and known.verdict else ()


def _with_weapons(overlay: Overlay, known: Knowledge, choice: str) -> Overlay:
    """What a winning route fires, if that route is drawn. Without it, the route would seem to cross deadly cells."""
    verdict = known.verdict
    if not verdict:
        return overlay
    if overlay.walks:
        drawn = overlay.walks[:1] == verdict.routes[:1]
    else:
        drawn = choice == "found" or (choice == "mine" and verdict.intended in ("confirmed", "one-of-several"))
    if not drawn:
        return overlay
    weapons = verdict.weapons
    return replace(overlay, removed={*overlay.removed, *weapons.removed}, effects=(*overlay.effects, *weapons.effects))


def _causes(book: Book, fields: Fields) -> list[Mark]:
    return [Mark(cell, "cause") for cell in map(Cell.parse, fields.texts("lit")) if book.has(cell)]


def _signs(book: Book, near: list[Cell]) -> list[tuple[str, str]]:
    """The cells that `require:`, `trap:` and `lock:` name, each with the tool that marks it."""
    locked = [cell for cell in near if any(lock.covers(cell) for lock in book.locks)]
    marked = {"require": set(book.required), "trap": set(book.traps), "lock": set(locked)}
    return [(str(cell), tool) for tool, cells in marked.items() for cell in near if cell in cells]
