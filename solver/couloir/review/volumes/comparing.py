"""`diff`: what differs between two books, from their tiles up to their ideas. Cells are paired by address."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from couloir.base.book import Book, Cell, Walk
from couloir.base.limits import run_job
from couloir.checking.board import route_spelled_out
from couloir.checking.check import Check, check_game
from couloir.checking.ideas import Idea, gained, ideas_of, lost
from couloir.checking.routes import routes
from couloir.explain.explainer import Explainer
from couloir.formats.keywords import KEYWORDS, Holds
from couloir.formats.lines import spell, values_of
from couloir.game.board import board_in
from couloir.game.game import Game

_MOST_ROUTES = 20  # to list, when both books have several


class Alteration(NamedTuple):
    """`before` or `after` is None for a cell that only the other book has."""

    cell: Cell
    before: str | None
    after: str | None


class LineChange(NamedTuple):
    """A line that only one of the books has, as a .book file would spell it."""

    line: str
    added: bool
    page: int | None = None  # for a line that belongs to one


@dataclass(frozen=True)
class Diff:
    """Each pair holds the old book's value and then the new one's."""

    tiles: tuple[Alteration, ...] = ()
    statuses: tuple[Alteration, ...] = ()  # of the opening board
    lines: tuple[LineChange, ...] = ()
    moved_pages: tuple[tuple[int, int], ...] = ()  # the old and the new number of each page that is found elsewhere
    verdicts: tuple[str, str] = ("undecided", "undecided")  # "invalid" for a layout that is no book
    route_changed: bool | None = None  # None if it is not known
    ideas_lost: tuple[Idea, ...] = ()  # or weakened: these have cells `left`
    ideas_gained: tuple[Idea, ...] = ()
    checks: tuple[Check | None, Check | None] = (None, None)
    flaws: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())  # why a layout is "invalid"
    books: tuple[Book, ...] = ()
    boards: tuple[Mapping[Cell, str], ...] = ()  # the opening statuses
    reason: str = ""  # the limit that cut the work short, if one did


def diff(old: Book, new: Book, *, strict: bool = False, time_limit: float | None = None) -> Diff:
    """Compare two books. With `time_limit`, in seconds, what is known by then."""
    return run_job(partial(_stages, old, new, strict), Diff(), time_limit)


def _stages(old: Book, new: Book, strict: bool) -> Iterator[Diff]:
    tiles = _changes(*({cell: book.tile(cell) for cell in book.cells()} for book in (old, new)))
    result = Diff(tiles, lines=tuple(_lines(old, new)), moved_pages=_moved_pages(old, new), books=(old, new))
    yield result
    explainers = Explainer(old, lenient=True), Explainer(new, lenient=True)
    games = explainers[0].game, explainers[1].game
    boards = tuple(board_in(game, game.opening).cells for game in games)
    result = replace(result, statuses=_changes(*boards), boards=boards, flaws=(_flaws(games[0]), _flaws(games[1])))
    yield result
    before, after = (None if _flaws(game) else check_game(game, strict=strict) for game in games)
    verdicts = "invalid" if before is None else before.verdict, "invalid" if after is None else after.verdict
    result = replace(result, verdicts=verdicts, checks=(before, after))
    yield result
    yield replace(
        _with_ideas(result, explainers, _walk(games[0], before), _walk(games[1], after)),
        route_changed=_route_changed(result, games, strict),
    )


def _changes(before: Mapping[Cell, str], after: Mapping[Cell, str]) -> tuple[Alteration, ...]:
    changes = (Alteration(cell, before.get(cell), after.get(cell)) for cell in sorted({*before, *after}))
    return tuple(change for change in changes if change.before != change.after)


def _flaws(game: Game) -> tuple[str, ...]:
    return tuple(problem.message for problem in (*game.flaws.values(), *game.grounding.faults_of_ends()))


def _lines(old: Book, new: Book) -> Iterator[LineChange]:
    for key, keyword in KEYWORDS.items():
        before, after = (_spelled(book, key) for book in (old, new))
        gone, added = Counter(before) - Counter(after), Counter(after) - Counter(before)
        if keyword.holds in (Holds.TEXT, Holds.WALK) and not (gone or added) and before != after:
            gone, added = Counter(before), Counter(after)  # only their order has changed, and it matters
        yield from (LineChange(line, False, page) for line, page in gone.elements())
        yield from (LineChange(line, True, page) for line, page in added.elements())


def _spelled(book: Book, key: str) -> list[tuple[str, int | None]]:
    values = values_of(book, key)
    lines = enumerate(spell(key, values))
    return [(line, values[index][0] if KEYWORDS[key].of_page else None) for index, line in lines]


def _moved_pages(old: Book, new: Book) -> tuple[tuple[int, int], ...]:
    """Pages that others have pushed along. A run of changed pages between two moved ones has moved with them."""
    if old.page_numbers == new.page_numbers:
        return ()
    pairs = []
    for _how, start, end, new_start, new_end in SequenceMatcher(None, old.pages, new.pages, False).get_opcodes():
        if end - start == new_end - new_start:
            pairs += list(zip(old.page_numbers[start:end], new.page_numbers[new_start:new_end], strict=True))
    return tuple((before, after) for before, after in pairs if before != after)


def _walk(game: Game, result: Check | None) -> Walk:
    """The walk to judge ideas by: the one route, or else the author's, or else any."""
    if result is not None and result.verdict == "unique":
        return result.routes[0]
    if game.book.route:
        return route_spelled_out(game) if game.has_ends else tuple(filter(None, game.book.route))
    return result.routes[0] if result is not None and result.routes else ()


