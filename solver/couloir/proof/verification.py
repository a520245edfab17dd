"""What `verify` finds, for a certificate or for a DRAT proof."""

from dataclasses import dataclass, field
from typing import Literal

Fault = Literal["manifest", "book", "rules", "walk", "formula", "refutation", "certificate"]


@dataclass(frozen=True)
class Verification:
    """What `verify` returns. It is true only if the proof or certificate is `valid` for the book."""

    valid: bool
    fault: Fault | None = None  # which part does not hold
    reason: str = ""
    afresh: bool = False  # it is not what this release would write, so its verdict was proved again
    verdict: str | None = None  # what it shows, if it is valid; a DRAT proof only ever shows "unique"
    strict: bool = False  # that verdict counts the passages inside rooms
    stray: tuple[str, ...] = field(default=(), compare=False)  # what else is in the folder, besides the book's files

    def __bool__(self) -> bool:
        return self.valid


class Invalid(Exception):
    """Its arguments are the fault and the reason."""
