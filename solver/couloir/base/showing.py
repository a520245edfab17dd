"""How a book or a result shows at a prompt: as one short line, and in a notebook as a picture."""

from collections.abc import Callable, Sized
from dataclasses import fields
from typing import Any, ClassVar

_LONGEST_FIELD = 60  # characters


class Pictured:
    """Drawing lies far above this room, so the package sets `painter` as it is imported."""

    painter: ClassVar[Callable[["Pictured"], str | None]]

    def _repr_svg_(self) -> str | None:
        """Jupyter's name for it. With None, a notebook shows the `repr`."""
        return Pictured.painter(self)


def short_repr(record: Any) -> str:
    """A dataclass's `repr`, without the fields that are at their default, and with only the length of a long one."""
    told = []
    for field in fields(record):
        value = getattr(record, field.name)
        if field.repr and value != field.default:
            text = repr(value)
            if len(text) > _LONGEST_FIELD:
                is_counted = isinstance(value, Sized) and not isinstance(value, str)
                text = f"<{len(value)}>" if is_counted else f"{text[:_LONGEST_FIELD]}..."
            told.append(f"{field.name}={text}")
    return f"{type(record).__name__}({', '.join(told)})"
