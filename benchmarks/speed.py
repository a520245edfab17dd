"""Time whole couloir processes: beside the floor, at several lengths, on books of other kinds and on large files.

Books are checked without their route:, require: and trap: lines. Needs Linux or macOS. Named books go only into the
sections `floor` and `printing`.
"""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import figures
from figures import INSTANCES, ROOT, table
from long_books import KINDS, long_book
from timing import COULOIR, Run, bare, measure, precompile, quickest

FLAGSHIP = INSTANCES / "flagship.book"
BOOKS = [FLAGSHIP, *sorted((INSTANCES / "stress").glob("*.book"))]
PRINTED = [FLAGSHIP, INSTANCES / "stress" / "90-pages-14x10.book"]
CROWDED = {"horde": 30, "keys": 30, "key-maze": 30, "rations": 15}
VERDICTS = ("unique", "several", "none")
PAGES_LOADED = {".book": 200, ".json": 200, ".csv": 200, ".xlsx": 20}  # of 100 by 100
SECTIONS = ("floor", "length", "kinds", "lint", "crowded", "loading", "printing")

# These run in processes of their own, for the reason given in timing.py.
_BINDING = """
import sys, couloir
from couloir.review.volumes.binding import bound, laid_out
couloir.save(bound(laid_out([couloir.load(sys.argv[1])] * int(sys.argv[2])), None), sys.argv[3])
"""
_FILLING = """
import sys, couloir
rows = ("moss " * 100 + "\\n") * 100
couloir.save(couloir.parse("".join(f"page {n + 2}\\n{rows}" for n in range(int(sys.argv[1])))), sys.argv[2])
"""
_LOADING = """
import sys, couloir
book = couloir.load(sys.argv[1])
print(len(book.pages) * book.rows * book.columns)
"""


def stripped(book: Path, scratch: Path) -> Path:
    path = scratch / book.name
    path.write_text(bare(book), encoding="utf-8")
    return path


def repeated(copies: int, scratch: Path) -> Path:
    """The flagship, several times over. A book has one Boss, so he and his weapons are left out."""
    chapter = scratch / "chapter.book"
    chapter.write_text(re.sub(r"\b(boss|bazooka|epilator|excalibur)\b", "floor", bare(FLAGSHIP)), encoding="utf-8")
    volume = scratch / f"volume-{copies}.book"
    if copies > 1 and not volume.exists():
        subprocess.run([sys.executable, "-c", _BINDING, chapter, str(copies), volume], check=True)
    return volume if copies > 1 else chapter


def checked(book: Path, verdict: str, name: str) -> Run:
    run = measure(*COULOIR, "check", book, "--json")
    if json.loads(run.output)["verdict"] != verdict:
        sys.exit(f"a wrong verdict on the {verdict} book of {name}")
    return run


def beside_the_floor(books: list[Path], scratch: Path, runs: int) -> str:
    rows = []
    for book in books:
        path = stripped(book, scratch)
        commands = (sys.executable, Path(__file__).with_name("floor.py"), path), (*COULOIR, "check", path, "--json")
        floor, check = quickest(commands, runs)
        verdict = json.loads(check.output)["verdict"]
        times = [f"{check.seconds:.2f}", f"{check.seconds / floor.seconds:.1f}"]
        rows.append([book.stem, verdict, *times, check.megabytes])
    return table(["book", "verdict", "check (s)", "× the floor", "peak (MB)"], rows)


def by_length(command: str, all_copies: tuple[int, ...], scratch: Path, runs: int) -> str:
    rows = []
    for copies in all_copies:
        book = repeated(copies, scratch)
        [run] = quickest([(*COULOIR, command, book, "--json")], max(1, runs // copies))
        pages = len(re.findall(r"(?m)^page ", book.read_text(encoding="utf-8")))
        rows.append([pages, f"{1000 * run.seconds / pages:.1f}", run.megabytes])
    return table(["pages", f"{command}, ms a page", "peak (MB)"], rows)


def crowded(scratch: Path, runs: int) -> str:
    [flagship] = quickest([(*COULOIR, "check", stripped(FLAGSHIP, scratch))], runs)
    path, rows = scratch / "crowded.book", []
    for name, size in CROWDED.items():
        checks = []
        for verdict in VERDICTS:
            path.write_text(measure(*COULOIR, "family", name, size, "--verdict", verdict).output, encoding="utf-8")
            checks.append(checked(path, verdict, name))
        ratios = [f"{check.seconds / flagship.seconds:.1f}" for check in checks]
        rows.append([f"`{name}`", size, *ratios, max(check.megabytes for check in checks)])
    return table(["family", "size", *VERDICTS, "peak (MB)"], rows)


def kinds(seed: int, scratch: Path, runs: int) -> str:
    [flagship] = quickest([(*COULOIR, "check", stripped(FLAGSHIP, scratch))], runs)
    path, rows = scratch / "long.book", []
    for kind in KINDS:
        for verdict in VERDICTS:
            checks = []
            for pages in 90, 900:
                path.write_text(long_book(kind, verdict, pages, seed), encoding="utf-8")
                checks.append(checked(path, verdict, kind))
            short, long = checks
            ratios = short.seconds / flagship.seconds, long.seconds / short.seconds
            rows.append([f"`{kind}`", verdict, *(f"{ratio:.1f}" for ratio in ratios), long.megabytes])
    return table(["kind", "verdict", "90 pages (× flagship)", "900 pages (× 90)", "their peak (MB)"], rows)


def loading(scratch: Path) -> str:
    rows = []
    for suffix, pages in PAGES_LOADED.items():
        path = scratch / f"large{suffix}"
        subprocess.run([sys.executable, "-c", _FILLING, str(pages), path], check=True)
        run = measure(sys.executable, "-c", _LOADING, path)
        rows.append([f"`{suffix}`", f"{int(run.output):,}", f"{run.seconds:.1f}", run.megabytes])
    return table(["file", "cells", "seconds", "peak (MB)"], rows)


def printing(books: list[Path], scratch: Path) -> str:
    rows = []
    for book in books:
        path = stripped(book, scratch)
        pdf = path.with_suffix(".pdf")
        check = measure(*COULOIR, "check", path)
        told = measure(*COULOIR, "walkthrough", path)
        drawn = measure(*COULOIR, "render", path, "-o", pdf, "--json")
        ratios = [f"{run.seconds / check.seconds:.1f}" for run in (told, drawn)]
        rows.append([book.stem, *ratios, drawn.megabytes, f"{pdf.stat().st_size / 1e6:.1f}"])
    return table(["book", "`walkthrough` (× check)", "`render` (× check)", "its peak (MB)", "PDF (MB)"], rows)


def main() -> None:
    parser = figures.parser(__doc__, SECTIONS, books=True)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--seed", type=int, default=0, help="of the books in the section `kinds`")
    args = parser.parse_args()
    named = [Path(name) for name in args.named]
    precompile(ROOT)
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        makers = {
            "floor": lambda: beside_the_floor(named or BOOKS, scratch, args.runs),
            "length": lambda: by_length("check", (1, 10, 50), scratch, args.runs),
            "kinds": lambda: kinds(args.seed, scratch, args.runs),
            "lint": lambda: by_length("lint", (1, 4, 10), scratch, args.runs),
            "crowded": lambda: crowded(scratch, args.runs),
            "loading": lambda: loading(scratch),
            "printing": lambda: printing(named or PRINTED, scratch),
        }
        for section in args.only or (("floor", "printing") if named else SECTIONS):
            figures.publish(section, makers[section](), args)


if __name__ == "__main__":
    main()
