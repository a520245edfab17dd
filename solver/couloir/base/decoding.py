"""From bytes to text, remembering how, so that a changed file can be written back as it was found."""

import math
import re
from dataclasses import dataclass

from couloir.base.errors import InputError, Problem
from couloir.base.i18n import _

LINE_END = re.compile(r"(\r\r\n|\r\n|\r|\n)")
MARK = "\ufeff"
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


@dataclass(frozen=True)
class DecodedText:
    content: str
    encoding: str
    mark: str

    @property
    def line_end(self) -> str:
        found = LINE_END.search(self.content)
        return found[0] if found else "\n"

    def encode(self, content: str) -> bytes:
        """Other content in this text's encoding, or in UTF-8 if that encoding lacks one of its letters."""
        try:
            return (self.mark + content).encode(self.encoding)
        except UnicodeEncodeError:
            return (MARK + content).encode()


def decode(data: bytes, name: str) -> DecodedText:
    from charset_normalizer import from_bytes

    # The library ranks its readings by how much they look like prose, and so garbles some small grids of tiles.
    matches = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf, preemptive_behaviour=False)
    match = max(matches, key=lambda each: (each.bom, _plainness(str(each))), default=None)
    # Nearly any even number of bytes reads as UTF-16, but then with no ASCII at all.
    if match is None or "\0" in str(match) or (str(match) and _plainness(str(match)) <= 0):
        raise InputError(Problem(name, _("this is not a text file; save it as UTF-8")))
    encoding = match.encoding
    if encoding in ("utf_16", "utf_32"):  # these names would write in the machine's byte order, not the file's
        encoding += "_le" if data[0] == 0xFF else "_be"
    return DecodedText(str(match), encoding, MARK if match.bom else "")


def _plainness(text: str) -> float:
    """The share of ASCII, which a wrong reading lowers. Control codes count against: they are halves of UTF-16."""
    controls = sum(text.count(chr(code)) for code in range(ord("\t")))
    return (len(text.encode("ascii", "ignore")) - 2 * controls) / max(len(text), 1)
