"""Plant seeded slips in generated books, and see how well `diagnose` finds and mends them.

One slip of each kind goes into each generated book of ten pages, and then 8 and 30 mixed slips into the flagship. Each
draft is diagnosed with its route: line and without. Sound books that are named take the place of those: one slip for
a book of under 40 pages, and many for a longer one. Times are processor seconds inside one process.
"""

import gc
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from random import Random
from typing import NamedTuple

import couloir
from couloir.base.book import Book, Cell
from couloir.base.graphs import closure
from couloir.checking.ideas import Idea, gained, ideas, lost
from couloir.game.game import Game

KINDS = ("obstacle", "leak", "cut pattern", "strayed weapon")
WEAPONS = ("bow", "sword", "molotov", "mask", "bazooka", "epilator", "excalibur")
WEAPON_RULES = (22, 23, 24, 25, "boss")
GROUND = (".", "moss", "rubble", "floor")
BARRIERS = ("wall", "chasm", "troll")
MANY = (8, 30)
LONG_FROM = 40  # pages
COUNTED = ("drafts", "right spread", "fixed", "keeps every weapon in use", "keeps every idea", "proved least")
HEADINGS = {
    "one-slip": ("one slip", "`route:`", *COUNTED, "median × `check`", "at worst"),
    "many-slips": ("slips", "tiles changed", "`route:`", "right spread", "edits in the fix", "ideas kept", "seconds"),
}


class Slip(NamedTuple):
    edits: dict[Cell, str]
    cells: tuple[Cell, ...]  # a fault on the spread of any of these is rightly placed


class Outcome(NamedTuple):
    placed: float  # the share of the slips
    fix: Book | None
    edits: int
    ideas_lost: tuple[Idea, ...]
    seconds: float
    checks: float  # the same, in units of the time that `check` takes on the draft
    is_proved: bool  # the fewest plain edits are known


