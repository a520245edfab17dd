"""One run through the stages that the package's docstring lists, from a request to a book that `check` has passed."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from couloir.base.book import Book
from couloir.base.errors import LimitReached
from couloir.base.i18n import _
from couloir.base.limits import report_stage
from couloir.checking.check import check
from couloir.checking.shortfall import counters_lacking
from couloir.game.game import Game, Path
from couloir.generator.audit import Audit
from couloir.generator.dice import Dice
from couloir.generator.drafts.mending import mended
from couloir.generator.drafts.own_tiles import Mattering, OwnTile, key_tiles
from couloir.generator.drafts.sieges import besieged
from couloir.generator.drafts.weaving import Weaver, lay_guards
from couloir.generator.filling import fill_the_rest
from couloir.generator.groundwork import Sketch, bare_book, groundwork, routes_for
from couloir.generator.large_features import sketch
from couloir.generator.layout import Groundwork, Lattice, Layout
from couloir.generator.learning.tolls import first_shortage, keep_corners, supplied, with_tolls
from couloir.generator.lines import with_lines, with_rule_comments
from couloir.generator.palette import Palette
from couloir.generator.placing import Placer
from couloir.generator.request import AttemptFailed, Request, is_blank
from couloir.generator.route import Visit
from couloir.generator.set_pieces import (
    SetPiece,
    route_set_pieces,
    rule_examples,
    side_set_pieces,
    try_placing,
    unplaced,
)
from couloir.rules.facts import printed_tiles

STAGES = 9
_ROUNDS_FOR_A_SET_PIECE = 6
_TRIES_FOR_A_HOUSE_RULE = 4  # tiles of it that are tested for mattering


class ShortOfCounter(AttemptFailed):
    """Even the shortest route through the sketch cannot be paid for."""


@dataclass
class Attempt:
    """`own` is the author's tiles. With some `whim` (see `Weaver`) the route is planned round them, and with none
    they may only become guards. Without `landmarks`, the route is free to go straight. An `armed` attempt gives up if
    it finds no room for a weapon."""

    request: Request
    grid: Lattice
    dice: Dice
    own: Sequence[OwnTile] = ()
    whim: float = 0
    landmarks: bool = True
    armed: bool = False

    def run(self) -> tuple[Book, Path, set[str]]:
        """The book, its route, and the house rules that decide something in it. Raises AttemptFailed."""
        request, dice = self.request, self.dice
        palette, helping = Palette(request, dice), Palette(request.for_own_tiles())
        drawn = sketch(request, self.grid, palette, dice, with_landmarks=self.landmarks)
        guards = self._plan_for_own_tiles(drawn, helping)
        announce(1, _("laying the route"))
        layout = Layout(self._groundwork(drawn, helping))
        placer, audit = Placer(layout, palette, dice, request), Audit(layout, request.seam)
        tolls = [tile for tile in request.lessons.tolls if palette.tiles_for(tile, request.draft.last_page)]
        self._check_demands(drawn, {rule for menu in placer.menus.values() for rule in menu}, house=False)
        announce(2, _("placing the weapons"))
        for _round in range(2 if guards else 0):
            lay_guards(guards, placer)
            audit.drop_faulty_pieces()
        _place_set_pieces(route_set_pieces(request, placer), placer, audit)
        is_armed = any(piece.recipe and piece.recipe.use == "weapon" for piece in layout.pieces)
        if self.armed and placer.menus["weapon"] and not is_armed:
            raise AttemptFailed("", cost=0)
        _place_set_pieces(side_set_pieces(request, placer), placer, audit)
        corners = [piece.guard for piece in keep_corners(layout, tolls, dice)]
        _add_traps(request, placer, audit)
        announce(7, _("filling the last cells"))
        fill_the_rest(audit, palette, dice)
        announce(8, _("proving that there is one route"))
        books = with_tolls(layout.book(), layout, corners, tolls, palette, dice) if tolls else iter([layout.book()])
        book = self._proved(books, layout)
        used = self._house_rules_used(book, layout)
        self._check_demands(drawn, {*used, *(piece.recipe.rule for piece in layout.pieces if piece.recipe)}, house=True)
        if request.gradual:
            book = with_rule_comments(book, request.rules)
        return book, layout.walk(), used

    def _plan_for_own_tiles(self, drawn: Sketch, palette: Palette) -> list[OwnTile]:
        """Weave them in, and have the route pass the keys that a `require:` line names. Returns those to be guards."""
        draft = self.request.draft
        guards = list(self.own)
        if guards and self.whim:
            guards = Weaver(draft, drawn, self.grid, palette, self.dice, self.whim).weave(self.own)
        visited = {cell for visit in drawn.visits for cell in visit.cells}
        required = (cell for cell in map(self.grid.strip.number, draft.required) if cell not in visited)
        if not draft.route:
            drawn.visits += [Visit((cell,)) for cell in required if drawn.tiles[cell] in key_tiles(palette)]
        return guards

    def _groundwork(self, drawn: Sketch, palette: Palette) -> Groundwork:
        request, draft = self.request, self.request.draft
        try:
            route, drawn.tiles = self._affordable_route(drawn, palette)
            if draft.route and self.whim:
                own = [tile.cell for tile in self.own if not tile.opens]
                drawn.tiles = besieged(drawn.tiles, own, route, self.grid, palette, self.dice)
            if not is_blank(draft):
                patient = not (self.own and self.whim)
                route, drawn.tiles = mended(draft, drawn.tiles, route, self.grid, palette, self.dice, patient=patient)
            return groundwork(draft, drawn.tiles, route, self.grid, palette)
        except AttemptFailed:
            in_the_way = [rule for rule in request.demanded if rule in dict(drawn.landmarks)]
            if in_the_way and is_blank(draft):
                raise _no_room(in_the_way) from None
            raise

    def _affordable_route(self, drawn: Sketch, palette: Palette) -> tuple[Path, list[str]]:
        """The longest route that the counters allow, and the tiles with the supplies that it needs."""
        draft = self.request.draft
        supplies = [tile for tile in palette.lessons.supplies if palette.tiles_for(tile, draft.last_page)]

        def play(route: Path, tiles: list[str]) -> Game:
            return Game(bare_book(draft, tiles, route, palette), lenient=True)

        for route in routes_for(self.request, drawn, self.grid, palette, self.dice):
            if not draft.house_rules:
                return route, drawn.tiles
            tiles = supplied(drawn.tiles, route, supplies, partial(play, route))
            game = play(route, tiles)
            if (short := first_shortage(game, route)) is None:
                return route, tiles
            failure = _short_of_counter(game, route[: short + 1])
        raise failure

    def _check_demands(self, drawn: Sketch, placed: Collection[str], *, house: bool) -> None:
        """Each rule that was asked for must be basic, or among those `placed`, or have a tile in the sketch. Of the
        `house` rules, one that was not seen to do anything is excused."""
        given = {*drawn.tiles, *self.request.lessons.scenery}
        others = [self.request.rules[name] for name in self.request.demanded if name not in placed]
        others = [rule for rule in others if not rule.basic and (house or not rule.house)]
        others = [rule for rule in others if not rule.house or self.request.lessons.know(rule)]
        if missing := [rule.name for rule in others if given.isdisjoint(rule.tiles)]:
            raise _no_room(missing)

    def _proved(self, books: Iterator[Book], layout: Layout) -> Book:
        """The first of the books that `check` passes, with its lines."""
        seam, reason = self.request.seam, _("no book with exactly one route was found; try another seed")
        for bare in books:
            book = with_lines(bare, self.request.draft, layout, self.dice)
            # The other lines have just been tested.
            result = check(replace(book, required=self.request.draft.required, traps=()))
            if result.verdict == "undecided":
                raise LimitReached(result.reason)
            if result.ok and (not seam or seam.holds(book)):
                return book
            if result.ok:
                reason = _("no chapter was found that leaves the volume one route, with nothing crossing the seam")
        raise AttemptFailed(reason)

    def _house_rules_used(self, book: Book, layout: Layout) -> set[str]:
        """A tile is used if one of its kind matters, or is paid for on the route; a local rule, if the answer changes
        without it."""
        house = [rule for rule in self.request.rules.values() if rule.house]
        if not house:
            return set()
        game, walk, tiles, lessons = Game(book), layout.walk(), printed_tiles(book), self.request.lessons
        judge, lines = Mattering(game, walk, ()), set(game.path((*book.required, *book.traps)))
        paid = {tiles[cell] for cell in walk if game.counters} & set(lessons.tolls)
        likely = [*lines, *layout.guards - {-1}]
        likely += [
            cell for piece in layout.pieces if piece.guard >= 0 or piece.mark in layout.order for cell in piece.tiles
        ]
        likely += [*layout.groundwork.given.tiles, *walk]
        used = set()
        for rule in house:
            cells = [cell for cell in dict.fromkeys(likely) if tiles[cell] in rule.tiles][:_TRIES_FOR_A_HOUSE_RULE]
            if not paid.isdisjoint(rule.tiles) or any(cell in lines or judge.matters(cell) for cell in cells):
                used.add(rule.name)
            elif any(name == rule.local for _page, name in book.local_rules):
                others = tuple(each for each in book.local_rules if each[1] != rule.local)
                without = replace(book, local_rules=others, route=game.walk(walk), required=(), traps=())
                if Game(without, lenient=True).flaws or not check(without).ok:
                    used.add(rule.name)
        return used


def _short_of_counter(game: Game, path: Path) -> ShortOfCounter:
    """The last step of the path cannot be paid for."""
    names = counters_lacking(game, path[-2:], game.force_along(path)[-2].state)
    message = _("the shortest route that was found runs out of {counter} at {cell}; allow more with a set: line")
    return ShortOfCounter(message.format(counter=names, cell=game.strip.cell(path[-1])))


def _no_room(rules: Sequence[str]) -> AttemptFailed:
    message = _("there is no room for these rules: {rules}; ask for more or larger pages, or for fewer rules")
    return AttemptFailed(message.format(rules=", ".join(rules)))


def announce(stage: int, news: str) -> None:
    report_stage(_("{news} (step {stage} of {count})").format(news=news, stage=stage, count=STAGES))


def _place_set_pieces(set_pieces: Sequence[SetPiece], placer: Placer, audit: Audit) -> None:
    """Place and audit them for a few rounds. Those that may be given up get only three."""
    for done in range(_ROUNDS_FOR_A_SET_PIECE):
        set_pieces = [set_piece for set_piece in unplaced(set_pieces, placer) if set_piece.widen_after or done < 3]
        if not set_pieces:
            return
        try_placing(set_pieces, placer)
        audit.drop_faulty_pieces()


def _add_traps(request: Request, placer: Placer, audit: Audit) -> None:
    """False trails, lures and bluffs, in four audited rounds. The examples of rules go first in each."""
    set_pieces = rule_examples(request, placer)
    rounds = (
        (_("laying false trails"), [placer.add_large_lures, placer.add_trails, placer.add_lures_across_pages]),
        (_("laying false trails"), [placer.add_bluffs, placer.add_trails]),
        (_("setting traps"), [placer.add_lures, placer.add_bluffs]),
        (_("setting traps"), [placer.add_lures]),
    )
    for stage, (news, additions) in enumerate(rounds, 3):
        announce(stage, news)
        try_placing(set_pieces, placer)
        placer.pick_recipes()
        for add in additions:
            add()
        audit.drop_faulty_pieces()
    _place_set_pieces(set_pieces, placer, audit)
