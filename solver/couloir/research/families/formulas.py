"""A formula as a book that can be won exactly when the formula is satisfiable, with the `levers` pack.

Each variable has a row, which starts with a Lever: pulled is true. Each clause is a wall from top to bottom, with a
Drawbridge in the row of each positive literal and a Portcullis in that of each negative one. Between the walls are
open columns. All the Levers lie before the first wall. So after its last Lever, a winning walk crosses every wall under
one assignment, which satisfies every clause; and a model says which Levers to pull.
"""

import re
from collections.abc import Iterable, Sequence
from random import Random

from couloir.base.book import EMPTY, Book
from couloir.base.errors import InputError, Problem
from couloir.base.i18n import _
from couloir.research.families.canvas import Canvas
from couloir.solve.solvers.backends import DEFAULT_SOLVERS, solve_cnf

MOST_VARIABLES = 100  # the rows of a page
MOST_CLAUSES = 9_000  # which keeps the book within the limit on cells
_HARDEST_RATIO = 4.26  # of clauses to variables, where about half of large random 3-SAT formulas have a model
_COLUMNS = 8


def formula_book(clauses: Iterable[Iterable[int]]) -> Book:
    """A book whose verdict is `none` exactly when the formula has no model. Literals are as in DIMACS."""
    listed = [list(clause) for clause in clauses]
    if not all(isinstance(literal, int) and literal for clause in listed for literal in clause):
        raise InputError(_("a literal is a whole number other than 0"))
    variables = sorted({abs(literal) for clause in listed for literal in clause})
    if len(variables) > MOST_VARIABLES or len(listed) > MOST_CLAUSES:
        message = _("a book can hold a formula of at most {variables} variables and {clauses} clauses")
        raise InputError(message.format(variables=MOST_VARIABLES, clauses=MOST_CLAUSES))
    canvas = _walls(listed, {variable: row for row, variable in enumerate(variables)} or {0: 0})
    return canvas.book(_COLUMNS, len(variables) or 1, "levers")


def three_sat(variables: int, verdict: str, dice: Random) -> Book:
    """The first random formula that has a model, for `several`, or that has none. A SAT solver tells which.

    `unique` and `several` also have a plain corridor to the Exit, along the top. It is the only route exactly when the
    formula has no model, so proving `unique` means refuting the formula.
    """
    while True:
        clauses = random_formula(variables, dice)
        if (solve_cnf(clauses, variables, DEFAULT_SOLVERS).true is not None) == (verdict == "several"):
            break
    top = 0 if verdict == "none" else 2
    canvas = _walls(clauses, {variable: top + variable - 1 for variable in range(1, variables + 1)})
    if top:
        last = 2 * len(clauses) + 1
        canvas.open(range(2, last), [0])
        canvas.open([1, last], [1])
    return canvas.book(_COLUMNS, top + variables, "levers")


def random_formula(variables: int, dice: Random) -> list[list[int]]:
    return [
        [dice.choice((1, -1)) * variable for variable in dice.sample(range(1, variables + 1), 3)]
        for _clause in range(round(_HARDEST_RATIO * variables))
    ]


def _walls(clauses: Sequence[Sequence[int]], row_of: dict[int, int]) -> Canvas:
    """The Entrance is at the top of the first open column, and the Exit at the top of the last."""
    canvas = Canvas()
    last = 2 * max(len(clauses), 1) + 1
    canvas.open([0], row_of.values(), "lever")
    canvas.open(range(1, last + 1, 2) if clauses else range(1, last), row_of.values())
    for index, clause in enumerate(clauses):
        for literal in clause:
            gap = EMPTY if -literal in clause else "drawbridge" if literal > 0 else "portcullis"
            canvas[2 * index + 2, row_of[abs(literal)]] = gap
    canvas[1, 0], canvas[last, 0] = "entrance", "exit"
    return canvas


def read_dimacs(text: str, name: str) -> list[list[int]]:
    """The clauses of a DIMACS file. A line with a per cent sign ends it, as in SATLIB's files."""
    clauses: list[list[int]] = [[]]
    has_header = False
    for number, line in enumerate(map(str.strip, text.splitlines()), 1):
        if line.startswith("%"):
            break
        has_header |= line.split()[:2] == ["p", "cnf"]
        for word in () if line.startswith(("c", "p")) else line.split():
            if not re.fullmatch(r"-?[0-9]{1,9}", word):
                message = _("{word!r} is not a literal of a DIMACS formula").format(word=word[:40])
                raise InputError(Problem(f"{name}:{number}", message))
            if int(word):
                clauses[-1].append(int(word))
            else:
                clauses.append([])
    if not has_header:
        raise InputError(Problem(name, _("a DIMACS formula needs a line that starts with: p cnf")))
    return clauses if clauses[-1] else clauses[:-1]
