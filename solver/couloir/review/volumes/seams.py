"""What a volume does that its chapters did not do alone. Their games are compared, so no tile is named here."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from couloir.base.book import Cell, Walk, spread_of
from couloir.base.i18n import _
from couloir.checking.ideas import deciding_chain
from couloir.explain.explainer import Explainer
from couloir.explain.phrasing import cause_of, status_line
from couloir.game.board import board_in
from couloir.game.game import Game
from couloir.game.moves import Move
from couloir.game.story import carried_things, removed_cells
from couloir.review.volumes.binding import Chapter, corridor, in_line

Kind = Literal["door", "local-rule", "status", "move", "lost-move", "weapon", "depends", "carried", "counter"]


@dataclass(frozen=True)
class Crossing:
    """One thing that is wrong at a seam, or that crosses it. What `cells` and `detail` hold goes by the kind.

    door: an Exit and the next Entrance, which do not meet. local-rule: a cell of the page that gains the rule named.
    status: the cells whose opening status has changed, and its cause. move, lost-move: the two ends, and the way.
    weapon: a tile, and those that it can remove. depends: a cell, and the tiles whose removal decides a move to it.
    carried: a door, and what is carried through it. counter: the name of one that all the chapters now share.
    """

    kind: Kind
    cells: Walk = ()
    detail: str = ""


def crossings(chapters: Sequence[Chapter], explainer: Explainer, walk: Walk) -> tuple[Crossing, ...]:
    """`explainer` has the volume, and `walk` is a legal walk in it, as long a one as is known."""
    game = explainer.game
    home = {page: chapter for chapter in chapters for page in chapter.pages}
    ways = [(before.doors[1], *corridor(before, after), after.doors[0]) for before, after in pairwise(chapters)]
    apart = [
        way
        for way, pair in zip(ways, pairwise(chapters), strict=True)
        if not (in_line(*pair) or all(game.move(*step) for step in pairwise(game.path(way))))
    ]
    statuses = list(_statuses(explainer, _statuses_alone(chapters)))
    changed = set(game.path(cell for each in statuses for cell in each.cells))
    meant = {frozenset(step) for way in ways for step in pairwise(game.path(way))}
    # Every chapter's own Entrance is a start, so a door that fails hides nothing behind it.
    starts = game.path(chapter.doors[0] for chapter in chapters)
    reached = game.within_reach(starts)
    moves = [move for cell in sorted(reached) for move in game.moves_from(cell) if frozenset(move.step) not in meant]
    found = [
        *(Crossing("door", (way[0], way[-1])) for way in apart),
        *_local_rules(game, chapters),
        *statuses,
        *_new_moves(game, home, moves),
        *(each for chapter in chapters for each in _lost_moves(game, chapter, changed)),
        *_weapons(game, home, moves),
        *_carried(game, [way[0] for way in ways], walk),
        *(Crossing("counter", (), game.rulebook.counter_label(counter.name)) for counter in game.counters),
    ]
    return tuple(found)


def _local_rules(game: Game, chapters: Sequence[Chapter]) -> Iterator[Crossing]:
    for chapter in chapters:
        own = {(spread_of(page + chapter.shift), rule) for page, rule in chapter.game.book.local_rules}
        for page in dict.fromkeys((chapter.pages[0], chapter.pages[-1])):
            for where, rule in game.book.local_rules:
                if spread_of(where) == spread_of(page) and (spread_of(page), rule) not in own:
                    yield Crossing("local-rule", (Cell(page, 1, 1),), rule)


def _statuses_alone(chapters: Sequence[Chapter]) -> dict[Cell, str]:
    """Each cell's opening status before the chapters were joined. A corridor between two is meant to be safe."""
    statuses = {cell: "safe" for before, after in pairwise(chapters) for cell in corridor(before, after)}
    for chapter in chapters:
        board = board_in(chapter.game, chapter.game.opening)
        statuses |= {chapter.placed(cell): status for cell, status in board.cells.items()}
    return statuses


def _statuses(explainer: Explainer, alone: dict[Cell, str]) -> Iterator[Crossing]:
    """Cells of a spread that change for one reason are told together."""
    game = explainer.game
    atoms = explainer.atoms(game.opening)
    groups: dict[object, list[int]] = defaultdict(list)
    causes: dict[object, str] = {}
    for cell, (place, status) in enumerate(board_in(game, game.opening).cells.items()):
        if status != alone.get(place, status):
            chain = deciding_chain(atoms, cell)
            key: object = place.spread, status, chain[0].reason if chain else ""
            groups[key].append(cell)
            why = _("; ").join(str(cause_of(atoms, link)) for link in chain)
            causes.setdefault(key, status_line(game, cell, status, why) if why else "")
    for key, cells in groups.items():
        yield Crossing("status", game.walk(cells), causes[key])


def _new_moves(game: Game, home: dict[int, Chapter], moves: Sequence[Move]) -> Iterator[Crossing]:
    told: set[frozenset[int]] = set()
    for move in moves:
        source, target = game.walk(move.step)
        if home.get(source.page) is not home.get(target.page) and frozenset(move.step) not in told:
            told.add(frozenset(move.step))
            yield Crossing("move", (source, target), move.ways[0].name)


def _lost_moves(game: Game, chapter: Chapter, changed: set[int]) -> Iterator[Crossing]:
    """Moves that the chapter had alone, but for those that end on a cell whose status has `changed`."""
    alone, offset = chapter.game, game.strip.number(Cell(chapter.pages[0], 1, 1))
    for cell in alone.within_reach([alone.entrance]):
        for move in alone.moves_from(cell):
            step = cell + offset, move.target + offset
            if changed.isdisjoint(step) and not game.move(*step):
                yield Crossing("lost-move", game.walk(step), move.ways[0].name)


def _weapons(game: Game, home: dict[int, Chapter], moves: Sequence[Move]) -> Iterator[Crossing]:
    """Arrivals that remove a tile of another chapter, and moves that wait on the removal of one."""
    removable = 0
    for move in moves:
        removable |= move.writes
    found: dict[tuple[Kind, Cell], set[Cell]] = defaultdict(set)
    for move in moves:
        target = game.strip.cell(move.target)
        parts: tuple[tuple[Kind, int], ...] = (("weapon", move.writes), ("depends", move.reads & removable))
        for kind, fluents in parts:
            for cell in removed_cells(game, fluents) if fluents else ():
                if home.get(cell.page) is not home.get(target.page):
                    found[kind, target].add(cell)
    for (kind, target), cells in sorted(found.items()):
        yield Crossing(kind, (target, *sorted(cells)))


def _carried(game: Game, exits: Sequence[Cell], walk: Walk) -> Iterator[Crossing]:
    """What the walker still has on the step after each inner Exit."""
    states = game.replay(game.path(walk)) if walk else []
    for door in exits:
        if door in walk[:-1]:
            for thing in dict.fromkeys(carried_things(game, states[walk.index(door) + 1].fluents)):
                yield Crossing("carried", (door,), thing)
