"""How well `import` reads the flagship, once it is printed with made-up art and spoilt as a scanner or a phone would.

The layouts are those of tests/printed.py. Each has five pairs of tiles that differ by one spot, and three tiles with
two drawings. A cell is wrong if it would be misread when each picture is named after the cell that it shows.

With --photos, each JPEG file of that folder is read by itself. A text file of the same name has its labels, row by row.
"""

import json
import statistics
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path
from string import ascii_uppercase

import figures
import timing

# For each source: its layout, and how many pages it has.
SOURCES = {"PDF": ("touching", 90), "scans": ("labelled", 90), "photos": ("ruled", 30)}

Tiles = dict[str, str]  # by the address of their cells


def printed_book(kind: str, layout: str, pages: int, seed: int, folder: Path) -> tuple[Path, Tiles]:
    """This runs in a process of its own, so that its memory is not counted as the command's."""
    sys.path.append(str(figures.ROOT / "tests"))
    import couloir
    import printed

    book = couloir.load(figures.INSTANCES / "flagship.book")
    book = replace(book, pages=book.pages[:pages])
    spoil = {"scans": printed.scanned, "photos": printed.photographed}.get(kind)
    sheets = printed.pages(book, printed.LAYOUTS[layout], spoil, seed)
    source = printed.save_images(sheets, folder / "pages") if spoil else printed.save_pdf(sheets, folder / "book.pdf")
    return source, {str(cell): book.tile(cell) for cell in book.cells()}


def imported(source: Path, tiles: Tiles, *options: str) -> tuple[int, int, timing.Run]:
    """How many cells are wrong or missing, and how many pictures there are to name."""
    with tempfile.TemporaryDirectory() as folder:
        run = timing.measure(*timing.COULOIR, "import", source, "-o", Path(folder) / "read.book", "--json", *options)
    groups = [group["cells"] for group in json.loads(run.output)["groups"]]
    read = {cell: tiles.get(cells[0]) for cells in groups for cell in cells}
    return sum(read.get(cell) != tile for cell, tile in tiles.items()), len(groups), run


def book_row(kind: str, layout: str, pages: int, seed: int) -> list[object]:
    with tempfile.TemporaryDirectory() as folder:
        with ProcessPoolExecutor(1) as printer:
            source, tiles = printer.submit(printed_book, kind, layout, pages, seed, Path(folder)).result()
        wrong, pictures, run = imported(source, tiles)
    return [f"{kind}, {layout}", pages, len(set(tiles.values())), wrong, pictures, round(run.seconds), run.megabytes]


def photos_table(folder: Path) -> str:
    results = []
    for photo in sorted(folder.glob("*.jpg")):
        rows = [line.split() for line in photo.with_suffix(".txt").read_text(encoding="utf-8").splitlines()]
        tiles = {
            f"2:{letter}{number}": tile
            for number, row in enumerate(rows, 1)
            for letter, tile in zip(ascii_uppercase, row, strict=False)
        }
        results.append(imported(photo, tiles, "--size", f"{len(rows)}x{len(rows[0])}"))
    wrong, pictures, _runs = zip(*results, strict=True)
    row = [len(results), wrong.count(0), statistics.median(pictures)]
    return figures.table(["photos", "with no wrong cell", "pictures to name, as a median"], [row])


def main() -> None:
    parser = figures.parser(__doc__)
    parser.add_argument("--layout", help="print every source in this layout")
    parser.add_argument("--seed", type=int, default=0, help="of the noise")
    parser.add_argument("--photos", type=Path, metavar="DIR", help="measure these instead, and only print the figures")
    args = parser.parse_args()
    if args.photos:
        print(photos_table(args.photos))
        return
    rows = [book_row(kind, args.layout or layout, pages, args.seed) for kind, (layout, pages) in SOURCES.items()]
    heading = ["source", "pages", "tiles", "wrong cells", "pictures to name", "seconds", "peak (MB)"]
    figures.publish("importing", figures.table(heading, rows), args)


if __name__ == "__main__":
    main()
