"""Which cell lies next to which in the picture. Whether a walker may go there is for the rules to say."""

from couloir.base.book import Book, Cell

# Columns and rows to add. On hexagons the even rows sit half a cell to the right.
_SQUARE = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_SLANTED = {"up-left": (-1, -1), "up-right": (0, -1), "down-left": (-1, 1), "down-right": (0, 1)}

DIRECTIONS = (*_SQUARE, *_SLANTED)


def displaced(book: Book, cell: Cell, across: int, down: int) -> Cell:
    """So many columns further along the strip, and rows further down. It may be off the book."""
    pages, column = divmod(cell.column - 1 + across, book.columns)
    return Cell(cell.page + pages, column + 1, cell.row + down)


def toward(book: Book, cell: Cell, direction: str, hexagonal: bool) -> Cell | None:
    """The next cell on the strip that way, if there is one."""
    if direction in _SQUARE:
        across, down = _SQUARE[direction]
    elif hexagonal:
        across, down = _SLANTED[direction]
        across += cell.row % 2 == 0
    else:
        return None
    found = displaced(book, cell, across, down)
    return found if book.has(found) else None


def adjoin(book: Book, one: Cell, other: Cell, hexagonal: bool) -> bool:
    return any(toward(book, one, direction, hexagonal) == other for direction in DIRECTIONS)
