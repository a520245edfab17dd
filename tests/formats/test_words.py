from dataclasses import replace

import pytest

from couloir.base.book import Cell
from couloir.formats import parse, revise, to_bytes
from couloir.formats.renumbering import following
from couloir.proof.manifest import book_digest
from format_samples import csv_text, read, rewrite, xlsx

PLAIN = parse("page 2\nentrance .\n. .\npage 3\n. .\n. exit\n")
AWKWARD = ("a // b", "# 1", "=A1+1", '"quoted", twice; "so"', "Été : « là »", "page 3", "route: 2:A1", "two\nlines")
AWKWARD += ("https://example.org/", "see https://example.org // now", "page 3", "wolf", "\\", "%* _x000D_")
WORDY = replace(
    PLAIN,
    traps=(Cell(3, 1, 1),),
    authors=AWKWARD[:2],
    preface=AWKWARD,
    colophon=AWKWARD[::-1],
    chapters=((2, "One"), (3, "// Two")),
    texts=tuple((page, text) for page in (2, 3) for text in AWKWARD),
)
FORMATS = [".book", ".csv", ".tsv", ".xlsx", ".json"]


@pytest.mark.parametrize("kind", FORMATS)
def test_words_stay_text_in_a_new_file_and_through_changes_in_place(kind):
    assert read(to_bytes(WORDY, kind), f"a{kind}") == WORDY
    fewer = replace(WORDY, preface=("b", "a"), texts=((2, "z"), (2, "y")), chapters=((3, "Three"),))
    for old, new in [(PLAIN, WORDY), (WORDY, fewer), (fewer, WORDY), (WORDY, PLAIN)]:
        assert read(rewrite(to_bytes(old, kind), f"a{kind}", new), f"a{kind}") == new


@pytest.mark.parametrize("kind", FORMATS)
def test_words_and_traps_follow_their_page(kind):
    moved = following(WORDY, WORDY.pages[1:], {3: 2}.get)
    assert (moved.traps, moved.chapters) == ((Cell(2, 1, 1),), ((2, "// Two"),))
    assert moved.texts == tuple((2, text) for text in AWKWARD)
    assert read(revise(to_bytes(WORDY, kind), f"a{kind}", moved, numbers=[3]).content, f"a{kind}") == moved


def test_words_fit_between_pages_that_stand_side_by_side():
    rows = [["page 2", "", "", "page 3"], ["entrance", ".", "", ".", "."], [".", ".", "", ".", "exit"]]
    assert read(rewrite(csv_text(rows).encode(), "a.csv", WORDY), "a.csv") == WORDY
    assert read(rewrite(xlsx({"S": rows}), "a.xlsx", WORDY), "a.xlsx") == WORDY


def test_a_web_address_is_no_comment():
    book = parse("colophon: See https://example.org/a // check this\npage 2\n.")
    assert (book.colophon, book.origin.comments[0].text) == (("See https://example.org/a",), "check this")


def test_notes_that_begin_with_these_words_stay_notes():
    notes = ["Chapter: one", "chapter two", "Test: again", "Trap: none yet", "Piège : 3 loups", "Texte : à revoir"]
    book = parse("\n".join([*notes, "page 2", "."]))
    assert (book, len(book.origin.comments)) == (parse("page 2\n."), len(notes))
    sheets = {"notes": [[note] for note in [*notes, "text: later"]], "book": [["page 2"], ["."]]}
    assert read(xlsx(sheets), "a.xlsx") == book


def test_words_are_outside_the_digest_of_a_proof():
    assert book_digest(WORDY) == book_digest(PLAIN)


def test_an_author_may_head_a_sheet_with_a_note_beside():
    book = read(csv_text([["Auteur : Zoé", "2024"], ["page 2"], ["."]]), "a.csv")
    assert (book.authors, book.origin.comments[0].text) == (("Zoé",), "2024")
