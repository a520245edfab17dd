"""A change to a book, and which of several changes it takes to be rid of one fault."""

from collections.abc import Sequence
from dataclasses import dataclass

from couloir.analysis.faults import Survey, Trouble
from couloir.book import Book, Cell
from couloir.errors import InputError
from couloir.repair.variants import Edits

_RECHECKED = 2000  # cells


@dataclass(frozen=True)
class Change:
    edits: Edits
    frees: bool = False  # it turns part of the walk into a room
    others: tuple[Edits, ...] = ()  # would have done as well
    aim: frozenset[int] = frozenset()  # the cells of the fault that it was made for
    left: frozenset[int] = frozenset()  # the cells of the faults that remain afterwards


def edited(survey: Survey, changes: Sequence[Edits]) -> Book:
    tiles: dict[Cell, str] = {survey.game.strip.cell(cell): tile for edits in changes for cell, tile in edits.items()}
    return survey.book.with_tiles(tiles)


def survey_after(survey: Survey, changes: Sequence[Change]) -> Survey | None:
    """None if the layout is no longer a book."""
    try:
        return Survey(edited(survey, [change.edits for change in changes]), survey.strict)
    except InputError:
        return None


def sore_cells(survey: Survey, troubles: Sequence[Trouble]) -> frozenset[int]:
    """Both ways of a leak count, since after a change the walk may take the other."""
    cells: set[int] = set()
    for trouble in troubles:
        cells.update([survey.path[index] for index in trouble.steps] or trouble.cells)
        cells.update(survey.game.path(trouble.leak.second[1:-1]) if trouble.leak else ())
    return frozenset(cells)


def cure(survey: Survey, trouble: Trouble, changes: Sequence[Change]) -> list[int]:
    """By index: the change after which the fault is gone, behind the earlier ones that worked at the same place.

    It is empty if the fault outlasts them all.
    """
    sore = sore_cells(survey, [trouble])
    last = next((index for index, change in enumerate(changes) if change.left.isdisjoint(sore)), None)
    if last is None:
        return []
    needed, place = [last], sore | changes[last].aim
    for index in reversed(range(last)):
        if not place.isdisjoint({*changes[index].aim, *changes[index].edits}):
            needed.insert(0, index)
            place |= changes[index].aim
    # A change elsewhere may have helped too, as under a budget. A long book is spared the `check` that tells.
    if len(needed) <= last and survey.game.strip.size <= _RECHECKED:
        after = survey_after(survey, [changes[index] for index in needed])
        if after is None or not after.path or not sore.isdisjoint(sore_cells(after, after.troubles)):
            return list(range(last + 1))
    return needed
