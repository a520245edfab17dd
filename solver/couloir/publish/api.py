"""What stands between a caller and each public function, so that the function itself gets only books and cells.

It goes by the annotations. Where they ask for a `Book`, a path will do; for a `Cell`, its address; and for a list of
either, a single one, or a walk written as one string. So a new public function needs nothing more than to be annotated.
"""

import inspect
import os
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial, wraps
from types import NoneType, UnionType
from typing import Any, Union, get_args, get_origin

from couloir.base.book import Book, Cell
from couloir.base.errors import InputError, Problem
from couloir.base.i18n import _
from couloir.base.showing import Pictured

_TAKE_DRAFTS = {"generate", "generation", "import_book", "render", "save"}  # in which a book may have ? cells

_Converter = Callable[[Any], Any]


def public(function: Callable[..., Any]) -> Callable[..., Any]:
    signature, draft = inspect.signature(function), function.__name__ in _TAKE_DRAFTS
    converters = {
        name: convert
        for name, parameter in signature.parameters.items()
        if (convert := _converter(parameter.annotation, f"{function.__name__}({name}=...)", draft))
    }

    @wraps(function)
    def call(*arguments: Any, **options: Any) -> Any:
        bound = signature.bind(*arguments, **options)
        given = bound.arguments
        given |= {name: convert(given[name]) for name, convert in converters.items() if name in given}
        result = function(*bound.args, **bound.kwargs)
        if isinstance(result, Pictured) and not isinstance(result, Book) and "book" in given:
            # This is for its picture alone. As a field, it would get into comparisons and into JSON.
            vars(result)["_subject"] = given["book"], given.get("strict", False)
        return result

    call.__module__ = "couloir"  # where pickle looks for it
    return call


def subject_of(result: Pictured) -> tuple[Book, bool] | None:
    """The book that a public function gave this result for, and whether it was strict."""
    return vars(result).get("_subject")


def _converter(annotation: Any, where: str, draft: bool) -> _Converter | None:
    """None if the annotation has no book or cell in it."""
    choices = get_args(annotation) if get_origin(annotation) in (Union, UnionType) else (annotation,)
    convert: _Converter | None = None
    for choice in choices:
        if choice is Book:
            convert = partial(_book, where, draft)
        elif choice is Cell:
            convert = partial(_cell, where, str in choices)
        elif get_origin(choice) in (Sequence, Collection, Iterable):
            [item] = get_args(choice)
            if each := _converter(item, where, draft):
                convert = partial(_several, each, Cell in (item, *get_args(item)))
    if convert and NoneType in choices:
        return lambda value: None if value is None else convert(value)
    return convert


def _book(where: str, draft: bool, value: object) -> Book:
    if isinstance(value, Book):
        return value
    if not isinstance(value, str | os.PathLike):
        raise _wrong(where, _("expected a Book or the path of one, and got {kind}"), value)
    if "\n" in os.fsdecode(value):
        raise InputError(Problem(where, _("this is a text and not a path; couloir.parse reads a book from its text")))
    from couloir.formats import load

    return load(os.fsdecode(value), draft=draft)


def _cell(where: str, reads_addresses: bool, value: object) -> Cell | str:
    """A function that reads addresses by itself may know other words too, such as the "..." of a walk."""
    if isinstance(value, str):
        return value if reads_addresses else Cell.parse(value)
    if isinstance(value, Cell):
        return value
    raise _wrong(where, _("expected a Cell or an address such as '3:B2', and got {kind}"), value)


def _several(convert: _Converter, are_cells: bool, value: object) -> list[Any]:
    if are_cells and isinstance(value, str):
        value = value.split()
    is_one = isinstance(value, str | Cell) or not isinstance(value, Iterable)
    return [convert(each) for each in ([value] if is_one else value)]  # type: ignore[attr-defined]


def _wrong(where: str, message: str, value: object) -> InputError:
    return InputError(Problem(where, message.format(kind=type(value).__name__)))
