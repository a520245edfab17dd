"""Reading the fields of a request. One of the wrong type is bad input."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, TypeVar

from couloir.base.book import Book, Cell, Walk
from couloir.base.errors import InputError
from couloir.base.i18n import _, decimal

Value = TypeVar("Value")


@dataclass(frozen=True)
class Fields:
    sent: Any

    def has(self, name: str) -> bool:
        return self._get(name) is not None

    def text(self, name: str, default: str | None = None) -> str:
        return self._typed(self._get(name, default), str)

    def one_of(self, name: str, choices: Collection[str]) -> str:
        if self.text(name) not in choices:
            raise unreadable_request()
        return self.text(name)

    def number(self, name: str, default: int | None = None) -> int:
        value = self._get(name, default)
        if isinstance(value, float):  # as an author may type one
            raise InputError(_("{number} will not do here; give a small whole number").format(number=decimal(value)))
        return self._typed(value, int)

    def flag(self, name: str) -> bool:
        return self._typed(self._get(name, False), bool)

    def texts(self, name: str) -> list[str]:
        return [self._typed(each, str) for each in self._typed(self._get(name, []), list)]

    def numbers(self, name: str) -> list[int]:
        return [self._typed(each, int) for each in self._typed(self._get(name, []), list)]

    def cell(self, name: str, book: Book) -> Cell:
        return book.locate(self.text(name))

    def cells(self, name: str, book: Book) -> Walk:
        return tuple(map(book.locate, self.texts(name)))

    def page(self, name: str, book: Book) -> int:
        return book.locate(Cell(self.number(name), 1, 1)).page

    def _get(self, name: str, default: object = None) -> object:
        value = self.sent.get(name) if isinstance(self.sent, dict) else None
        return default if value is None else value

    @staticmethod
    def _typed(value: object, kind: type[Value]) -> Value:
        if not isinstance(value, kind) or type(value) is not kind:
            raise unreadable_request()
        return value


def unreadable_request() -> InputError:
    """For what the page never sends, whatever the author does."""
    return InputError(_("The sandbox did not understand the page, and has changed nothing. Reload the page."))
