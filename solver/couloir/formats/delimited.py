"""The .csv and .tsv formats: a single sheet, with commas, semicolons or tabs between its cells."""

import codecs
import csv
import io
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from couloir.base.book import Book, column_name
from couloir.base.decoding import DecodedText
from couloir.base.errors import InputError, Problem
from couloir.base.i18n import _, language
from couloir.formats import bounds, sheet
from couloir.formats.cell_ranges import Shift
from couloir.formats.entries import entries_of
from couloir.formats.kinds import grid_sample, separator_counts
from couloir.formats.raw_book import Position, RawBook, visible
from couloir.formats.sheet_edit import Editor
from couloir.formats.sheet_rows import RowReader
from couloir.formats.sheet_size import Sheet

_SEPARATOR_LINE = re.compile(r'"?sep=([^\w"\r\n])"?[,;\t ]*+(?:\r\r\n|\r\n|\r|\n)', re.IGNORECASE)
_PHYSICAL_LINE = re.compile(r"[^\r\n]*+(?:\r\r\n|\r\n|\r|\n)|[^\r\n]++")
# A spreadsheet that splits on the other separator would take what follows it for a formula.
_BEFORE_FORMULA = re.compile(r'(?<=[,;])(?="*[=+@-])')


class _Record(NamedTuple):
    fields: list[str]
    line: int
    source: str


def scan(content: str, name: str, kind: str, folder: Path | None) -> RawBook:
    starts = [0]  # the line on which each row of the sheet begins

    def where(spot: Position) -> str:
        line = starts[spot.row] if spot.row < len(starts) else starts[-1] + spot.row - len(starts) + 1
        return f"{name}:{line} ({column_name(spot.column)}{spot.row})"

    _head, separator = _dialect(content, kind, name)
    raw = RawBook(name, where)
    rows, lengths, padded, reader = {}, [], False, RowReader(raw)
    for number, record in enumerate(_records(content, name, kind), 1):
        starts.append(record.line)
        if cells := reader.row(Position(0, number, 1), record.fields):
            rows[number] = cells
        bare = not cells and separator not in record.source and '"' not in record.source
        lengths.append(0 if bare else len(record.fields))
        padded = padded or (len(record.fields) > 1 and not visible(record.fields[-1]))
    return sheet.scan(raw, [Sheet("", rows, lengths=lengths, padded=padded)], folder)


def _dialect(content: str, kind: str, name: str) -> tuple[str, str]:
    """Excel's `sep=` line, if there is one, and the separator."""
    if declared := _SEPARATOR_LINE.match(content):
        return declared[0], declared[1]
    sample = grid_sample(content)
    counts = separator_counts(sample)
    if counts[","] or counts[";"]:
        counts["\t"] = len(re.findall(r"(?<![,;\t])\t++(?![,;\t])", re.sub(r"(?m)\t+$", "", sample)))
    separator = max(("\t", ";", ",") if kind == ".tsv" else (";", "\t", ","), key=counts.__getitem__)
    if not counts[separator] and "," in sample and kind == ".csv":
        message = _("3,0 may be one Number or two here; add a first line sep=, or sep=; to name the separator")
        raise InputError(Problem(name, message))
    return "", separator


def _records(content: str, name: str, kind: str) -> Iterator[_Record]:
    head, separator = _dialect(content, kind, name)
    bounds.SHEET_CELLS.check(content.count(separator), name)
    # The module's own limit on a field is lower than ours, and is shared by the whole process.
    csv.field_size_limit(max(csv.field_size_limit(), bounds.FILE_BYTES.most))
    taken: list[str] = []

    def lines() -> Iterator[str]:
        for match in _PHYSICAL_LINE.finditer(content, len(head)):
            taken.append(match[0])
            yield match[0].rstrip("\r\n").rstrip(" \u00a0") + "\n"
        taken.append("")

    line = 2 if head else 1
    for fields in csv.reader(lines(), delimiter=separator, skipinitialspace=separator != " "):
        if not taken[-1]:
            message = _("a double quote opens here and never closes; close it, or check that the file is whole")
            raise InputError(Problem(f"{name}:{line}", message))
        if len(taken) > 1 and re.search(r"(?i)\n\W{0,99}page\W{0,3}[0-9]", "".join(fields)):
            raise InputError(Problem(f"{name}:{line}", _("a double quote opens here and swallows a page; close it")))
        yield _Record(fields, line, "".join(taken))
        line += len(taken)
        taken.clear()


def _line(fields: Sequence[str], separator: str) -> str:
    """A cell that holds any separator is quoted, so that it stays whole whichever one a spreadsheet expects."""
    stream = io.StringIO()
    risky = any(re.search("[,;\t]", field.replace(separator, "")) for field in fields)
    csv.writer(stream, delimiter=separator, quoting=csv.QUOTE_ALL if risky else csv.QUOTE_MINIMAL).writerow(fields)
    return stream.getvalue().removesuffix("\r\n") if any(fields) else separator * (len(fields) - 1)


def write(book: Book, kind: str) -> bytes:
    """French Excel expects semicolons, and any Excel needs a byte order mark to show accents."""
    separator = "\t" if kind == ".tsv" else ";" if language() == "fr" else ","
    lines = []
    for entry in entries_of(book, in_cells=True):
        fields = [*entry.words, *filter(None, [_BEFORE_FORMULA.sub(" ", entry.comment)])]
        lines.append(_line(fields + [""] * (max(book.columns, 2) - len(fields)), separator) + "\r\n")
    content = "".join(lines)
    return (b"" if content.isascii() else codecs.BOM_UTF8) + content.encode()


class TextEditor(Editor):
    """Rows that do not change keep every byte."""

    def __init__(self, text: DecodedText, name: str, kind: str) -> None:
        self._text = text
        self._head, self._separator = _dialect(text.content, kind, name)
        self._records = dict(enumerate(_records(text.content, name, kind), 1))
        self._width = min(len(record.fields) for record in self._records.values() if record.fields)

    def _set(self, number: int, fields: list[str]) -> None:
        source = self._records[number].source if number in self._records else self._text.line_end
        self._records[number] = _Record(
            fields, 0, _line(fields, self._separator) + source[len(source.rstrip("\r\n")) :]
        )

    def put(self, cells: Mapping[Position, str]) -> None:
        by_row: dict[int, dict[int, str]] = defaultdict(dict)
        for spot, value in cells.items():
            by_row[spot.row][spot.column] = value
        for number, changed in by_row.items():
            fields = self._records[number].fields if number in self._records else [""] * self._width
            row = dict(enumerate(fields, 1)) | changed
            self._set(number, [row.get(column, "") for column in range(1, max(row) + 1)])

    def shift(self, sheet: int, rows: Shift, columns: Shift) -> None:
        self._records = {rows(number): record for number, record in self._records.items() if number not in rows.removed}
        self._width = columns(self._width + 1) - 1
        for number, record in self._records.items() if columns else ():
            if (width := columns(len(record.fields) + 1) - 1) > len(record.fields):
                row = {columns(column): field for column, field in enumerate(record.fields, 1)}
                self._set(number, [row.get(column, "") for column in range(1, width + 1)])

    def content(self) -> bytes:
        end, last = self._text.line_end, max(self._records)
        blank = self._separator * (self._width - 1) + end
        lines = [self._records[number].source if number in self._records else blank for number in range(1, last + 1)]
        ended = [line if line.endswith(("\r", "\n")) else line + end for line in lines[:-1]]
        return self._text.encode("".join([self._head, *ended, lines[-1]]))
