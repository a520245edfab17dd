"""The .json format, which book.schema.json describes. A fault is placed by its path, such as pages[0].rows[2]."""

import json
from collections.abc import Iterator
from typing import Any

from couloir.base.book import Book, Comment
from couloir.base.errors import InputError, Problem
from couloir.base.i18n import N_, _
from couloir.base.words import suggestion
from couloir.formats import bounds
from couloir.formats.keywords import KEYWORDS, Holds, Keyword
from couloir.formats.lines import title_text, values_of, word_for
from couloir.formats.raw_book import Position, RawBook, RawLine, Row, visible

VERSION = 1
_OF_BOOK = {key: keyword for key, keyword in KEYWORDS.items() if not keyword.of_page}
_OF_PAGE = {key: keyword for key, keyword in KEYWORDS.items() if keyword.of_page}
KEYS = ("$schema", "version", *(keyword.json for keyword in _OF_BOOK.values()), "pages", "comments")
PAGE_KEYS = ("number", *(keyword.json for keyword in _OF_PAGE.values()), "rows")

_TYPE_NAMES = {
    dict: N_("an object, in { }"),
    list: N_("a list, in [ ]"),
    str: N_("text, in double quotes"),
    int: N_("a whole number"),
    bool: N_("true or false"),
}


def scan(content: str, name: str) -> RawBook:
    document = _parse(content, name)
    if not isinstance(document, dict):
        raise InputError(Problem(name, _('a book in JSON is an object with "version" and "pages"')))
    if document.get("version") != VERSION or document["version"] is True:
        message = _('this couloir reads version {version} of the format; the file must say "version": {version}')
        raise InputError(Problem(name, message.format(version=VERSION)))
    return _JsonParser(name, document).raw


def _parse(content: str, name: str) -> object:
    def unique(pairs: list[tuple[str, object]]) -> dict[str, object]:
        table: dict[str, object] = {}
        for key, value in pairs:
            if key in table:
                raise InputError(Problem(name, _("the key {key!r} is repeated; keep one").format(key=key[:40])))
            table[key] = value
        return table

    if content[:4000].lstrip().startswith("[" * (bounds.JSON_DEPTH.most + 1)):
        raise bounds.JSON_DEPTH.refusal(name)
    bounds.JSON_LISTS.check(content.count("[") + content.count("{"), name)
    bounds.JSON_VALUES.check(content.count(","), name)
    try:
        document = json.loads(content, object_pairs_hook=unique, parse_int=lambda digits: int(digits[:18]))
    except RecursionError:
        raise bounds.JSON_DEPTH.refusal(name) from None
    except json.JSONDecodeError as error:
        if error.pos >= len(content.rstrip()) or error.msg.startswith("Unterminated"):
            message = _("the JSON is cut short; copy or save the file again")
        else:
            message = _("this is not valid JSON at column {column}; check the commas, quotes and brackets there")
        raise InputError(Problem(f"{name}:{error.lineno}", message.format(column=error.colno))) from None
    level = [document]
    for _depth in range(bounds.JSON_DEPTH.most):
        members = (each.values() if isinstance(each, dict) else each for each in level if type(each) in (dict, list))
        level = [member for group in members for member in group if type(member) in (dict, list)]
    if level:
        raise bounds.JSON_DEPTH.refusal(name)
    return document


