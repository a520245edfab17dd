"""`generate`: from a request to a book that `check` has passed.

An attempt lays a route, builds on it in rounds, and fills what is left. After each round the rules are asked what
held. An attempt that falls short is thrown away, and the next starts afresh with other dice.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from couloir.analysis.check import check
from couloir.analysis.requirements import needless_tiles
from couloir.book import Book, Cell, Comment
from couloir.errors import InputError, LimitReached, Problem
from couloir.generator.audit import settle
from couloir.generator.completion import completed
from couloir.generator.dice import Dice
from couloir.generator.dressing import dress
from couloir.generator.fitting import Fitter
from couloir.generator.groundwork import bare_book, groundwork, lay_route
from couloir.generator.landmarks import Sketch, sketch
from couloir.generator.layout import Grid, Groundwork, Layout
from couloir.generator.mending import Unmended, mended
from couloir.generator.palette import RULES, Palette
from couloir.generator.request import Request, Setback, blank_draft, is_blank, request_for
from couloir.generator.stager import Stager
from couloir.generator.titles import title
from couloir.generator.wishes import Wish, grant, obstacles, showings, unmet
from couloir.i18n import _
from couloir.limits import report_stage

_ATTEMPTS = 8
_DRESSINGS = 3
_STAGES = 8
_ROUNDS_FOR_A_WISH = 6
_MOST_REQUIREMENTS = 12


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
    left = _ATTEMPTS
    while left > 0:
        try:
            return _attempt(request, grid, Dice(f"{seed} {left}"), left - 1)
        except Setback as setback:
            reason, left = str(setback), left - setback.cost
            if isinstance(setback, Unmended) and (book := _solved(request, setback, grid, Dice(f"{seed} {left}"))):
                return book
    raise InputError(Problem(draft.origin.name, reason))


def _solved(request: Request, failure: Unmended, grid: Grid, dice: Dice) -> Book | None:
    """The book that comes of letting a solver finish the mending."""
    draft = request.draft
    palette = Palette(draft, request.rules, request.gradual, dice)
    sound = completed(draft, failure, grid, palette)
    for book in _dressings(replace(request, draft=sound), grid, palette, dice) if sound else ():
        book = replace(book, route=draft.route or book.route)
        if check(book).ok:
            return book
    return None


def _dressings(request: Request, grid: Grid, palette: Palette, dice: Dice) -> Iterator[Book]:
    """For a draft that is sound with stand-ins in its blanks. If all else spoils it, they stay."""
    for _try in range(_DRESSINGS):
        with suppress(Setback):
            yield _attempt(request, grid, dice, 0)
    if not request.demanded:
        draft = request.draft
        route = [grid.strip.number(cell) for cell in draft.route if cell]
        yield bare_book(draft, [draft.tile(cell) for cell in draft.cells()], route, palette)


def _attempt(request: Request, grid: Grid, dice: Dice, attempts_left: int) -> Book:
    palette = Palette(request.draft, request.rules, request.gradual, dice)
    drawn = sketch(request, grid, palette, dice, with_landmarks=attempts_left > 0 or bool(request.demanded))
    _announce(1, _("laying the route"))
    layout = Layout(_groundwork(request, drawn, grid, palette, dice))
    stager = Stager(Fitter(layout, palette, dice), request.difficulty)
    _check_demands(request, drawn, {rule for menu in stager.menus.values() for rule in menu})
    _announce(2, _("placing the weapons"))
    _insist(obstacles(request, stager), stager)
    is_armed = any(piece.recipe and piece.recipe.use == "weapon" for piece in layout.pieces)
    if stager.menus["weapon"] and not is_armed and attempts_left > _ATTEMPTS // 2 and not request.draft.route:
        raise Setback("")
    _furnish(request, stager)
    _announce(7, _("filling the last cells"))
    dress(layout, palette, dice)
    _check_demands(request, drawn, {piece.recipe.rule for piece in layout.pieces if piece.recipe})
    _announce(_STAGES, _("proving that there is one route"))
    book = _proved(request.draft, layout, dice)
    return _with_debuts(book) if request.gradual and is_blank(request.draft) else book


def _groundwork(request: Request, drawn: Sketch, grid: Grid, palette: Palette, dice: Dice) -> Groundwork:
    try:
        route = lay_route(request, drawn.tiles, drawn.stops, grid, palette, dice)
        if not is_blank(request.draft):
            drawn.tiles = mended(request.draft, drawn.tiles, route, grid, palette, dice)
        return groundwork(request.draft, drawn.tiles, route, grid, palette)
    except Setback:
        in_the_way = [rule for rule in request.demanded if rule in dict(drawn.landmarks)]
        if in_the_way and is_blank(request.draft):
            raise _no_room(in_the_way) from None
        raise


def _no_room(rules: Sequence[str]) -> Setback:
    message = _("there is no room for these rules: {rules}; ask for more or larger pages, or for fewer rules")
    return Setback(message.format(rules=", ".join(rules)))


def _announce(stage: int, news: str) -> None:
    report_stage(_("{news} (step {stage} of {count})").format(news=news, stage=stage, count=_STAGES))


def _insist(wishes: Sequence[Wish], stager: Stager) -> None:
    for done in range(_ROUNDS_FOR_A_WISH):
        wishes = [wish for wish in unmet(wishes, stager) if wish.patience or done < 3]
        sound = len(stager.layout.pieces)
        grant(wishes, stager)
        settle(stager.layout, sound)


def _furnish(request: Request, stager: Stager) -> None:
    wishes = showings(request, stager)
    rounds = (
        (_("laying false trails"), [stager.add_lairs, stager.add_trails, stager.add_spills]),
        (_("laying false trails"), [stager.add_gates, stager.add_trails]),
        (_("setting traps"), [stager.add_fences, stager.add_gates]),
        (_("setting traps"), [stager.add_fences]),
    )
    for stage, (news, steps) in enumerate(rounds, 3):
        _announce(stage, news)
        sound = len(stager.layout.pieces)
        grant(wishes, stager)
        stager.deal()
        for step in steps:
            step()
        settle(stager.layout, sound)
    _insist(wishes, stager)


def _check_demands(request: Request, drawn: Sketch, staged: Collection[str]) -> None:
    """Each rule that was asked for must be basic, or `staged` by a recipe, or have a tile in the sketch."""
    given = set(drawn.tiles)
    others = [RULES[name] for name in request.demanded if name not in staged]
    if missing := [rule.name for rule in others if not rule.basic and given.isdisjoint(rule.tiles.split())]:
        raise _no_room(missing)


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


def _with_debuts(book: Book) -> Book:
    """The book with a comment above each page on which the tiles of a rule first appear."""
    unseen = [rule for rule in RULES.values() if not rule.basic]
    comments = []
    for number, page in zip(book.page_numbers, book.pages, strict=True):
        tiles = {tile for row in page for tile in row}
        if new := [rule for rule in unseen if not tiles.isdisjoint(rule.tiles.split())]:
            text = _("New from here: {rules}").format(rules=", ".join(rule.name for rule in new))
            comments.append(Comment(text, f"page {number}"))
            unseen = [rule for rule in unseen if rule not in new]
    return replace(book, origin=replace(book.origin, comments=tuple(comments)))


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
