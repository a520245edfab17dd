"""One book in several forms, and ways to build spreadsheets, for the tests of the file formats."""

import csv
import io

import openpyxl
import pytest

from couloir.book import Book, Cell, Rectangle
from couloir.errors import InputError
from couloir.formats import from_bytes

TEXT = """\
title: L'Antre du Géant
reading: melee=pooled
room: 2:A1-B2
route: 2:A1 2:B1 ... 3:C2

page 2
rule: medusa
entrée mousse .
#      3      épée

page 3
.    loup    #
ogre gravats sortie
"""

BOOK = Book(
    2,
    ((("entrance", "moss", "."), ("wall", "3", "sword")), ((".", "wolf", "wall"), ("ogre", "rubble", "exit"))),
    title="L'Antre du Géant",
    readings=(("melee", "pooled"),),
    local_rules=((2, "medusa"),),
    rooms=(Rectangle(Cell(2, 1, 1), Cell(2, 2, 2)),),
    route=(Cell(2, 1, 1), Cell(2, 2, 1), None, Cell(3, 3, 2)),
)

HEAD = [[line] for line in TEXT.splitlines()[:4]]
LEFT = [["entrée", "mousse", ""], ["#", 3, "épée"]]
RIGHT = [["", "loup", "#"], ["ogre", "gravats", "sortie"]]
GRID = [*HEAD, [], ["page 2"], ["rule: medusa"], *LEFT, [], ["page 3"], *RIGHT]


def dotted(rows):
    return [["." if cell == "" else cell for cell in row] for row in rows]


def csv_text(rows, separator=","):
    """As a spreadsheet saves it: every row is as long as the longest."""
    stream, width = io.StringIO(), max(map(len, rows))
    csv.writer(stream, delimiter=separator).writerows([*row, *[""] * (width - len(row))] for row in rows)
    return stream.getvalue()


def workbook_of(sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        worksheet = workbook.create_sheet(name)
        for row in rows:
            worksheet.append([None if cell == "" else cell for cell in row])
    return workbook


def saved(workbook):
    stream = io.BytesIO()
    workbook.save(stream)
    return stream.getvalue()


def xlsx(sheets):
    return saved(workbook_of(sheets))


def patched(data, part, *replacements):
    """A workbook with some bytes of one part replaced."""
    import zipfile

    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as target:
        for name in source.namelist():
            content = source.read(name)
            for old, new in replacements if name.endswith(part) else ():
                assert old in content
                content = content.replace(old, new)
            target.writestr(name, content)
    return stream.getvalue()


def read(content, name="a.book", **options):
    return from_bytes(content.encode() if isinstance(content, str) else content, name, **options)


def errors(content, name="a.book", **options):
    with pytest.raises(InputError) as caught:
        read(content, name, **options)
    return [str(problem) for problem in caught.value.problems]
