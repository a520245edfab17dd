"""Time writing and verifying certificates beside a plain `check`, and measure their folders. Linux or macOS.

A book is a path, or FAMILY:SIZE[:VERDICT]. It is checked without its route:, require: and trap: lines.
"""

import json
import tempfile
from dataclasses import replace
from pathlib import Path

import figures
from figures import INSTANCES, ROOT
from timing import COULOIR, precompile, quickest

import couloir

SAMPLES = [str(INSTANCES / f"{name}.book") for name in ("flagship", "stress/90-pages-14x10")]
FAMILIES = ["length:900", "bows:25", "horde:30", "key-maze:30", "rations:15"]


def book_named(name: str) -> couloir.Book:
    if Path(name).exists():
        return replace(couloir.load(name), route=(), required=(), traps=())
    family, size, *verdict = name.split(":")
    return couloir.family(family, int(size), verdict=verdict[0] if verdict else "unique")


def row(name: str, runs: int) -> list[object]:
    with tempfile.TemporaryDirectory() as scratch:
        path, folder, book = Path(scratch, "bare.book"), Path(scratch, "certificate"), book_named(name)
        couloir.save(book, path)
        checking = (*COULOIR, "check", path, "--json")
        check, write = quickest([checking, (*checking, "--certificate", folder)], runs)
        start = [Path(name).stem, len(book.pages), f"{write.seconds / check.seconds:.1f}"]
        if not json.loads(write.output)["certificate"]["written"]:
            return [*start, "no certificate", ""]
        [verify] = quickest([(*COULOIR, "verify", path, folder, "--json")], runs)
        if json.loads(verify.output)["verdict"] != json.loads(check.output)["verdict"]:
            raise SystemExit(f"the certificate of {name} does not prove its verdict")
        size = sum(each.stat().st_size for each in folder.iterdir())
        return [*start, f"{verify.seconds / check.seconds:.1f}", f"{size / 1000:,.0f}"]


def main() -> None:
    parser = figures.parser(__doc__, books=True)
    parser.add_argument("--runs", type=int, default=1)
    args = parser.parse_args()
    precompile(ROOT)
    rows = [row(name, args.runs) for name in args.named or [*SAMPLES, *FAMILIES]]
    heading = ["book", "pages", "write (× check)", "verify (× check)", "folder (kB)"]
    figures.publish("certificates", figures.table(heading, rows), args)


if __name__ == "__main__":
    main()
