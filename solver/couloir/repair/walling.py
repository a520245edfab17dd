"""Mending an open area: keep one winning walk, and shut the cells that its rivals use, one after another.

This finds fixes in which no edit helps until the others are made too. Each edit costs a `check`, so the effort is
bounded, and a long book gets few.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from couloir.analysis.faults import Survey
from couloir.game.game import Path
from couloir.repair.changes import Change, sore_cells, survey_after
from couloir.search.finder import Finder

_MOST_CHECKS = 60
_EFFORT = 12_000  # checks times cells
_MOST_TILES = 2


def wall_off(survey: Survey, tried: Sequence[Change]) -> list[Change]:
    """Changes that make the book sound, or none. The tiles of `tried` are used if the book has no unsafe one."""
    if survey.result.verdict != "several" or survey.result.intended == "illegal":
        return []
    tiles = _barriers(survey) + [tile for change in tried for tile in change.edits.values()]
    attempts = (
        attempt
        for tile in list(dict.fromkeys(tiles))[:_MOST_TILES]
        for walk in _walks_to_keep(survey)
        for attempt in _attempts(survey, walk, tile)
    )
    return next(filter(None, islice(attempts, min(_MOST_CHECKS, _EFFORT // survey.game.strip.size))), [])


def _barriers(survey: Survey) -> list[str]:
    """The tiles that are unsafe wherever the book prints them; the blocked ones first, then the commonest."""
    unsafe = survey.game.unsafe_cells(survey.game.opening)
    tiles = [survey.book.tile(cell) for cell in survey.book.cells()]
    passable = {tile for cell, tile in enumerate(tiles) if cell not in unsafe}
    blocked = {tiles[cell] for cell, status in unsafe.items() if status == "blocked"}
    return sorted(set(tiles) - passable, key=lambda tile: (tile not in blocked, -tiles.count(tile), tile))


def _walks_to_keep(survey: Survey) -> list[Path]:
    if survey.book.route:
        return [survey.path]
    walks = [Finder.of_wins(survey.game).shortest(), *map(survey.game.path, survey.result.routes)]
    return [list(walk) for walk in dict.fromkeys(tuple(walk) for walk in walks if walk)]


def _attempts(survey: Survey, walk: Path, tile: str) -> Iterator[list[Change]]:
    """One item for each `check`: nothing, until the changes make the book sound."""
    spared = {*walk, *(cell for lock in survey.book.locks for cell in survey.game.strip.inside(lock))}
    changes: list[Change] = []
    latest = survey
    while latest.result.verdict == "several":
        rivals = (cell for route in latest.result.routes for cell in survey.game.path(route))
        if (cell := next((cell for cell in rivals if cell not in spared), None)) is None:
            return
        spared.add(cell)
        aim = sore_cells(latest, [trouble for trouble in latest.troubles if cell in trouble.cells])
        after = survey_after(survey, [*changes, Change({cell: tile})])
        if after and after.game.wins(walk):
            changes.append(Change({cell: tile}, aim=aim, left=sore_cells(after, after.troubles)))
            latest = after
        yield changes if latest.result.ok else []
