"""What can be done to a rectangle of the strip. Each edit here is one step of the history.

A *clip* is a copied rectangle, with the marks that lay wholly inside it. Its cells are named as if it were page 1.
A `require:` or a `trap:` is about a tile, so it goes when another tile takes that one's place.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import pairwise
from typing import Any

from couloir.base.book import EMPTY, UNDECIDED_TILE, Book, Cell, Rectangle, addresses
from couloir.base.errors import InputError
from couloir.base.i18n import _
from couloir.formats.assemble import TileWords
from couloir.formats.raw_book import visible
from couloir.rules.rulebook import rulebook_of
from couloir.web.directions import adjoin, displaced
from couloir.web.fields import Fields, unreadable_request

Rows = list[list[Cell]]  # the cells of a rectangle, row by row
Places = Mapping[Cell, Cell]  # where each cell goes

_ON_CELLS = ("required", "traps")
_ON_RECTANGLES = ("rooms", "locks")


def painted(book: Book, words: Mapping[Cell, str]) -> Book:
    """Tiles go by any of their names. No word at all is the empty tile, as in a spreadsheet."""
    rulebook = rulebook_of(book)
    known = TileWords(rulebook)
    tiles: dict[str, str] = {"": EMPTY, UNDECIDED_TILE: UNDECIDED_TILE}
    for cell, word in words.items():
        if word not in tiles:
            if not (tile := tiles.get(visible(word)) or known.get(visible(word))):
                message = _("unknown tile {word!r} at {cell}").format(word=word[:40], cell=cell)
                raise InputError(message + rulebook.tile_suggestion(word))
            tiles[word] = tile
    return book.with_tiles({cell: tiles[word] for cell, word in words.items()})


def fill(book: Book, fields: Fields) -> Book:
    return painted(book, dict.fromkeys(_cells(_selected(book, fields)), fields.text("tile")))


def clear(book: Book, fields: Fields) -> Book:
    """The tiles go, and so do the marks that a copy would take."""
    cells = set(_cells(_selected(book, fields)))
    cleared = book.with_tiles(dict.fromkeys(cells, EMPTY))
    for name in _ON_CELLS:
        cleared = _with(cleared, name, [cell for cell in getattr(book, name) if cell not in cells])
    for name in _ON_RECTANGLES:
        cleared = _with(cleared, name, [each for each in getattr(book, name) if not cells.issuperset(each)])
    return cleared


def move(book: Book, fields: Fields) -> Book:
    """The top left corner goes to `cell`, and empty cells are left behind."""
    source = _selected(book, fields)
    target = _grid(book, fields.cell("cell", book), len(source), len(source[0]))
    return _rearranged(book, _paired(source, target), {})


def mirror(book: Book, fields: Fields) -> Book:
    """The rules say what becomes of a tile that has a direction."""
    source, axis = _selected(book, fields), fields.one_of("axis", ("horizontal", "vertical"))
    target = [row[::-1] for row in source] if axis == "horizontal" else source[::-1]
    return _rearranged(book, _paired(source, target), rulebook_of(book).flips.get(axis, {}))


def copy(book: Book, fields: Fields) -> dict[str, object]:
    """A clip, in the fields that `paste` reads. Its tiles are named in the current language."""
    source, label = _selected(book, fields), rulebook_of(book).tile_label
    places = _paired(source, _clip_grid(len(source), len(source[0])))
    clip: dict[str, object] = {"tiles": [label(book.tile(cell)) for cell in places], "columns": len(source[0])}
    for name in _ON_CELLS:
        clip[name] = addresses(places[cell] for cell in getattr(book, name) if cell in places)
    for name in _ON_RECTANGLES:
        inside = (each for each in getattr(book, name) if _is_inside(each, places))
        clip[name] = addresses(places[corner] for each in inside for corner in each)
    return clip


def paste(book: Book, fields: Fields) -> Book:
    """The clip's top left corner goes to `cell`. One that comes from a spreadsheet has no marks."""
    words, columns = fields.texts("tiles"), fields.number("columns")
    if not words or columns < 1 or len(words) % columns:
        raise unreadable_request()
    rows = len(words) // columns
    target = _grid(book, fields.cell("cell", book), rows, columns)
    places = {str(cell): place for cell, place in _paired(_clip_grid(rows, columns), target).items()}

    def marked(name: str) -> list[Cell]:
        if not places.keys() >= set(fields.texts(name)):
            raise unreadable_request()
        return [places[address] for address in fields.texts(name)]

    pasted = painted(book, dict(zip(_cells(target), words, strict=True)))
    for name in _ON_CELLS:
        kept = [cell for cell in getattr(book, name) if pasted.tile(cell) == book.tile(cell)]
        pasted = _with(pasted, name, kept + marked(name))
    for name in _ON_RECTANGLES:
        corners = marked(name)
        pasted = _with(pasted, name, [*getattr(book, name), *map(Rectangle, corners[::2], corners[1::2])])
    return pasted


