"""Time the whole game against the default engine, and print the table of docs/researchers/whole-game.md.

    python benchmarks/whole_game.py [BOOK ...]

Each figure is the processor time of one check, without the book's `route:` and `require:` lines.
"""

import sys
import time
from dataclasses import replace
from pathlib import Path

import couloir

ENCODINGS = ("circuit", "whole-game", "whole-game-sat")
INSTANCES = Path(__file__).parents[1] / "instances"
SAMPLES = ("armoury", "house/jungle", "house/hexcrawl", "apprenticeship", "stress/crowded-bows", "flagship")


def row(name: str, book: couloir.Book) -> str:
    book = replace(book, route=(), required=(), traps=())
    seconds, verdicts = [], set()
    for encoding in ENCODINGS:
        started = time.process_time()
        verdicts.add(couloir.check(book, encoding=encoding).verdict)
        seconds.append(f"{time.process_time() - started:.2f}")
    if len(verdicts) > 1:
        name += f" ({' or '.join(sorted(verdicts))})"
    return f"| {name} | {len(book.pages)} | {' | '.join(seconds)} |"


def main() -> None:
    print("| book | pages | default s | `whole-game` s | `whole-game-sat` s |\n|---|--:|--:|--:|--:|")
    if not sys.argv[1:]:
        print(row("generated, 7x7, seed 1", couloir.generate(pages=12, rows=7, columns=7, seed=1)), flush=True)
    for path in map(Path, sys.argv[1:] or [INSTANCES / f"{name}.book" for name in SAMPLES]):
        print(row(f"`{path.stem}`", couloir.load(path)), flush=True)


if __name__ == "__main__":
    main()
