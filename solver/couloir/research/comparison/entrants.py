"""Who takes part in a comparison: each encoding, with each solver that can run it, and each version of the rules."""

import pickle
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from couloir.base import processes
from couloir.base.errors import InputError, LimitReached
from couloir.base.i18n import _
from couloir.base.limits import run_limited
from couloir.research.comparison.results import SHIPPED_RULES
from couloir.rules.swapping import Swap, read_swaps
from couloir.solve.encoders import (
    ASP_ENCODINGS,
    DEFAULT_ENCODING,
    SAT_ENCODINGS,
    WHOLE_GAME,
    WHOLE_GAME_ASP,
    WHOLE_GAME_SAT,
    Encoding,
    Solvers,
    encoder,
    file_of,
    is_whole_game,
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
    rules: str = SHIPPED_RULES
    swaps: tuple[Swap, ...] = ()

    @property
    def is_audited(self) -> bool:
        return not self.solvers.are_ours or callable(self.encoding) or file_of(self.encoding) is not None


def entrants_of(
    encodings: Iterable[Encoding],
    backends: Iterable[str] = (),
    configurations: Iterable[Iterable[str]] = (),
    rules: Sequence[tuple[str, Path]] = (),
) -> list[Entrant]:
    """`configurations` are clingo's, and `rules` pairs a shipped rule with a file to try in its place.

    Whatever is bound to fail is refused here, before the first run.
    """
    encodings = [encodings] if isinstance(encodings, str) else encodings
    backends = [backends] if isinstance(backends, str) else backends
    options = dict.fromkeys(map(tuple, configurations))
    by_clingo = [Solvers(clingo_options=each) for each in options] or [Solvers()]
    by_sat = [Solvers(backend) for backend in dict.fromkeys(backends)] or [Solvers()]
    for solvers in (*by_clingo, *by_sat):
        solvers.check()
    entrants: list[Entrant] = []
    for encoding in dict.fromkeys(encodings):
        if encoding == AUTOMATIC:
            entrants += [Entrant(AUTOMATIC, solvers.backend, DEFAULT_ENCODING, solvers) for solvers in by_sat]
            continue
        if encoding not in WHOLE_GAME:
            encoder(encoding)
        _refuse_unless_portable(encoding)
        name = unused(name_of(encoding), [other.name for other in entrants], "{name} ({number})")
        if encoding in (*SAT_ENCODINGS, WHOLE_GAME_SAT) or (callable(encoding) and _gives_formulas(encoding)):
            entrants += [Entrant(name, solvers.backend, encoding, solvers) for solvers in by_sat]
        elif encoding in (*ASP_ENCODINGS, WHOLE_GAME_ASP) or file_of(encoding):
            entrants += [Entrant(name, "clingo", encoding, solvers) for solvers in by_clingo]
        else:
            entrants.append(Entrant(name, "python", encoding, Solvers()))
    return _with_and_without(rules, entrants) if rules else entrants


def _with_and_without(rules: Sequence[tuple[str, Path]], entrants: list[Entrant]) -> list[Entrant]:
    if any(is_whole_game(each.encoding) and file_of(each.encoding) for each in entrants):
        raise InputError(_("a whole game of your own has its own rules, so no rule can be replaced in it"))
    swaps = read_swaps(rules)
    label = " ".join(f"{word}={path}" for word, path in rules)
    versions = {SHIPPED_RULES: tuple(swap.undone for swap in swaps), label: swaps}
    return [each._replace(rules=name, swaps=version) for each in entrants for name, version in versions.items()]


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
