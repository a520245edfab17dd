"""The textbook plan, at(Node, Step). The encoding, and why its horizon is long enough, is reachability/plan.lp.

It grounds every arc at every step. A shorter horizon could miss a second route, so a book too long for the whole one
is left undecided.
"""

from couloir.base.errors import LimitReached
from couloir.base.i18n import _
from couloir.solve.encoders.answer_sets import files_named, solve
from couloir.solve.encoders.graph import arcs_of
from couloir.solve.encoders.query import Query, Reply

MOST_TIMED_ARCS = 5_000_000


def ask(query: Query) -> Reply:
    arcs = arcs_of(query.abstraction, set(query.trace))
    horizon = len({arc.target for arc in arcs})
    if horizon * len(arcs) > MOST_TIMED_ARCS:
        message = _("a plan needs {steps} steps of {moves} moves each, and the limit is {most} in all")
        raise LimitReached(message.format(steps=horizon, moves=len(arcs), most=MOST_TIMED_ARCS))
    return solve(query, files_named("plan"))
