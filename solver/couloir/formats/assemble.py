"""From a Manuscript to a Book: every word gets its meaning, and every fault is noted with its place."""

import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from couloir.asp.rulebook import Rulebook, load_rulebook
from couloir.book import UNDECIDED_TILE, Book, Cell, Origin, Page, Rectangle
from couloir.errors import InputError, Problem
from couloir.formats import bounds
from couloir.formats.lines import FIELDS, looks_like_line, rule_file_name, value_of, words_of
from couloir.formats.manuscript import Line, Manuscript, Row, WrittenPage
from couloir.i18n import _, ngettext
from couloir.words import fold, suggestion

# Only to suggest the right word: the lines themselves are the same in every language.
_FRENCH_KEYS = {
    "titre": "title",
    "lecture": "reading",
    "salle": "room",
    "chemin": "route",
    "verrou": "lock",
    "regle": "rule",
    "regles": "rules",
}

Found = list[tuple[Line, Any]]

_NUMBER = re.compile(r"([0-9]+)[.,]0+")


def assemble(script: Manuscript, folder: Path | None, *, draft: bool) -> Book:
    if not script.pages:
        message = _("there is no page here; begin each page with a line or a cell such as 'page 2'")
        raise InputError(Problem(script.name, message))
    house_rules, rulebook = rules_of(script, folder)
    _check_headings(script, rulebook)
    written = _in_order(script)
    rows, columns = _common_size(script)
    bounds.CELLS.check(len(written) * rows * columns, script.name)
    names = _tile_names(script, rulebook, draft)
    found = _line_values(script, rulebook)
    _check_cells(script, found, Cell(written[0].number, 1, 1), Cell(written[-1].number, columns, rows))
    _check_gaps(script, found["route"])
    _check_single(script, found)
    if script.problems:
        raise script.failure()
    pages: tuple[Page, ...] = tuple(
        tuple(tuple(map(names.__getitem__, row.words)) for row in page.rows) for page in written
    )
    fields: dict[str, Any] = {FIELDS[key]: tuple(value for _line, value in found[key]) for key in FIELDS}
    fields |= {"title": "".join(fields["title"][:1]), "house_rules": house_rules}
    origin = Origin(script.name, folder, script.comments())
    return tidied(Book(written[0].number, pages, origin=origin, **fields))


def tidied(book: Book) -> Book:
    """The book as a reader gives it: nothing chosen twice, and local rules in the order of their pages."""
    return replace(
        book,
        readings=tuple(dict(book.readings).items()),
        settings=tuple(dict(book.settings).items()),
        house_rules=tuple(dict.fromkeys(book.house_rules)),
        local_rules=tuple(sorted(set(book.local_rules))),
    )


def rules_of(script: Manuscript, folder: Path | None) -> tuple[tuple[str, ...], Rulebook]:
    """Without its rules a book's tiles mean nothing, so a fault here ends the reading."""
    lines = [line for line in script.lines if line.key == "rules"]
    named = {word: line for line in lines for word in words_of(line)}
    bounds.RULE_FILES.check(len(named), script.name)
    names = tuple(rule_file_name(word, folder) for word in named)
    try:
        return names, load_rulebook(names, folder)
    except InputError as error:
        if not lines:
            raise
        with script.blaming(_faulty_line(named, folder, error).spot):
            raise
        raise script.failure() from None


def _faulty_line(named: dict[str, Line], folder: Path | None, error: InputError) -> Line:
    from couloir.asp.house import house_files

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


def _check_headings(script: Manuscript, rulebook: Rulebook) -> None:
    tiles = TileWords(rulebook)
    for spot, words in script.headings:
        if sum(tiles.get(word) is not None for word in words) > len(words) / 2:
            message = _("{text!r} is on no page; put tiles under a page line, and // before a comment")
        elif looks_like_line(" ".join(words)):
            message = _("{text!r} is not understood; write a line as in 'room: 2:A1-B2', and // before a comment")
        else:
            continue
        script.complain(spot, message.format(text=" ".join(words)[:40]))


def _in_order(script: Manuscript) -> list[WrittenPage]:
    written: dict[int, WrittenPage] = {}
    for page in script.pages:
        if page.number < 1:
            script.complain(page.spot, _("pages are numbered from 1 or more; renumber this one"))
        first = written.setdefault(page.number, page)
        if first is not page:
            message = _("page {page} is repeated (it is also at {where}); renumber or remove one")
            script.complain(page.spot, message.format(page=page.number, where=script.where(first.spot)))
    ordered = [written[number] for number in sorted(written)]
    for before, page in pairwise(ordered):
        if missing := page.number - before.number - 1:
            message = ngettext(
                "page {first} is missing; add it, or renumber the pages after it",
                "pages {first} to {last} are missing; add them, or renumber the pages after them",
                missing,
            )
            script.complain(page.spot, message.format(first=before.number + 1, last=page.number - 1))
    return ordered


