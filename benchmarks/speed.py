"""Time whole `couloir check` and `couloir lint` processes, beside the floor and at several lengths. Linux or macOS.

Usage: python benchmarks/speed.py [--runs N] [--only TABLE] [BOOK ...]

The tables are `floor`, `length` and `lint`, which take about two minutes together, and `generate` if it is asked for.
Books are checked without their route:, require: and trap: lines. Runs of the floor and of the check alternate, and the
quickest of each is kept. Processor time is the fairer measure on a busy machine. Memory is the peak of the largest
process. Prints Markdown tables.
"""

import argparse
import compileall
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
FLAGSHIP = HERE.parent / "instances" / "flagship.book"
BOOKS = [FLAGSHIP, *sorted((HERE.parent / "instances" / "stress").glob("*.book"))]
COULOIR = [sys.executable, "-m", "couloir"]
COPIES = {"length": (1, 10, 50), "lint": (1, 4, 10)}  # of the flagship
GENERATED_PAGES = (90, 900)


class Run(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float
    output: str


def measure(*command: object) -> Run:
    started = time.perf_counter()
    words = [str(word) for word in command]
    process = subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    assert process.stdout
    output = process.stdout.read()
    usage = os.wait4(process.pid, 0)[2]
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, megabytes, output)


def best(runs: list[Run]) -> Run:
    seconds, processor_seconds, megabytes, outputs = zip(*runs, strict=True)
    return Run(min(seconds), min(processor_seconds), max(megabytes), outputs[0])


def row(*fields: object) -> None:
    print(
        "|", " | ".join(f"{field:.2f}" if isinstance(field, float) else str(field) for field in fields), "|", flush=True
    )


def heading(*titles: str) -> None:
    print()
    row(*titles)
    print("|---" * len(titles) + "|")


def bare(book: Path) -> str:
    return re.sub(r"(?m)^(route|require|trap):.*\n", "", book.read_text(encoding="utf-8"))


def repeated(copies: int, scratch: Path) -> Path:
    """The flagship, several times over. A book has one Boss, so he and his weapons are left out."""
    chapter = scratch / "chapter.book"
    chapter.write_text(re.sub(r"\b(boss|bazooka|epilator|excalibur)\b", "floor", bare(FLAGSHIP)), encoding="utf-8")
    volume = scratch / f"volume-{copies}.book"
    if copies > 1 and not volume.exists():
        # In a process of its own, since Linux counts a parent's memory in the peak of each later child.
        subprocess.run([sys.executable, "-c", _BINDING, chapter, str(copies), volume], check=True)
    return volume if copies > 1 else chapter


_BINDING = """
import sys, couloir
from couloir.review.volumes.binding import bound, laid_out
couloir.save(bound(laid_out([couloir.load(sys.argv[1])] * int(sys.argv[2])), None), sys.argv[3])
"""


def pages_of(book: Path) -> int:
    return len(re.findall(r"(?m)^page ", book.read_text(encoding="utf-8")))


def beside_the_floor(books: list[Path], scratch: Path, runs: int) -> None:
    heading("book", "verdict", "floor (s)", "check (s)", "× the floor", "in processor time", "peak (MB)")
    for book in books:
        path = scratch / "bare.book"
        path.write_text(bare(book), encoding="utf-8")
        commands = (sys.executable, HERE / "floor.py", path), (*COULOIR, "check", path, "--json")
        rounds = [[measure(*command) for command in commands] for _run in range(runs)]
        floor, check = (best(list(side)) for side in zip(*rounds, strict=True))
        ratios = (f"{check[index] / floor[index]:.1f}" for index in (0, 1))
        row(
            book.stem,
            json.loads(check.output)["verdict"],
            floor.seconds,
            check.seconds,
            *ratios,
            round(check.megabytes),
        )


def by_length(command: str, all_copies: tuple[int, ...], scratch: Path, runs: int) -> None:
    heading("pages", "verdict", f"{command} (s)", "ms a page", "in processor time", "peak (MB)")
    for copies in all_copies:
        book = repeated(copies, scratch)
        run = best([measure(*COULOIR, command, book, "--json") for _run in range(max(1, runs // copies))])
        pages = pages_of(book)
        per_page = (f"{1000 * run[index] / pages:.1f}" for index in (0, 1))
        row(pages, json.loads(run.output)["verdict"], run.seconds, *per_page, round(run.megabytes))


def generating(scratch: Path) -> None:
    heading("pages generated", "seconds", "seconds a page")
    for pages in GENERATED_PAGES:
        book = scratch / f"generated-{pages}.book"
        run = measure(*COULOIR, "generate", "--pages", pages, "--size", "7x7", "--seed", 1, "-o", book)
        row(pages, f"{run.seconds:.1f}", run.seconds / pages)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", metavar="BOOK", nargs="*", type=Path, default=BOOKS)
    parser.add_argument("--runs", type=int, default=7)
    tables = ("floor", "length", "lint")
    parser.add_argument("--only", metavar="TABLE", action="append", choices=(*tables, "generate"))
    args = parser.parse_args()
    compileall.compile_dir(HERE.parent / "solver", quiet=1)  # as installing does, and as the floor's libraries have
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        for table in args.only or tables:
            if table == "floor":
                beside_the_floor(args.books, scratch, args.runs)
            elif table == "generate":
                generating(scratch)
            else:
                by_length("check" if table == "length" else "lint", COPIES[table], scratch, args.runs)


if __name__ == "__main__":
    main()
