import unicodedata
from dataclasses import fields, replace
from pathlib import Path

import pytest

from couloir.base.book import Book, Cell
from couloir.base.words import fold
from couloir.formats import parse
from couloir.formats.keywords import KEYWORDS
from format_samples import read, rewrite, xlsx

LINES = "title: Été|rules: jungle|set: movement=40|reading: melee=pooled|room: 2:A1|require: 2:A1|lock: 2:A1"
WORDS = ["author: Me", "preface: Hello", "colophon: 2001", "trap: 2:A1"]
WORDS += ["subtitle: Two", "blurb: Buy it", "cover: front.png"]
ENGLISH = [*LINES.split("|"), *WORDS, "route: 2:A1", "page 2", "rule: medusa", "chapter: I", "text: Go", "."]


@pytest.mark.parametrize("typed", [str, fold, str.upper, lambda word: unicodedata.normalize("NFD", word) + "\u00a0"])
@pytest.mark.parametrize("choice", [0, -1])
def test_every_keyword_is_read_in_french(typed, choice):
    pairs = [line.partition(":") for line in ENGLISH]
    lines = [(typed(KEYWORDS[key].french[choice]) if colon else key) + colon + rest for key, colon, rest in pairs]
    sheet = xlsx({"S": [[line] for line in lines]})
    assert parse("\n".join(lines)) == read(sheet, "a.xlsx") == parse("\n".join(ENGLISH))


def test_french_prose_above_the_pages_stays_a_comment():
    book = parse("Salle : à revoir\nRègles : voir le livret\npage 2\n.")
    assert (book, len(book.origin.comments)) == (parse("page 2\n."), 2)


def test_new_lines_follow_the_language_of_the_others():
    text = "titre : A\nchemin : 2:A1\npage 2\n. .\n"
    book = replace(parse(text), route=(Cell(2, 2, 1),), local_rules=((2, "medusa"),))
    assert rewrite(text.encode(), "a.book", book).decode() == "titre : A\nchemin: 2:B1\npage 2\nrègle: medusa\n. .\n"


def test_the_table_covers_a_book_and_the_manual_covers_the_table():
    others = {"first_page", "pages", "origin"}
    assert {keyword.field for keyword in KEYWORDS.values()} == {field.name for field in fields(Book)} - others
    manual = (Path(__file__).parents[2] / "docs/reference/book-format.md").read_text(encoding="utf-8")
    assert [word for keyword in KEYWORDS.values() for word in keyword.french if f"`{word}`" not in manual] == []
