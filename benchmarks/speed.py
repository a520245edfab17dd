"""Time whole `couloir check` processes beside the floor, and `couloir generate` at two lengths. Linux or macOS.

Usage: python benchmarks/speed.py [--runs N] [--no-generate] [BOOK ...]

Books are checked without their route: and require: lines. Runs of the floor and of the check alternate, and the
median of each is kept. Memory is the peak of the largest process. Prints Markdown tables.
"""

import argparse
import compileall
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).parent
BOOKS = [HERE.parent / "instances" / "flagship.book", *sorted((HERE.parent / "instances" / "stress").glob("*.book"))]
COULOIR = [sys.executable, "-m", "couloir"]
GENERATED_PAGES = (90, 900)


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def measure(*command: object) -> Run:
    started = time.perf_counter()
    process = subprocess.Popen([str(word) for word in command], stdout=subprocess.PIPE, text=True)
    assert process.stdout
    output = process.stdout.read()
    usage = os.wait4(process.pid, 0)[2]
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Run(time.perf_counter() - started, megabytes, output)


def generated(scratch: Path) -> list[Path]:
    print("| pages generated | seconds | seconds a page |\n|---|---|---|")
    books = []
    for pages in GENERATED_PAGES:
        books.append(scratch / f"generated-{pages}-pages-7x7.book")
        run = measure(*COULOIR, "generate", "--pages", pages, "--size", "7x7", "--seed", 1, "-o", books[-1])
        print(f"| {pages} | {run.seconds:.1f} | {run.seconds / pages:.2f} |", flush=True)
    print()
    return books


def timed(book: Path, scratch: Path, runs: int) -> str:
    bare = scratch / "bare.book"
    bare.write_text(re.sub(r"(?m)^(route|require):.*\n", "", book.read_text(encoding="utf-8")), encoding="utf-8")
    pairs = [
        (measure(sys.executable, HERE / "floor.py", bare), measure(*COULOIR, "check", bare, "--json"))
        for _run in range(runs)
    ]
    floor, check = (statistics.median(run.seconds for run in side) for side in zip(*pairs, strict=True))
    verdict = json.loads(pairs[0][1].output)["verdict"]
    peak = max(run.megabytes for _floor, run in pairs)
    return f"| {book.stem} | {verdict} | {floor:.2f} | {check:.2f} | {check / floor:.1f} | {peak:.0f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", metavar="BOOK", nargs="*", type=Path, default=BOOKS)
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--no-generate", action="store_true")
    args = parser.parse_args()
    compileall.compile_dir(HERE.parent / "solver", quiet=1)  # as installing does, and as the floor's libraries have
    with tempfile.TemporaryDirectory() as folder:
        books = [*args.books, *([] if args.no_generate else generated(Path(folder)))]
        print("| book | verdict | floor (s) | check (s) | × the floor | peak (MB) |\n|---|---|---|---|---|---|")
        for book in books:
            print(timed(book, Path(folder), args.runs), flush=True)


if __name__ == "__main__":
    main()
