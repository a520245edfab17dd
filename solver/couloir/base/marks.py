"""How couloir knows the drawings, plots and exports that it made, and so may replace.

A text file or a PNG ends with a *seal*: a comment that holds a hash of all before it. So once someone has edited the
file, it is their work. A PDF names its maker instead, and a program that edits one puts in its own name.

A new sort of text drawing or export needs only a comment form in `_COMMENTS`. The first release sealed nothing, so its
files are known by how they begin.
"""

import hashlib
import re
import zlib
from pathlib import Path

from couloir.base.outputs import OutputKind

MAKER = "couloir"  # the Creator of a PDF, and the Software of a PNG

_XML = b"<!-- %s -->\n"
_COMMENTS = {".svg": _XML, ".html": _XML, ".htm": _XML, ".lp": b"%% %s\n", ".pddl": b"; %s\n"}
_SEAL = b"made by couloir, sha256 "
_PNG_END = b"\0\0\0\0IEND\xaeB`\x82"

_UNSEALED_PICTURES = (
    # render: SVG; then HTML, to read or to play
    rb'<svg xmlns="http://www.w3.org/2000/svg" viewBox="[^>]* pointer-events="none"><title>[^<]*</title><style>@font-f',
    rb'(?i:<!doctype html>)\n<html lang="..">\n<head>\n<meta charset="utf-8">\n'
    rb"""<meta http-equiv="Content-Security-Policy" content="[^"]*img-src data:; font-src data:""",
    # Its plots bear only matplotlib's name, but have sizes of their own. 9 by 5 inches is too usual to tell by.
    rb'<\?xml[^>]*>\n<!DOCTYPE[^>]*>\n<svg [^>]* width="720pt" height="(331|403)\.2pt"[^>]*>\n <metadata>',
    rb"(?s)%PDF.*/MediaBox \[ 0 0 720 (331|403)\.2 \].*/Producer \(Matplotlib[^)]*\) >>",
    rb"(?s)\x89PNG.{8}IHDR\0\0\x05\xdc\0\0(\x02\xb2|\x03\x48).{13}tEXtSoftware\0Matplotlib",
)
_UNSEALED_EXPORTS = (
    rb"c couloir, encoding ",  # DIMACS has no seal even now, since some solvers take comments only at the top
    rb"% [^\n]*couloir[^\n]*\n%     clingo book\.lp ",
    rb"% The question that decides uniqueness: |% A route through a graph: |origin\(0\)\. destination\(1\)\.\n",
    rb"; The moves and rules of one couloir book\.|; Reach the Exit[^\n]*\n\(define \(problem walk\)",
)


def sealed(path: Path, content: bytes) -> bytes:
    """The content with its seal, if this sort of file takes one."""
    if content.endswith(_PNG_END):
        body = content.removesuffix(_PNG_END)
        return body + _png_comment(_seal_of(body)) + _PNG_END
    comment = _COMMENTS.get(path.suffix.lower())
    if not comment:
        return content
    body = content if content.endswith(b"\n") else content + b"\n"
    return body + comment % _seal_of(_plain(body))


def _seal_of(body: bytes) -> bytes:
    return _SEAL + hashlib.sha256(body).hexdigest().encode()


def _png_comment(text: bytes) -> bytes:
    """A chunk of a PNG: the length of its data, its type, the data, and a checksum."""
    data = b"Comment\0" + text
    return len(data).to_bytes(4) + b"tEXt" + data + zlib.crc32(b"tEXt" + data).to_bytes(4)


def _plain(content: bytes) -> bytes:
    """Line ends don't count, since version control may change them."""
    return content.replace(b"\r\n", b"\n")


def _is_ours(path: Path, content: bytes, unsealed: tuple[bytes, ...]) -> bool:
    if path.suffix.lower() in _COMMENTS:
        content = _plain(content)
    if _SEAL in content:
        without_last_line = content[: content.rfind(b"\n", 0, -1) + 1]
        return sealed(path, without_last_line) == content
    return any(re.match(beginning, content) for beginning in unsealed)


def _is_our_picture(path: Path) -> bool:
    content = path.read_bytes()
    if content.startswith(b"%PDF") and f"/Creator ({MAKER}".encode() in content:
        return content.count(b"%%EOF") == 1 and b"/Producer" not in content
    if content.endswith(_PNG_END) and _SEAL in content:
        without_seal = content[: -len(_png_comment(_seal_of(b"")) + _PNG_END)] + _PNG_END
        return sealed(path, without_seal) == content
    return _is_ours(path, content, _UNSEALED_PICTURES)


def _is_our_export(path: Path) -> bool:
    return _is_ours(path, path.read_bytes(), _UNSEALED_EXPORTS)


PICTURE = OutputKind(_is_our_picture, marked=sealed)
EXPORT = OutputKind(_is_our_export, marked=sealed)
