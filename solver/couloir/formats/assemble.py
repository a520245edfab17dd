"""From a RawBook to a Book: every word gets its meaning, and every fault is noted with its place."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from operator import itemgetter
from pathlib import Path
from typing import Any

from couloir.base.book import UNDECIDED_TILE, Book, Cell, Origin, Page, Rectangle
from couloir.base.errors import InputError, Problem
from couloir.base.i18n import _, ngettext
from couloir.base.words import fold, suggestion
from couloir.formats import bounds
from couloir.formats.keywords import KEYWORDS
from couloir.formats.lines import looks_like_line, rule_file_name, value_of, words_of
from couloir.formats.raw_book import RawBook, RawLine, Row, WrittenPage
from couloir.rules.rulebook import Rulebook, load_rulebook

Found = list[tuple[RawLine, Any]]

_NUMBER = re.compile(r"([0-9]+)[.,]0+")


def assemble(raw: RawBook, folder: Path | None, *, draft: bool, midway: bool = False) -> Book:
    """Midway through a change of pages, lines may still name cells that are gone."""
    if not raw.pages:
        message = _("there is no page here; begin each page with a line or a cell such as 'page 2'")
        raise InputError(Problem(raw.name, message))
    house_rules, rulebook = rules_of(raw, folder)
    _check_headings(raw, rulebook)
    written = _in_order(raw)
    rows, columns = _common_size(raw)
    bounds.CELLS.check(len(written) * rows * columns, raw.name)
    names = _tile_names(raw, rulebook, draft)
    found = _line_values(raw, rulebook)
    if not midway:
        _check_cells(raw, found, Cell(written[0].number, 1, 1), Cell(written[-1].number, columns, rows))
    _check_gaps(raw, found["route"])
    _check_single(raw, found)
    if raw.problems:
        raise raw.failure()
    pages: tuple[Page, ...] = tuple(
        tuple(tuple(map(names.__getitem__, row.words)) for row in page.rows) for page in written
    )
    fields: dict[str, Any] = {}
    for key, keyword in KEYWORDS.items():
        values = tuple(value for _line, value in found[key])
        fields[keyword.field] = "".join(values) if keyword.single else values
    fields["house_rules"] = house_rules
    origin = Origin(raw.name, folder, raw.comments())
    return tidied(Book(written[0].number, pages, origin=origin, **fields))


def tidied(book: Book) -> Book:
    """The book as a reader gives it: nothing chosen twice, and what belongs to pages in their order."""
    return replace(
        book,
        readings=tuple(dict(book.readings).items()),
        settings=tuple(dict(book.settings).items()),
        house_rules=tuple(dict.fromkeys(book.house_rules)),
        local_rules=tuple(sorted(set(book.local_rules))),
        chapters=tuple(sorted(book.chapters, key=itemgetter(0))),
        texts=tuple(sorted(book.texts, key=itemgetter(0))),
    )


def rules_of(raw: RawBook, folder: Path | None) -> tuple[tuple[str, ...], Rulebook]:
    """Without its rules a book's tiles mean nothing, so a fault here ends the reading."""
    lines = [line for line in raw.lines if line.key == "rules"]
    named = {word: line for line in lines for word in words_of(line)}
    bounds.RULE_FILES.check(len(named), raw.name)
    names = tuple(rule_file_name(word, folder) for word in named)
    try:
        return names, load_rulebook(names, folder)
    except InputError as error:
        if not lines:
            raise
        with raw.blaming(_faulty_line(named, folder, error).spot):
            raise
        raise raw.failure() from None


def _faulty_line(named: dict[str, RawLine], folder: Path | None, error: InputError) -> RawLine:
    from couloir.rules.house import house_files

    for word, line in named.items():
        try:
            house_files((rule_file_name(word, folder),), folder)
        except InputError as own:
            if own.problems == error.problems:
                return line
    return next(iter(named.values()))


