"""Saying what a file is, once it has turned out to be no book."""

import re

import filetype

from couloir.base.errors import InputError, Problem
from couloir.base.i18n import N_, _

_PICTURE, _PDF = N_("a picture"), N_("a PDF document")
_MAP = N_("a Tiled map or tileset")
# By a word of the media type.
_BINARY = {
    "image/": _PICTURE,
    "pdf": _PDF,
    "word|rtf|opendocument.text": N_("a word processor's document"),
    "presentation|powerpoint": N_("a slide show"),
    "gzip|compressed|x-tar": N_("an archive"),  # not a plain zip, which is what a damaged workbook looks like
}
# Text has no signature for filetype to go by.
_TEXT = {
    rb"<svg\b": _PICTURE,
    rb'<(map|tileset)\s|"tile(dversion|width)"\s*:': _MAP,
    rb"(?i)<html\b": N_("a web page"),
    rb"<\?xml\s": N_("an XML document"),
}


def refusal(name: str, what: str) -> InputError:
    message = _("this is {what}; couloir reads books in .book, .csv, .tsv, .xlsx, .ods, .xls and .json files")
    advice = _("; to read the pages of a printed book, use: couloir import") if what in (_PICTURE, _PDF) else ""
    return InputError(Problem(name, message.format(what=_(what)) + advice))


def refuse_if_known(data: bytes, name: str) -> None:
    if media_type := filetype.guess_mime(data):
        found = (what for pattern, what in _BINARY.items() if re.search(pattern, media_type))
    else:
        markup = data if re.match(rb"\W{0,9}[<{]", data) else b""
        found = (what for pattern, what in _TEXT.items() if re.search(pattern, markup))
    if what := next(found, None):
        raise refusal(name, what)
