"""What seems wrong with the pages. One too many or too few turns each later left page into a right one."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

import cv2
import numpy as np

from couloir.base.i18n import _
from couloir.formats.scanning.arrays import Floats
from couloir.formats.scanning.cells import Cut, decoded
from couloir.formats.scanning.hidden_kinds import parting
from couloir.formats.scanning.looks import Look
from couloir.formats.scanning.results import PageDoubt
from couloir.formats.scanning.survey import Survey

_SAME = 0.75  # of what is drawn on two pages, for one to be a copy of the other
_LEAST_STEPS = (0.012, 0.25, 0.25, 0.25)  # between left and right pages, in each sign of `_side_signs`


def page_doubts(found: Survey, looks: Sequence[Look], first_page: int = 2) -> tuple[PageDoubt, ...]:
    """In the order of the pages, and at most one of a kind for each."""
    if not found.cuts:
        return ()
    pages = np.zeros((len(found.cuts), *found.cuts[0].grid.size), int)
    for index, look in enumerate(looks):
        pages[tuple(np.transpose(look.slots))] = index
    shown = pages.reshape(len(pages), -1)
    doubled = list(_doubled(found.cuts, shown, first_page))
    gaps = [*_passed_over(found, first_page), *_unnumbered(found, first_page), *_same_side(found.cuts, first_page)]
    gaps += _unread(found, first_page)
    # A doubled page lies on the same side as its twin, and that needs no second sentence.
    missing = [doubt for doubt in gaps if doubt.page not in {each.page for each in doubled}]
    others = [*_turned(found.cuts, first_page), *_spreads(found, first_page), *_strange(found.cuts, shown, first_page)]
    doubts: dict[tuple[int, str], PageDoubt] = {}
    for doubt in *doubled, *missing, *others:
        doubts.setdefault((doubt.page, doubt.kind), doubt)
    return tuple(doubts[key] for key in sorted(doubts))


def _doubled(cuts: Sequence[Cut], shown: Floats, first_page: int) -> Iterator[PageDoubt]:
    message = _("Page {page} ({source}) looks the same as page {other} ({twin}). Is it there twice?")
    for index in range(1, len(cuts)):
        # Two pages may well agree in the commonest tile.
        telling = (shown[:index] > 0) | (shown[index] > 0)
        agreeing = (telling & (shown[:index] == shown[index])).sum(axis=1)
        for twin in np.flatnonzero((agreeing >= _SAME * telling.sum(axis=1)) & (agreeing > 3))[-1:]:
            page, other = first_page + index, first_page + twin
            words = message.format(page=page, source=cuts[index].source, other=other, twin=cuts[twin].source)
            yield PageDoubt("doubled", page, words)


def _passed_over(found: Survey, first_page: int) -> Iterator[PageDoubt]:
    message = _("No grid was found on {source}, which comes before page {page}. Is a page missing there?")
    for page, (before, after) in enumerate(pairwise(found.cuts), first_page + 1):
        for source in found.skipped:
            if before.source.number < source.number < after.source.number:
                yield PageDoubt("missing", page, message.format(source=source, page=page))


def _unread(found: Survey, first_page: int) -> Iterator[PageDoubt]:
    message = _("A grid on {source} could not be read. Is it a page of the maze?")
    for source in found.unread:
        page = first_page if source.number < found.cuts[0].source.number else first_page + len(found.cuts)
        yield PageDoubt("missing", page, message.format(source=source))


def _unnumbered(found: Survey, first_page: int) -> Iterator[PageDoubt]:
    """Files that are numbered one by one, but for a few."""
    message = _("The files' numbers jump from {before} to {after}. Is a page missing before page {page}?")
    names = [re.fullmatch(r"(.*?)([0-9]{1,9})([^0-9]*)", cut.source.path.stem) for cut in found.cuts]
    steps = {}
    for index, (before, after) in enumerate(pairwise(names), 1):
        if before and after and before[0] != after[0] and before.group(1, 3) == after.group(1, 3):
            between = found.cuts[index].source.number - found.cuts[index - 1].source.number
            steps[index] = int(after[2]) - int(before[2]) - between
    jumps = [index for index, step in steps.items() if step > 0]
    for index in jumps if len(jumps) <= len(steps) / 3 else ():
        files = {"before": found.cuts[index - 1].source, "after": found.cuts[index].source}
        yield PageDoubt("missing", first_page + index, message.format(page=first_page + index, **files))


def _same_side(cuts: Sequence[Cut], first_page: int) -> Iterator[PageDoubt]:
    """Where some sign goes left, right, left through the book, two pages in a row that it puts on one side."""
    message = _(
        "Pages {other} ({before}) and {page} ({source}) seem to lie on the same side. Is one missing between them?"
    )
    if len(cuts) < 5:
        return
    breaks = []
    for signs, least in zip(np.transpose([_side_signs(cut) for cut in cuts]), _LEAST_STEPS, strict=True):
        is_right = parting(signs)
        if is_right is not None and signs[is_right].mean() - signs[~is_right].mean() > least:
            breaks.append(np.flatnonzero(is_right[1:] == is_right[:-1]) + 1)
    fewest = min(breaks, key=len, default=np.arange(0))
    for index in map(int, fewest if len(fewest) <= (len(cuts) - 1) / 4 else ()):
        page, files = first_page + index, {"before": cuts[index - 1].source, "source": cuts[index].source}
        yield PageDoubt("missing", page, message.format(other=page - 1, page=page, **files))


def _side_signs(cut: Cut) -> list[float]:
    """How far to the right the grid lies in its image; and the print above it, below it and beside it."""
    middle = np.mean(cut.grid.corners, axis=0) / cut.image_size - 0.5
    grey = cv2.cvtColor(decoded(cut.surroundings), cv2.COLOR_BGR2GRAY)
    ink = cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, np.ones((7, 7), np.uint8))
    for line in (1, 21), (21, 1):  # a frame, or the edge of the paper
        ink = cv2.subtract(
            ink, cv2.dilate(cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(line, np.uint8)), np.ones((3, 3)))
        )
    marks = np.maximum(0, ink / np.median(grey) - 0.08)
    quarter = len(marks) // 4
    marks[quarter - 2 : 2 - quarter, quarter - 2 : 2 - quarter] = 0
    leaning = [_leaning(band) for band in (marks[:quarter], marks[-quarter:], marks[quarter:-quarter])]
    return [[middle[0], middle[1], -middle[0], -middle[1]][cut.turns], *leaning]


def _leaning(marks: Floats) -> float:
    """From -1 to 1. Only the outer thirds count, as that is where a page's number stands."""
    third = marks.shape[1] * 3 // 8
    left, right = marks[:, :third].sum(), marks[:, -third:].sum()
    return float((right - left) / (right + left + 0.5))


