"""Pages added, removed and resized inside an author's own file."""

import io
import random
from dataclasses import replace

import openpyxl
import pytest
from openpyxl.comments import Comment
from openpyxl.styles import PatternFill
from openpyxl.workbook.defined_name import DefinedName

from couloir.base.book import Cell
from couloir.formats import parse, revise, to_bytes
from format_samples import BOOK, GRID, HEAD, LAYOUTS, LEFT, RIGHT, csv_text, read, saved, workbook_of, xlsx

PLAIN = replace(BOOK, rooms=(), route=(), local_rules=())


def reshaped(book, numbers, rows=2, columns=3):
    def page(number):
        old = book.pages[number - book.first_page] if number else ()
        return tuple((row + (".",) * columns)[:columns] for row in (old + ((),) * rows)[:rows])

    return replace(book, pages=tuple(map(page, numbers)), rooms=(), route=(), local_rules=())


def revised(original, name, numbers, rows=2, columns=3):
    book = reshaped(read(original, name), numbers, rows, columns)
    content, losses = revise(original, name, book, numbers=numbers)
    assert read(content, name) == book
    return content, losses


def opened(content):
    return openpyxl.load_workbook(io.BytesIO(content))


CHANGES = [([2, None, 3], 2, 3), ([None, None, 2, 3, None], 3, 4), ([3], 2, 3), ([2, 3], 1, 2), ([2, None], 4, 1)]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
def test_pages_change_in_every_layout_and_no_comment_goes(layout, name):
    original = csv_text(LAYOUTS[layout], ";").encode() if name == "a.csv" else xlsx({"S": LAYOUTS[layout]})
    said = sorted(comment.text for comment in read(original, name).origin.comments)
    for change in CHANGES if name == "a.csv" else CHANGES[1:3]:
        content, losses = revised(original, name, *change)
        assert sorted(comment.text for comment in read(content, name).origin.comments) == said
        assert not losses, change


def test_a_french_csv_file_stays_french_with_its_separator_and_encoding():
    text = "titre : Été;\r\nsalle : 3:A1-B1;// garde\r\npage 2;\r\nentrée;loup\r\n;\r\nPage 3;\r\nmur;épée\r\n"
    book = parse("title: Été\nroom: 4:A1-B1\nlock: 2:A1\npage 2\nentrance wolf\npage 3\ngiant .\npage 4\nwall sword")
    content, losses = revise(text.encode("cp1252"), "a.csv", book, numbers=[2, None, 3])
    expected = text.replace("3:A1", "4:A1").replace("Page 3;", "page 3;\r\ngéant;.\r\n;\r\nPage 4;")
    assert (content.decode("cp1252"), losses) == (expected + ";\r\nverrou: 2:A1;\r\n", ())


def test_a_change_of_encoding_is_told():
    (loss,) = revise("title: é\npage 2\n.".encode("cp1252"), "a.book", parse("title: Я\npage 2\n.")).losses
    assert "UTF-8" in loss


@pytest.mark.parametrize("extension", [".book", ".csv", ".json", ".xlsx"])
def test_comments_follow_their_page(extension):
    original = to_bytes(parse("page 2\nrat\n\n// lair\npage 3\nwolf // fierce"), extension)
    content, _losses = revised(original, f"a{extension}", [2, None, 3], 1, 2)
    assert [comment[:2] for comment in read(content, f"a{extension}").origin.comments] == [
        ("lair", "page 4"),
        ("fierce", "page 4 row 1"),
    ]


