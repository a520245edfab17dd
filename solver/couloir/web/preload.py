"""Loads the engine and reads the shipped rules before they are needed: in the fork server, or in a spare worker."""

from importlib import import_module

from couloir.asp.facts import Strip
from couloir.asp.rulebook import load_rulebook
from couloir.asp.unfolding import unfolded
from couloir.i18n import LANGUAGES, _, speaking

for _module in ("cli", "encoders.circuit", "web.analysis", "web.play", "web.version"):
    import_module(f"couloir.{_module}")
import_module("pysat.solvers")
len(load_rulebook().wordings)
unfolded(load_rulebook().shipped, "", Strip(1, 1, 1, 1))
for _code in LANGUAGES:
    with speaking(_code):
        _("safe")
