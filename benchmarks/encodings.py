"""Compare the encodings on generated books of growing size, and put the table and the chart in docs/encodings.md.

python benchmarks/encodings.py
"""

import os
import platform
import re
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

import couloir
from couloir.comparison.chart import check_chart, write_chart
from couloir.comparison.runs import DEFAULT_MEGABYTES, Comparison, Run, compare
from couloir.comparison.tables import figure
from couloir.files import write_atomically

PAGES = (4, 10, 30, 90, 270)
SIZE = "7x7"
SEED = 1
SECONDS = 12
PAGE = Path(__file__).resolve().parent.parent / "docs" / "encodings.md"
CHART = PAGE.parent / "images" / "encodings.svg"
RESULTS = re.compile(r"(?<=<!-- results -->\n).*(?=<!-- end of results -->)", re.DOTALL)


def generated(pages: int) -> couloir.Book:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / f"{pages}-pages.book"
        options = ["--pages", str(pages), "--size", SIZE, "--seed", str(SEED), "-o", str(path)]
        subprocess.run([sys.executable, "-m", "couloir", "generate", *options], check=True, stdout=subprocess.DEVNULL)
        return couloir.load(path)


def row(pages: int, run: Run) -> str:
    if run.verdict == "undecided":
        cells = [f"undecided ({'time' if run.seconds >= SECONDS else 'size'})", *[""] * 7]
    else:
        times = [figure(seconds, 3) for seconds in (run.seconds, run.build_seconds, run.solve_seconds)]
        cells = [run.verdict, *times, *map(figure, (run.variables, run.clauses, run.conflicts, run.peak_megabytes))]
    return f"| {pages} | `{run.encoding}` | {' | '.join(cells)} |"


def results(runs: dict[int, tuple[Run, ...]]) -> str:
    lines = [
        f"The books are `couloir generate --pages N --size {SIZE} --seed {SEED}`. Each figure is one run, limited to "
        f"{SECONDS} s and {DEFAULT_MEGABYTES} MB,",
        f"on {platform.system()} {platform.machine()} with {os.cpu_count()} cores, Python {platform.python_version()}, "
        f"clingo {version('clingo')} and python-sat {version('python-sat')}.",
        "",
        "| pages | encoding | verdict | total s | build s | solve s | variables | clauses | conflicts | peak MB |",
        "|--:|---|---|" + "--:|" * 7,
        *(row(pages, run) for pages, own in runs.items() for run in own),
    ]
    return "\n".join(lines) + "\n"


def main() -> None:
    check_chart(CHART)
    runs = {}
    for pages in PAGES:
        print(f"{pages} pages", file=sys.stderr)
        runs[pages] = compare([generated(pages)], time_limit=SECONDS).runs
    everything = tuple(run for own in runs.values() for run in own)
    if disagreements := Comparison(everything).disagreements:
        sys.exit(f"the verdicts disagree on {', '.join(disagreements)}")
    write_chart(everything, CHART)
    write_atomically(PAGE, RESULTS.sub(lambda _old: results(runs), PAGE.read_text(encoding="utf-8")))
    print(results(runs))


if __name__ == "__main__":
    main()
