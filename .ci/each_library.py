"""Puts each library to work once, in the current folder. .ci/lowest runs it with their oldest releases."""

from importlib import import_module
from importlib.metadata import version
from pathlib import Path

import couloir
from couloir.cli import main

TEXT = "title: L'épée brisée du château\npage 2\nbow # # # # troll exit\nentrance . . . . . #\n"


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
    # These are left out by the commands above.
    for name in "couloir.web.server", "couloir.formats.workbook_xls", "couloir.formats.foreign", "platformdirs":
        import_module(name)
