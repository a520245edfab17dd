"""`fewest_edits`, and the places that account for it, against a brute force that tries every set of plain edits."""

import os
from itertools import combinations, product
from random import Random

import pytest

import brute
import couloir
from couloir.cli.diagnosis_text import report_text
from couloir.diagnosis import fix_search, tile_solver
from couloir.diagnosis.faults import Inspection
from couloir.diagnosis.plain_edits import least_plain

PLAIN = (".", "wall")
MOST_TRIED = 3  # edits
THEMES = [
    ("", "troll spikes"),
    ("", "sword dragon dragon"),
    ("", "bow wolf wolf troll"),
    ("", "molotov zombie troll"),
    ("", "mask troll troll mimic"),
    ("", "vampire thief gold shadow torch"),
    ("", "bridge chasm chasm lava 1"),
    ("", "oracle troll orc dwarf chuck"),
    ("rules: jungle\nset: movement=5", "jungle thicket boat deep"),
    ("rules: hexcrawl\nset: food=0", "rations rough"),
]


class Draft:
    """Twelve cells on one spread, with some lines drawn at random."""

    def __init__(self, rng, theme):
        rules, tiles = theme
        self.cells = [f"{page}:{column}{row}" for page in (2, 3) for column in "AB" for row in (1, 2, 3)]
        self.tiles = {cell: rng.choice([*tiles.split(), *PLAIN, "."]) for cell in self.cells}
        entrance, way_out = rng.choice(self.cells[:3]), rng.choice(self.cells[-3:])
        self.tiles |= {entrance: "entrance", way_out: "exit"}
        self.free = [cell for cell in self.cells if cell not in (entrance, way_out)]
        self.rules, self.strict = [rules, *["room: 2:B1-3:A2"] * (rng.random() < 0.2)], rng.random() < 0.2
        route = self._route(rng, entrance, way_out)
        lines = [f"route: {' '.join(route)}"] * 2 + [f"route: {entrance} ... {rng.choice(route[1:-1])} ... {way_out}"]
        self.lines = [rng.choice([*lines, "", ""])]
        self.lines += [f"{key}: {rng.choice(self.free)}" for key in ("require", "trap") if rng.random() < 0.15]
        if rng.random() < 0.3:
            self.lines.append(f"lock: {self.free.pop(rng.randrange(len(self.free)))}")

    def _route(self, rng, entrance, way_out):
        column, row = divmod(self.cells.index(entrance), 3)
        route = []
        for column, turn in enumerate([rng.randrange(3), row, rng.randrange(3), self.cells.index(way_out) % 3]):
            rows = range(row, turn + 1) if turn >= row else range(row, turn - 1, -1)
            route += [self.cells[3 * column + each] for each in rows]
            row = turn
        return route

    def text(self, edits, lines):
        tiles = self.tiles | edits
        rows = [
            [f"page {page}", *(f"{tiles[f'{page}:A{row}']} {tiles[f'{page}:B{row}']}" for row in (1, 2, 3))]
            for page in (2, 3)
        ]
        return "\n".join([*self.rules, *lines, *rows[0], *rows[1]])

    def is_mended_by(self, edits):
        game = brute.read(self.text(edits, []))
        if game.layout_errors() or game.verdict(self.strict) != "unique":
            return False
        return all(self._holds(game, edits, *line.split()) for line in self.lines if line)

    def _holds(self, game, edits, key, *cells):
        if key == "route:" and "..." in cells:  # how a gap is filled is for `check` to say
            may_pass = game.rooms() or any(cells[2] in passage for passage in game.unavoidable())
            return may_pass and couloir.check(couloir.parse(self.text(edits, self.lines[:1])), strict=self.strict).ok
        if key == "route:":
            return game.wins(cells) and game.is_route(game.trace(cells, self.strict), self.strict)
        erased = brute.read(self.text(edits | {cells[0]: "."}, []))
        if key == "trap:":
            (route,) = game.routes(self.strict)
            return erased.verdict() != "none" and not route <= erased.unavoidable()
        return key == "lock:" or erased.verdict() == "none"

    def least_fixes(self):
        """All that have the fewest edits, or none if that is more than are tried."""
        for count in range(MOST_TRIED + 1):
            sets = (
                dict(zip(cells, tiles, strict=True))
                for cells in combinations(self.free, count)
                for tiles in product(*([tile for tile in PLAIN if tile != self.tiles[cell]] for cell in cells))
            )
            if found := list(filter(self.is_mended_by, sets)):
                return found
        return []


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(int(20 * float(os.environ.get("COULOIR_FUZZ", "1")))))
def test_the_solver_finds_the_least_number_and_no_fix_spares_one_of_its_places(seed):
    rng = Random(seed)
    draft = Draft(rng, THEMES[seed % len(THEMES)])
    while brute.read(draft.text({}, [])).layout_errors() or draft.is_mended_by({}):
        draft = Draft(rng, THEMES[seed % len(THEMES)])
    inspection = Inspection(couloir.parse(draft.text({}, draft.lines)), draft.strict, careful=True)
    least, fixes = least_plain(inspection, None), draft.least_fixes()
    if not fixes:
        assert least is None or len(least.fix.edits) > MOST_TRIED
        return
    if least is None and inspection.game.counters and not inspection.is_spelled_out:
        return  # the optimist never runs short, so the solver may tire
    name = inspection.game.strip.cell
    assert {str(name(cell)): tile for cell, tile in least.fix.edits.items()} in fixes
    places = [{str(name(cell)) for cell in place} for place in least.places]
    assert all(one.isdisjoint(other) for one, other in combinations(places, 2))
    assert all(not place.isdisjoint(fix) for place in places for fix in fixes)


