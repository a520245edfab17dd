"""An outside peer: Fast Downward on the exported PDDL, against couloir on the same book.

The planner finds a walk, which is replayed, and then refutes a seeded sample of the route's passages, one task each.
couloir's time is for its whole verdict, which covers every passage. Needs: pip install up-fast-downward
"""

import gc
import os
import re
import subprocess
import sys
import time
from importlib.util import find_spec
from pathlib import Path
from random import Random
from statistics import median
from typing import NamedTuple

import couloir
from couloir.base.files import temporary_folder
from couloir.game.game import Game
from couloir.research.comparison.pddl import Task
from couloir.solve.decision import decide
from couloir.solve.search.finder import Finder

INSTANCES = Path(__file__).resolve().parent.parent / "instances"
BOOKS = [INSTANCES / f"{name}.book" for name in ("armoury", "house/jungle", "apprenticeship", "flagship")]
# Greedy search with the FF heuristic. It is complete, and drops the states that the relaxation shows to be dead ends.
SEARCH = "let(h, ff(), lazy_greedy([h], preferred=[h]))"
UNSOLVABLE, OUT_OF_LIMITS = (10, 11), (20, 21, 22, 23, 24, -24, 232, 247)  # exit statuses; the last three are signals


class Outcome(NamedTuple):
    solvable: bool | None  # None if a limit struck
    steps: list[str]  # the addresses that the plan moves to
    seconds: float  # of processor time, for translating and searching


def driver() -> Path | None:
    """The package is found but not imported, since importing it needs a planning library as well."""
    spec = find_spec("up_fast_downward")
    return Path(spec.origin).parent / "downward" / "fast-downward.py" if spec and spec.origin else None


def plan(domain: str, problem: str, seconds: int = 60) -> Outcome:
    with temporary_folder() as name:
        folder = Path(name)
        (folder / "domain.pddl").write_text(domain, encoding="utf-8")
        (folder / "problem.pddl").write_text(problem, encoding="utf-8")
        limits = ["--overall-time-limit", str(seconds), "--overall-memory-limit", "2G"] * (sys.platform == "linux")
        command = [sys.executable, str(driver()), *limits, "domain.pddl", "problem.pddl", "--search", SEARCH]
        before = sum(os.times()[2:4])
        ran = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        used = sum(os.times()[2:4]) - before
        if ran.returncode in (*UNSOLVABLE, *OUT_OF_LIMITS):
            return Outcome(False if ran.returncode in UNSOLVABLE else None, [], used)
        if ran.returncode:
            raise RuntimeError(f"Fast Downward ended with {ran.returncode}:\n{ran.stdout[-2000:]}{ran.stderr[-2000:]}")
        moves = re.findall(
            r"^\((?:step|move).p\d+-[a-z]+\d+.p(\d+)-([a-z]+\d+)", (folder / "sas_plan").read_text(), re.M
        )
    return Outcome(True, [f"{page}:{cell.upper()}" for page, cell in moves], used)


def row(path: Path, passages: int, seconds: int) -> list[object]:
    book = couloir.load(path)
    started = time.process_time()
    game = Game(book)
    decision = decide(Finder.of_wins(game))
    ours = time.process_time() - started
    if decision.verdict != "unique":
        sys.exit(f"{path} is not unique, so it has no passages to refute")
    task = Task(game)
    domain = task.domain()
    found = plan(domain, task.problem(), seconds)
    if found.solvable is False or (found.solvable and not game.wins([game.entrance, *game.path(found.steps)])):
        sys.exit(f"the planner and couloir disagree on whether {path} can be won")
    trace = sorted(game.trace(decision.paths[0]))
    sample = Random(0).sample(trace, min(passages, len(trace)))
    tries = [plan(domain, task.problem(without=[passage]), seconds) for passage in sample]
    if any(each.solvable for each in tries):
        sys.exit(f"the planner found a second route in {path}")
    refuted = [each.seconds for each in tries if each.solvable is False]
    walk = f"{found.seconds / ours:.0f}" if found.solvable else "limit"
    one = f"{median(refuted) / ours:.0f}" if refuted else "limit"
    return [f"`{path.stem}`", len(trace), walk, f"{len(refuted)} of {len(tries)}", one]


def main() -> None:
    import figures  # not at the top, since the tests load this file from outside its folder

    parser = figures.parser(__doc__, books=True)
    parser.add_argument("--passages", metavar="N", type=int, default=3)
    parser.add_argument("--time-limit", metavar="S", type=int, default=20, help="of processor time, for each task")
    args = parser.parse_args()
    if not driver():
        sys.exit("this needs Fast Downward: pip install up-fast-downward")
    gc.set_threshold(1_000_000)  # as for `couloir check`
    couloir.check(couloir.parse("page 2\nentrance exit"))  # loading the libraries is no part of the time
    rows = [row(Path(path), args.passages, args.time_limit) for path in args.named or BOOKS]
    figures.publish("planner", figures.table(["book", "passages", "a walk", "refuted", "one passage"], rows), args)


if __name__ == "__main__":
    main()
