"""The board at any point of a walk."""

from collections.abc import Sequence

from couloir.book import Book, Cell
from couloir.game.board import Board, board_in
from couloir.game.game import Game
from couloir.game.story import legal_states
from couloir.search.walk_gaps import typed_path


def board(book: Book, after: Sequence[Cell | str] = ()) -> Board:
    """The opening board, or the board at the end of `after`, a walk from the Entrance."""
    game = Game(book)
    path = typed_path(game, after)
    return board_in(game, legal_states(game, path)[-1] if path else game.opening, game.walk(path))
