"""Compare the encodings on a sample book and on the families, and put the tables and the chart in the manual.

python benchmarks/encodings.py [--cpu-limit S] [--resume FILE]
"""

import argparse
import re
import sys
from dataclasses import replace
from pathlib import Path
from statistics import median

import couloir
from couloir.base.files import write_atomically
from couloir.research.comparison.chart import check_chart, write_cactus
from couloir.research.comparison.circumstances import load
from couloir.research.comparison.results import Comparison, Run, by_entrant
from couloir.research.comparison.tables import figure
from couloir.solve.encoders import ENCODINGS, WHOLE_GAME

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs" / "researchers" / "encodings.md"
CHART = PAGE.parent / "images" / "encodings.svg"
REPEATS = 3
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


def markdown(heading: list[str], rows: list[list[str]]) -> str:
    lines = [f"| {' | '.join(row)} |" for row in (heading, *rows)]
    return "\n".join([lines[0], "|---|" + "--:|" * (len(heading) - 1), *lines[1:]]) + "\n"


def one_book(comparison: Comparison) -> str:
    rows = []
    for (encoding, _backend), runs in by_entrant(comparison.runs).items():
        if not all(run.solved for run in runs):
            rows.append([f"`{encoding}`", "undecided", *[""] * 5])
            continue
        queries = sorted(1000 * (run.build_seconds + run.solve_seconds) for run in runs)
        times = [figure(1000 * median(run.cpu_seconds for run in runs)), figure(median(queries), 1)]
        counts = [figure(count) for count in (runs[0].variables, runs[0].clauses, runs[0].conflicts)]
        rows.append([f"`{encoding}`", *times, f"{figure(queries[0], 1)}–{figure(queries[-1], 1)}", *counts])
    return markdown(["encoding", "whole run, ms", "query, ms", "its range", "variables", "clauses", "conflicts"], rows)


def climb(name: str, options: dict) -> list[Run]:
    """An entrant that fails at one size is spared the larger ones, which count as unsolved."""
    runs: list[Run] = []
    failed: list[Run] = []
    for size in LADDERS[name]:
        book = couloir.family(name, size)
        print(book.origin.name, file=sys.stderr)
        going = [each for each in ENTRANTS if all(run.encoding != each for run in failed)]
        made = couloir.compare([book], encodings=going, **options).runs
        if wrong := [run for run in made if run.verdict not in ("unique", "undecided")]:
            sys.exit(f"a wrong verdict: {wrong[0]}")
        runs += [*made, *(replace(run, book=book.origin.name) for run in failed)]
        failed += [run for run in made if not run.solved]
    return runs


def ladders(climbs: dict[str, list[Run]], everything: Comparison) -> str:
    rows = []
    for name, runs in climbs.items():
        solved = [sum(run.solved for run in runs if run.encoding == each) for each in ENTRANTS]
        cells = [str(("–", *LADDERS[name])[count]) for count in solved]
        cells = [f"**{cell}**" if count == max(solved) > 0 else cell for cell, count in zip(cells, solved, strict=True)]
        rows.append([f"`{name}` {', '.join(map(str, LADDERS[name]))}", *cells])
    scores = everything.summary
    rows.append([f"solved, of {scores[0].books}", *(str(score.solved) for score in scores)])
    rows.append(["PAR-2, s", *(figure(score.par2, 2) for score in scores)])
    return markdown(["family and sizes", *(f"`{each}`" for each in ENTRANTS)], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--cpu-limit", metavar="S", type=float, default=1.0, help="for each run on a family")
    parser.add_argument("--resume", metavar="FILE")
    args = parser.parse_args()
    check_chart(CHART)
    options = {"cpu_limit": args.cpu_limit, "time_limit": 30 * args.cpu_limit, "resume": args.resume}
    book = couloir.load(ROOT / "instances" / "apprenticeship.book")
    sample = couloir.compare([book], encodings=ENCODINGS, repeat=REPEATS, **options | {"cpu_limit": 2 * args.cpu_limit})
    loads, climbs = [sample.machine["load_before"]], {}
    for name in LADDERS:
        climbs[name] = climb(name, options)
        loads.append(load())
    everything = replace(sample, runs=tuple(run for runs in climbs.values() for run in runs))
    machine, versions = sample.machine, sample.versions
    busy = f" The load average was about {median(loads):.0f}." if None not in loads else ""
    sections = {
        "method": f"A run is limited to {args.cpu_limit:g} s of processor time, or twice that in the first table. "
        f"The machine is {machine['processor']}, "
        f"with {machine['cores']} cores,\nPython {versions['python']}, clingo {versions['clingo']} and python-sat "
        f"{versions['python-sat']} (`cadical195`).{busy}\n",
        "one book": one_book(sample),
        "families": ladders(climbs, everything),
    }
    text = PAGE.read_text(encoding="utf-8")
    for name, section in sections.items():
        before, _old, after = re.split(
            rf"(?<=<!-- {name} -->\n)(.*?)(?=<!-- end -->)", text, maxsplit=1, flags=re.DOTALL
        )
        text = before + section + after
        print(section)
    write_cactus(everything.runs, CHART)
    write_atomically(PAGE, text)


if __name__ == "__main__":
    main()
