"""The zip archive behind a workbook: its parts, how they point to each other, and whether they are within bounds.

XML is matched by local names, so Strict and Transitional Open XML read alike. Part names ignore letter case.
"""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple
from urllib.parse import unquote
from xml.etree import ElementTree

from couloir.base.errors import InputError, Problem
from couloir.base.i18n import N_, _
from couloir.formats import bounds, foreign

_HOLDS_CELLS = re.compile(rb"[<:](sheetData|spreadsheet)[ >/]")
MOST_LISTED = 20


class Relationship(NamedTuple):
    kind: str  # "worksheet", "comments", "drawing" and so on
    part: str


class Tab(NamedTuple):
    name: str
    part: str


@contextmanager
def guarded(name: str) -> Iterator[None]:
    """The parsers of archives and XML meet a damaged file with every kind of exception."""
    try:
        yield
    except (InputError, MemoryError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic of calamine's is no Exception
        message = _("this workbook is damaged or cut short; copy it again, or open it and save it as .xlsx")
        raise InputError(Problem(name, message)) from error


def local(tag: str) -> str:
    return tag.rpartition("}")[2]


def listed(names: list[str]) -> str:
    return ", ".join(names[:MOST_LISTED]) + (f", … (+{len(names) - MOST_LISTED})" if names[MOST_LISTED:] else "")


def links_part(part: str) -> str:
    folder, file = posixpath.split(part)
    return posixpath.join(folder, "_rels", f"{file}.rels")


class Archive:
    def __init__(self, data: bytes, name: str) -> None:
        bounds.WORKBOOK_PARTS.check(data.count(b"PK\x01\x02"), name)
        self.name = name
        self.zip = zipfile.ZipFile(io.BytesIO(data))
        self.entries = {entry.filename.replace("\\", "/").lower(): entry for entry in self.zip.infolist()}

    def read(self, part: str) -> bytes:
        return self.zip.read(self.entries[part])

    def elements(self, part: str, *tags: str) -> Iterator[ElementTree.Element]:
        """The elements with these names as they end, each forgotten once it has been looked at."""
        with self.zip.open(self.entries[part]) as stream:
            for _event, element in ElementTree.iterparse(stream):
                if local(element.tag) in tags:
                    yield element
                    element.clear()

    def links(self, part: str) -> dict[str, Relationship]:
        """The parts that this one points to, by the link's id."""
        found = {}
        for link in ElementTree.fromstring(self.read(links_part(part))) if links_part(part) in self.entries else ():
            path = posixpath.join("/", posixpath.dirname(part), link.get("Target", "").replace("\\", "/").lower())
            target = posixpath.normpath(path).lstrip("/")
            kind = link.get("Type", "").rpartition("/")[2]
            found[link.get("Id", "")] = Relationship(kind, target if target in self.entries else unquote(target))
        return found

    def main_part(self) -> str:
        part = next((link.part for link in self.links("").values() if link.kind == "officeDocument"), "xl/workbook.xml")
        if part.endswith(".bin"):
            raise foreign.refusal(self.name, N_("a binary Excel workbook"))
        if "index/document.iwa" in self.entries:
            raise foreign.refusal(self.name, N_("a Numbers or Pages document"))
        if "[content_types].xml" not in self.entries and part not in self.entries:
            raise foreign.refusal(self.name, N_("an archive"))
        return part

    def worksheets(self) -> list[Tab]:
        main = self.main_part()
        links, tabs = self.links(main), []
        for sheet in ElementTree.fromstring(self.read(main)).iterfind("{*}sheets/{*}sheet"):
            link = links[next(value for key, value in sheet.items() if local(key) == "id")]
            if link.kind == "worksheet":
                tabs.append(Tab(sheet.attrib["name"], link.part))
        return tabs

    def measure(self) -> None:
        """Refuse an archive that is plainly past a limit, without parsing it.

        zipfile never gives more bytes than an entry declares, so the declared sizes can be trusted as bounds.
        """
        tags = values = 0
        bounds.UNPACKED_BYTES.check(sum(entry.file_size for entry in self.zip.infolist()), self.name)
        for entry in self.zip.infolist():
            if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise zipfile.BadZipFile(entry.filename)
            with self.zip.open(entry) as stream:
                content = stream.read(entry.file_size)
            if not content[:200].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<") and content[:200].strip():
                continue
            content = content.replace(b"\0", b"")  # so that the searches below see UTF-16 too
            if b"<!ENTITY" in content:  # entities unpack without bound, and no spreadsheet writes them
                raise zipfile.BadZipFile(entry.filename)
            tags += content.count(b"<")
            values += content.count(b"</v>") + content.count(b"</is>")
            bounds.WORKBOOK_TAGS.check(tags, self.name)
            bounds.FILLED_CELLS.check(values, self.name)
            if not _HOLDS_CELLS.search(content, 0, 1_000_000):
                bounds.PART_BYTES.check(len(content), self.name)
            elif len(content) > bounds.ROW_BYTES.most:  # a whole row is held in memory
                bounds.ROW_BYTES.check(max(map(len, content.split(b"row>"))), self.name)