class Original:
    """A sound book, and the slips that could be made in it."""

    def __init__(self, book: Book) -> None:
        self.route = couloir.check(book).routes[0]
        self.book = replace(book, route=self.route)
        self.ideas = ideas(book, self.route)
        self._game = Game(book)

    def slips(self, kind: str, rng: Random) -> list[Slip]:
        """In random order. One may happen to leave the book sound."""
        makers = dict(zip(KINDS, (self._obstacles, self._leaks, self._cuts, self._strays), strict=True))
        slips = list(makers[kind](rng))
        rng.shuffle(slips)
        return slips

    def with_one(self, kind: str, rng: Random) -> Slip | None:
        """A slip that spoils the book, with its route: line or without."""
        for slip in self.slips(kind, rng)[:20]:
            if self._spoils(slip):
                return slip
        return None

    def with_many(self, count: int, rng: Random) -> list[Slip]:
        """The kinds in turn, no two slips on one cell."""
        queues = [self.slips(kind, rng) for kind in KINDS]
        chosen: list[Slip] = []
        while len(chosen) < count and any(queues):
            for slip in [queue.pop() for queue in queues if queue][: count - len(chosen)]:
                if all(slip.edits.keys().isdisjoint(other.edits) for other in chosen):
                    chosen.append(slip)
        return chosen

    def diagnose(self, slips: Sequence[Slip], *, with_route: bool) -> Outcome:
        draft = self.draft(slips, with_route=with_route)
        started = time.process_time()
        couloir.check(draft)
        checked = time.process_time()
        found = couloir.diagnose(draft, limit=1)
        seconds = time.process_time() - checked
        spreads = {cell.spread for fault in found.faults for cell in fault.cells}
        placed = statistics.mean(any(cell.spread in spreads for cell in slip.cells) for slip in slips)
        fix = found.fixes[0] if found.fixes else None
        gone = self.lost_by(fix.book) if fix else self.ideas
        edits, checks = len(fix.edits) if fix else 0, seconds / (checked - started)
        return Outcome(placed, fix and fix.book, edits, gone, seconds, checks, found.fewest_edits is not None)

    def draft(self, slips: Sequence[Slip], *, with_route: bool) -> Book:
        """Without the route, the draft has no other line either that would give a slip away."""
        book = self.book if with_route else replace(self.book, route=(), required=(), traps=())
        return book.with_tiles({cell: tile for slip in slips for cell, tile in slip.edits.items()})

    def lost_by(self, mended: Book) -> tuple[Idea, ...]:
        """Those that are lost or weakened. A weapon that serves as much from another cell is kept."""
        after = ideas(mended, couloir.check(replace(mended, required=(), traps=())).routes[0])
        new = gained(self.ideas, after)
        return tuple(idea for idea in lost(self.ideas, after) if not any(_is_same_weapon(idea, other) for other in new))

    def _spoils(self, slip: Slip) -> bool:
        try:
            return not couloir.check(self.draft([slip], with_route=False)).ok
        except couloir.InputError:
            return False

    def _obstacles(self, rng: Random) -> Iterator[Slip]:
        for cell in dict.fromkeys(self.route):
            if self.book.tile(cell) in GROUND:
                yield Slip({cell: rng.choice(BARRIERS)}, (cell,))

    def _leaks(self, rng: Random) -> Iterator[Slip]:
        """Ground in place of an unsafe tile of no pattern, between two places that open on different route cells."""
        game, path = self._game, self._game.path(self.route)
        unsafe, on_route = game.unsafe_cells(game.opening), set(path)

        def onward(cell: int) -> list[int]:
            return [move.target for move in game.moves_from(cell) if move.plain and move.target not in on_route]

        mouth = {cell: start for start in path for cell in closure([start], onward) if start not in game.rooms}
        patterns = {cell for idea in self.ideas for cell in idea.extent}
        for number in sorted(unsafe.keys() - on_route):
            cell, mouths = game.strip.cell(number), {mouth.get(move.target) for move in game.moves_from(number)}
            if len(mouths - {None}) == 2 and cell not in patterns:
                yield Slip({cell: rng.choice(GROUND)}, (cell,))

    def _cuts(self, rng: Random) -> Iterator[Slip]:
        """A harmless creature in place of one tile of a pattern that has several."""
        for idea in self.ideas:
            cells = [cell for cell in idea.cells if self.book.tile(cell) not in (*GROUND, *WEAPONS, "tunnel")]
            if idea.kind == "pattern" and len(cells) > 1:
                yield Slip({rng.choice(cells): "goblin"}, tuple(idea.extent))

    def _strays(self, rng: Random) -> Iterator[Slip]:
        """A needed weapon changes places with some ground, 3 to 9 cells away."""
        rows, number = self.book.rows, self._game.strip.number
        for weapon in dict.fromkeys(cell for cell in self.route if self.book.tile(cell) in WEAPONS):
            x, y = divmod(number(weapon), rows)
            grounds = (cell for cell in self.book.cells() if self.book.tile(cell) in (*GROUND, "chasm", "wall"))
            places = [cell for cell in grounds if 3 <= abs(number(cell) // rows - x) + abs(cell.row - 1 - y) <= 9]
            served = [cell for idea in self.ideas if weapon in idea.cells for cell in idea.opens]
            if places and served:
                place = rng.choice(places)
                yield Slip({weapon: rng.choice(GROUND), place: self.book.tile(weapon)}, (weapon, place, *served))


def _is_same_weapon(one: Idea, other: Idea) -> bool:
    """A Mask counts as a pattern, with the cell that it opens."""
    is_as_good = abs(one.cells[0].page - other.cells[0].page) <= 2 and len(other.opens) >= len(one.opens)
    return one.rule == other.rule and one.rule in WEAPON_RULES and is_as_good


def one_slip(originals: Sequence[Original], rng: Random) -> Iterator[list[object]]:
    outcomes = defaultdict(list)
    for original in originals:
        for kind in KINDS:
            if slip := original.with_one(kind, rng):
                for with_route in (True, False):
                    outcomes[kind, with_route].append(original.diagnose([slip], with_route=with_route))
    for (kind, with_route), each in sorted(outcomes.items(), key=lambda item: KINDS.index(item[0][0])):
        counts = [
            sum(one.placed for one in each),
            sum(bool(one.fix) for one in each),
            sum(all(idea.rule not in WEAPON_RULES for idea in one.ideas_lost) for one in each),
            sum(not one.ideas_lost for one in each),
            sum(one.is_proved for one in each),
        ]
        checks = [one.checks for one in each]
        row = [kind, "yes" if with_route else "no", len(each), *map(int, counts)]
        yield [*row, f"{statistics.median(checks):.1f}", f"{max(checks):.1f}"]


def many_slips(originals: Sequence[Original], rng: Random) -> Iterator[list[object]]:
    for count in MANY:
        for original in originals:
            slips = original.with_many(count, rng)
            for with_route in (True, False):
                found, total = original.diagnose(slips, with_route=with_route), len(original.ideas)
                row = [
                    count,
                    sum(len(slip.edits) for slip in slips),
                    "yes" if with_route else "no",
                    f"{found.placed:.0%}",
                ]
                row += [found.edits or "no fix", f"{total - len(found.ideas_lost)} of {total}", f"{found.seconds:.1f}"]
                yield row


def main() -> None:
    import figures  # not at the top, since the tests load this file from outside its folder

    parser = figures.parser(__doc__, list(HEADINGS), books=True)
    parser.add_argument("--books", type=int, default=4, help="how many books of ten pages to generate")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    gc.set_threshold(200_000)  # a command collects no garbage at all
    named = [couloir.load(path) for path in args.named]
    for section in args.only or HEADINGS:
        many = section == "many-slips"
        if named:
            books = [book for book in named if (len(book.pages) >= LONG_FROM) == many]
        elif many:
            books = [couloir.load(figures.INSTANCES / "flagship.book")]
        else:
            books = [couloir.generate(pages=10, seed=args.seed + number) for number in range(args.books)]
        if books:
            rows = (many_slips if many else one_slip)([Original(book) for book in books], Random(args.seed))
            figures.publish(section, figures.table(HEADINGS[section], rows), args)


if __name__ == "__main__":
    main()
