"""Set pieces: recipes that the book should have in particular parts, such as its weapons and its Boss.

Other recipes go wherever they happen to fit. A set piece is tried again in each round until the audit keeps it, and one
that matters is given more and more pages to fit in.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product

from couloir.base.book import spread_of
from couloir.generator.layout import Piece
from couloir.generator.palette import BOSS_PAGE
from couloir.generator.placing import Placer
from couloir.generator.recipe import Recipe
from couloir.generator.request import PATCH, Request

_PATCHES_FOR_EVERY_RULE = 24
_PATCHES_FOR_A_BOSS = 20
_PATCHES_FOR_A_LEAP = 6
_PAGES_FOR_A_LOCAL_RULE = 90
_SHORTEST_WITH_A_LOCAL_RULE = 16
_PAGES_FOR_A_HOUSE_RULE = 8
_MOST_HOUSE_PIECES = 0.75  # for each patch, beyond one for each rule
_PAGES_FOR_A_HIDDEN_LURE = 12
_SITES_TRIED = 150
_FAILURES_BEFORE_ANY_SITE = 3  # until then, only cells where a reader's mistake would change the route


@dataclass
class SetPiece:
    """A recipe of this `use` is wanted, with its marked cell among `cells`."""

    use: str
    rules: Sequence[str]  # any one will do, the first by preference
    cells: range
    widen_after: int = 0  # failures after which `cells` is widened; 0 if the set piece may be given up instead
    place: Callable[[Placer, Recipe, int], Piece | None] = Placer.place
    piece: Piece | None = None  # the last one laid for it, which the audit may have dropped since
    failures: int = 0


def try_placing(set_pieces: Sequence[SetPiece], placer: Placer) -> None:
    """Try once more for each set piece that is not in the layout."""
    placer.measure_paths()
    for set_piece in unplaced(set_pieces, placer):
        size = placer.grid.strip.size
        widenings = set_piece.failures // set_piece.widen_after if set_piece.widen_after else 0
        slack = len(set_piece.cells) * (3**widenings - 1)
        cells = range(max(0, set_piece.cells.start - slack), min(size, set_piece.cells.stop + slack))
        sites = placer.dice.shuffled(placer.sites(set_piece.use, cells))
        if set_piece.place is Placer.place_behind_leaf:
            sites = [site for site in sites if placer.grid.is_at_a_leaf(site)]
        elif set_piece.place is Placer.place and set_piece.failures < _FAILURES_BEFORE_ANY_SITE:
            sites = [site for site in sites if site in placer.layout.order or placer.short_cut(site)]
        del sites[_SITES_TRIED:]
        menus = [placer.menus[set_piece.use][rule] for rule in set_piece.rules]
        # One recipe is tried everywhere before the next, or the smallest would nearly always win.
        recipes = [recipe for menu in menus for recipe in placer.dice.shuffled(menu)]
        # The example of a rule is better on no short cut than nowhere.
        is_late = set_piece.place is Placer.place_guard and set_piece.failures > _FAILURES_BEFORE_ANY_SITE
        place = Placer.place if is_late else set_piece.place
        pieces = (place(placer, recipe, site) for recipe in recipes for site in sites)
        set_piece.piece = next(filter(None, pieces), None)
        set_piece.failures += 1


def unplaced(set_pieces: Sequence[SetPiece], placer: Placer) -> list[SetPiece]:
    laid = set(placer.layout.pieces)
    return [set_piece for set_piece in set_pieces if set_piece.piece not in laid]


def route_set_pieces(request: Request, placer: Placer) -> list[SetPiece]:
    """Those that change the walk itself, and so come before anything is built along it."""
    set_pieces = [*_boss(request, placer), *_house_rules(request, placer, "weapon", "leap")]
    set_pieces += _local_rules(request, placer)
    for use in ("weapon", "leap"):
        rules = _rules_to_show(request, placer, use)
        set_pieces += [SetPiece(use, [rule], _example_cells(request, placer, rule), 1) for rule in rules]
    patches = placer.grid.strip.size / PATCH
    weapons = max(1, round(patches * request.difficulty.weapons))
    set_pieces += _spaced("weapon", weapons - sum(set_piece.use == "weapon" for set_piece in set_pieces), placer)
    return set_pieces + list(_spaced("leap", int(patches / _PATCHES_FOR_A_LEAP), placer))


def side_set_pieces(request: Request, placer: Placer) -> list[SetPiece]:
    """Those that need room beside the finished walk, and so come before the false trails."""
    pages, difficulty = len(request.draft.pages), request.difficulty
    set_pieces = list(_house_rules(request, placer, "bluff", "lure"))
    crossing = [rule for rule in placer.dice.shuffled(placer.menus["lure"]) if request.rules[rule].across_pages]
    for part in _parts(placer, -(-pages // _PAGES_FOR_A_HIDDEN_LURE) if crossing and pages > 2 else 0):
        set_pieces.append(SetPiece("lure", crossing, part, place=Placer.place_behind_leaf))
    set_pieces += (replace(each, widen_after=2) for each in _spaced("snare", round(pages * difficulty.snares), placer))
    decoys = _spaced("decoy", round(pages * difficulty.decoys), placer)
    return set_pieces + [replace(decoy, place=Placer.place_on_side_path, widen_after=2) for decoy in decoys]


def rule_examples(request: Request, placer: Placer) -> list[SetPiece]:
    """One lure or bluff for each rule that the book must show, unless a weapon or a leap shows it."""
    return [
        SetPiece(use, [rule], _example_cells(request, placer, rule), 2 if request.teaches else 1, place)
        for use, place in (("lure", Placer.place_guard), ("bluff", Placer.place))
        for rule in _rules_to_show(request, placer, use)
        if rule not in placer.menus["weapon"] and rule not in placer.menus["leap"]
    ]


def _rules_to_show(request: Request, placer: Placer, use: str) -> list[str]:
    """All of the book's own in a long book or one that teaches; otherwise those that were asked for."""
    is_long = request.teaches or placer.grid.strip.size >= _PATCHES_FOR_EVERY_RULE * PATCH
    own = (rule for rule in placer.menus[use] if not request.rules[rule].house)
    return [rule for rule in own if rule in request.demanded or (is_long and _can_be_shown(request, rule))]