class TileWords:
    """Looks a word up among the tiles, without the cost of a suggestion when it is none."""

    def __init__(self, rulebook: Rulebook) -> None:
        self._names = {fold(word): name for word, name in rulebook.spellings.items()}

    def get(self, word: str) -> str | None:
        number = _NUMBER.fullmatch(word)  # a spreadsheet may have written 3 as 3.0 or 3,0
        return self._names.get(number[1] if number else fold(word[:200]))


def _check_headings(raw: RawBook, rulebook: Rulebook) -> None:
    tiles = TileWords(rulebook)
    for spot, words in raw.headings:
        if sum(tiles.get(word) is not None for word in words) > len(words) / 2:
            message = _("{text!r} is on no page; put tiles under a page line, and // before a comment")
        elif looks_like_line(" ".join(words)):
            message = _("{text!r} is not understood; write a line as in 'room: 2:A1-B2', and // before a comment")
        else:
            continue
        raw.complain(spot, message.format(text=" ".join(words)[:40]))


def _in_order(raw: RawBook) -> list[WrittenPage]:
    written: dict[int, WrittenPage] = {}
    for page in raw.pages:
        if page.number < 1:
            raw.complain(page.spot, _("pages are numbered from 1 or more; renumber this one"))
        first = written.setdefault(page.number, page)
        if first is not page:
            message = _("page {page} is repeated (it is also at {where}); renumber or remove one")
            raw.complain(page.spot, message.format(page=page.number, where=raw.where(first.spot)))
    ordered = [written[number] for number in sorted(written)]
    for before, page in pairwise(ordered):
        if missing := page.number - before.number - 1:
            message = ngettext(
                "page {first} is missing; add it, or renumber the pages after it",
                "pages {first} to {last} are missing; add them, or renumber the pages after them",
                missing,
            )
            raw.complain(page.spot, message.format(first=before.number + 1, last=page.number - 1))
    return ordered


def _common_size(raw: RawBook) -> tuple[int, int]:
    """The size that most pages and rows have. The others are the ones at fault."""
    heights = Counter(len(page.rows) for page in raw.pages if page.rows)
    widths = Counter(len(row.words) for page in raw.pages for row in page.rows if row.words)
    rows, columns = (max(counts, key=counts.__getitem__, default=1) for counts in (heights, widths))
    for page in raw.pages:
        if not page.rows:
            raw.complain(page.spot, _("page {page} has no rows; write them below it").format(page=page.number))
        elif len(page.rows) != rows:
            message = ngettext(
                "page {page} has {count} row, but other pages have {common}; give all pages the same size",
                "page {page} has {count} rows, but other pages have {common}; give all pages the same size",
                len(page.rows),
            )
            raw.complain(page.spot, message.format(page=page.number, count=len(page.rows), common=rows))
        for row in page.rows:
            if len(row.words) != columns:
                message = ngettext(
                    "this row of page {page} has {count} tile, but other rows have {common}; an empty cell is a dot",
                    "this row of page {page} has {count} tiles, but other rows have {common}; an empty cell is a dot",
                    len(row.words),
                )
                raw.complain(row.spot, message.format(page=page.number, count=len(row.words), common=columns))
    return rows, columns


def _tile_names(raw: RawBook, rulebook: Rulebook, draft: bool) -> dict[str, str]:
    """The tile for each word on the pages. A word is looked up once, however often it is used."""
    names = {UNDECIDED_TILE: UNDECIDED_TILE} if draft else {}
    hints: dict[str, str] = {}
    tiles = TileWords(rulebook)
    for page in raw.pages:
        for index, row in enumerate(page.rows, 1):
            if all(map(names.__contains__, row.words)):
                continue
            for column, word in enumerate(row.words, 1):
                if word in names or (word == UNDECIDED_TILE and word in hints):
                    continue
                if name := tiles.get(word):
                    names[word] = name
                    continue
                hints[word] = hints.get(word) or _hint(word, row, rulebook)
                spot = row.spot._replace(column=row.spot.column + column - 1)
                unknown = _("unknown tile {word!r} at {cell}").format(
                    word=word[:40], cell=Cell(page.number, column, index)
                )
                raw.complain(spot, hints[word] if word == UNDECIDED_TILE else unknown + hints[word])
    return names


