"""The SAT solvers that python-sat bundles. Which ones there are depends on its version."""

from couloir.errors import InputError
from couloir.i18n import _
from couloir.words import suggestion

DEFAULT_BACKEND = "cadical195"


def backends() -> list[str]:
    """python-sat lists the spellings of each solver. The solvers that it may lack don't answer to their own name."""
    from pysat.solvers import SolverNames

    known = vars(SolverNames).items()
    return sorted(name for name, spellings in known if isinstance(spellings, tuple) and name in spellings)


def check_backend(name: str) -> None:
    if name != DEFAULT_BACKEND and name not in (known := backends()):
        choices = _("; choose from {words}").format(words=", ".join(known))
        raise InputError(_("unknown SAT solver {word!r}").format(word=name[:40]) + (suggestion(name, known) or choices))
