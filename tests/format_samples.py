"""One book in several forms, and ways to build spreadsheets, for the tests of the file formats."""

import csv
import io

import openpyxl
import pytest

from couloir.base.book import Book, Cell, Rectangle
from couloir.base.errors import InputError
from couloir.formats import from_bytes, revise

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


def rewrite(original, name, book):
    return revise(original, name, book).content


def errors(content, name="a.book", **options):
    with pytest.raises(InputError) as caught:
        read(content, name, **options)
    return [str(problem) for problem in caught.value.problems]


def indented(rows, by=2):
    return [[*[""] * by, *row] for row in rows]


def beside(left, right, gap):
    return [[*one, *[""] * (3 + gap - len(one)), *other] for one, other in zip(left, right, strict=True)]


LAYOUTS = {
    "stacked": GRID,
    "dots": dotted(GRID),
    "margins": [[], [], *indented(GRID)],
    "a heading": [["Mon livre"], ["Dessins : personne", "", "2024"], [], *GRID],
    "no spacing": [row for row in GRID if row],
    "wide spacing": [*GRID[:-3], [], [], [], *GRID[-3:], [], []],
    "out of order": [["Page 3 :"], *RIGHT, ["PAGE 2", "rule: medusa"], *LEFT, [], *HEAD],
    "side by side": [*HEAD, *beside([["page 2"], ["rule: medusa"], *LEFT], [["page 3"], [], *RIGHT], gap=1)],
    "side by side, touching": [*HEAD, *beside([["page 3"], *RIGHT], [["page 2", "rule: medusa"], *LEFT], gap=0)],
    "side by side, staggered": [*HEAD, *beside([["page 2"], ["rule: medusa"], *LEFT], [[], ["page 3"], *RIGHT], 2)],
    "side by side, uneven": [*HEAD, *beside([["page 2"], ["rule: medusa"], *LEFT], [["page 3"], *RIGHT, []], 1)],
    "one page indented": [*GRID[:-3], *indented(GRID[-3:], 1)],
    "lines in the margin": beside([*HEAD], [["page 2", "rule: medusa"], *LEFT, []], 0) + indented(GRID[-3:], 3),
    "values in the next cell": [["title:", BOOK.title], *HEAD[1:3], ["route:", "2:A1", "2:B1", "...", "3:C2"],
                                *GRID[4:-3], ["page", 3], *RIGHT],
    "comments": [*GRID[:8], ["// between rows"], [*LEFT[1], "// beside"], *GRID[9:]],
    "decimals": [[{3: "3,0"}.get(cell, cell) for cell in row] for row in GRID],
    "floats": [[{3: 3.0}.get(cell, cell) for cell in row] for row in GRID],
    "a blank row in one full page": dotted([*GRID[:8], [], *GRID[8:]]),
}  # fmt: skip
