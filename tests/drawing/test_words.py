"""The author's words, the examples, a gradual book's new rules, and the hints."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import pdfplumber
import pytest
from pypdf import PdfReader

import brute
import couloir
from couloir import Book, Cell
from couloir.base.book import Comment, Origin
from couloir.publish.drawing import legend
from couloir.publish.drawing.art import Artwork
from couloir.publish.drawing.edition import Edition
from couloir.publish.rendering import render
from couloir.review.solution.examples import examples
from couloir.rules.library import pack_names
from couloir.rules.rulebook import load_rulebook

every_format = pytest.mark.parametrize("suffix", [".pdf", ".svg", ".html"])

HOUSE = """
kind(harpy, villain).
offset(dive, 0, 1). offset(dive, 0, 2).
looks(harpy, dive).
endangered(Cell, harpy) :- living(Harpy, harpy), near(Harpy, dive, Cell).

kind(fairy, creature).
overruled(Troll, villain) :- living(Fairy, fairy), touches(Fairy, Troll), living(Troll, troll).

kind(newt, weakling).

local_rule(full_moon).
hostile(Cell, full_moon) :- living(Cell, wolf), spread(Cell, Spread), local(full_moon, Spread).
"""
HOUSE_BOOK = """
rules: house.lp
page 6
rule: full-moon
entrance moss  harpy newt
moss     ogre  moss  moss
wolf     troll fairy exit
"""


def flat(text):
    return " ".join(text.split())


def sides(path):
    reader = PdfReader(path)
    return reader.page_labels, [flat(page.extract_text()) for page in reader.pages]


def house_book(folder, rules=HOUSE, text=HOUSE_BOOK):
    (folder / "house.lp").write_text(rules, encoding="utf-8")
    (folder / "my.book").write_text(text, encoding="utf-8")
    return couloir.load(folder / "my.book")


def drawn(example):
    signs = {"safe": "", "deadly": "!", "blocked": "#"}
    return [
        " ".join(tile + signs[example.statuses[Cell(2, x, y)]] for x, tile in enumerate(row, 1))
        for y, row in enumerate(example.board.pages[0], 1)
    ]


# ---- The author's words


@every_format
def test_every_line_of_the_authors_is_printed_and_stays_text(shot, said, tmp_path, suffix):
    one, two, three, four, five = (f"<b>{n}</b> &amp; (é) \\n {{nb}}" for n in range(5))
    book = replace(shot, authors=(one,), preface=(two,), colophon=(three,), chapters=((3, four),), texts=((4, five),))
    text = said(book, suffix, solution=False, legend=False)
    assert [text.count(words) for words in (one, two, three, four, five)] == [1] * 5
    if suffix == ".svg":
        ElementTree.parse(tmp_path / "out.svg")
    if suffix == ".pdf":
        labels, texts = sides(tmp_path / "out.pdf")
        places = [
            next(labels[n] for n, text in enumerate(texts) if words in text) for words in (one, three, two, four, five)
        ]
        assert places == ["i", "ii", "iii", "3", "4"]
        assert "Print on both sides" in texts[1]


def test_words_that_do_not_fit_are_continued_with_a_warning_and_move_no_page(shot, tmp_path):
    def many(stem, count):
        return " ".join(f"{stem}{number}x" for number in range(count))

    counts = {"aut": 300, "pre": 1500, "col": 1200, "cha": 60, "tex": 1500}
    book = replace(
        shot,
        authors=(many("aut", 300),),
        preface=(many("pre", 1500),),
        colophon=(many("col", 1200),),
        chapters=((3, many("cha", 60)),),
        texts=((3, many("tex", 1500)),),
    )
    done = render(book, tmp_path / "out.pdf", paper="a5", solution=False, legend=False)
    labels, texts = sides(done.path)
    for stem, count in counts.items():
        assert re.findall(rf"{stem}(\d+)x", " ".join(texts)) == list(map(str, range(count)))
    first = labels.index("2")
    assert first % 2 == 1
    assert labels[first : first + 4] == ["2", "3", "4", "5"]
    assert "Continued after" in texts[first + 1]
    assert texts[first + 4].startswith("Page 3, continued")
    authors, colophon, text = done.warnings
    assert "authors do not fit" in authors
    assert "col1199x" in texts[int(colophon.split()[-1]) - 1] or "game-icons" in texts[int(colophon.split()[-1]) - 1]
    assert text.endswith(f"page 3 does not fit; the rest is printed after the maze, on PDF page {first + 5}")


def test_a_grid_that_fills_its_page_leaves_room_to_say_where_the_text_is(tmp_path):
    book = Book(2, ((("moss",) * 3,) * 12,), texts=((2, "word " * 900),))
    path = render(book, tmp_path / "out.pdf", paper="6x9in", printer="lulu", solution=False, legend=False).path
    with pdfplumber.open(path) as pdf:
        words = pdf.pages[3].extract_words()
    pointer, number = (
        max(word[edge] for word in words if word["text"] == text)
        for text, edge in (("Continued", "bottom"), ("2", "top"))
    )
    assert pointer < number
    assert "word" in [word["text"] for word in words]


# ---- Examples


@pytest.mark.slow
def test_every_shipped_rule_has_an_example_that_the_brute_force_agrees_with():
    rulebook = load_rulebook()
    book = Book(2, ((tuple(rulebook.tiles),),), local_rules=((2, "medusa"),))
    found = examples(book, book.page_numbers)
    titles = {
        text.lower() for (key, tongue), text in rulebook.wordings.items() if key.startswith("rule(") and tongue == "en"
    }
    only_readings = {"the edges of a page", "cleared cells"}
    assert titles - {example.title.lower().split(": ")[-1] for example in found} == only_readings
    for example in found:
        assert not re.search(r"\d:[A-Z]", example.caption)
        if not example.folds:
            rows = [list(row) for row in example.board.pages[0]]
            if example.walk:
                rows[example.walk[0].row - 1][example.walk[0].column - 1] = "entrance"
            text = "page 2\n" + "rule: medusa\n" * (not example.tiles) + "\n".join(map(" ".join, rows))
            statuses = brute.read(text).statuses([str(cell) for cell in example.walk])
            assert statuses == {str(cell): status for cell, status in example.statuses.items()}, example.title


def test_an_example_follows_the_books_readings_and_uses_its_tiles():
    book = Book(2, ((("giant", "ogre", "chuck"),),))
    assert [drawn(example) for example in examples(book, book.page_numbers)][:2] == [
        [". ogre! ."],
        ["giant! . ogre . giant!"],
    ]
    for reading, wall in (("opens-walls", "wall"), ("keeps-walls", "wall#")):
        assert wall in drawn(examples(book.with_readings({"chuck": reading}), book.page_numbers)[2])[0].split()


@pytest.mark.slow
def test_an_authors_own_rules_get_examples_that_name_no_place_in_the_book(tmp_path):
    book = house_book(tmp_path)
    found = {example.title: example for example in examples(book, book.page_numbers)}
    assert drawn(found["Harpy"]) == ["harpy!", ".!", ".!"]
    assert drawn(found["Fairy"]) == ["troll fairy"]
    assert "because of the Fairy at B1" in found["Fairy"].caption
    assert drawn(found["Local rule: Full-moon"]) == ["wolf!"]
    assert found.keys().isdisjoint({"Newt", "A house rule"})


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "title", "caption"),
    [
        ("barred(From, To) :- tile(From, moss), tile(To, moss), touches(From, To).", "A house rule", "bars this move"),
        ("trap(Cell, damp) :- present(Cell, moss), touches(Cell, Other), tile(Other, exit).", "A house rule", "deadly"),
        ("move(From, To, warp) :- tile(From, pad), tile(To, pad), From != To.", "Pad", "leads from A1 to C1"),
    ],
)
def test_so_do_rules_that_change_moves_or_have_no_tile(tmp_path, rules, title, caption):
    book = house_book(
        tmp_path, "kind(pad, terrain). " + rules, "rules: house.lp\npage 2\nentrance pad wall pad moss moss exit"
    )
    found = {example.title: example.caption for example in examples(book, book.page_numbers)}
    assert caption in found[title]


@every_format
def test_the_examples_are_printed_with_the_rules(shot, said, suffix):
    text = said(shot, suffix, solution=False)
    assert "Rule 22: the Bow" in text
    assert "The arrow from the Bow at B1 removes the Troll at G1" in text
    assert "Wolves" not in text


@pytest.mark.slow
def test_a_tile_or_local_rule_without_legend_text_gets_a_warning(tmp_path, said):
    def warned(book, **options):
        warnings = render(book, tmp_path / "out.svg", **options).warnings
        return sorted(re.search(r"add wording\((.*?\)), ", each)[1] for each in warnings)

    assert warned(house_book(tmp_path)) == ["legend(fairy)", "legend(harpy)", "legend_local(full_moon)"]
    french = house_book(
        tmp_path, HOUSE + 'wording((legend(fairy); legend(harpy); legend_local(full_moon)), fr, "Gare !").'
    )
    assert warned(french, language="fr", legend=False) == []
    assert warned(french, legend=False) == ["legend_local(full_moon)"]
    assert "Gare !" in said(french, legend=False, solution=False)


@pytest.mark.parametrize("pack", pack_names())
def test_the_shipped_packs_have_legend_text_for_every_tile(pack):
    book = Book(2, ((tuple(load_rulebook((pack,)).tiles),),), house_rules=(pack,))
    assert list(legend.gaps(Edition(book, Artwork.of(book), book.page_numbers, True, "fr"))) == []


# ---- A gradual book


def test_a_gradual_book_explains_each_rule_where_it_arrives(shot, tmp_path, said):
    book = replace(shot, origin=Origin(comments=(Comment("New from here: tunnel", "page 3"),)))
    labels, texts = sides(render(book, tmp_path / "out.pdf", solution=False).path)
    for words, page in (("Fires once", "2"), ("Comes out at the Tunnel", "3"), ("A trap when a Thief", "3")):
        assert [label for label, text in zip(labels, texts, strict=True) if words in text and label.isdigit()] == [page]
    assert "New on" not in texts[labels.index("4")]
    assert "New on" not in said(shot, solution=False)
    assert "New on page 3" in said(shot, solution=False, gradual=True)
    assert "New on page 3" in said(shot, ".svg", gradual=True)


# ---- Hints


def test_hints_grow_stronger_on_separate_leaves_between_the_maze_and_the_solution(shot, tmp_path):
    labels, texts = sides(render(shot, tmp_path / "out.pdf", legend=False).path)
    grades = [index for index, text in enumerate(texts) if text.startswith("Hints")]
    assert (
        labels.index("5") < grades[0] < grades[1] < grades[2] < texts.index(next(t for t in texts if "Solution" in t))
    )
    assert all(index % 2 == 0 and not texts[index - 1] for index in grades)
    where, which, what = (texts[index] for index in grades)
    assert not re.search(r"\d:[A-Z]\d|Bow|Tunnel", where)
    assert not re.search(r"\d:[A-Z]\d|[Pp]age", which)
    assert re.findall(r"Page (\d)", where) == ["2", "3", "4", "5"]
    second = re.search(r"Page 3 Look along row 1\. Something on another page .*? hint (\d)", where)[1]
    third = re.search(rf"{second} Rule 22: the Bow\. More: hint (\d)", which)[1]
    assert f"{third} The arrow from the Bow at 2:C1 removes the Troll at 3:D1" in what


def test_hints_can_be_left_out_and_never_come_without_the_solution(shot, said):
    assert "Hints" in said(shot, legend=False)
    assert "Hints" not in said(shot, legend=False, hints=False)
    assert "Hints" not in said(shot, legend=False, solution=False)
