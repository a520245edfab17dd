"""Loads the engine and reads the shipped rules before they are needed: in the fork server, or in a spare worker."""

from importlib import import_module

from couloir.base.i18n import LANGUAGES, _, speaking
from couloir.rules.rulebook import load_rulebook

for _module in ("cli", "solve.encoders.circuit", "web.analysis", "web.reasons", "web.version"):
    import_module(f"couloir.{_module}")
import_module("pysat.solvers")
len(load_rulebook().wordings)
for _code in LANGUAGES:
    with speaking(_code):
        _("safe")
