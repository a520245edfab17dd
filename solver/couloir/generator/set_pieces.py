"""Set pieces: recipes that the book should have in particular parts, such as its weapons and its Boss.

Other recipes go wherever they happen to fit. A set piece is tried again in each round until the audit keeps it, and one
that matters is given more and more pages to fit in.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from couloir.book import spread_of
from couloir.generator.layout import Piece
from couloir.generator.palette import BOSS_PAGE, RULES
from couloir.generator.placing import Placer
from couloir.generator.request import PATCH, Request

_PATCHES_FOR_EVERY_RULE = 24
_PATCHES_FOR_A_BOSS = 20
_PATCHES_FOR_A_LEAP = 6
_PAGES_FOR_A_LOCAL_RULE = 90
_SHORTEST_WITH_A_LOCAL_RULE = 16
_SITES_TRIED = 150
_FAILURES_BEFORE_ANY_SITE = 3  # until then, only cells where a reader's mistake would change the route


@dataclass
class SetPiece:
    """A recipe of this `use` is wanted, with its marked cell among `cells`."""

    use: str
    rules: Sequence[str]  # any one will do, the first by preference
    cells: range
    widen_after: int = 0  # failures after which `cells` is widened; 0 if the set piece may be given up instead
    piece: Piece | None = None  # the last one laid for it, which the audit may have dropped since
    failures: int = 0


def try_placing(set_pieces: Sequence[SetPiece], placer: Placer) -> None:
    """Try once more for each set piece that is not in the layout."""
    placer.measure_paths()
    for set_piece in unplaced(set_pieces, placer):
        size = placer.grid.strip.size
        slack = (
            len(set_piece.cells) * (3 ** (set_piece.failures // set_piece.widen_after) - 1)
            if set_piece.widen_after
            else 0
        )
        cells = range(max(0, set_piece.cells.start - slack), min(size, set_piece.cells.stop + slack))
        sites = placer.dice.shuffled(placer.sites(set_piece.use, cells))
        if set_piece.failures < _FAILURES_BEFORE_ANY_SITE:
            sites = [site for site in sites if site in placer.layout.order or placer.short_cut(site)]
        del sites[_SITES_TRIED:]
        menus = [placer.menus[set_piece.use][rule] for rule in set_piece.rules]
        # One recipe is tried everywhere before the next, or the smallest would nearly always win.
        recipes = [recipe for menu in menus for recipe in placer.dice.shuffled(menu)]
        set_piece.piece = next(filter(None, (placer.place(recipe, site) for recipe in recipes for site in sites)), None)
        set_piece.failures += 1


def unplaced(set_pieces: Sequence[SetPiece], placer: Placer) -> list[SetPiece]:
    laid = set(placer.layout.pieces)
    return [set_piece for set_piece in set_pieces if set_piece.piece not in laid]


def route_set_pieces(request: Request, placer: Placer) -> list[SetPiece]:
    """Those that change the walk itself, and so come before anything is built along it."""
    set_pieces = [*_boss(request, placer), *_local_rules(request, placer)]
    for use in ("weapon", "leap"):
        set_pieces += [
            SetPiece(use, [rule], _example_cells(request, placer, rule), 1)
            for rule in _rules_to_show(request, placer, use)
        ]
    patches = placer.grid.strip.size / PATCH
    weapons = max(1, round(patches * request.difficulty.weapons))
    set_pieces += _spaced("weapon", weapons - sum(set_piece.use == "weapon" for set_piece in set_pieces), placer)
    return set_pieces + list(_spaced("leap", int(patches / _PATCHES_FOR_A_LEAP), placer))


def rule_examples(request: Request, placer: Placer) -> list[SetPiece]:
    """One lure or bluff for each rule that the book must show, unless a weapon or a leap shows it."""
    return [
        SetPiece(use, [rule], _example_cells(request, placer, rule), 1)
        for use in ("lure", "bluff")
        for rule in _rules_to_show(request, placer, use)
        if rule not in placer.menus["weapon"] and rule not in placer.menus["leap"]
    ]


def _rules_to_show(request: Request, placer: Placer, use: str) -> list[str]:
    """All of them in a long or gradual book; otherwise those that were asked for."""
    is_long = request.gradual or placer.grid.strip.size >= _PATCHES_FOR_EVERY_RULE * PATCH
    return [rule for rule in placer.menus[use] if is_long or rule in request.demanded]


def _example_cells(request: Request, placer: Placer, rule: str) -> range:
    """Two pages for the example of a rule: where a gradual book brings it in, or else anywhere."""
    first, last = placer.palette.since[rule], request.draft.last_page
    page = first if request.gradual and not RULES[rule].basic else placer.dice.between(first, last)
    return placer.grid.cells(page, page + 1)


def _spaced(use: str, count: int, placer: Placer) -> Iterator[SetPiece]:
    """One set piece for each of `count` equal parts of the book. The rules take turns at being preferred."""
    size = placer.grid.strip.size
    rules = placer.dice.shuffled(placer.menus[use])
    for index in range(count if rules else 0):
        index_in_round = index % len(rules)
        rules = rules if index_in_round else placer.dice.shuffled(rules)
        turn = rules[index_in_round:] + rules[:index_in_round]
        yield SetPiece(use, turn, range(size * index // count, size * (index + 1) // count))


def _boss(request: Request, placer: Placer) -> Iterator[SetPiece]:
    """On his own page if the book has it, and otherwise near the end."""
    draft, is_long = request.draft, placer.grid.strip.size >= _PATCHES_FOR_A_BOSS * PATCH
    has_his_page = BOSS_PAGE in draft.page_numbers[1:]
    for rule in placer.menus["boss"]:
        has_one = not set(RULES[rule].tiles).isdisjoint(placer.layout.tiles.values())
        if (is_long or has_his_page or rule in request.demanded) and not has_one:
            page = BOSS_PAGE if has_his_page else draft.last_page - len(draft.pages) // 8
            yield SetPiece("boss", [rule], placer.grid.cells(page, page), 4 if has_his_page else 1)


def _local_rules(request: Request, placer: Placer) -> Iterator[SetPiece]:
    """A Medusa who petrifies and one who is undone by a Mirror share a spread that no landmark takes up."""
    grid, pages = placer.grid, request.draft.page_numbers
    for rule in placer.menus["gaze"]:
        if len(pages) < _SHORTEST_WITH_A_LOCAL_RULE and rule not in request.demanded:
            continue
        count = max(1, round(len(pages) / _PAGES_FOR_A_LOCAL_RULE))
        spreads = range(spread_of(min(pages[-1], placer.palette.since[rule] + 1)), spread_of(pages[-1]) + 1)
        for index in range(count):
            part = spreads[len(spreads) * index // count : len(spreads) * (index + 1) // count] or spreads
            near = part[:3] if request.gradual and index == 0 else placer.dice.shuffled(part)
            options = [grid.spread_cells(spread) for spread in near]
            cells = max(options, key=lambda cells: sum(map(placer.layout.takes_tile, cells)))
            yield from (SetPiece(use, [rule], cells, 4) for use in ("mirror", "gaze"))
