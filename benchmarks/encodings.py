"""Compare the encodings on a sample book and on the families. The section `families` also redraws the chart."""

import sys
from dataclasses import replace
from functools import partial
from statistics import median

import figures

import couloir
from couloir.base.outputs import Outputs
from couloir.research.comparison.chart import reserve_chart, write_cactus
from couloir.research.comparison.results import Comparison, Run, by_entrant
from couloir.research.comparison.tables import figure
from couloir.solve.encoders import ENCODINGS, WHOLE_GAME

CHART = figures.PAGE.parent / "images" / "encodings.svg"
REPEATS = 3
CPU_LIMITS = {"one-book": 3.0, "families": 2.0, "3-sat": 7.0}  # seconds for a run, in each section
ENTRANTS = (*ENCODINGS, *WHOLE_GAME, "auto")
LADDERS = {
    "length": (3, 30, 150),
    "page-size": (8, 30, 70),
    "bows": (6, 16, 60),
    "horde": (6, 12, 30),
    "swords": (4, 12, 50),
    "keys": (3, 6, 30),
    "key-maze": (3, 6, 30),
    "budget": (4, 16, 50),
    "rations": (4, 8, 15),
    "3-sat": (4, 8, 12),
}


def one_book(options: dict) -> str:
    book = couloir.load(figures.INSTANCES / "apprenticeship.book")
    comparison = couloir.compare([book], encodings=ENCODINGS, repeat=REPEATS, **options)
    rows = []
    for setup, runs in by_entrant(comparison.runs).items():
        encoding = setup.encoding
        if not all(run.solved for run in runs):
            rows.append([f"`{encoding}`", "undecided", *[""] * 5])
            continue
        queries = sorted(1000 * (run.build_seconds + run.solve_seconds) for run in runs)
        times = [figure(1000 * median(run.cpu_seconds for run in runs)), figure(median(queries), 1)]
        counts = [figure(count) for count in (runs[0].variables, runs[0].clauses, runs[0].conflicts)]
        rows.append([f"`{encoding}`", *times, f"{figure(queries[0], 1)}–{figure(queries[-1], 1)}", *counts])
    return figures.table(
        ["encoding", "whole run, ms", "query, ms", "its range", "variables", "clauses", "conflicts"], rows
    )


def climb(name: str, options: dict) -> Comparison:
    """An entrant that fails at one size is spared the larger ones, which count as unsolved."""
    runs: list[Run] = []
    failed: list[Run] = []
    for size in LADDERS[name]:
        book = couloir.family(name, size)
        print(book.origin.name, file=sys.stderr)
        going = [each for each in ENTRANTS if all(run.encoding != each for run in failed)]
        comparison = couloir.compare([book], encodings=going, **options)
        made = comparison.runs
        if wrong := [run for run in made if run.verdict not in ("unique", "undecided")]:
            sys.exit(f"a wrong verdict: {wrong[0]}")
        runs += [*made, *(replace(run, book=book.origin.name) for run in failed)]
        failed += [run for run in made if not run.solved]
    return replace(comparison, runs=tuple(runs))


def ladders(climbs: dict[str, Comparison], everything: Comparison) -> str:
    rows = []
    for name, climbed in climbs.items():
        solved = [sum(run.solved for run in climbed.runs if run.encoding == each) for each in ENTRANTS]
        cells = [str(("–", *LADDERS[name])[count]) for count in solved]
        cells = [f"**{cell}**" if count == max(solved) > 0 else cell for cell, count in zip(cells, solved, strict=True)]
        rows.append([f"`{name}` {', '.join(map(str, LADDERS[name]))}", *cells])
    scores = everything.summary
    rows.append([f"solved, of {scores[0].books}", *(str(score.solved) for score in scores)])
    rows.append(["PAR-2, s", *(figure(score.par2, 2) for score in scores)])
    return figures.table(["family and sizes", *(f"`{each}`" for each in ENTRANTS)], rows)


def families(options: dict, *, chart: bool) -> str:
    output = reserve_chart(Outputs(force=True), CHART)
    climbs = {name: climb(name, options) for name in LADDERS}
    everything = replace(climbs["length"], runs=tuple(run for each in climbs.values() for run in each.runs))
    if chart:
        write_cactus(everything.runs, output)
    return ladders(climbs, everything)


def formulas(options: dict) -> str:
    """The books of `3-sat` that are past the limit of the families' table."""
    entrants, rows = (*WHOLE_GAME, "auto"), []
    for size in LADDERS["3-sat"][1:]:
        runs = couloir.compare([couloir.family("3-sat", size)], encodings=entrants, **options).runs
        rows.append([size, *(f"{run.cpu_seconds:.1f} s" if run.solved else "undecided" for run in runs)])
    return figures.table(["variables", *(f"`{each}`" for each in entrants)], rows)


def main() -> None:
    parser = figures.parser(__doc__, list(CPU_LIMITS))
    parser.add_argument("--cpu-limit", metavar="S", type=float, help="for each run, in place of the section's own")
    parser.add_argument("--resume", metavar="FILE")
    args = parser.parse_args()
    makers = {"one-book": one_book, "families": partial(families, chart=figures.writes(args)), "3-sat": formulas}
    for section in args.only or CPU_LIMITS:
        limit = args.cpu_limit or CPU_LIMITS[section]
        table = makers[section]({"cpu_limit": limit, "time_limit": 30 * limit, "resume": args.resume})
        figures.publish(section, f"{table}\n\nEach run is limited to {limit:g} s.", args)


if __name__ == "__main__":
    main()
