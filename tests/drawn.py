"""Tiny drawn books for the tests of the rules. Every claim is put to the brute force and to the product.

In a drawing, pages stand side by side with `|` between them, from page `first` on. A tile's suffix
is the status that its cell must have: `!` for deadly, `#` for blocked, none for safe. A bare `#` is
a blocked Wall, and `wall` a Wall that must be safe. Lines with a colon pass into the book as they are.

    assert_board('''
        wolf! wolf! | wolf  #
    ''')
"""

import pytest

import brute
import couloir

SUFFIXES = {"!": "deadly", "#": "blocked"}


def read_drawing(drawing, first=2):
    """The text of the drawn book, and the status that the drawing gives to each cell."""
    lines = [line.strip() for line in drawing.strip().splitlines() if line.strip()]
    rows = [[part.split() for part in line.split("|")] for line in lines if ":" not in line]
    text, statuses = [], {}
    for page, page_rows in enumerate(zip(*rows, strict=True), first):
        text.append(f"page {page}")
        if page == first:
            text += [line for line in lines if ":" in line]
        for row, words in enumerate(page_rows, 1):
            text.append(" ".join(word.rstrip("!#") or "wall" for word in words))
            for column, word in enumerate(words):
                statuses[f"{page}:{chr(ord('A') + column)}{row}"] = SUFFIXES.get(word[-1], "safe")
    return "\n".join(text) + "\n", statuses


def read_walk(walk):
    """The addresses of a walk such as "2:A1 B1 3:A1", where a cell with no page stays on the last one."""
    cells, page = [], None
    for word in walk.split():
        page = word.split(":")[0] if ":" in word else page
        cells.append(f"{page}:{word.split(':')[-1]}")
    return cells


def product_statuses(text, after=()):
    board = couloir.board(couloir.parse(text), after=list(after))
    return {str(cell): status for cell, status in board.cells.items()}


def assert_board(drawing, after="", first=2):
    """The suffixes are the statuses of the opening board, or of the board at the end of a walk."""
    text, expected = read_drawing(drawing, first)
    assert brute.read(text).statuses(read_walk(after)) == expected, "the brute force disagrees"
    assert product_statuses(text, read_walk(after)) == expected


def assert_walks(drawing, legal=(), illegal=(), first=2):
    """The opening board is as drawn. An illegal walk must be legal up to its last move."""
    assert_board(drawing, first=first)
    text, _ = read_drawing(drawing, first)
    game, refused = brute.read(text), [read_walk(walk) for walk in illegal]
    for walk in [read_walk(walk) for walk in legal] + [walk[:-1] for walk in refused if walk[1:]]:
        assert game.legal(walk), f"the brute force refuses {walk}"
        assert product_statuses(text, walk) == game.statuses(walk)
    for walk in refused:
        assert not game.legal(walk), f"the brute force allows {walk}"
        with pytest.raises(couloir.InputError):
            product_statuses(text, walk)


def assert_routes(drawing, count, strict=False, first=2):
    """The opening board is as drawn, and the book has this many routes and the verdict that follows."""
    assert_board(drawing, first=first)
    text, _ = read_drawing(drawing, first)
    game, book = brute.read(text), couloir.parse(text)
    verdict = {0: "none", 1: "unique"}.get(count, "several")
    assert (game.verdict(strict), len(game.routes(strict))) == (verdict, count), "the brute force disagrees"
    assert couloir.check(book, strict=strict).verdict == verdict
    walks = couloir.routes(book, strict=strict).routes
    assert len(walks) == count
    assert {game.trace(walk, strict) for walk in walks} == game.routes(strict)


def assert_not_a_book(drawing, fault, cells="", first=2):
    """The layout is refused for this fault, with a message that names these cells."""
    text, _ = read_drawing(drawing, first)
    assert brute.read(text).layout_errors() == [(fault, read_walk(cells))]
    with pytest.raises(couloir.InputError) as refusal:
        couloir.check(couloir.parse(text))
    assert [cell for cell in read_walk(cells) if cell not in str(refusal.value)] == []
