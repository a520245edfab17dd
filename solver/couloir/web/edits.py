"""The changes that the page can ask for. Each gives a book that can be saved and read back, or is bad input."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from couloir.base.book import UNDECIDED_TILE, Book, Rectangle, spread_of
from couloir.base.errors import InputError
from couloir.base.i18n import _
from couloir.formats import bounds
from couloir.formats.assemble import tidied
from couloir.formats.keywords import KEYWORDS
from couloir.formats.lines import title_text, value_of
from couloir.formats.raw_book import Position, RawLine
from couloir.rules.library import pack_names
from couloir.rules.rulebook import rulebook_of
from couloir.web import pages, route_edits, selection
from couloir.web.fields import Fields, unreadable_request
from couloir.web.losses import lost, require_consent
from couloir.web.version import Version

_RECTANGLES = ("rooms", "locks")


def edited(version: Version, fields: Fields) -> Version:
    change, book = fields.text("change"), version.book
    if change in ("insert-pages", "remove-pages"):
        at, count = fields.number("page"), fields.number("count", 1)
        last = at - 1 if change == "insert-pages" else at + count - 1
        if count < 1 or at < book.first_page or last > book.last_page:
            message = _("There is no such page: the book runs from page {first} to page {last}.")
            raise InputError(message.format(first=book.first_page, last=book.last_page))
        return (pages.inserted if change == "insert-pages" else pages.removed)(version, at, count)
    return version.showing(tidied(_CHANGES[fields.one_of("change", _CHANGES)](book, fields)))


def ask_about_losses(old: Book, new: Book, fields: Fields) -> None:
    """Stop a change that takes more than the author can see, unless they have agreed to just that."""
    change, renumber = fields.text("change"), pages.shifted(fields.number("page", 0), len(new.pages) - len(old.pages))
    if change == "resize":
        question = _("Make every page {rows} × {columns}?").format(rows=new.rows, columns=new.columns)
    elif change == "remove-pages":
        question = _("Remove page {number}?").format(number=fields.number("page"))
    elif change == "insert-pages":
        question = _("Move the later pages to other spreads?")
    elif change == "packs":
        question = _("Change the house rules?")
    else:
        return
    require_consent(question, list(lost(old, new, renumber)), fields.texts("agreed"))


def shipped_packs(fields: Fields) -> tuple[str, ...]:
    """A request may name no rule file, only packs that ship with the product."""
    packs = tuple(dict.fromkeys(fields.texts("packs")))
    if not set(packs) <= set(pack_names()):
        raise unreadable_request()
    return packs


def _as_read(book: Book, key: str, word: str, page: int | None = None) -> Any:
    """What a line of a file would give for this word."""
    return value_of(RawLine(Position(0, 0), key, word, page), word, rulebook_of(book))


def _paint(book: Book, fields: Fields) -> Book:
    return selection.painted(book, dict.fromkeys(fields.cells("cells", book), fields.text("tile")))


def _title(book: Book, fields: Fields) -> Book:
    title = fields.text("title").strip()
    bounds.TITLE_LETTERS.check(len(title))
    return replace(book, title=_as_read(book, "title", title_text(title)))


def _paragraphs(book: Book, fields: Fields) -> Book:
    """Replace all the `preface:` lines or the like, or all of one page's. Each line of the text is a paragraph."""
    keyword = KEYWORDS.get(key := fields.text("line"))
    if not keyword or not keyword.is_paragraph:
        raise unreadable_request()
    page = fields.page("page", book) if keyword.of_page else None
    typed = filter(None, map(str.strip, fields.text("text").split("\n")))
    others = [value for value in getattr(book, keyword.field) if page and value[0] != page]
    return _with(book, keyword.field, (*others, *(_as_read(book, key, title_text(text), page) for text in typed)))


def _reading(book: Book, fields: Fields) -> Book:
    rulebook = rulebook_of(book)
    name, value = rulebook.reading(fields.text("name"), fields.text("value"))
    chosen = book.with_readings({name: value})
    default = (name, rulebook.readings[name][0])
    return replace(chosen, readings=tuple(reading for reading in chosen.readings if reading != default))


