"""A program whose worker is deep in a SAT call, where no Python runs. With "die", it then dies without tidying up.

Any other argument is the way to start the worker.
"""

import os
import sys
import time

from pysat.examples.genhard import PHP
from pysat.solvers import Solver

from couloir.base import limits, processes


def solve():
    with Solver(name="cadical195", bootstrap_with=PHP(14).clauses) as solver:
        limits.report("solving")
        solver.conf_budget(3_000_000)  # minutes, but not for ever if the test fails
        solver.solve_limited()


def hear(line):
    time.sleep(0.2)
    print(line, flush=True)
    if sys.argv[1] == "die":
        os._exit(0)


if __name__ == "__main__":
    if sys.argv[1] != "die":
        processes.start_method = lambda: sys.argv[1]
    limits.run_limited(solve, on_line=hear)