def _rearranged(book: Book, places: Places, flips: Mapping[str, str]) -> Book:
    """With these cells, and all that names them, in their new places."""
    tiles = {place: flips.get(book.tile(cell), book.tile(cell)) for cell, place in places.items()}
    new = book.with_tiles(dict.fromkeys(places, EMPTY) | tiles)
    for name in _ON_CELLS:
        kept = (cell for cell in getattr(book, name) if cell in places or new.tile(cell) == book.tile(cell))
        new = _with(new, name, [places.get(cell, cell) for cell in kept])
    for name in _ON_RECTANGLES:
        new = _with(new, name, [_carried(each, places) for each in getattr(book, name)])
    return replace(new, route=_rerouted(book, places))


def _carried(rectangle: Rectangle, places: Places) -> Rectangle:
    return Rectangle(*(places[corner] for corner in rectangle)) if _is_inside(rectangle, places) else rectangle


def _rerouted(book: Book, places: Places) -> tuple[Cell | None, ...]:
    """The route follows its cells. A step that is pulled apart becomes a gap, which a shortest walk will bridge."""
    hexagonal = rulebook_of(book).hexagonal
    route = [cell and places.get(cell, cell) for cell in book.route[:1]]
    for old_source, old_target in pairwise(book.route):
        source, target = route[-1], old_target and places.get(old_target, old_target)
        if old_source and old_target and source and target and (source, target) != (old_source, old_target):
            if source == target:
                continue
            # A leap that is carried whole is still a leap.
            is_leap = (
                old_source in places and old_target in places and not adjoin(book, old_source, old_target, hexagonal)
            )
            if not is_leap and not adjoin(book, source, target, hexagonal):
                route.append(None)
        route.append(target)
    return tuple(route)


def _selected(book: Book, fields: Fields) -> Rows:
    one, other = fields.cell("corner", book), fields.cell("opposite", book)
    (page, column), (last_page, last_column) = sorted((one[:2], other[:2]))
    columns = (last_page - page) * book.columns + last_column - column + 1
    return _grid(book, Cell(page, column, min(one.row, other.row)), abs(one.row - other.row) + 1, columns)


def _grid(book: Book, corner: Cell, rows: int, columns: int) -> Rows:
    """It runs on from one page to the next, as the strip does."""
    if not book.has(displaced(book, corner, columns - 1, rows - 1)):
        message = _("There is no room for {rows} × {columns} cells from {cell}. Pick a cell further up or to the left.")
        raise InputError(message.format(rows=rows, columns=columns, cell=corner))
    return [[displaced(book, corner, across, down) for across in range(columns)] for down in range(rows)]


def _clip_grid(rows: int, columns: int) -> Rows:
    return [[Cell(1, column + 1, row + 1) for column in range(columns)] for row in range(rows)]


def _cells(grid: Rows) -> Iterator[Cell]:
    return (cell for row in grid for cell in row)


def _paired(source: Rows, target: Rows) -> Places:
    return dict(zip(_cells(source), _cells(target), strict=True))


def _is_inside(rectangle: Rectangle, places: Places) -> bool:
    return all(corner in places for corner in rectangle)


def _with(book: Book, name: str, marks: list[Cell] | list[Rectangle]) -> Book:
    """No mark is written twice."""
    changes: dict[str, Any] = {name: tuple(dict.fromkeys(marks))}
    return replace(book, **changes)
