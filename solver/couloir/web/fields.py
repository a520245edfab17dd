"""Reading the fields of a request. One of the wrong type is bad input."""

from dataclasses import dataclass
from typing import Any, TypeVar

from couloir.base.book import Book, Cell, Walk
from couloir.base.errors import InputError
from couloir.base.i18n import _

Value = TypeVar("Value")


@dataclass(frozen=True)
class Fields:
    sent: Any

    def has(self, name: str) -> bool:
        return self._get(name) is not None

    def text(self, name: str, default: str | None = None) -> str:
        return self._typed(name, self._get(name, default), str)

    def number(self, name: str, default: int | None = None) -> int:
        return self._typed(name, self._get(name, default), int)

    def flag(self, name: str) -> bool:
        return self._typed(name, self._get(name, False), bool)

    def texts(self, name: str) -> list[str]:
        return [self._typed(name, each, str) for each in self._typed(name, self._get(name, []), list)]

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
    def _typed(name: str, value: object, kind: type[Value]) -> Value:
        if not isinstance(value, kind) or type(value) is not kind:
            raise wrong_field(name)
        return value


def wrong_field(name: str) -> InputError:
    return InputError(_("the field {name!r} of the request is missing or wrong").format(name=name))