def _setting(book: Book, fields: Fields) -> Book:
    """An empty value gives the parameter its default back."""
    name, value = rulebook_of(book).parameter(fields.text("name")).name, fields.text("value").strip()
    if value:
        return replace(book, settings=(*book.settings, _as_read(book, "set", f"{name}={value}")))
    return replace(book, settings=tuple(setting for setting in book.settings if setting[0] != name))


def _local_rule(book: Book, fields: Fields) -> Book:
    page, name = fields.page("page", book), rulebook_of(book).local_rule(fields.text("name"))
    others = tuple(
        (where, rule) for where, rule in book.local_rules if (spread_of(where), rule) != (spread_of(page), name)
    )
    return replace(book, local_rules=(*others, (page, name)) if fields.flag("on") else others)


def _packs(book: Book, fields: Fields) -> Book:
    """The book's own rule files stay. Choices that the new rules do not offer go; tiles never do."""
    own = tuple(name for name in book.house_rules if name not in pack_names())
    changed = replace(book, house_rules=shipped_packs(fields) + own)
    old, new = rulebook_of(book), rulebook_of(changed)
    known = {*new.tiles, UNDECIDED_TILE}
    strays = {tile: cell for cell in reversed(list(book.cells())) if (tile := book.tile(cell)) not in known}
    if strays:
        named = ", ".join(f"{old.tile_label(tile)} ({strays[tile]})" for tile in strays)
        raise InputError(
            _("these rules lack tiles that the book uses; paint over them first: {tiles}").format(tiles=named)
        )
    return replace(
        changed,
        readings=tuple(each for each in book.readings if each[0] in new.readings),
        settings=tuple(each for each in book.settings if each[0] in new.parameters),
        local_rules=tuple(each for each in book.local_rules if each[1] in new.local_rules),
    )


def _resize(book: Book, fields: Fields) -> Book:
    """A side that is not given stays as it is."""
    return pages.resized(book, fields.number("rows", book.rows), fields.number("columns", book.columns))


def _rectangle(book: Book, fields: Fields) -> Book:
    """Add a room or a lock. Picking one cell of an existing one removes it instead."""
    field = fields.one_of("list", _RECTANGLES)
    corner, opposite = fields.cell("corner", book), fields.cell("opposite", book)
    present: tuple[Rectangle, ...] = getattr(book, field)
    kept = tuple(each for each in present if not (corner == opposite and each.covers(corner)))
    if kept == present and (corner != opposite or field == "locks"):
        kept = tuple(dict.fromkeys((*present, Rectangle(corner, opposite))))
    return _with(book, field, kept)


def _toggle(field: str, book: Book, fields: Fields) -> Book:
    cell, present = fields.cell("cell", book), getattr(book, field)
    others = tuple(each for each in present if each != cell)
    return _with(book, field, others if cell in present else (*others, cell))


def _drop(book: Book, fields: Fields) -> Book:
    field = fields.one_of("list", (*_RECTANGLES, "required", "traps"))
    return _with(book, field, tuple(each for each in getattr(book, field) if str(each) != fields.text("value")))


def _with(book: Book, field: str, value: Any) -> Book:
    return replace(book, **{field: value})


_CHANGES: dict[str, Callable[[Book, Fields], Book]] = {
    "paint": _paint,
    "fill": selection.fill,
    "clear": selection.clear,
    "move": selection.move,
    "flip": selection.mirror,
    "paste": selection.paste,
    "title": _title,
    "reading": _reading,
    "setting": _setting,
    "local-rule": _local_rule,
    "packs": _packs,
    "resize": _resize,
    "rectangle": _rectangle,
    "require": partial(_toggle, "required"),
    "trap": partial(_toggle, "traps"),
    "paragraphs": _paragraphs,
    "drop": _drop,
    "extend-route": route_edits.extend,
    "cut-route": route_edits.cut,
    "clear-route": lambda book, _fields: replace(book, route=()),
}
