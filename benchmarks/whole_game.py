"""Time the whole game as a multiple of the default engine.

Each figure is the processor time of one check, without the book's `route:` and `require:` lines.
"""

import time
from dataclasses import replace
from pathlib import Path

import figures

import couloir

ENCODINGS = ("circuit", "whole-game", "whole-game-sat")
SAMPLES = ("armoury", "house/jungle", "house/hexcrawl", "apprenticeship", "stress/crowded-bows", "flagship")


def row(name: str, book: couloir.Book) -> list[object]:
    book = replace(book, route=(), required=(), traps=())
    seconds, verdicts = [], set()
    for encoding in ENCODINGS:
        started = time.process_time()
        verdicts.add(couloir.check(book, encoding=encoding).verdict)
        seconds.append(time.process_time() - started)
    if len(verdicts) > 1:
        name += f" ({' or '.join(sorted(verdicts))})"
    default, *others = seconds
    return [name, len(book.pages), *(f"{each / default:.1f}" for each in others)]


def main() -> None:
    args = figures.parser(__doc__, books=True).parse_args()
    row("", couloir.parse("page 2\nentrance exit"))  # loading the libraries is no part of the time
    paths = map(Path, args.named or [figures.INSTANCES / f"{name}.book" for name in SAMPLES])
    rows = [row(f"`{path.stem}`", couloir.load(path)) for path in paths]
    figures.publish("whole-game", figures.table(["book", "pages", "`whole-game`", "`whole-game-sat`"], rows), args)


if __name__ == "__main__":
    main()
