"""`generate`: from a request to a book that `check` has passed.

An attempt lays a route, builds on it in rounds, and fills what is left. After each round the rules are asked what
held. An attempt that falls short is thrown away, and the next starts afresh with other dice.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from couloir.book import Book, Cell
from couloir.errors import InputError, LimitReached
from couloir.generator.audit import settle
from couloir.generator.dice import Dice
from couloir.generator.dressing import dress
from couloir.generator.fitting import Fitter
from couloir.generator.groundwork import groundwork, lay_route
from couloir.generator.landmarks import Sketch, sketch
from couloir.generator.layout import Grid, Layout
from couloir.generator.palette import RULES, Palette
from couloir.generator.request import Request, blank_draft, request_for
from couloir.generator.stager import Stager
from couloir.generator.titles import title
from couloir.generator.wishes import Wish, grant, obstacles, showings, unmet
from couloir.i18n import _
from couloir.limits import report
from couloir.search.check import check
from couloir.search.requirements import needless_tiles

_ATTEMPTS = 8
_ROUNDS_FOR_A_WISH = 6
_MOST_REQUIREMENTS = 12


class Setback(Exception):
    """This attempt failed. The message is what the user hears if it was the last."""


def generate(
    *,
    pages: int | None = None,
    rows: int = 7,
    columns: int = 7,
    seed: int = 0,
    difficulty: str = "medium",
    rules: Iterable[str] | None = None,
    without: Iterable[str] = (),
    gradual: bool = False,
    draft: Book | None = None,
) -> Book:
    """A book that is proved unique, with its route and its required tiles. The same request gives the same book.

    Give `pages` for a new book, or a `draft` whose "?" cells are to be filled. `difficulty` is "easy", "medium" or
    "hard". `rules` lists the rules to use besides the basic ones, `without` those to leave out, and `gradual` brings
    them in one by one. A request that cannot be met raises InputError.
    """
    if (draft is None) == (pages is None):
        raise InputError(_("give either a number of pages or a draft"))
    if draft is None:
        draft = replace(blank_draft(pages or 0, rows, columns), title=title(seed))
    request = request_for(draft, difficulty, rules, without, gradual)
    grid = Grid.of(draft)
    for attempt in range(_ATTEMPTS):
        try:
            return _attempt(request, grid, Dice(f"{seed} {attempt}"), _ATTEMPTS - 1 - attempt)
        except Setback as setback:
            reason = str(setback)
    raise InputError(reason)


def _attempt(request: Request, grid: Grid, dice: Dice, attempts_left: int) -> Book:
    palette = Palette(request.draft, request.rules, request.gradual, dice)
    drawn = sketch(request, grid, palette, dice, with_landmarks=attempts_left > 0 or bool(request.demanded))
    report(_("laying the route"))
    route = lay_route(request, drawn, grid, palette, dice)
    if route is None:
        raise Setback(_("no route can be laid from the Entrance to the Exit; mark more cells with ?"))
    layout = Layout(groundwork(request.draft, drawn.tiles, route, grid, palette))
    stager = Stager(Fitter(layout, palette, dice), request.difficulty)
    _insist(obstacles(request, stager), stager, _("placing the weapons"))
    is_armed = any(piece.recipe and piece.recipe.use == "weapon" for piece in layout.pieces)
    if stager.menus["weapon"] and not is_armed and attempts_left > _ATTEMPTS // 2 and not request.draft.route:
        raise Setback
    _furnish(request, stager)
    dress(layout, palette, dice)
    if missing := _rules_missing(request, drawn, layout):
        message = _("there is no room for these rules: {rules}; ask for more or larger pages, or for fewer rules")
        raise Setback(message.format(rules=", ".join(missing)))
    return _proved(request.draft, layout, dice)


def _insist(wishes: Sequence[Wish], stager: Stager, news: str) -> None:
    for done in range(_ROUNDS_FOR_A_WISH):
        wishes = [wish for wish in unmet(wishes, stager) if wish.patience or done < 3]
        sound = len(stager.layout.pieces)
        grant(wishes, stager)
        settle(stager.layout, sound, news)


def _furnish(request: Request, stager: Stager) -> None:
    wishes = showings(request, stager)
    rounds = (
        (_("laying false trails"), [stager.add_trails]),
        (_("laying false trails"), [stager.add_gates, stager.add_trails]),
        (_("setting traps"), [stager.add_fences, stager.add_gates]),
        (_("setting traps"), [stager.add_fences]),
    )
    for news, steps in rounds:
        report(news)
        sound = len(stager.layout.pieces)
        stager.recount()
        grant(wishes, stager)
        for step in steps:
            step()
        settle(stager.layout, sound, news)
    _insist(wishes, stager, _("setting traps"))


def _rules_missing(request: Request, drawn: Sketch, layout: Layout) -> list[str]:
    shown = {piece.recipe.rule for piece in layout.pieces if piece.recipe} | {rule for rule, _cell in drawn.landmarks}
    given = set(drawn.tiles)
    shown |= {name for name, rule in RULES.items() if rule.basic or not given.isdisjoint(rule.tiles.split())}
    return [rule for rule in request.demanded if rule not in shown]


def _proved(draft: Book, layout: Layout, dice: Dice) -> Book:
    strip = layout.grid.strip
    book = replace(layout.book(), route=draft.route or tuple(map(strip.cell, layout.walk())))
    keys = _keys(layout, dice)[: max(0, _MOST_REQUIREMENTS - len(draft.required))]
    needless = set(needless_tiles(book, keys))
    added = sorted(cell for cell in keys if cell not in needless and cell not in draft.required)
    book = replace(book, required=(*draft.required, *added))
    result = check(book)
    if result.verdict == "undecided":
        raise LimitReached(result.reason)
    if not result.ok:
        raise Setback(_("no book with exactly one route was found; try another seed"))
    return book


def _keys(layout: Layout, dice: Dice) -> list[Cell]:
    """The tiles that carry the puzzle: the Boss's weapons, then one of each other kind, then the rest."""
    pieces = dice.shuffled(piece for piece in layout.pieces if piece.keys and piece.mark in layout.order)
    ranks = {"boss": 0, "weapon": 1, "leap": 2}
    seen: dict[str, int] = {}
    ranked = []
    for piece in pieces:
        assert piece.recipe
        rank = ranks.get(piece.recipe.use, len(ranks))
        seen[piece.recipe.rule] = repeats = seen.get(piece.recipe.rule, -1) + 1
        ranked += [(repeats + (rank == len(ranks)), rank, key) for key in piece.keys]
    return [layout.grid.strip.cell(key) for *_ranks, key in sorted(ranked)]
