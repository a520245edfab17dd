"""Recognising files that are no book at all, so that the refusal can say what they are."""

import re

from couloir.base.errors import InputError, Problem
from couloir.base.i18n import N_, _

ZIP_MARK = b"PK\x03\x04"
OLD_OFFICE_MARK = b"\xd0\xcf\x11\xe0"

_PICTURE, _WORD, _MAP = N_("a picture"), N_("a word processor's document"), N_("a Tiled map or tileset")
# What a file begins with.
_BEGINNINGS = {
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM.{4}\0{4}|II\*\0|MM\0\*|RIFF.{4}WEBP|.{4}ftyp(hei|avif|mif)|8BPS\0": _PICTURE,
    rb"gimp xcf |(\xef\xbb\xbf)?\s*(<[?!][^>]*>\s*)*<svg\b": _PICTURE,
    rb"%PDF-": N_("a PDF document"),
    rb"\{\\rtf": _WORD,
    rb"(\xef\xbb\xbf)?\s*(<[?!][^>]*>\s*)*<(map|tileset)\s": _MAP,
    rb"(\xef\xbb\xbf)?\s*(<[?!][^>]*>\s*)*<(html|HTML)\b": N_("a web page"),
    rb"(\xef\xbb\xbf)?<\?xml\s": N_("an XML document"),
    rb"\x1f\x8b\x08|7z\xbc\xaf|Rar!\x1a": N_("an archive"),
}
# The name of one of its parts, for the kinds that share a container with workbooks.
_PARTS = {
    b"word/document": _WORD,
    b"opendocument.text": _WORD,
    "WordDocument".encode("utf-16-le"): _WORD,
    b"ppt/presentation": N_("a slide show"),
    b"opendocument.presentation": N_("a slide show"),
    "PowerPoint Document".encode("utf-16-le"): N_("a slide show"),
    b"opendocument.graphics": _PICTURE,
    b"Index/Document.iwa": N_("a Numbers or Pages document"),
    b"xl/workbook.bin": N_("a binary Excel workbook"),
    "EncryptedPackage".encode("utf-16-le"): N_("a password-protected document"),
}


def refusal(name: str, what: str) -> InputError:
    message = _("this is {what}; couloir reads books in .book, .csv, .tsv, .xlsx, .ods, .xls and .json files")
    return InputError(Problem(name, message.format(what=_(what))))


def check_beginning(data: bytes, name: str) -> None:
    for pattern, what in _BEGINNINGS.items():
        if re.match(pattern, data[:4000], re.DOTALL):
            raise refusal(name, what)
    if data[:100].lstrip().startswith(b"{") and re.search(rb'"tile(dversion|width)"\s*:', data):
        raise refusal(name, _MAP)


def check_parts(data: bytes, name: str) -> None:
    """For a container that could not be read as a workbook."""
    for part, what in _PARTS.items():
        if part in data:
            raise refusal(name, what)
