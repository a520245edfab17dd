"""Time writing and verifying certificates beside a plain `check`, and measure their folders. Linux or macOS.

Usage: python benchmarks/certificates.py [--runs N] [BOOK | FAMILY:SIZE[:VERDICT] ...]

Each time is the processor time of a whole process and its workers, the least of several runs. Books are checked
without their route:, require: and trap: lines. Prints a Markdown table.
"""

import argparse
import compileall
import json
import resource
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import couloir

ROOT = Path(__file__).parent.parent
SAMPLES = [ROOT / "instances" / "flagship.book", *sorted((ROOT / "instances" / "stress").glob("*.book"))]
FAMILIES = ["length:90", "length:900", "bows:25", "horde:30", "key-maze:30", "budget:30", "rations:15"]


def timed(*words: object) -> tuple[float, dict[str, object]]:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    ran = subprocess.run(
        [sys.executable, "-m", "couloir", *map(str, words), "--json"], capture_output=True, check=False
    )
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, json.loads(ran.stdout)


def book_named(name: str) -> couloir.Book:
    if Path(name).exists():
        return replace(couloir.load(name), route=(), required=(), traps=())
    family, size, *verdict = name.split(":")
    return couloir.family(family, int(size), verdict=verdict[0] if verdict else "unique")


def row(name: str, runs: int) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        path, folder, book = Path(scratch, "bare.book"), Path(scratch, "certificate"), book_named(name)
        couloir.save(book, path)
        commands = [("check", path), ("check", path, "--certificate", folder), ("verify", path, folder)]
        rounds = [[timed(*command) for command in commands] for _run in range(runs)]
        check, write, verify = (min(seconds for seconds, _data in each) for each in zip(*rounds, strict=True))
        verdict, verified = rounds[0][0][1]["verdict"], rounds[0][2][1]
        start = f"| {Path(name).stem} | {len(book.pages)} | {verdict} | {check:.2f} | {write / check:.1f} |"
        if verified.get("verdict") != verdict:
            return f"{start} no certificate | |"
        return f"{start} {verify / check:.1f} | {sum(each.stat().st_size for each in folder.iterdir()) / 1000:,.0f} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("books", metavar="BOOK", nargs="*", default=[*map(str, SAMPLES), *FAMILIES])
    parser.add_argument("--runs", type=int, default=3)
    args = parser.parse_args()
    compileall.compile_dir(ROOT / "solver", quiet=1)  # as installing does
    print("| book | pages | verdict | check (s) | check and write (× check) | verify (× check) | folder (kB) |")
    print("|---|--:|---|--:|--:|--:|--:|")
    for name in args.books:
        print(row(name, args.runs), flush=True)


if __name__ == "__main__":
    main()