@pytest.mark.slow
@pytest.mark.parametrize("route", [True, False])
def test_the_least_plain_fix_is_listed_no_later_than_second(draft, assert_sound, route):
    book = couloir.parse(draft("four-mistakes", route=route))
    found = couloir.diagnose(book, limit=2)
    assert len(found.fixes[1].edits) == found.fewest_edits <= 4
    assert {tile for _cell, tile in found.fixes[1].edits} <= set(PLAIN)
    assert_sound(book, found.fixes[1])


THREE_WALLS = "page 2\nentrance # . # . # exit"


@pytest.mark.slow
def test_the_places_say_why_fewer_cannot_do():
    book = couloir.parse(THREE_WALLS)
    text = report_text(couloir.diagnose(book, limit=1), book, color=False)
    assert "These 3 places each need an edit of their own:\n  2:B1\n  2:D1\n  2:F1" in text


@pytest.mark.slow
def test_a_solver_that_tires_proves_nothing(monkeypatch):
    monkeypatch.setattr(tile_solver, "_MOST_CONFLICTS", 0)
    found = couloir.diagnose(couloir.parse(THREE_WALLS), limit=1)
    assert (found.fewest_edits, found.places, len(found.fixes[0].edits)) == (None, (), 3)


@pytest.mark.slow
def test_a_limit_that_strikes_during_the_proof_leaves_the_fix(monkeypatch):
    def stopped(*_arguments):
        raise couloir.LimitReached("no more")

    monkeypatch.setattr(fix_search, "least_plain", stopped)
    found = couloir.diagnose(couloir.parse(THREE_WALLS))
    assert (found.fewest_edits, len(found.fixes), found.reason) == (None, 1, "no more")


def test_a_sound_book_needs_no_edit():
    assert couloir.diagnose(couloir.parse("page 2\nentrance exit")).fewest_edits == 0


@pytest.mark.slow
def test_an_edit_far_from_every_fault_is_counted(tmp_path):
    (tmp_path / "bell.lp").write_text("kind(bell, object).\nendangered(Cell, bell) :- tile(Cell, moss), tile(_, bell).")
    pages = ["entrance moss . moss . exit", *["# # # # # #"] * 10, "# # # # # bell"]
    text = "\n".join(f"page {number}\n{row}" for number, row in enumerate(pages, 2))
    (tmp_path / "a.book").write_text(f"rules: bell.lp\n{text}")
    assert couloir.diagnose(couloir.load(tmp_path / "a.book"), limit=1).fewest_edits == 1