def _with_ideas(result: Diff, explainers: tuple[Explainer, Explainer], old_walk: Walk, new_walk: Walk) -> Diff:
    """A book with no walk of its own is judged along the other's. Ideas follow their pages."""
    forward = dict(result.moved_pages)
    back = {after: before for before, after in result.moved_pages}
    if result.verdicts == ("unique", "several") and not explainers[1].game.book.route:
        new_walk = ()  # Any of its routes would be an arbitrary choice.
    before = ideas_of(explainers[0], old_walk or _following(new_walk, back))
    after = ideas_of(explainers[1], new_walk or _following(old_walk, forward))

    def moved(found: tuple[Idea, ...], pages: Mapping[int, int]) -> list[Idea]:
        follow = partial(_following, pages=pages)
        return [
            replace(idea, cells=follow(idea.cells), opens=follow(idea.opens), guards=follow(idea.guards))
            for idea in found
        ]

    return replace(
        result, ideas_lost=lost(before, moved(after, back)), ideas_gained=gained(moved(before, forward), after)
    )


def _following(cells: Walk, pages: Mapping[int, int]) -> Walk:
    return tuple(cell._replace(page=pages.get(cell.page, cell.page)) for cell in cells)


def _route_changed(result: Diff, games: tuple[Game, Game], strict: bool) -> bool | None:
    """Whether the books have different routes. A passage that is free in either counts in neither."""
    before, after = (() if check is None else check.routes for check in result.checks)
    if len(before) != len(after):
        return True
    if len(before) > 1:
        rules = [replace(game.book.without_words(), route=(), required=(), traps=(), locks=()) for game in games]
        if rules[0] == rules[1] and games[0].rulebook.house == games[1].rulebook.house:
            return False
        listed = [routes(book, strict=strict, limit=_MOST_ROUTES) for book in rules]
        if not all(each.complete for each in listed):
            return True if any(each.complete for each in listed) and not any(each.reason for each in listed) else None
        before, after = (each.routes for each in listed)

    def counts(step: Walk) -> bool:
        return not any(all(map(game.book.has, step)) and game.frees(strict)(*step) for game in games)

    def traces(walks: tuple[Walk, ...]) -> Counter[frozenset[frozenset[Cell]]]:
        return Counter(frozenset(map(frozenset, filter(counts, pairwise(walk)))) for walk in walks)

    return traces(before) != traces(after)
