"""One version of a book in the sandbox, with the file that it grew from, whose comments and layout a save keeps."""

import hashlib
from dataclasses import dataclass, fields, replace
from functools import lru_cache
from pathlib import Path
from typing import Self

from couloir import formats
from couloir.base.book import Book
from couloir.formats.kinds import kind_to_read


@dataclass(frozen=True)
class Version:
    """`numbers` gives each page's number in `source`, or None for a page that was added since."""

    book: Book
    source: bytes
    numbers: tuple[int | None, ...]

    @classmethod
    def read(cls, source: bytes, name: str, folder: Path | None) -> Self:
        book = formats.from_bytes(source, name, folder=folder, draft=True)
        return cls(book, source, tuple(book.page_numbers))

    @property
    def kind(self) -> str:
        return kind_to_read(self.book.origin.name, self.source)

    def revision(self) -> formats.Revision:
        """The source, changed as little as possible so that it reads as the book, and what that does not keep."""
        return formats.revise(self.source, self.book.origin.name, self.book, numbers=self.numbers)

    def content(self) -> bytes:
        return self.revision().content

    def showing(self, book: Book) -> Self:
        return replace(self, book=book)


@lru_cache(maxsize=4)
def mark_of(book: Book) -> str:
    """A name for all that the author can see of a book, which is the same in every run of the server."""
    seen = [getattr(book, field.name) for field in fields(book) if field.compare]  # a book's own repr is abridged
    return hashlib.sha256(ascii(seen).encode()).hexdigest()[:24]
