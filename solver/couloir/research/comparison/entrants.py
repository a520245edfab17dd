"""Who takes part in a comparison: each encoding, with each solver that can run it."""

import pickle
from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from couloir.base import processes
from couloir.base.errors import InputError, LimitReached
from couloir.base.i18n import _
from couloir.base.limits import run_limited
from couloir.solve.encoders import (
    ASP_ENCODINGS,
    DEFAULT_BACKEND,
    DEFAULT_ENCODING,
    SAT_ENCODINGS,
    WHOLE_GAME,
    WHOLE_GAME_ASP,
    WHOLE_GAME_SAT,
    Encoding,
    Solvers,
    encoder,
    file_of,
    name_of,
)
from couloir.solve.encoders.own import returns_formula
from couloir.solve.encoders.query import Question

AUTOMATIC = "auto"  # as a plain `check`, which may search a crowded book directly
_TRIAL_SECONDS = 10


class Entrant(NamedTuple):
    name: str
    solver: str  # as the results call it
    encoding: Encoding
    solvers: Solvers

    @property
    def is_audited(self) -> bool:
        return not self.solvers.are_ours or callable(self.encoding) or file_of(self.encoding) is not None


def entrants_of(
    encodings: Iterable[Encoding], backends: Iterable[str] = (), clingo_options: Iterable[str] = ()
) -> list[Entrant]:
    """Whatever is bound to fail is refused here, before the first run."""
    by_clingo = Solvers(clingo_options=tuple(clingo_options))
    by_sat = [Solvers(backend) for backend in dict.fromkeys(backends)] or [Solvers(DEFAULT_BACKEND)]
    for solvers in (by_clingo, *by_sat):
        solvers.check()
    entrants: list[Entrant] = []
    for encoding in dict.fromkeys(encodings):
        if encoding == AUTOMATIC:
            entrants += [Entrant(AUTOMATIC, solvers.backend, DEFAULT_ENCODING, solvers) for solvers in by_sat]
            continue
        if encoding not in WHOLE_GAME:
            encoder(encoding)
        name = unused(name_of(encoding), [other.name for other in entrants], "{name} ({number})")
        if encoding in (*SAT_ENCODINGS, WHOLE_GAME_SAT):
            entrants += [Entrant(name, solvers.backend, encoding, solvers) for solvers in by_sat]
        elif encoding in (*ASP_ENCODINGS, WHOLE_GAME_ASP) or file_of(encoding):
            entrants.append(Entrant(name, "clingo", encoding, by_clingo))
        else:
            _refuse_unless_portable(encoding)
            if callable(encoding) and _gives_formulas(encoding):
                entrants += [Entrant(name, solvers.backend, encoding, solvers) for solvers in by_sat]
            else:
                entrants.append(Entrant(name, "python", encoding, Solvers()))
    return entrants


def _gives_formulas(function: Callable[[Question], object]) -> bool:
    """It is tried on one passage, in a worker. If it fails there, its runs will say how."""
    try:
        return run_limited(partial(returns_formula, function), seconds=_TRIAL_SECONDS)
    except LimitReached:
        return False


def _refuse_unless_portable(encoding: Encoding) -> None:
    """A worker that is not forked has to import the function."""
    try:
        if processes.start_method() != "fork":
            pickle.dumps(encoding)
    except (pickle.PicklingError, AttributeError, TypeError):
        message = _("the encoding {name} cannot be sent to a worker process; define it at the top level of a module")
        raise InputError(message.format(name=name_of(encoding))) from None


def unused(name: str, taken: Iterable[str], pattern: str) -> str:
    """Letter case does not set two names apart, since on some disks it would not."""
    folded = {each.casefold() for each in taken}
    choices = [name, *(pattern.format(name=name, number=number) for number in range(2, len(folded) + 2))]
    return next(choice for choice in choices if choice.casefold() not in folded)
