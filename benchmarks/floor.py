"""The least that any check could cost: start Python, import both solvers, and ground one fact for each tile.

Usage: python benchmarks/floor.py BOOK
"""

import sys

import clingo
import pysat.solvers  # noqa: F401

with open(sys.argv[1], encoding="utf-8") as book:
    rows = [line.partition("//")[0] for line in book if ":" not in line and not line.startswith("page")]
tiles = [word for row in rows for word in row.split()]
control = clingo.Control()
control.add("".join(f'tile({cell},"{tile}").' for cell, tile in enumerate(tiles)))
control.ground()
print(len(tiles))
