"""The lines such as `room: 2:A1-B2`, in both directions: from text to a book's values, and back."""

import json
import re
import unicodedata
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from couloir.base.book import Book, Cell, Rectangle
from couloir.base.errors import InputError
from couloir.base.i18n import _
from couloir.base.words import fold
from couloir.formats import bounds
from couloir.formats.keywords import KEYWORDS, Holds, Keyword, holds_text, key_of
from couloir.formats.raw_book import RawLine, visible
from couloir.rules.library import pack_names
from couloir.rules.rulebook import Rulebook

GAP = "..."
ROUTE_CELLS_A_LINE = 14

_ODD_SPACE = re.compile(r"[^\S \u00a0\u202f]|(?<!«)[\u00a0\u202f](?![:;!?»])")  # French punctuation keeps its own
_UNTIDY = re.compile(r"[^0-9A-Za-z: ]| :|: ")
_EXCEL_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4}_)")
_LINE_VALUE = re.compile(r"[0-9]:[A-Za-z]{1,3}[0-9]|[a-z]=\w|\.lp$")
_LIKE_A_CELL = re.compile(r"[0-9]\W{0,3}[A-Za-z]{1,3}[0-9]|^[A-Za-z]{1,2}[0-9]+$")
_FILE_NAME = re.compile(r"\w\.[A-Za-z]{3,4}\W*$|\.(?i:png|jpe?g|svg)\b")
_SLASHES_OF_NO_LINK = re.compile(r"(?<![a-z]:)//|//(?!\w)")
_TELLING_WORDS = [key for key, keyword in KEYWORDS.items() if not keyword.everyday]


def split_comment(line: str) -> tuple[str, str]:
    """A line of a .book file, and its comment from the two slashes on. In a paragraph, a web address begins none."""
    start = line.find("//")
    if start > 0 and (keyword := KEYWORDS.get(key_of(visible(line.partition(":")[0])[:40]))) and keyword.is_paragraph:
        slashes = _SLASHES_OF_NO_LINK.search(line)
        start = slashes.start() if slashes else -1
    return (line, "") if start < 0 else (line[:start], line[start:])


def looks_like_line(text: str) -> bool:
    """Whether free text is more likely a mistyped `route:` or the like, which must not be passed over."""
    return bool(_LINE_VALUE.search(text)) or text.partition(" ")[0] in _TELLING_WORDS


def is_prose(line: RawLine) -> bool:
    """Whether a line outside the pages only begins with a common word, as `Salle : à revoir` does."""
    keyword = KEYWORDS[line.key]
    if keyword.names_file:
        return bool(line.value) and not _FILE_NAME.search(line.value)
    if keyword.everyday:
        return keyword.of_page or (keyword.names_cells and not _LIKE_A_CELL.search(line.value))
    if not line.french or not line.value or holds_text(line.key) or _LINE_VALUE.search(line.value):
        return False
    return not re.search("[=:]|^[0-9]", line.value) and not set(line.value.lower().split()) & set(pack_names())


def is_heading(line: RawLine, text: str) -> bool:
    """Whether text with a colon, outside the pages, is prose such as `Draft: second try`."""
    if text[0].islower() or looks_like_line(text):
        return False
    if line.key in KEYWORDS:
        return is_prose(line) and (KEYWORDS[line.key].holds is not Holds.LOCAL_RULES or " " in line.value)
    from difflib import get_close_matches

    return not get_close_matches(line.key, _TELLING_WORDS, n=1, cutoff=0.75)


def words_of(line: RawLine) -> list[str]:
    """The line's value, cut into the pieces that each give one value."""
    holds = KEYWORDS[line.key].holds
    if holds is Holds.TEXT:
        return [line.value] if line.value else []
    if holds is Holds.RULE_FILES:
        return list(_rule_names(line.value))
    if not _UNTIDY.search(line.value):
        return line.value.split()
    text = re.sub(r" ?([:=-]) ?", r"\1", re.sub("[‐-―−]", "-", " ".join(line.value.split())))
    if holds is Holds.WALK:
        text = re.sub(r"\.\.\.|…", f" {GAP} ", re.sub("->|→", " ", text))
    return re.sub(r";|,(?![0-9]+(?: |$))", " ", text).split()


def _rule_names(value: str) -> Iterator[str]:
    """A file's name may hold spaces, so it runs on to its `.lp`."""
    held: list[str] = []
    packs = pack_names()
    for word in value.split():
        bare = word.rstrip(",;")
        if not held and bare.lower() in packs:
            yield bare.lower()
        elif bare.lower().endswith(".lp"):
            yield re.sub("/+", "/", " ".join([*held, bare]))
            held = []
        else:
            held.append(word)
    if held:
        yield " ".join(held)


def rule_file_name(word: str, folder: Path | None) -> str:
    """The name with its accents composed or not, as the file beside the book has them."""
    for spelling in (word, unicodedata.normalize("NFC", word), unicodedata.normalize("NFD", word)):
        with suppress(OSError, ValueError):
            if folder and (folder / spelling).is_file():
                return spelling
    return word


