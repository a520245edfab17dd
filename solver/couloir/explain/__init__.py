"""Explanations in the game's words: a cell's status, a refused move, a broken route, and hints for a reader.

The rule files give every reason, rule number and sentence (see encodings/core/causes.lp). This package only chooses
among the reasons, checks that they are enough, and fills in the sentences.
"""

from couloir.explain.explainer import Explainer, why
from couloir.explain.faults import Fault, route_faults
from couloir.explain.hints import Hint, hint, hint_with
from couloir.explain.model import Cause, Explanation, Moment, NearMiss

__all__ = [
    "Cause",
    "Explainer",
    "Explanation",
    "Fault",
    "Hint",
    "Moment",
    "NearMiss",
    "hint",
    "hint_with",
    "route_faults",
    "why",
]
