"""Forks in words and on the page."""

from collections.abc import Sequence

from couloir.analysis.forks import Fork
from couloir.book import Walk, spread_of
from couloir.cli.picture import Mark, Picture, short_walk
from couloir.game.board import board_in
from couloir.game.game import Game
from couloir.i18n import _, ngettext

_MOST_DRAWN = 3
_MOST_SPREADS = 2


def describe_forks(game: Game, forks: Sequence[Fork], shared: Walk, color: bool) -> list[str]:
    """A paragraph for each fork, and a picture for the first few. `shared` is drawn where the routes agree."""
    statuses = board_in(game, game.opening).cells
    paragraphs = []
    for index, fork in enumerate(forks):
        lines = [_heading(fork)]
        lines += [
            f"  {mark} {short_walk(walk)}"
            for mark, walk in ((Mark.FIRST, fork.first), (Mark.SECOND, fork.second))
            if walk
        ]
        paragraphs.append("\n".join(lines))
        if index < _MOST_DRAWN:
            marks = dict.fromkeys(shared, Mark.WALK) | dict.fromkeys(set(fork.first) - set(fork.second), Mark.FIRST)
            marks |= dict.fromkeys(set(fork.second) - set(fork.first) - set(shared), Mark.SECOND)
            marks |= dict.fromkeys((fork.parts, fork.rejoins), Mark.WALK)
            picture = Picture(game.book, statuses, color, marks)
            pages = {cell.page for cell in fork.first + fork.second}
            if len({spread_of(page) for page in pages}) > _MOST_SPREADS:
                pages = {fork.parts.page, fork.rejoins.page}
            key = picture.key({Mark.WALK: _("both routes"), Mark.FIRST: _("the first"), Mark.SECOND: _("the second")})
            paragraphs += [picture.spreads(pages), key]
    if len(forks) > 1:
        count = len(forks)
        paragraphs.append(ngettext("{count} fork in all.", "{count} forks in all.", count).format(count=count))
    return paragraphs


def _heading(fork: Fork) -> str:
    if fork.first and fork.second:
        message = _("Two routes part at {parts} and rejoin at {rejoins}:")
    else:
        message = _("Only one of the routes makes the trip from {parts}:")
    return message.format(parts=fork.parts, rejoins=fork.rejoins)
