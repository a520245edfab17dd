"""Puts each library to work once, in the current folder. .ci/lowest runs it with their oldest releases."""

from importlib import import_module
from importlib.metadata import version
from pathlib import Path

import couloir
from couloir.cli import main

TEXT = "title: L'épée brisée du château\npage 2\nbow # # # # troll exit\nentrance . . . . . #\n"
SQUARE = "page 2\nentrance moss moss moss\n" + "moss moss moss moss\n" * 2 + "moss moss moss exit\n"


def run(line: str) -> None:
    if status := main(line.split()):
        raise SystemExit(f"couloir {line} ended with status {status}")


if __name__ == "__main__":
    for name in "clingo", "matplotlib", "numpy":
        print(name, version(name))
    Path("a.book").write_text(TEXT, encoding="cp1252")
    run("check a.book --proof proof --certificate proof --lang fr")
    run("verify a.book proof")
    run("board a.book --color always")
    run("convert a.book a.xlsx")
    assert couloir.load("a.xlsx").title == "L'épée brisée du château"
    run("render a.xlsx --no-legend -o a.pdf")
    run("rate a.book --plot a.png")
    Path("b.book").write_text(SQUARE, encoding="utf-8")
    run("render b.book --no-legend --no-solution -o b.pdf")
    assert couloir.import_book("b.pdf", pictures="tiles").book.columns == 4
    Path("tiles/unnamed-1.png").rename("tiles/moss.png")
    assert couloir.import_book("b.pdf", pictures="tiles").undecided == 2
    # These are left out by the commands above.
    for name in "couloir.web.server", "couloir.formats.workbook_xls", "couloir.formats.foreign", "platformdirs":
        import_module(name)