def test_whatever_is_tied_to_a_cell_follows_it():
    workbook = opened(to_bytes(PLAIN, ".xlsx"))
    plan = workbook.active
    assert plan["B9"].value == "wolf"
    plan["B9"].comment, plan["B9"].fill = Comment("too hard?", "me"), PatternFill("solid", fgColor="FF123456")
    plan["D9"] = "// beside"
    plan.merge_cells("A8:C8")
    plan.print_area = "A1:C10"
    workbook.defined_names["beast"] = DefinedName("beast", attr_text="Book!$B$9")
    content, losses = revised(saved(workbook), "a.xlsx", [2, None, 3], 3, 4)
    workbook = opened(content)
    plan, wolf = workbook["Book"], workbook["Book"]["B15"]
    assert (wolf.value, wolf.comment.text, wolf.fill.fgColor.rgb, losses) == ("wolf", "too hard?", "FF123456", ())
    assert (plan["E15"].value, str(plan.merged_cells)) == ("// beside", "A14:C14")
    assert (plan.print_area, workbook.defined_names["beast"].attr_text) == ("'Book'!$A$1:$C$16", "Book!$B$15")
    assert (plan["D12"].style, plan.row_dimensions[12].height) == ("tile", plan.row_dimensions[5].height)
    assert str(plan.data_validations.dataValidation[0].sqref) == "A5:D7 A10:D12 A15:D17"


def test_the_comment_of_a_removed_cell_stays():
    workbook = workbook_of({"S": GRID})
    workbook["S"]["B8"].comment = Comment("keep me", "me")
    plan = opened(revised(saved(workbook), "a.xlsx", [3])[0])["S"]
    assert [cell.comment.text for row in plan.iter_rows() for cell in row if cell.comment] == ["keep me"]
    assert plan.max_row < len(GRID)


def test_worksheets_that_are_pages_are_added_renamed_and_removed():
    workbook = workbook_of({"Contents": [["page 2"], ["page 3"]], "Page 2": LEFT, "Page 3": RIGHT, "Info": HEAD[:2]})
    workbook["Contents"]["A2"].hyperlink = openpyxl.worksheet.hyperlink.Hyperlink("A2", location="'Page 3'!A1")
    longer = opened(revised(saved(workbook), "a.xlsx", [None, 2, None, None, 3], 3, 4)[0])
    assert longer.sheetnames == ["Contents", *(f"Page {number}" for number in range(2, 7)), "Info"]
    assert (longer["Contents"]["A2"].value, longer["Contents"]["A2"].hyperlink.location) == ("page 6", "'Page 6'!A1")
    assert opened(revised(saved(workbook), "a.xlsx", [3])[0]).sheetnames == ["Contents", "Page 2", "Info"]
    workbook["Page 2"]["A1"].comment = Comment("keep me", "me")
    assert opened(revised(saved(workbook), "a.xlsx", [3])[0])["removed page 2"]["A1"].comment.text == "keep me"


def test_labels_grow_and_shrink_with_their_pages():
    original = b"page 2,A,B\n1,rat,wolf\n2,rat,.\n"
    assert revised(original, "a.csv", [2, None], 1, 3)[0] == b"page 2,A,B,C\n1,rat,wolf,.\n,,,\npage 3,A,B,C\n1,.,.,.\n"


def test_pages_that_must_move_say_so():
    rows = [["page 2"], ["rat", "rat", "// a note"], ["", "page 3"], ["", "rat", "rat"]]
    content, (loss,) = revised(xlsx({"S": rows}), "a.xlsx", [2, 3], 1, 3)
    assert "move to the bottom" in loss
    assert [comment.text for comment in read(content, "a.xlsx").origin.comments] == ["a note"]


@pytest.mark.parametrize("name", ["a.book", "a.csv", "a.xlsx"])
def test_one_save_after_another_loses_nothing(name):
    dice = random.Random(1)
    content = to_bytes(parse("// top\npage 2 // first\nrat . // a\n. .\n// mid\npage 3\n. .\n. wolf // b"), name[1:])
    for _step in range(12):
        book = read(content, name)
        numbers = [number for number in book.page_numbers if dice.random() < 0.8]
        numbers.insert(dice.randint(0, len(numbers)), None)
        new = reshaped(book, numbers, dice.randint(1, 4), dice.randint(1, 4)).with_tiles({Cell(2, 1, 1): "ogre"})
        content, losses = revise(content, name, new, numbers=numbers)
        assert (read(content, name), losses) == (new, ())
        assert {comment.text for comment in read(content, name).origin.comments} == {"top", "first", "a", "mid", "b"}
