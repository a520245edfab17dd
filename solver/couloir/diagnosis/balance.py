"""What a fix keeps of the draft's ideas, what it brings back and what it gives up; and so its rank."""

from collections.abc import Collection
from itertools import pairwise

from couloir.checking.ideas import Idea, gained, lost
from couloir.diagnosis.faults import Inspection
from couloir.diagnosis.nearness import distance, near
from couloir.diagnosis.ranking import Rank, new_powers
from couloir.diagnosis.results import Balance
from couloir.diagnosis.stock import PLAIN, Stock
from couloir.diagnosis.tile_changes import TriedFix
from couloir.game.game import FREE

_NEARBY = 3  # cells from an edit or its fault, within which an idea that is kept is worth naming


def sound_ideas(draft: Inspection, among: Collection[int]) -> list[Idea]:
    """The draft's ideas, less each pattern that bears on a cell where its walk is barred: that is a fault."""
    barred = set(draft.game.walk(draft.path[index] for index in draft.refused))
    return [idea for idea in draft.ideas(among) if idea.kind == "weapon" or barred.isdisjoint(idea.extent)]


def weighed(draft: Inspection, fix: TriedFix) -> tuple[Rank, Balance]:
    """Each fix is compared with the draft, and with nothing else."""
    game, mended, edits = draft.game, fix.after, fix.edits
    touched = {cell for change in fix.changes for cell in (*change.edits, *change.aimed_at)}
    among = {other for cell in touched.union({*mended.path} ^ {*draft.path}) for other in near(game, [cell])}
    before, after = sound_ideas(draft, among), mended.ideas(among)
    restores, gives_up = gained(before, after), lost(before, after)
    whole = (idea for idea in after if idea not in restores and not any(map(idea.is_like, gives_up)))
    keeps = tuple(idea for idea in whole if touched and distance(game, game.path(idea.extent), touched) <= _NEARBY)

    # An idea is brought back, or made whole, if it is a weapon's or if the fix prints one of its tiles.
    printed = set(game.walk(cell for cell, tile in edits.items() if tile not in PLAIN))
    back = [idea for idea in lost(after, before) if idea.kind == "weapon" or not printed.isdisjoint(idea.cells)]
    # With no route: line the draft's walk is a guess, and so are its ideas. Those of another walk make up for them.
    given_up = max(0, len(gives_up) - (0 if draft.book.route else len(restores)))
    steps = pairwise(mended.path)
    makes_room = any(mended.game.passage(*step, draft.strict) == FREE != game.passage(*step) for step in steps)
    powers = new_powers(Stock(draft), edits, makes_room=makes_room) if printed else 0
    lines = sum(bool(change.note) for change in fix.changes)
    return Rank(given_up, powers, lines, -len(back), len(edits)), Balance(keeps, restores, gives_up)
