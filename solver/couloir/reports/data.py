"""Results as the data that JSON takes."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

from couloir.base.book import Cell, Rectangle


def plain(value: Any) -> Any:
    """A cell or a rectangle becomes its address, and a record an object with all its fields."""
    if isinstance(value, Cell | Rectangle):
        return str(value)
    if is_dataclass(value):
        return {field.name: plain(getattr(value, field.name)) for field in fields(value) if field.repr}
    if hasattr(value, "_asdict"):
        return plain(value._asdict())
    if isinstance(value, Mapping):
        return {key: plain(each) for key, each in value.items()}
    return list(map(plain, value)) if isinstance(value, tuple | list) else value


def picked(record: object, *names: str) -> dict[str, Any]:
    """An object with just these fields of the record."""
    return {name: plain(getattr(record, name)) for name in names}