def value_of(line: RawLine, word: str, rulebook: Rulebook) -> Hashable:
    """What one piece of a line stands for in a Book."""
    keyword = KEYWORDS[line.key]
    if keyword.of_page and line.page is None:
        raise InputError(_("{key}: belongs to a page; move it under a page line").format(key=line.key))
    value = _meaning(keyword, word, rulebook)
    return (line.page, value) if keyword.of_page else value


def _meaning(keyword: Keyword, word: str, rulebook: Rulebook) -> Hashable:
    match holds := keyword.holds:
        case Holds.TEXT:
            return _text(word, bounds.PARAGRAPH_LETTERS if keyword.is_paragraph else bounds.TITLE_LETTERS)
        case Holds.READINGS:
            return rulebook.reading(*_pair(word))
        case Holds.SETTINGS:
            name, value = _pair(word)
            rulebook.parameter(name).term(value)
            return rulebook.parameter(name).name, fold(value).replace(",", ".")
        case Holds.LOCAL_RULES:
            return rulebook.local_rule(word)
        case Holds.RECTANGLES:
            return _rectangle(word)
        case Holds.WALK | Holds.CELLS:
            return None if holds is Holds.WALK and word == GAP else Cell.parse(word)
    return word


def _pair(word: str) -> tuple[str, str]:
    name, equals, value = word.partition("=")
    if not equals:
        raise InputError(_("{word!r} has no value; write name=value").format(word=word[:40]))
    return name, value


def _rectangle(word: str) -> Rectangle:
    first, dash, second = word.partition("-")
    try:
        corner = Cell.parse(first)
        opposite = Cell.parse(second if ":" in second else f"{corner.page}:{second}") if dash else corner
    except InputError:
        message = _("{text!r} is not a rectangle; give two opposite corners, as in 2:A1-B2 or 2:F1-3:B3")
        raise InputError(message.format(text=word[:40])) from None
    return Rectangle(corner, opposite)


def _text(typed: str, bound: bounds.Bound) -> str:
    text = _unquoted(typed)
    bound.check(len(text))
    if re.search("[\ud800-\udfff]", text):
        raise InputError(_("this text holds half of a character; retype it"))
    return unicodedata.normalize("NFC", text)


def _unquoted(text: str) -> str:
    """Text between double quotes that holds a backslash is a JSON string. Any other stands for itself."""
    if text.startswith('"') and "\\" in text:
        with suppress(ValueError):
            return str(json.loads(text))
    return _ODD_SPACE.sub(" ", text)


def title_text(title: str, *, in_cell: bool = False, key: str = "title") -> str:
    """A title or other text as it is, if it would read back and steer nothing; otherwise as a JSON string."""
    plain = all(letter.isprintable() or letter in "\u00a0\u202f" for letter in title)
    special = _EXCEL_ESCAPE.search(title) if in_cell else split_comment(f"{key}: {title}")[1]
    if plain and not special and _unquoted(title.strip()) == title:
        return title
    escaped = "".join(json.dumps(letter, ensure_ascii=not letter.isprintable())[1:-1] for letter in title)
    escaped = _EXCEL_ESCAPE.sub(r"\\u005f", escaped.replace("/", "\\/"))
    return '"{}"'.format(escaped if "\\" in escaped else escaped.replace(" ", "\\u0020", 1))


def values_of(book: Book, key: str, page: int | None = None) -> list[Any]:
    """What a book holds for a keyword: all of it, or what stands under one page."""
    values = getattr(book, KEYWORDS[key].field)
    if KEYWORDS[key].single:
        return [values] if values else []
    return [value for value in values if page is None or value[0] == page]


def spell(key: str, values: Sequence[Any], *, in_cell: bool = False, french: bool = False) -> list[str]:
    """The lines that give these values."""
    keyword = KEYWORDS[key]
    texts = [word_for(keyword, value) for value in values]
    if keyword.holds is Holds.WALK:
        texts = [" ".join(words) for words in _route_words(values)]
    elif keyword.holds is Holds.TEXT:
        texts = [title_text(text, in_cell=in_cell, key=key) for text in texts]
    return [f"{keyword.french[0] if french else key}: {text}" for text in texts]


def word_for(keyword: Keyword, value: Any) -> str:
    if keyword.of_page:
        return str(value[1])
    return "=".join(value) if keyword.is_table else GAP if value is None else str(value)


def _route_words(route: Sequence[Hashable]) -> Iterator[list[str]]:
    """A new line for each page, once the line before has something to show."""
    words: list[str] = []
    page = None
    for cell in route:
        if isinstance(cell, Cell):
            if len(words) >= ROUTE_CELLS_A_LINE or (cell.page != page and len(words) >= 4 and words[-1] != GAP):
                yield words
                words = []
            page = cell.page
        words.append(GAP if cell is None else str(cell))
    if words:
        yield words
