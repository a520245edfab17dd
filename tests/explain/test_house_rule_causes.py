"""House rules are explained, whether or not they give causes."""

import re
from pathlib import Path

import pytest

import couloir
from couloir import why
from couloir.rules.rulebook import load_rulebook

DOCS = Path(__file__).parents[2] / "docs"
IDOL = "kind(idol, object). looks(idol, ring). adored(Cell) :- present(Idol, idol), near(Idol, ring, Cell).\n"


@pytest.fixture
def book_with(tmp_path):
    def make(rules, *pages):
        (tmp_path / "mine.lp").write_text(rules, encoding="utf-8")
        text = "".join(f"page {number}\n{page}\n" for number, page in enumerate(pages, 2))
        (tmp_path / "a.book").write_text(f"rules: mine.lp\n{text}")
        return couloir.load(tmp_path / "a.book")

    return make


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rule", "tile", "status"),
    [
        ("hostile(Cell, awe) :- adored(Cell), living(Cell, imp).", "imp", "deadly"),
        ("endangered(Cell, awe) :- adored(Cell).", "moss", "deadly"),
        ("trap(Cell, awe) :- adored(Cell).", "moss", "deadly"),
        ("solid(Cell, awe) :- adored(Cell).", "moss", "blocked"),
        ("sheltered(Cell, awe) :- adored(Cell).", "troll", "safe"),
        ("overruled(Cell, villain) :- adored(Cell).", "troll", "safe"),
        ("calmed(Cell) :- adored(Cell).", "troll", "safe"),
    ],
)
def test_a_rule_with_no_causes_cites_exactly_the_tiles_that_it_needs(book_with, rule, tile, status):
    explanation = why(book_with(IDOL + rule, f"{tile} gem ogre\ngold idol ogre"), "2:A1")
    assert (explanation.status, list(map(str, explanation.cells))) == (status, ["2:A1", "2:B2"])
    assert "the Idol at 2:B2" in str(explanation)


@pytest.mark.slow
def test_a_bare_rule_may_have_a_sentence(book_with):
    rules = IDOL + 'trap(Cell, awe) :- adored(Cell). wording(awe, en, "in awe of {tiles}").'
    assert str(why(book_with(rules, ". idol"), "2:A1")) == "2:A1 is deadly: in awe of the Idol at 2:B1 (awe rule)"


def test_a_barred_move_with_no_cause_cites_the_tile_that_bars_it(book_with):
    book = book_with(IDOL + "barred(From, To) :- adored(To), touches(From, To).", ". . idol gem")
    assert str(why(book, "2:A1", "2:B1")) == "a house rule bars this move, because of the Idol at 2:C1"


@pytest.mark.slow
def test_a_rule_that_reads_distant_empty_cells_is_explained(book_with):
    rules = IDOL + "trap(Cell, awe) :- tile(Cell, gold), tile(_, idol), #count { Other : tile(Other, _) } >= 16."
    explanation = why(book_with(rules, "gold gem", *["gem gem"] * 6, "gem idol"), "2:A1")
    assert list(map(str, explanation.cells)) == ["2:A1", "9:B1"]


@pytest.mark.slow
def test_causes_that_cite_too_little_are_completed(book_with):
    rules = IDOL + "trap(Cell, awe) :- adored(Cell). #program causes. cause(trap(Cell, awe), 26, awe) :- adored(Cell)."
    causes = why(book_with(rules, ". idol gem"), "2:A1").causes
    assert [(cause.rule, list(map(str, cause.cells))) for cause in causes] == [(26, ["2:A1"]), ("board", ["2:B1"])]


@pytest.mark.slow
def test_causes_that_are_circular_or_malformed_do_no_harm(book_with):
    rules = """trap(Cell, awe) :- adored(Cell). #program causes.
        cause(trap(Cell, awe), "odd, (rule", one) :- adored(Cell).
        cause(trap(Cell, awe), awe, "two") :- adored(Cell).
        cause(here, awe, (1, 2)). cause(there, -1, three(99999)).
        needs(one, here; (1, 2), there; three(99999), here; "two", status; "two", hostile).
        cites("two", (nowhere; 99999; -1)). wording("two", en, "\x1b[2J {cell7}")."""
    explanation = why(book_with(IDOL + rules, ". idol"), "2:A1")
    assert list(map(str, explanation.cells)) == ["2:A1", "2:B1"]
    assert "\x1b" not in str(explanation)


@pytest.mark.slow
def test_a_house_rule_may_use_the_words_of_the_books_causes(book_with):
    rules = """#defined lands/3.
        trap(Cell, curse) :- present(Cell, gem), not lands(_, _, _). wording(curse, en, "a cursed Gem")."""
    book = book_with(rules, "bow gem scroll mage . .")
    assert why(book, "2:B1").causes[0].text == "2:B1 is deadly: a cursed Gem"
    assert why(book, "2:C1").causes[0].text == "2:C1 is deadly: Scroll with the Mage at 2:D1 in its ring"


def test_the_shipped_causes_derive_only_reserved_predicates():
    reserved = {"cause", "cites", "needs", "counter_rule", "wording", "looks"}
    for file in load_rulebook(("jungle",)).files + load_rulebook(("hexcrawl",)).house:
        heads = re.findall(r"^([a-z]\w*)\(", file.text.partition("#program causes.")[2], re.MULTILINE)
        assert set(heads) <= reserved, file.name


@pytest.mark.slow
def test_the_example_of_the_reference_says_what_the_reference_says(book_with):
    page = (DOCS / "reference" / "causes.md").read_text(encoding="utf-8")
    rules = "\n".join(re.findall(r"```prolog\n(.*?)```", page, re.DOTALL))
    explanation = why(book_with(rules, "moss mimic basilisk"), "2:A1")
    assert len(explanation.causes) == 2
    assert [cause for cause in explanation.causes if str(cause) not in page] == []
