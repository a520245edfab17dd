"""Generate books of each level, and show what `rate` finds in them and how much processor time they took."""

import time

import figures

import couloir

COLUMNS = ("score", "traps", "decoys", "returns", "seconds")


def measured(pages: int, seed: int, level: str) -> tuple[float, ...]:
    start = time.process_time()
    book = couloir.generate(pages=pages, seed=seed, difficulty=level)
    seconds, rating = time.process_time() - start, couloir.rate(book)
    return rating.score or 0, rating.tally.traps, rating.tally.decoys, rating.tally.returns, seconds


def main() -> None:
    parser = figures.parser(__doc__)
    parser.add_argument("--pages", type=int, default=24)
    parser.add_argument("--seeds", type=int, default=2)
    args = parser.parse_args()
    rows = []
    for level in ("easy", "medium", "hard"):
        columns = zip(*(measured(args.pages, seed, level) for seed in range(1, args.seeds + 1)), strict=True)
        spans = ("–".join(dict.fromkeys(f"{end:.0f}" for end in (min(each), max(each)))) for each in columns)
        rows.append([f"`{level}`", args.pages, *spans])
    figures.publish("levels", figures.table(["level", "pages", *COLUMNS], rows), args)


if __name__ == "__main__":
    main()
