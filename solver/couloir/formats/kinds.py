"""Which format a file is in: by its extension, or else by a look at its content."""

import re
from pathlib import PurePath

from couloir.base.decoding import decode
from couloir.base.errors import InputError, Problem
from couloir.base.i18n import _

WORKBOOKS = (".xlsx", ".ods", ".xls")
READABLE = (".book", ".csv", ".tsv", *WORKBOOKS, ".json")
WRITABLE = (".book", ".csv", ".tsv", ".xlsx", ".json", ".lp")
ZIP_MARK = b"PK\x03\x04"
OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"

_FIRST_PAGE = re.compile(r"(?:^|[\r\n,;\t\"]) {0,99}page\W{0,4}[0-9]", re.IGNORECASE)
_FREE_TEXT = re.compile(r'"(?:[^"]|"")*+"|(?://|(?<=[^\W\d_])[^\S\r\n]?:)[^\r\n]*')
_DECIMAL_COMMA = re.compile(r"(?<![^\s;])[0-9]++,0++(?![^\s;])")
_EMPTY_FIELD = re.compile(r"^\t|\t\t|\t$|[0-9]\tpage", re.IGNORECASE | re.MULTILINE)


def kind_to_write(name: str) -> str:
    extension = PurePath(name).suffix.lower()
    if extension not in WRITABLE:
        message = _("the name does not tell which format to write; end it in one of {extensions}")
        raise InputError(Problem(name, message.format(extensions=", ".join(WRITABLE))))
    return extension


def kind_to_read(name: str, data: bytes) -> str:
    """A workbook goes by its content whatever its name, since renaming one does not convert it."""
    path = PurePath(name)
    extension = path.suffix.lower()
    if path.name.startswith(("~$", ".~lock.")) and len(data) < 1000:
        message = _("this is the lock that a spreadsheet keeps beside an open workbook; give the workbook itself")
        raise InputError(Problem(name, message))
    if data.startswith(OLD_OFFICE_MARK):
        return ".xls"
    if data.startswith(ZIP_MARK):
        return ".ods" if b"opendocument.spreadsheet" in data or extension == ".ods" else ".xlsx"
    if extension == ".lp":
        raise InputError(Problem(name, _(".lp files are written for clingo, and not read; give the book itself")))
    # Some programs export text under the name .xls.
    return extension if extension in READABLE and extension != ".xls" else _sniff(decode(data, name).content)


def grid_sample(content: str) -> str:
    """The text from the first page on, with quotes, comments and lines such as `title:` cut down to one letter."""
    first = _FIRST_PAGE.search(content, 0, 8_000_000)
    start = first.start() if first else 0
    return re.sub(r"\r\n?", "\n", _FREE_TEXT.sub("x", content[start : start + 200_000]))


def separator_counts(sample: str) -> dict[str, int]:
    """How often each separator is used. No tile's name holds one, and the comma of a French 3,0 is none.

    csv.Sniffer can't tell: it gives up unless nearly all lines have as many cells, and `page 2` has fewer than a row.
    """
    return {",": _DECIMAL_COMMA.sub("", sample).count(","), ";": sample.count(";"), "\t": sample.count("\t")}


def _sniff(content: str) -> str:
    if re.match(r'\s*+(\{|\[\s*+[\[{"])', content):
        return ".json"
    sample = grid_sample(content)
    counts = separator_counts(sample)
    if re.match(r'"?sep=', content, re.IGNORECASE) or counts[","] or counts[";"] or re.search('(?i)"page ', content):
        return ".csv"
    # Tabs separate tiles in a .book file too. The two readings differ only where there are empty fields.
    rows = [line for line in sample.split("\n") if "page" not in line.lower() and not line.endswith("x")]
    spaced = any(" " in row.strip() for row in rows)
    padded = re.search(r"(?i)page [0-9]+\t", sample)
    return ".tsv" if not spaced and _EMPTY_FIELD.search(sample) and (padded or "." not in sample.split()) else ".book"
