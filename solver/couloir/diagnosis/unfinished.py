"""Work that is not done yet, and so is not wrong: a book with no Exit, and a route that stops short of it."""

from dataclasses import replace

from couloir.base.book import Book, Walk
from couloir.diagnosis.concessions import without_lines
from couloir.diagnosis.faults import Inspection
from couloir.game.game import Game
from couloir.solve.search.finder import Finder


def lacks_its_exit(game: Game) -> bool:
    return len(game.grounding.starts) == 1 and not game.grounding.goals


def stops_short(game: Game) -> bool:
    """Whether the route leaves the Entrance, and never gets to the Exit."""
    entrance, way_out = game.walk(game.ends)
    return game.book.route[:1] == (entrance,) and way_out not in game.book.route


def so_far(book: Book, strict: bool) -> tuple[Walk, Inspection | None] | None:
    """For a book that only lacks its Exit: a walk that gets as far along as any, and the book as if it ended there.

    A route that is drawn further than that is followed to its end. `require:` and `trap:` lines may speak of pages to
    come, and are left aside. The result is None for any other book.
    """
    game = Game(book)
    if not lacks_its_exit(game):
        return None
    start, rows = game.entrance, game.strip.rows
    is_safe = game.is_safe(start, game.opening)
    furthest = Finder(game, start, game.opening, None).best(lambda cell: (-(cell // rows), 0)) if is_safe else []
    drawn = game.path(filter(None, book.route))
    goal = max([*drawn[-1:], *furthest[-1:], start], key=lambda cell: cell // rows)
    if goal == start:
        return game.walk(furthest), None
    if goal in drawn:
        book = replace(book, route=book.route[: book.route.index(game.strip.cell(goal)) + 1])
    elif drawn:
        book = replace(book, route=(*book.route, None, game.strip.cell(goal)))
    return game.walk(furthest), Inspection(without_lines(book), strict, careful=True, facts=f"goal({goal}).")


def completed(inspection: Inspection) -> Inspection | None:
    """If the route stops short, the book with "..." for the rest of the way."""
    book, game = inspection.book, inspection.game
    if not stops_short(game):
        return None
    route = (*book.route, None, game.strip.cell(game.ends[1]))
    return Inspection(replace(book, route=route), inspection.strict, careful=True)
