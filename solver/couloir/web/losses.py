"""What a change would take from the author besides what they asked for, said so that they can agree to it or not."""

from collections.abc import Callable, Collection, Iterator, Sequence
from textwrap import shorten

from couloir.base.book import EMPTY, Book, Cell, spread_of
from couloir.base.i18n import _, ngettext

_MOST_NAMED = 6


class NeedsConsent(Exception):
    """Nothing was done. The request is carried out if it comes again with these `losses` as agreed."""

    def __init__(self, question: str, losses: Sequence[str]) -> None:
        super().__init__(question)
        self.losses = losses


def require_consent(question: str, losses: Sequence[str], agreed: Collection[str]) -> None:
    if not set(losses) <= set(agreed):
        raise NeedsConsent(question, losses)


def lost(old: Book, new: Book, renumber: Callable[[int], int | None]) -> Iterator[str]:
    """What `old` has and `new` lacks, when pages or rule packs have changed. Cells go by their addresses in `old`."""
    gone = [cell for cell in old.cells() if not new.has(Cell(renumber(cell.page) or 0, cell.column, cell.row))]
    if tiles := [cell for cell in gone if old.tile(cell) != EMPTY]:
        message = ngettext("{count} tile is erased: {cells}", "{count} tiles are erased: {cells}", len(tiles))
        yield message.format(count=len(tiles), cells=_some(tiles))
    words = [shorten(text, 60, placeholder="…") for page, text in (*old.chapters, *old.texts) if not renumber(page)]
    for message, parts in (
        (_("Your route loses: {names}"), sorted(set(gone).intersection(old.route))),
        (_("Tiles that must matter are dropped: {names}"), sorted(set(gone).intersection(old.required))),
        (_("Tiles that must guard are dropped: {names}"), sorted(set(gone).intersection(old.traps))),
        (_("Headings and paragraphs are erased: {names}"), words),
        (_("Rooms shrink or go: {names}"), [room for room in old.rooms if any(map(room.covers, gone))]),
        (_("Locks shrink or go: {names}"), [lock for lock in old.locks if any(map(lock.covers, gone))]),
        (_("Readings are dropped: {names}"), ["=".join(each) for each in old.readings if each not in new.readings]),
        (_("Parameters are dropped: {names}"), ["=".join(each) for each in old.settings if each not in new.settings]),
    ):
        if parts:
            yield message.format(names=_some(parts))
    for rule in dict.fromkeys(rule for _page, rule in old.local_rules):
        before, after = ({spread_of(page) for page, name in book.local_rules if name == rule} for book in (old, new))
        holds = {page for page in old.page_numbers if (moved := renumber(page)) and spread_of(moved) in after}
        stays = {spread_of(page) for page in old.page_numbers if renumber(page)}
        # A removed page is not said to lose the rule, unless its whole spread goes.
        bereft = [
            page
            for page in old.page_numbers
            if spread_of(page) in before and page not in holds and (renumber(page) or spread_of(page) not in stays)
        ]
        if bereft:
            yield _("Pages that lose the local rule {rule}: {names}").format(rule=rule, names=_some(bereft))


def _some(parts: Sequence[object]) -> str:
    return ", ".join(map(str, parts[:_MOST_NAMED])) + ("…" if len(parts) > _MOST_NAMED else "")
