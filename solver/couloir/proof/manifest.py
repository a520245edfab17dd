"""The manifest of a proof: what it is about, and what is needed to build its formula again."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import asdict, dataclass, fields
from typing import Self

from couloir.base.book import Book, spread_of
from couloir.rules.house import house_files
from couloir.rules.library import RuleFile
from couloir.rules.rulebook import rulebook_of

FORMAT = 1
MANIFEST, FORMULA, REFUTATION, WALK = "manifest.json", "unique.cnf", "unique.drat", "walk.txt"


@dataclass(frozen=True)
class Manifest:
    format: int
    book: str  # this and the next three hold SHA-256 hashes
    rules: str
    house_rules: str
    files: dict[str, str]
    strict: bool
    radii: dict[str, int]  # these two are the abstraction's precision; any value is sound
    counters: list[str]

    def text(self) -> str:
        return json.dumps(asdict(self), indent=2, sort_keys=True) + "\n"

    @classmethod
    def read(cls, data: bytes) -> Self:
        """Raises ValueError if this is not a manifest."""
        try:
            found = json.loads(data)
            manifest = cls(**{field.name: found[field.name] for field in fields(cls) if field.name in found})
            well_typed = (
                isinstance(manifest.strict, bool)
                and isinstance(manifest.counters, list)
                and all(isinstance(name, str) for name in [*manifest.counters, *manifest.files.values()])
                and all(isinstance(radius, int) for radius in manifest.radii.values())
            )
        except (KeyError, TypeError, AttributeError, RecursionError) as error:
            raise ValueError from error
        if not well_typed:
            raise ValueError
        return manifest


def digest(data: bytes | str) -> str:
    """Line ends don't count, since version control may change them."""
    return hashlib.sha256((data.encode() if isinstance(data, str) else data).replace(b"\r\n", b"\n")).hexdigest()


def book_digest(book: Book) -> str:
    """Of all that decides the routes, however it is written: no text, route, require, trap or lock."""
    rulebook = rulebook_of(book)
    readings = rulebook.readings_of(book)
    settings = {name: rulebook.parameter(name).term(value) for name, value in book.settings}
    content = {
        "first_page": book.first_page,
        "pages": book.pages,
        "readings": {name: value for name, value in readings.items() if value != rulebook.readings[name][0]},
        "local_rules": sorted({(spread_of(page), name) for page, name in book.local_rules}),
        "rooms": sorted({tuple(sorted(room)) for room in book.rooms}),
        "house_rules": sorted(file.name for file in rulebook.house),
        "settings": settings,
    }
    return digest(json.dumps(content, sort_keys=True))


def rules_digest(files: Iterable[RuleFile]) -> str:
    return digest(json.dumps([(file.name, file.text) for file in files]))


def house_digest(book: Book) -> str:
    """Of the author's own rule files. Shipped packs belong to the product, and may be reworded in a later release."""
    return rules_digest(file for file in house_files(book.house_rules, book.origin.folder) if not file.is_shipped)