def _can_be_shown(request: Request, rule: str) -> bool:
    """The lures of a basic rule call on other rules, which an easy book may not have."""
    return not request.rules[rule].basic or request.gradual or not request.teaches


def _example_cells(request: Request, placer: Placer, rule: str) -> range:
    """Two pages for the example of a rule: where a book that teaches brings it in, or else where it is in the theme."""
    first, last = placer.palette.since[rule], request.draft.last_page
    themed = [2 * spread for spread, theme in placer.palette.themes.items() if rule in theme]
    if not request.teaches or request.rules[rule].basic:
        first = placer.dice.pick(themed) if themed else placer.dice.between(first, last)
    return placer.grid.cells(first, first + 1)


def _parts(placer: Placer, count: int, first_page: int = 0) -> list[range]:
    """The cells from that page on, in so many equal parts."""
    cells = placer.grid.cells(first_page, placer.grid.page(placer.grid.strip.size - 1))
    return [cells[len(cells) * index // count : len(cells) * (index + 1) // count] for index in range(count)]


def _spaced(use: str, count: int, placer: Placer) -> Iterator[SetPiece]:
    """One set piece for each of `count` equal parts of the book. The rules take turns at being preferred."""
    # A house rule's key may never be used up, and a second one would then be needless.
    menus = placer.menus[use].items()
    rules = placer.dice.shuffled(rule for rule, menu in menus if not (menu[0].learnt and menu[0].fetch))
    for index, part in enumerate(_parts(placer, count if rules else 0)):
        index_in_round = index % len(rules)
        rules = rules if index_in_round else placer.dice.shuffled(rules)
        yield SetPiece(use, rules[index_in_round:] + rules[:index_in_round], part)


def _house_rules(request: Request, placer: Placer, *uses: str) -> Iterator[SetPiece]:
    """Each house rule, where the route turns on it: as an obstacle, a leap or a bluff, or as a lure on a short cut."""
    house = [rule for rule in request.rules.values() if rule.house]
    room = int(placer.grid.strip.size / PATCH * _MOST_HOUSE_PIECES / max(1, len(house)))
    count = 1 + min(room, len(request.draft.pages) // _PAGES_FOR_A_HOUSE_RULE)
    shown = set(placer.layout.groundwork.given.tiles.values())
    for rule, use in product(house, uses):
        menu = placer.menus[use].get(rule.name, [])
        if not menu or (use == "lure" and rule.name in placer.menus["weapon"]):
            continue
        if use == "weapon" and not shown.isdisjoint(rule.tiles) and menu[0].fetch:
            continue  # a key and its door are two rules with one recipe
        shown |= frozenset.intersection(*(recipe.words for recipe in menu))
        parts = _parts(placer, 1 if menu[0].fetch else count, placer.palette.since[rule.name])
        if rule.local:
            # It holds on the spreads where the author put it, or else on a few, which its lures and bluffs share.
            pages = [page for page, name in request.draft.local_rules if name == rule.local]
            pages = pages or [placer.grid.page(part[len(part) // 2]) for part in parts if part]
            parts = [placer.grid.spread_cells(spread_of(page)) for page in pages] * 2
        place = Placer.place_guard if use == "lure" else Placer.place
        for index, part in enumerate(parts):
            yield SetPiece(use, [rule.name], part, 0 if index else 2, place)


def _boss(request: Request, placer: Placer) -> Iterator[SetPiece]:
    """On his own page if the book has it, and otherwise near the end."""
    draft, is_long = request.draft, placer.grid.strip.size >= _PATCHES_FOR_A_BOSS * PATCH
    has_his_page = BOSS_PAGE in draft.page_numbers[1:]
    for rule in placer.menus["boss"]:
        has_one = not set(request.rules[rule].tiles).isdisjoint(placer.layout.tiles.values())
        if (is_long or has_his_page or rule in request.demanded) and not has_one:
            page = BOSS_PAGE if has_his_page else draft.last_page - len(draft.pages) // 8
            yield SetPiece("boss", [rule], placer.grid.cells(page, page), 4 if has_his_page else 1)


def _local_rules(request: Request, placer: Placer) -> Iterator[SetPiece]:
    """A Medusa who petrifies and one who is undone by a Mirror share a spread that no landmark takes up."""
    grid, pages = placer.grid, request.draft.page_numbers
    for rule in placer.menus["gaze"]:
        own = [spread_of(page) for page, name in request.draft.local_rules if name == request.rules[rule].local]
        for spread in own:
            yield from (SetPiece(use, [rule], grid.spread_cells(spread)) for use in ("mirror", "gaze"))
        if own or (len(pages) < _SHORTEST_WITH_A_LOCAL_RULE and rule not in request.demanded):
            continue
        count = max(1, round(len(pages) / _PAGES_FOR_A_LOCAL_RULE))
        spreads = range(spread_of(min(pages[-1], placer.palette.since[rule] + 1)), spread_of(pages[-1]) + 1)
        for index in range(count):
            part = spreads[len(spreads) * index // count : len(spreads) * (index + 1) // count] or spreads
            near = part[:3] if request.teaches and index == 0 else placer.dice.shuffled(part)
            options = [grid.spread_cells(spread) for spread in near]
            cells = max(options, key=lambda cells: sum(map(placer.layout.takes_tile, cells)))
            yield from (SetPiece(use, [rule], cells, 4) for use in ("mirror", "gaze"))
