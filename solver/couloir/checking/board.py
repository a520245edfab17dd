"""The board at any point of a walk, and the walk that a `route:` line stands for."""

from collections.abc import Sequence

from couloir.base.book import Book, Cell, Walk
from couloir.game.board import Board, board_in
from couloir.game.game import Game
from couloir.game.story import legal_states
from couloir.solve.search.walk_gaps import spell_out, typed_path


def board(book: Book, after: Sequence[Cell | str] = ()) -> Board:
    """The opening board, or the board at the end of `after`, a walk from the Entrance."""
    game = Game(book)
    path = typed_path(game, after)
    return board_in(game, legal_states(game, path)[-1] if path else game.opening, game.walk(path))


def route_spelled_out(game: Game) -> Walk:
    """The author's route with its gaps filled. From the first gap that cannot be, only the cells that it names."""
    book = game.book
    path, unreached = spell_out(game, book.route)
    if unreached is None:
        return game.walk(path)
    gaps = (index for index, stop in enumerate(book.route) if stop is None and book.route[index + 1] == unreached)
    failed = next(index for index in gaps if spell_out(game, book.route[: index + 2])[1])
    return game.walk(path) + tuple(filter(None, book.route[failed:]))