def _turned(cuts: Sequence[Cut], first_page: int) -> Iterator[PageDoubt]:
    upside_down = _("Page {page} ({source}) seems to be upside down, and was read the other way up. Is that right?")
    sideways = _("Page {page} ({source}) seems to lie on its side, and was turned. Is that right?")
    for page, cut in enumerate(cuts, first_page):
        if cut.turns:
            message = upside_down if cut.turns == 2 else sideways
            yield PageDoubt("turned", page, message.format(page=page, source=cut.source))


def _spreads(found: Survey, first_page: int) -> Iterator[PageDoubt]:
    if found.halved:
        message = _("Each grid was cut in two, as a spread. Is that right?")
        yield PageDoubt("spread", first_page, message)
    images = [list(pages) for _source, pages in groupby(enumerate(found.cuts, first_page), lambda each: each[1].source)]
    spreads = [pages for pages in images if len(pages) == 2]
    if len(spreads) >= len(images) / 2:
        for (page, cut), *_others in (pages for pages in images[1:-1] if len(pages) == 1):
            message = _("Only one grid was found on {source}, where others have two. Is a page missing there?")
            yield PageDoubt("missing", page, message.format(source=cut.source))
    for (page, cut), _right in [pages for pages in spreads if pages[0][0] % 2][:1]:
        message = _(
            "The left page of {source} would be page {page}, but left pages are even. Where does the book start?"
        )
        yield PageDoubt("spread", page, message.format(source=cut.source, page=page))


def _strange(cuts: Sequence[Cut], shown: Floats, first_page: int) -> Iterator[PageDoubt]:
    """A page that shares few pictures with the others, in a book where most do."""
    message = _("Page {page} ({source}) looks unlike the others. Is it a page of the maze, and a sharp one?")
    pages_with = np.bincount(np.concatenate([np.unique(page) for page in shown]))
    own = (pages_with[shown] == 1).mean(axis=1)
    for index in map(int, np.flatnonzero((own > 0.6) & (np.median(own) < 0.2))):
        yield PageDoubt(
            "strange", first_page + index, message.format(page=first_page + index, source=cuts[index].source)
        )
