"""`generate`: from a request to a book that `check` has passed.

An attempt runs the stages that the package's docstring lists. One that falls short is thrown away, and the next starts
afresh with other random choices.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from couloir.analysis.check import check
from couloir.analysis.requirements import needless_tiles
from couloir.book import Book, Cell, Comment
from couloir.errors import InputError, LimitReached, Problem
from couloir.generator.audit import drop_faulty_pieces
from couloir.generator.dice import Dice
from couloir.generator.drafts.by_guessing import GuessingFailed, filled_by_guessing
from couloir.generator.drafts.by_solver import filled_by_solver
from couloir.generator.filling import fill_the_rest
from couloir.generator.groundwork import bare_book, groundwork, lay_route
from couloir.generator.landmarks import Sketch, sketch
from couloir.generator.layout import Grid, Groundwork, Layout, tiles_of
from couloir.generator.palette import RULES, Palette
from couloir.generator.placing import Placer
from couloir.generator.request import AttemptFailed, Request, blank_draft, is_blank, request_for
from couloir.generator.set_pieces import SetPiece, route_set_pieces, rule_examples, try_placing, unplaced
from couloir.generator.titles import title
from couloir.i18n import _
from couloir.limits import report_stage

_ATTEMPTS = 8
_TRIES_AFTER_SOLVING = 3
_STAGES = 8
_ROUNDS_FOR_A_SET_PIECE = 6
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
        except AttemptFailed as failure:
            reason, left = str(failure), left - failure.cost
            if isinstance(failure, GuessingFailed) and (
                book := _solved(request, failure, grid, Dice(f"{seed} {left}"))
            ):
                return book
    raise InputError(Problem(draft.origin.name, reason))


def _solved(request: Request, failure: GuessingFailed, grid: Grid, dice: Dice) -> Book | None:
    """The book that comes of letting a solver fill the blanks that guessing could not."""
    draft = request.draft
    palette = Palette(draft, request.rules, request.gradual, dice)
    filled = filled_by_solver(draft, failure, grid, palette)
    for book in _finished(replace(request, draft=filled), grid, palette, dice) if filled else ():
        # The book has passed `check` with its route spelled out. Only an author's route with "..." is still untested.
        if draft.route in ((), book.route) or check(book := replace(book, route=draft.route)).ok:
            return book
    return None


def _finished(request: Request, grid: Grid, palette: Palette, dice: Dice) -> Iterator[Book]:
    """Books for a draft that passes `check` with stand-ins in its blanks. The last resort is to leave those in."""
    for _try in range(_TRIES_AFTER_SOLVING):
        with suppress(AttemptFailed):
            yield _attempt(request, grid, dice, 0)
    if not request.demanded:
        route = [grid.strip.number(cell) for cell in request.draft.route if cell]
        yield bare_book(request.draft, tiles_of(request.draft), route, palette)


def _attempt(request: Request, grid: Grid, dice: Dice, attempts_left: int) -> Book:
    """One run through the stages, or AttemptFailed. The last attempt does without landmarks, if it may."""
    palette = Palette(request.draft, request.rules, request.gradual, dice)
    drawn = sketch(request, grid, palette, dice, with_landmarks=attempts_left > 0 or bool(request.demanded))
    _announce(1, _("laying the route"))
    layout = Layout(_groundwork(request, drawn, grid, palette, dice))
    placer = Placer(layout, palette, dice, request.difficulty)
    _check_demands(request, drawn, {rule for menu in placer.menus.values() for rule in menu})
    _announce(2, _("placing the weapons"))
    _place_set_pieces(route_set_pieces(request, placer), placer)
    is_armed = any(piece.recipe and piece.recipe.use == "weapon" for piece in layout.pieces)
    if placer.menus["weapon"] and not is_armed and attempts_left > _ATTEMPTS // 2 and not request.draft.route:
        raise AttemptFailed("")  # a route with no weapon is dull, and enough attempts are left to try for one
    _add_traps(request, placer)
    _announce(7, _("filling the last cells"))
    fill_the_rest(layout, palette, dice)
    _check_demands(request, drawn, {piece.recipe.rule for piece in layout.pieces if piece.recipe})
    _announce(_STAGES, _("proving that there is one route"))
    book = _proved(request.draft, layout, dice)
    return _with_rule_comments(book) if request.gradual and is_blank(request.draft) else book


def _groundwork(request: Request, drawn: Sketch, grid: Grid, palette: Palette, dice: Dice) -> Groundwork:
    try:
        route = lay_route(request, drawn.tiles, drawn.stops, grid, palette, dice)
        if not is_blank(request.draft):
            drawn.tiles = filled_by_guessing(request.draft, drawn.tiles, route, grid, palette, dice)
        return groundwork(request.draft, drawn.tiles, route, grid, palette)
    except AttemptFailed:
        in_the_way = [rule for rule in request.demanded if rule in dict(drawn.landmarks)]
        if in_the_way and is_blank(request.draft):
            raise _no_room(in_the_way) from None
        raise


def _no_room(rules: Sequence[str]) -> AttemptFailed:
    message = _("there is no room for these rules: {rules}; ask for more or larger pages, or for fewer rules")
    return AttemptFailed(message.format(rules=", ".join(rules)))


def _announce(stage: int, news: str) -> None:
    report_stage(_("{news} (step {stage} of {count})").format(news=news, stage=stage, count=_STAGES))


def _place_set_pieces(set_pieces: Sequence[SetPiece], placer: Placer) -> None:
    """Place and audit them for a few rounds. Those that may be given up get only three."""
    for done in range(_ROUNDS_FOR_A_SET_PIECE):
        set_pieces = [set_piece for set_piece in unplaced(set_pieces, placer) if set_piece.widen_after or done < 3]
        if not set_pieces:
            return
        audited = len(placer.layout.pieces)
        try_placing(set_pieces, placer)
        drop_faulty_pieces(placer.layout, audited)


def _add_traps(request: Request, placer: Placer) -> None:
    """False trails, lures and bluffs, in four audited rounds. The examples of rules go first in each."""
    set_pieces = rule_examples(request, placer)
    rounds = (
        (_("laying false trails"), [placer.add_large_lures, placer.add_trails, placer.add_lures_across_pages]),
        (_("laying false trails"), [placer.add_bluffs, placer.add_trails]),
        (_("setting traps"), [placer.add_lures, placer.add_bluffs]),
        (_("setting traps"), [placer.add_lures]),
    )
    for stage, (news, additions) in enumerate(rounds, 3):
        _announce(stage, news)
        audited = len(placer.layout.pieces)
        try_placing(set_pieces, placer)
        placer.pick_recipes()
        for add in additions:
            add()
        drop_faulty_pieces(placer.layout, audited)
    _place_set_pieces(set_pieces, placer)


def _check_demands(request: Request, drawn: Sketch, placed: Collection[str]) -> None:
    """Each rule that was asked for must be basic, or among those `placed`, or have a tile in the sketch."""
    given = set(drawn.tiles)
    others = [RULES[name] for name in request.demanded if name not in placed]
    if missing := [rule.name for rule in others if not rule.basic and given.isdisjoint(rule.tiles)]:
        raise _no_room(missing)


def _proved(draft: Book, layout: Layout, dice: Dice) -> Book:
    """The finished book, with its `route:` line and `require:` lines, once `check` has passed it."""
    strip = layout.grid.strip
    book = replace(layout.book(), route=draft.route or tuple(map(strip.cell, layout.walk())))
    keys = _key_cells(layout, dice)[: max(0, _MOST_REQUIREMENTS - len(draft.required))]
    needless = set(needless_tiles(book, keys))
    added = sorted(cell for cell in keys if cell not in needless and cell not in draft.required)
    book = replace(book, required=(*draft.required, *added))
    result = check(book)
    if result.verdict == "undecided":
        raise LimitReached(result.reason)
    if not result.ok:
        raise AttemptFailed(_("no book with exactly one route was found; try another seed"))
    return book


def _with_rule_comments(book: Book) -> Book:
    """The book with a comment above each page on which the tiles of a rule first appear."""
    unseen = [rule for rule in RULES.values() if not rule.basic]
    comments = []
    for number, page in zip(book.page_numbers, book.pages, strict=True):
        tiles = {tile for row in page for tile in row}
        if new := [rule for rule in unseen if not tiles.isdisjoint(rule.tiles)]:
            text = _("New from here: {rules}").format(rules=", ".join(rule.name for rule in new))
            comments.append(Comment(text, f"page {number}"))
            unseen = [rule for rule in unseen if rule not in new]
    return replace(book, origin=replace(book.origin, comments=tuple(comments)))


def _key_cells(layout: Layout, dice: Dice) -> list[Cell]:
    """The tiles to offer as `require:` lines: the Boss's weapons, then one for each other rule, then the rest."""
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
