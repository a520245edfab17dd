"""The rule files that ship with the product."""

from pathlib import Path
from typing import NamedTuple

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the encodings inside the package; a checkout keeps them at its top level.
ENCODINGS = _PACKAGE / "encodings" if (_PACKAGE / "encodings").is_dir() else _PACKAGE.parent.parent / "encodings"
PACKS = ENCODINGS / "house"
LARGEST_NUMBER = 2**31 - 1  # that clingo can hold


class RuleFile(NamedTuple):
    """`name` is what a message calls the file, and `folder` is where its icons lie."""

    name: str
    text: str
    folder: Path

    @property
    def is_shipped(self) -> bool:
        return self.folder.resolve().is_relative_to(ENCODINGS.resolve())


def shipped(folder: str) -> tuple[RuleFile, ...]:
    return tuple(shipped_file(f"{folder}/{path.stem}") for path in sorted((ENCODINGS / folder).glob("*.lp")))


def shipped_file(name: str) -> RuleFile:
    """`name` is its path in encodings/, without the ending."""
    path = ENCODINGS / f"{name}.lp"
    return RuleFile(f"{name}.lp", path.read_text(encoding="utf-8"), path.parent)


def pack_names() -> list[str]:
    return sorted(path.stem for path in PACKS.glob("*.lp"))
