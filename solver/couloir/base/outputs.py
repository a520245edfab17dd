"""The one rule for replacing a file. Every command writes through it.

    the output names                                    without --force     with it
    a file that the command reads                       refused             refused
    a read-only file                                    refused             replaced
    nothing, or a file with the bytes to be written     written             written
    the book that the command was asked to change       changed             changed
    what couloir made, and can make again               replaced            replaced
    any other file                                      refused             replaced

A command reserves each file before it starts work, so that a refusal costs no time, and writes it afterwards:

    drawing = Outputs(force, reads=sources_of(book)).reserve(path, PICTURE)
    drawing.write(draw(book))

The rule is applied again at that point, since the file may have changed meanwhile.
"""

import os
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from couloir.base.errors import InputError, Problem
from couloir.base.files import check_not_open, is_read_only, make_folder, unreadable, write_atomically
from couloir.base.i18n import _


@dataclass(frozen=True)
class OutputKind:
    """What a command knows of one sort of file. Those that several commands write are in marks.py."""

    # Whether couloir made this file, and can make it again.
    is_ours: Callable[[Path], bool] = lambda _path: False
    # Whether a file that is not ours might hold the very bytes to be written, which only the work will tell.
    may_match: Callable[[Path], bool] = lambda _path: False
    # The content, with whatever `is_ours` will know it by.
    marked: Callable[[Path, bytes], bytes] = lambda _path, content: content


class Outputs:
    """The files that one command writes. It `reads` others, and `changes` is the book that it may write back to."""

    def __init__(self, force: bool = False, reads: Iterable[Path] = (), changes: Path | None = None) -> None:
        self.force, self.reads, self.changes = force, list(reads), changes
        self._reserved: set[str] = set()

    def reserve(self, path: Path, kind: OutputKind) -> "Output":
        """Raises InputError if the file is bound to be refused."""
        if not os.path.isdir(path.parent):
            raise InputError(Problem(str(path), _("cannot be written: its folder does not exist; create it first")))
        return self._reserve(path, kind)

    def reserve_folder(self, folder: Path, names: Iterable[str], kind: OutputKind) -> dict[str, "Output"]:
        """The same for some files of a folder, by name. The folder is made when the first of them is written."""
        nearest = next((each for each in (folder, *folder.parents) if os.path.lexists(each)), folder)
        if not os.path.isdir(nearest):
            make_folder(folder)  # which fails, and says why
        return {name: self._reserve(folder / name, kind) for name in names}

    def _reserve(self, path: Path, kind: OutputKind) -> "Output":
        # Letter case does not set two names apart, since on some disks it would not.
        place = os.path.realpath(path).casefold()
        if place in self._reserved:
            raise InputError(Problem(str(path), _("two outputs have this name; give each its own")))
        self._reserved.add(place)
        output = Output(path, kind, self)
        output.vet(kind.may_match)
        return output


@dataclass(frozen=True)
class Output:
    path: Path
    kind: OutputKind
    command: Outputs

    @property
    def is_in_place(self) -> bool:
        """Whether this is the book that the command was asked to change. A link to it in another format is not."""
        book = self.command.changes
        return book is not None and is_same_file(book, self.path) and book.suffix.lower() == self.path.suffix.lower()

    def write(self, content: bytes | str) -> None:
        write_together({self: content})

    def vet(self, matches: Callable[[Path], bool]) -> None:
        """The rule itself. `matches` tells whether the file holds what is to be written."""
        if not os.path.exists(self.path):
            return
        try:
            objection = self._objection(matches)
        except OSError as error:
            raise unreadable(self.path, error) from error
        if objection:
            raise InputError(Problem(str(self.path), objection))
        check_not_open(self.path)

    def _objection(self, matches: Callable[[Path], bool]) -> str:
        if not self.path.is_file():
            return _("cannot be written: it is not a plain file; give another name")
        if not self.is_in_place and any(is_same_file(source, self.path) for source in self.command.reads):
            return _("this command reads that file, so it never replaces it; give another name")
        if self.command.force:
            return ""
        if is_read_only(self.path):
            return _("this file is read-only; add --force to replace it anyway")
        if self.is_in_place or self.kind.is_ours(self.path) or matches(self.path):
            return ""
        return _("this file exists, and what it holds would be lost; give another name, or add --force to replace it")


def write_together(contents: Mapping[Output, bytes | str]) -> None:
    """If the rule refuses one of these files, none is written."""
    ready = {}
    for output, content in contents.items():
        data = output.kind.marked(output.path, content.encode() if isinstance(content, str) else content)
        output.vet(partial(_holds, data))
        ready[output.path] = data
    for path, data in ready.items():
        make_folder(path.parent)
        write_atomically(path, data, even_read_only=True)


def is_same_file(one: Path, other: Path) -> bool:
    """The system is asked, so links, hard links and other spellings of a name all count."""
    with suppress(OSError, ValueError):
        return one.samefile(other)
    return False


def _holds(content: bytes, path: Path) -> bool:
    return path.stat().st_size == len(content) and path.read_bytes() == content
