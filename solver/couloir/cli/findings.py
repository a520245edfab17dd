"""Findings laid out for the terminal: as indented lines, and as signs on a page."""

from collections.abc import Iterable, Mapping, Sequence

from couloir.base.book import Cell, Walk, spread_of
from couloir.checking.forks import Fork
from couloir.cli.text_picture import Sign, TextPicture
from couloir.game.board import board_in
from couloir.game.game import Game
from couloir.game.moves import State
from couloir.reports.report import Finding, short_walk

_MOST_FORKS = 4  # of one finding
_MOST_SPREADS = 2


def in_words(finding: Finding, *more: str) -> str:
    ways = [
        f"{mark} {short_walk(walk)}"
        for fork in finding.forks[:_MOST_FORKS]
        for mark, walk in ((Sign.FIRST, fork.first), (Sign.SECOND, fork.second))
        if walk
    ]
    return "\n  ".join([finding.text, *finding.details, *ways, *more])


def signs(findings: Sequence[Finding], walk: Walk) -> dict[Cell, Sign]:
    """A cell shows one sign: a fault's before a cause's, that before a fork's, and that before the walk's."""
    shown = dict.fromkeys(walk, Sign.WALK)
    for fork in (fork for finding in findings for fork in finding.forks):
        shown |= _ways(fork, set(walk))
    marks = [mark for finding in findings for mark in finding.overlay.marks]
    shown |= {tool: Sign.CITED for finding in findings for tool, _lands in finding.overlay.effects}
    shown |= {mark.cell: Sign.CITED for mark in marks if mark.kind == "cause"}
    return shown | {mark.cell: Sign.FOCUS for mark in marks if mark.kind == "obstacle"}


def drawn(
    game: Game, state: State, marks: dict[Cell, Sign], pages: Iterable[int], key: dict[Sign, str], color: bool
) -> str:
    """These pages as they stand in a state, over their key. A removed tile that is marked is drawn as printed."""
    board = board_in(game, state)
    picture = TextPicture(game.book, board.cells, color, marks, frozenset(board.removed) - set(marks))
    return f"{picture.spreads(pages)}\n\n{picture.key(key)}"


def pages_of(finding: Finding, cells: Iterable[Cell]) -> set[int]:
    """The pages of these cells or, if they are too many to draw, those where the finding begins."""
    pages = {cell.page for cell in cells}
    if len(set(map(spread_of, pages))) > _MOST_SPREADS:
        return {cell.page for cell in finding.cells[:_MOST_SPREADS]}
    return pages


def _ways(fork: Fork, walk: set[Cell]) -> Mapping[Cell, Sign]:
    """Each way's own cells. Where the ways only take the same cells in another order, their inner cells."""
    first = set(fork.first[1:-1]) - set(fork.second)
    second = set(fork.second) - walk or set(fork.second) - set(fork.first)
    if not first and not second:
        ends = {fork.parts, fork.rejoins}
        second = set(fork.second) - ends
        first = set(fork.first) - ends - second
    return dict.fromkeys(first, Sign.FIRST) | dict.fromkeys(second, Sign.SECOND)