def _hint(word: str, row: Row, rulebook: Rulebook) -> str:
    if word == UNDECIDED_TILE:
        return _("? marks a cell of a draft; choose a tile, or have them all filled by: couloir generate --from FILE")
    if word.startswith("=") and row.spot.column:
        return _("; save the formula's value instead of the formula")
    if re.fullmatch("[A-Za-z]", word):
        return _("; it looks like a column's label: a sheet may have those just above a page, from A on")
    if re.fullmatch("#[A-Z/0]+[!?]?|Err:[0-9]+", word):
        return _("; this is a formula's error: mend the formula")
    if word.lower().startswith("page"):
        return _("; a page line holds only the number, as in 'page 2'")
    if len(word.split()) > 1:
        return _("; write one tile in each cell, and // before a comment")
    if re.search("[,;]", word) and not row.spot.column:
        return _("; put spaces between tiles, or end the file's name in .csv")
    return rulebook.tile_suggestion(word) or _("; check its name, or add the rules: line that brings it")


def _line_values(raw: RawBook, rulebook: Rulebook) -> dict[str, Found]:
    found: dict[str, Found] = {key: [] for key in KEYWORDS}
    for line in raw.lines:
        if line.key not in KEYWORDS:
            known = [word for key, keyword in KEYWORDS.items() for word in (key, *keyword.french)]
            hint = suggestion(f"{line.key}:", [f"{word}:" for word in known]) or _("; put // before a comment")
            raw.complain(line.spot, _("unknown line {word!r}").format(word=f"{line.key}:") + hint)
            continue
        for word in words_of(line):
            try:
                found[line.key].append((line, value_of(line, word, rulebook)))
            except InputError as error:
                raw.complain(line.spot, str(error))
                if line.key == "route":
                    found[line.key].append((line, word))  # so that a gap beside it is not blamed too
    return found


def _check_cells(raw: RawBook, found: dict[str, Found], first: Cell, last: Cell) -> None:
    pages, columns, rows = (range(low, high + 1) for low, high in zip(first, last, strict=True))
    for key in (key for key, keyword in KEYWORDS.items() if keyword.names_cells):
        for line, value in found[key]:
            for cell in dict.fromkeys(value) if isinstance(value, Rectangle) else (value,):
                if isinstance(cell, Cell) and not (cell.page in pages and cell.column in columns and cell.row in rows):
                    message = _("{cell} is off the book, which runs from {first} to {last}")
                    raw.complain(line.spot, message.format(cell=cell, first=first, last=last))


def _check_gaps(raw: RawBook, route: Found) -> None:
    for index, (line, cell) in enumerate(route):
        if cell is None and (index in (0, len(route) - 1) or route[index - 1][1] is None):
            raw.complain(line.spot, _("... must stand between two cells of the route"))


def _check_single(raw: RawBook, found: dict[str, Found]) -> None:
    for key in (key for key, keyword in KEYWORDS.items() if keyword.single):
        for line, _text in found[key][1:]:
            message = _("the book already has a {key}: line, at {where}; keep one")
            raw.complain(line.spot, message.format(key=key, where=raw.where(found[key][0][0].spot)))
    for key in (key for key, keyword in KEYWORDS.items() if keyword.is_table):
        chosen: dict[str, tuple[RawLine, str]] = {}
        for line, (name, value) in found[key]:
            first, other = chosen.setdefault(name, (line, value))
            if other != value:
                message = _("{name} is already set to {value}, at {where}; keep one")
                raw.complain(line.spot, message.format(name=name, value=other, where=raw.where(first.spot)))
