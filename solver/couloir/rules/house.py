"""Reading house rule files, which come with a book and so are not trusted.

clingo runs `#script` blocks and opens `#include` files as it parses. So it is never given an author's text as it
stands: comments and includes are blanked out here, and any remaining mention of either directive is refused.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from couloir.base.decoding import decode
from couloir.base.errors import InputError, Problem
from couloir.base.files import inside, unreadable
from couloir.base.i18n import _
from couloir.base.words import suggestion
from couloir.rules.library import PACKS, RuleFile, pack_names

MOST_BYTES = 1_000_000
MOST_FILES = 100

_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\\n]|\\.)*"|%\*|%[^\n]*')
_BLOCK_MARK = re.compile(r"%\*|\*%")
_INCLUDE = re.compile(r'#include\s*"([^"\\\n]*)"\s*\.')
_INCREMENTAL_MODE = re.compile(r"#include\s*<incmode>\s*\.")
_FORBIDDEN = re.compile(r"#(script|include)")


def house_files(names: tuple[str, ...], folder: Path | None, *, incremental: bool = False) -> tuple[RuleFile, ...]:
    """The files that a book's `rules:` lines name, with those that they include.

    If `incremental`, a file may ask for clingo's incremental mode, which the caller then has to provide.
    """
    found: dict[Path, RuleFile] = {}
    for name in names:
        if name.lower() in pack_names():
            _gather(PACKS / f"{name.lower()}.lp", PACKS.resolve(), "", found, incremental)
        elif not name.lower().endswith(".lp"):
            message = _("unknown rule pack {name!r} (a file of your own must end in .lp)").format(name=name)
            raise InputError(message + suggestion(name, pack_names()))
        elif folder is None:
            message = _("this book has no folder of its own, so it cannot load {name!r}; open it from a file")
            raise InputError(message.format(name=name))
        else:
            _gather(folder.resolve() / name, folder.resolve(), "", found, incremental)
    return tuple(found.values())


def _gather(wanted: Path, root: Path, where: str, found: dict[Path, RuleFile], incremental: bool) -> None:
    path = inside(root, wanted)
    if path is None:
        message = _("the rule file {name!r} is outside the book's folder; move it beside the book")
        raise InputError(Problem(where, message.format(name=wanted.name)))
    if path in found:
        return
    if len(found) >= MOST_FILES:
        raise InputError(Problem(where, _("a book may load at most {most} rule files").format(most=MOST_FILES)))
    name = path.relative_to(root).as_posix()
    text = _without_comments(_read(path, name, where), name)
    bare = _INCLUDE.sub(lambda match: _blank(match[0]), text)
    if incremental:
        bare = _INCREMENTAL_MODE.sub(lambda match: _blank(match[0]), bare)
    if problems := list(_forbidden(bare, name)):
        raise InputError(*problems)
    found[path] = RuleFile(name, bare, path.parent)
    for match in _INCLUDE.finditer(text):
        _gather(path.parent / match[1], root, _line(name, text, match.start()), found, incremental)


def _read(path: Path, name: str, where: str) -> str:
    try:
        if path.suffix.lower() != ".lp" or not path.is_file():
            message = _("there is no rule file {name!r} beside the book; check the name, which must end in .lp")
            raise InputError(Problem(where, message.format(name=name)))
        with path.open("rb") as stream:
            data = stream.read(MOST_BYTES + 1)
    except OSError as error:
        raise unreadable(name, error) from error
    if len(data) > MOST_BYTES:
        raise InputError(Problem(name, _("a rule file may hold at most {most} bytes").format(most=MOST_BYTES)))
    return re.sub(r"\r\n?", "\n", decode(data, name).content)


def _without_comments(text: str, name: str) -> str:
    """The text with spaces in place of its comments, so that lines and columns keep their numbers."""
    pieces, position = [], 0
    while match := _STRING_OR_COMMENT.search(text, position):
        end = _block_end(text, match.start(), name) if match[0] == "%*" else match.end()
        token = text[match.start() : end]
        pieces += [_plain_spaces(text[position : match.start()]), token if token[0] == '"' else _blank(token)]
        position = end
    return "".join(pieces) + _plain_spaces(text[position:])


def _block_end(text: str, start: int, name: str) -> int:
    depth = 0
    for mark in _BLOCK_MARK.finditer(text, start):
        depth += 1 if mark[0] == "%*" else -1
        if depth == 0:
            return mark.end()
    raise InputError(Problem(_line(name, text, start), _("this comment never ends; close it with *%")))


def _forbidden(text: str, name: str) -> Iterator[Problem]:
    for match in _FORBIDDEN.finditer(text):
        if match[1] == "script":
            message = _("#script is refused, because a book must never run code; write the rule in ASP")
        else:
            message = _('only #include "file.lp". is allowed, for a file in the book\'s folder')
        yield Problem(_line(name, text, match.start()), message)
    # clingo reports such a character one byte at a time, which its Python binding cannot decode.
    outside_strings = _STRING_OR_COMMENT.sub(lambda match: _blank(match[0]), text)
    if stray := re.search(r"[^\x00-\x7f]", outside_strings):
        message = _("{letter!r} may stand only in a comment or between double quotes").format(letter=stray[0])
        yield Problem(_line(name, text, stray.start()), message)


def _plain_spaces(code: str) -> str:
    return re.sub(r"[^\S\n]", " ", code)


def _blank(text: str) -> str:
    return re.sub(r"[^\n]", " ", text)


def _line(name: str, text: str, position: int) -> str:
    line = text.count("\n", 0, position) + 1
    return f"{name}:{line}"
