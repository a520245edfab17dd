"""From bytes to text, remembering how, so that a changed file can be written back as it was found."""

import codecs
import re
from dataclasses import dataclass

from couloir.base.errors import InputError, Problem
from couloir.base.i18n import _
from couloir.formats import bounds

LINE_END = re.compile(r"(\r\r\n|\r\n|\r|\n)")

_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32-le",  # before UTF-16, whose mark begins it
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}
_UTF8_ACCENT = re.compile(rb"\xc3[\x80-\xbf]")
_CONTROL = re.compile(r"[\x01-\x06\x0e-\x19\x1c-\x1f]")


@dataclass(frozen=True)
class DecodedText:
    content: str
    encoding: str = "utf-8"
    mark: bytes = b""

    @property
    def line_end(self) -> str:
        found = LINE_END.search(self.content)
        return found[0] if found else "\n"

    def encode(self, content: str) -> bytes:
        """Other content in this text's encoding, or in UTF-8 if that encoding lacks one of its letters."""
        try:
            return self.mark + content.encode(self.encoding)
        except UnicodeEncodeError:
            return codecs.BOM_UTF8 + content.encode()


def decode(data: bytes, name: str) -> DecodedText:
    mark = next((mark for mark in _MARKS if data.startswith(mark)), b"")
    body = data[len(mark) :]
    encoding = _MARKS.get(mark) or _unmarked_encoding(body)
    try:
        text = DecodedText(body.decode(encoding), encoding, mark)
    except UnicodeDecodeError as error:
        if encoding != "utf-8" or mark or _UTF8_ACCENT.search(body):
            raise _damaged(body, encoding, error, name) from None
        text = _western(body, name)
    if "\0" in text.content or len(_CONTROL.findall(text.content[:1000])) > 30:
        raise _binary(name)
    check_text(text.content, name)
    return text


def check_text(content: str, name: str) -> None:
    bounds.FILE_BYTES.check(len(content), name)
    bounds.TEXT_LINES.check(max(content.count("\n"), content.count("\r")), name)
    if not content or content.isspace():
        raise InputError(Problem(name, _("the file is empty; a book needs a line such as 'page 2', then its rows")))


def _unmarked_encoding(data: bytes) -> str:
    """UTF-16 shows itself by the zero that goes with each Latin letter."""
    even, odd = data[0:400:2], data[1:400:2]
    if odd.count(0) > len(odd) / 2 > even.count(0):
        return "utf-16-le"
    if even.count(0) > len(even) / 2 > odd.count(0):
        return "utf-16-be"
    return "utf-8"


def _western(data: bytes, name: str) -> DecodedText:
    try:
        return DecodedText(data.decode("cp1252"), "cp1252")
    except UnicodeDecodeError:
        raise _binary(name) from None


def _binary(name: str) -> InputError:
    return InputError(Problem(name, _("this is binary data, or text in an unknown encoding; save the book as UTF-8")))


def _damaged(data: bytes, encoding: str, error: UnicodeDecodeError, name: str) -> InputError:
    before = data[: error.start].decode(encoding, errors="replace")
    if "\0" in before or _CONTROL.search(before):
        return _binary(name)
    line = max(before.count("\n"), before.count("\r")) + 1
    if error.end == len(data):
        message = _("the file is cut short in the middle of a character; copy or save it again")
    else:
        message = _("this line is not in the same encoding as the rest of the file; retype its accents")
    return InputError(Problem(f"{name}:{line}", message))
