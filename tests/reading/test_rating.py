from pathlib import Path

import pytest

import couloir
from couloir.base.book import Book
from couloir.review.solution.rating import HARD_FROM, MEDIUM_FROM, level_of
from couloir.review.solution.steps import Load
from drawn import read_drawing

ROOT = Path(__file__).parents[2]

PLAIN = ". . . .\n# # # #\n# # # #"
SOME = ". . . .\n# wolf wolf #\n# # # #"
MANY = ". . . .\nthief thief thief thief\nvampire # # #"


def book_of(drawing):
    return couloir.parse(read_drawing(drawing)[0])


def corridor(*spreads):
    """A book with each drawing on both pages of a spread. Its route is the top row."""
    pages = [tuple(map(tuple, (row.split() for row in each.replace("#", "wall").split("\n")))) for each in spreads]
    book = Book(2, tuple(page for page in pages for _side in "lr"))
    return book.with_tiles({couloir.Cell(2, 1, 1): "entrance", couloir.Cell(book.last_page, 4, 1): "exit"})


def load_at(cell, drawing):
    return next(step.load for step in couloir.walkthrough(book_of(drawing)).steps if str(step.cell) == cell)


def test_a_step_s_load_tells_where_its_cause_lies():
    assert load_at("2:B1", "entrance shadow torch exit") == Load(links=1, counted=1)
    assert load_at("2:B1", "entrance shadow . | . torch exit") == Load(links=1, counted=3, facing=True)
    assert load_at("3:B1", "entrance . | . 1 | goblin exit") == Load(links=1, counted=1, hidden=True)


def test_a_chain_counts_its_links_and_a_reason_counts_in_full_only_once():
    drawing = "entrance . . . exit\n# thief thief vampire #"
    assert (load_at("2:B2", drawing).links, load_at("2:B2", drawing).familiar) == (3, False)
    assert (load_at("2:C2", drawing).links, load_at("2:C2", drawing).familiar) == (2, True)


def test_a_step_that_waits_on_another_that_waited_is_more_dependent():
    drawing = "entrance bow . . . . troll sword | dragon . . . . . . exit"
    assert (load_at("2:G1", drawing).dependence, load_at("2:G1", drawing).remembered) == (1, 1)
    chained = "entrance bow . . . bow reaper . . . troll exit"
    assert load_at("2:K1", chained).dependence == 2
    assert load_at("4:A1", "entrance . | sword . | dragon exit").remembered == 2


def test_every_part_of_a_load_raises_the_effort():
    plain = sum(Load(links=1).points.values())
    for part in set(Load._fields) - {"familiar", "links"}:
        assert sum(Load(links=1)._replace(**{part: 1}).points.values()) > plain, part
    assert sum(Load(links=2).points.values()) > plain > sum(Load(links=1, familiar=True).points.values())


def test_the_score_does_not_grow_with_the_number_of_pages():
    short, long = couloir.rate(corridor(SOME)), couloir.rate(corridor(*[SOME] * 12))
    assert short.score == long.score > couloir.rate(corridor(PLAIN)).score == 0
    assert (long.dull, long.spikes, long.tally.traps) == ((), (), 48)


def test_dull_stretches_and_spikes_are_named():
    rating = couloir.rate(corridor(SOME, PLAIN, PLAIN, SOME, SOME, MANY, SOME))
    assert (rating.dull, rating.spikes) == (((4, 5, 6, 7),), ((12, 13),))


def test_a_spread_off_the_route_counts_for_nothing():
    book = corridor(SOME, PLAIN).with_tiles({couloir.Cell(3, 4, 1): "exit", couloir.Cell(5, 4, 1): "wall"})
    rating = couloir.rate(book)
    assert [spread.visited for spread in rating.spreads] == [True, False]
    assert (rating.score, rating.dull) == (rating.spreads[0].score, ())


@pytest.mark.slow
def test_rules_that_decide_nothing_are_named(tmp_path):
    drawing = "entrance shadow torch exit\n# # # #\nrat vampire troll goblin"
    assert [rule.rule for rule in couloir.rate(book_of(drawing)).idle_rules] == [3, 8]
    assert couloir.rate(book_of("entrance exit #\n# # #\ntroll troll dragon")).idle_rules == ()
    assert couloir.rate(book_of("entrance . | chuck . | . exit")).idle_rules == ()
    (tmp_path / "mine.lp").write_text("kind(elf, creature). local_rule(fog).")
    (tmp_path / "my.book").write_text("rules: mine.lp\npage 2\nrule: fog\nentrance exit\n# #\nelf #")
    assert [rule.rule for rule in couloir.rate(couloir.load(tmp_path / "my.book")).idle_rules] == ["fog", "elf"]


def test_the_levels_are_those_of_the_manual():
    assert list(map(level_of, (0, MEDIUM_FROM - 0.1, MEDIUM_FROM, HARD_FROM))) == ["easy", "easy", "medium", "hard"]
    manual = (ROOT / "docs" / "authors" / "walkthrough.md").read_text(encoding="utf-8")
    assert f"`medium` from {MEDIUM_FROM:g} and `hard` from {HARD_FROM:g}" in manual


@pytest.mark.slow
def test_the_command_gives_json_and_a_picture(couloir_command, tmp_path):
    pytest.importorskip("matplotlib")
    book = ROOT / "instances" / "house" / "jungle.book"
    data = couloir_command("rate", book, "--json", "--plot", tmp_path / "curve.svg").data
    assert data["level"] == level_of(data["score"])
    assert [spread["pages"] for spread in data["spreads"]] == [[2, 3], [4, 5], [6, 7], [8, 9]]
    assert all(text in (tmp_path / "curve.svg").read_text(encoding="utf-8") for text in ("false trails", "spike"))
    assert couloir_command("rate", book, "--plot", tmp_path / "curve.gif").status == 2
