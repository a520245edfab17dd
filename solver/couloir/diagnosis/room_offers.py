"""The `room:` lines that would excuse some leaks, with no edit.

A blast or a melee opens many cells at once, and an author may not care which way the reader takes through them.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from couloir.base.book import Cell, Rectangle
from couloir.diagnosis.leaks import Leak
from couloir.diagnosis.nearness import near
from couloir.game.game import Game
from couloir.rules.ground_program import ground_program
from couloir.rules.open_tiles import program, window_facts


def with_rooms(game: Game, leaks: Sequence[Leak]) -> list[Leak]:
    """The leaks, with a room for those whose two ways differ only inside one blast or melee."""
    rooms: dict[Leak, Rectangle] = {}
    leaks_here = [leak for leak in leaks if _is_local_choice(game, leak)]
    for cells in _room_candidates(game, game.path(leak.parts for leak in leaks_here)):
        if inside := [leak for leak in leaks_here if cells.issuperset(leak.first[1:-1] + leak.second[1:-1])]:
            room = _bounds([*cells, *(cell for leak in inside for cell in leak.first + leak.second)])
            rooms = dict.fromkeys(inside, room) | rooms
    return [replace(leak, room=rooms.get(leak)) for leak in leaks]


def _room_candidates(game: Game, cells: list[int]) -> list[set[Cell]]:
    """The cells of each blast and each melee near these cells (encodings/repair/room-candidates.lp)."""
    if not cells:
        return []
    nearby = {other for cell in cells for other in near(game, [cell])}
    facts = window_facts(game.book, game.rulebook, nearby, {}) + program("room-candidates")
    room_candidates = defaultdict(set)
    for (name, cell), _literal in ground_program(game.rulebook, facts).atoms("room_candidate"):
        room_candidates[name].add(game.strip.cell(int(cell)))
    return [room_candidates[name] for name in sorted(room_candidates)]


def _is_local_choice(game: Game, leak: Leak) -> bool:
    """There are two ways, and no move goes far, which would make the room absurdly large."""
    if not leak.second:
        return False
    rows = game.strip.rows
    steps = [step for walk in (leak.first, leak.second) for step in pairwise(game.path(walk))]
    return all(abs(one // rows - other // rows) <= 2 for one, other in steps)


def _bounds(cells: list[Cell]) -> Rectangle:
    rows = [cell.row for cell in cells]
    return Rectangle(min(cells)._replace(row=min(rows)), max(cells)._replace(row=max(rows)))