def _common_size(script: Manuscript) -> tuple[int, int]:
    """The size that most pages and rows have. The others are the ones at fault."""
    heights = Counter(len(page.rows) for page in script.pages if page.rows)
    widths = Counter(len(row.words) for page in script.pages for row in page.rows if row.words)
    rows, columns = (max(counts, key=counts.__getitem__, default=1) for counts in (heights, widths))
    for page in script.pages:
        if not page.rows:
            script.complain(page.spot, _("page {page} has no rows; write them below it").format(page=page.number))
        elif len(page.rows) != rows:
            message = ngettext(
                "page {page} has {count} row, but other pages have {common}; give all pages the same size",
                "page {page} has {count} rows, but other pages have {common}; give all pages the same size",
                len(page.rows),
            )
            script.complain(page.spot, message.format(page=page.number, count=len(page.rows), common=rows))
        for row in page.rows:
            if len(row.words) != columns:
                message = ngettext(
                    "this row of page {page} has {count} tile, but other rows have {common}; an empty cell is a dot",
                    "this row of page {page} has {count} tiles, but other rows have {common}; an empty cell is a dot",
                    len(row.words),
                )
                script.complain(row.spot, message.format(page=page.number, count=len(row.words), common=columns))
    return rows, columns


def _tile_names(script: Manuscript, rulebook: Rulebook, draft: bool) -> dict[str, str]:
    """The tile for each word on the pages. A word is looked up once, however often it is used."""
    names = {UNDECIDED_TILE: UNDECIDED_TILE} if draft else {}
    hints: dict[str, str] = {}
    tiles = TileWords(rulebook)
    for page in script.pages:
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
                script.complain(spot, hints[word] if word == UNDECIDED_TILE else unknown + hints[word])
    return names


def _hint(word: str, row: Row, rulebook: Rulebook) -> str:
    if word == UNDECIDED_TILE:
        return _("? marks a cell of a draft; choose a tile, or have them all filled by: couloir generate --from FILE")
    if word.startswith("=") and row.spot.column:
        return _("; save the formula's value instead of the formula")
    if word.lower().startswith("page"):
        return _("; a page line holds only the number, as in 'page 2'")
    if len(word.split()) > 1:
        return _("; write one tile in each cell, and // before a comment")
    if re.search("[,;]", word) and not row.spot.column:
        return _("; put spaces between tiles, or end the file's name in .csv")
    return rulebook.tile_suggestion(word) or _("; check its name, or add the rules: line that brings it")


def _line_values(script: Manuscript, rulebook: Rulebook) -> dict[str, Found]:
    found: dict[str, Found] = {key: [] for key in FIELDS}
    for line in script.lines:
        if line.key not in FIELDS:
            meant = _FRENCH_KEYS.get(fold(line.key), line.key)
            hint = suggestion(f"{meant}:", [f"{key}:" for key in FIELDS]) or _("; put // before a comment")
            script.complain(line.spot, _("unknown line {word!r}").format(word=f"{line.key}:") + hint)
            continue
        for word in words_of(line):
            try:
                found[line.key].append((line, value_of(line, word, rulebook)))
            except InputError as error:
                script.complain(line.spot, str(error))
                if line.key == "route":
                    found[line.key].append((line, word))  # so that a gap beside it is not blamed too
    return found


def _check_cells(script: Manuscript, found: dict[str, Found], first: Cell, last: Cell) -> None:
    pages, columns, rows = (range(low, high + 1) for low, high in zip(first, last, strict=True))
    for key in ("room", "lock", "require", "route"):
        for line, value in found[key]:
            for cell in dict.fromkeys(value) if isinstance(value, Rectangle) else (value,):
                if isinstance(cell, Cell) and not (cell.page in pages and cell.column in columns and cell.row in rows):
                    message = _("{cell} is off the book, which runs from {first} to {last}")
                    script.complain(line.spot, message.format(cell=cell, first=first, last=last))


def _check_gaps(script: Manuscript, route: Found) -> None:
    for index, (line, cell) in enumerate(route):
        if cell is None and (index in (0, len(route) - 1) or route[index - 1][1] is None):
            script.complain(line.spot, _("... must stand between two cells of the route"))


def _check_single(script: Manuscript, found: dict[str, Found]) -> None:
    for line, _title in found["title"][1:]:
        message = _("the book already has a title, at {where}; keep one")
        script.complain(line.spot, message.format(where=script.where(found["title"][0][0].spot)))
    for key in ("reading", "set"):
        chosen: dict[str, tuple[Line, str]] = {}
        for line, (name, value) in found[key]:
            first, other = chosen.setdefault(name, (line, value))
            if other != value:
                message = _("{name} is already set to {value}, at {where}; keep one")
                script.complain(line.spot, message.format(name=name, value=other, where=script.where(first.spot)))