class _JsonParser:
    def __init__(self, name: str, document: dict[str, Any]) -> None:
        self._paths: list[str] = []
        self.raw = RawBook(name, lambda spot: f"{name}:{self._paths[spot.row]}")
        self._cells = 0
        self._check_keys(document, KEYS, "")
        self._lines(document, _OF_BOOK, "")
        for path, page in self._each(document.get("pages", []), dict, "pages"):
            self._page(page, path)
        for path, comment in self._each(document.get("comments", []), dict, "comments"):
            self._comment(comment, path)
        if self.raw.problems and not self.raw.pages:
            raise self.raw.failure()

    def _spot(self, path: str) -> Position:
        self._paths.append(path)
        return Position(0, len(self._paths) - 1)

    def _is(self, value: object, kind: type, path: str) -> bool:
        if type(value) is not kind:
            self.raw.complain(self._spot(path), _("this must be {kind}").format(kind=_(_TYPE_NAMES[kind])))
        return type(value) is kind

    def _each(self, values: Any, kind: type, path: str) -> Iterator[tuple[str, Any]]:
        for index, value in enumerate(values if self._is(values, list, path) else ()):
            if self._is(value, kind, f"{path}[{index}]"):
                yield f"{path}[{index}]", value

    def _check_keys(self, table: dict[str, Any], known: tuple[str, ...], path: str) -> None:
        for key in table:
            if key not in known:
                message = _("unknown key {word!r}").format(word=key[:40]) + suggestion(key, known)
                self.raw.complain(self._spot(path + key[:40]), message)

    def _lines(self, table: dict[str, Any], keywords: dict[str, Keyword], prefix: str, page: int | None = None) -> None:
        for key, keyword in keywords.items():
            if keyword.json in table:
                for path, text in self._texts(keyword, table[keyword.json], prefix + keyword.json):
                    self.raw.add_line(RawLine(self._spot(path), key, text, page))

    def _texts(self, keyword: Keyword, value: Any, path: str) -> Iterator[tuple[str, str]]:
        """What would follow the colon in a .book file, for each line that the value stands for."""
        if keyword.is_table:
            for name, choice in value.items() if self._is(value, dict, path) else ():
                if type(choice) in (int, float) or self._is(choice, str, f"{path}.{name[:40]}"):
                    yield f"{path}.{name[:40]}", f"{name}={choice}"
        elif keyword.single:
            if self._is(value, str, path):
                self.raw.check(bounds.TITLE_LETTERS, len(value), self._spot(path))
                yield path, title_text(value)
        elif keyword.holds is Holds.TEXT:
            for own, text in [(path, value)] if type(value) is str else self._each(value, str, path):
                self.raw.check(bounds.PARAGRAPH_LETTERS, len(text), self._spot(own))
                yield own, title_text(text)
        elif words := [word for _path, word in self._each(value, str, path)]:
            yield path, " ".join(words)

    def _page(self, table: dict[str, Any], path: str) -> None:
        self._check_keys(table, PAGE_KEYS, f"{path}.")
        number = table.get("number")
        number = int(number) if isinstance(number, float) and number.is_integer() else number
        if not self._is(number, int, f"{path}.number"):
            return
        page = self.raw.add_page(self._spot(path), str(max(number or 0, 0)))
        self._lines(table, _OF_PAGE, f"{path}.", page.number)
        for row_path, tiles in self._each(table.get("rows", []), list, f"{path}.rows"):
            spot = self._spot(row_path)
            self._cells += len(tiles)
            self.raw.check(bounds.ROWS, len(page.rows) + 1, spot)
            self.raw.check(bounds.COLUMNS, len(tiles), spot)
            self.raw.check(bounds.CELLS, self._cells, spot)
            page.rows.append(Row(spot, [visible(tile) if type(tile) is str else json.dumps(tile) for tile in tiles]))

    def _comment(self, table: dict[str, Any], path: str) -> None:
        self._check_keys(table, Comment._fields, f"{path}.")
        fields = {"text": None, **Comment._field_defaults, **table}
        kinds = {"text": str, "at": str, "beside": bool}
        faults = [key for key, kind in kinds.items() if not self._is(fields[key], kind, f"{path}.{key}")]
        if not faults:
            self.raw.add_placed(self._spot(path), Comment(*(fields[key] for key in kinds)))


def rewrite(content: str, book: Book) -> str:
    """The book, with the link that tells an editor where the schema is."""
    return write(book, json.loads(content, parse_int=str).get("$schema", ""))


def write(book: Book, schema: str = "") -> str:
    """One line for each row, so that a page can be read and compared as it stands."""
    members = [f'"$schema": {_dump(schema)}'] if schema else []
    members += [f'"version": {VERSION}', *_members(book, _OF_BOOK)]
    members.append(_block('"pages": [', [_page_text(book, number) for number in book.page_numbers], "]"))
    if book.origin.comments:
        members.append(_block('"comments": [', [_dump(comment._asdict()) for comment in book.origin.comments], "]"))
    return _block("{", members, "}") + "\n"


def _members(book: Book, keywords: dict[str, Keyword], page: int | None = None) -> Iterator[str]:
    for key, keyword in keywords.items():
        if values := values_of(book, key, page):
            words = [word_for(keyword, value) for value in values]
            value = dict(values) if keyword.is_table else words[0] if keyword.single else words
            yield f'"{keyword.json}": {_dump(value)}'


def _page_text(book: Book, number: int) -> str:
    members = [f'"number": {number:d}', *_members(book, _OF_PAGE, number)]
    rows = [_dump(row) for row in book.pages[number - book.first_page]]
    return _block("{", [*members, _block('"rows": [', rows, "]")], "}")


def _block(opening: str, members: list[str], closing: str) -> str:
    return opening + "\n  " + ",\n".join(members).replace("\n", "\n  ") + "\n" + closing


def _dump(value: object) -> str:
    """Accents stay readable, and whatever could steer a terminal is escaped."""
    text = json.dumps(value, ensure_ascii=False)
    return text if text.isprintable() else json.dumps(value)
