"""Generate books of each level, and show what `rate` finds in them and how much processor time they took.

Usage: python benchmarks/levels.py [--pages N] [--seeds N]
"""

import argparse
import time

import couloir

COLUMNS = ("score", "traps", "decoys", "returns", "seconds")


def measured(pages: int, seed: int, level: str) -> tuple[float, ...]:
    start = time.process_time()
    book = couloir.generate(pages=pages, seed=seed, difficulty=level)
    seconds, rating = time.process_time() - start, couloir.rate(book)
    return rating.score or 0, rating.tally.traps, rating.tally.decoys, rating.tally.returns, seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pages", type=int, default=24)
    parser.add_argument("--seeds", type=int, default=3)
    args = parser.parse_args()
    print(f"| level | pages | {' | '.join(COLUMNS)} |\n|---|---|{'---|' * len(COLUMNS)}")
    for level in ("easy", "medium", "hard"):
        columns = zip(*(measured(args.pages, seed, level) for seed in range(1, args.seeds + 1)), strict=True)
        spans = ("–".join(dict.fromkeys(f"{end:.0f}" for end in (min(each), max(each)))) for each in columns)
        print(f"| `{level}` | {args.pages} | {' | '.join(spans)} |", flush=True)


if __name__ == "__main__":
    main()
