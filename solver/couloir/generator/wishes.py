"""Set pieces that a book should have at particular places: its weapons, its Boss, and one showing of each rule."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from couloir.book import spread_of
from couloir.generator.layout import Piece
from couloir.generator.palette import BOSS_PAGE, RULES
from couloir.generator.request import PATCH, Request
from couloir.generator.stager import Stager

_PATCHES_FOR_EVERY_RULE = 24
_PATCHES_FOR_A_BOSS = 20
_PATCHES_FOR_A_LEAP = 6
_PAGES_FOR_A_LOCAL_RULE = 90
_SHORTEST_WITH_A_LOCAL_RULE = 16
_SITES_TRIED = 150
_FAILURES_TO_SETTLE_FOR_LESS = 3  # for a place where a reader's mistake would not change the route


@dataclass
class Wish:
    use: str
    rules: Sequence[str]  # any one will do, the first by preference
    cells: range
    patience: int = 0  # how many failures there may be before the place widens; 0 if it never does
    piece: Piece | None = None
    failures: int = 0


def grant(wishes: Sequence[Wish], stager: Stager) -> None:
    """Try once more for each wish that has no piece in the layout."""
    stager.survey_paths()
    for wish in unmet(wishes, stager):
        size = stager.grid.strip.size
        slack = len(wish.cells) * (3 ** (wish.failures // wish.patience) - 1) if wish.patience else 0
        cells = range(max(0, wish.cells.start - slack), min(size, wish.cells.stop + slack))
        sites = stager.dice.shuffled(stager.sites(wish.use, cells))
        if wish.failures < _FAILURES_TO_SETTLE_FOR_LESS:
            sites = [site for site in sites if site in stager.layout.order or stager.short_cut(site)]
        del sites[_SITES_TRIED:]
        menus = [stager.menus[wish.use][rule] for rule in wish.rules]
        # One recipe is tried everywhere before the next, or the smallest would nearly always win.
        recipes = [recipe for menu in menus for recipe in stager.dice.shuffled(menu)]
        wish.piece = next(filter(None, (stager.place(recipe, site) for recipe in recipes for site in sites)), None)
        wish.failures += 1


def unmet(wishes: Sequence[Wish], stager: Stager) -> list[Wish]:
    laid = set(stager.layout.pieces)
    return [wish for wish in wishes if wish.piece not in laid]


def obstacles(request: Request, stager: Stager) -> list[Wish]:
    """What changes the walk itself, and so comes before anything is built along it."""
    wishes = [*_boss(request, stager), *_local_rules(request, stager)]
    for use in ("weapon", "leap"):
        wishes += [Wish(use, [rule], _debut(request, stager, rule), 1) for rule in _shown(request, stager, use)]
    patches = stager.grid.strip.size / PATCH
    weapons = max(1, round(patches * request.difficulty.weapons))
    wishes += _spaced("weapon", weapons - sum(wish.use == "weapon" for wish in wishes), stager)
    return wishes + list(_spaced("leap", int(patches / _PATCHES_FOR_A_LEAP), stager))


def showings(request: Request, stager: Stager) -> list[Wish]:
    return [
        Wish(use, [rule], _debut(request, stager, rule), 1)
        for use in ("lure", "gate")
        for rule in _shown(request, stager, use)
        if rule not in stager.menus["weapon"] and rule not in stager.menus["leap"]
    ]


def _shown(request: Request, stager: Stager, use: str) -> list[str]:
    is_long = request.gradual or stager.grid.strip.size >= _PATCHES_FOR_EVERY_RULE * PATCH
    return [rule for rule in stager.menus[use] if is_long or rule in request.demanded]


def _debut(request: Request, stager: Stager, rule: str) -> range:
    first, last = stager.palette.since[rule], request.draft.last_page
    page = first if request.gradual and not RULES[rule].basic else stager.dice.between(first, last)
    return stager.grid.cells(page, page + 1)


def _spaced(use: str, count: int, stager: Stager) -> Iterator[Wish]:
    size = stager.grid.strip.size
    rules = stager.dice.shuffled(stager.menus[use])
    for index in range(count if rules else 0):
        index_in_round = index % len(rules)
        rules = rules if index_in_round else stager.dice.shuffled(rules)
        turn = rules[index_in_round:] + rules[:index_in_round]
        yield Wish(use, turn, range(size * index // count, size * (index + 1) // count))


def _boss(request: Request, stager: Stager) -> Iterator[Wish]:
    draft, is_long = request.draft, stager.grid.strip.size >= _PATCHES_FOR_A_BOSS * PATCH
    has_his_page = BOSS_PAGE in draft.page_numbers[1:]
    for rule in stager.menus["boss"]:
        has_one = not set(RULES[rule].tiles.split()).isdisjoint(stager.layout.tiles.values())
        if (is_long or has_his_page or rule in request.demanded) and not has_one:
            page = BOSS_PAGE if has_his_page else draft.last_page - len(draft.pages) // 8
            yield Wish("boss", [rule], stager.grid.cells(page, page), 4 if has_his_page else 1)


def _local_rules(request: Request, stager: Stager) -> Iterator[Wish]:
    """A Medusa who petrifies and one who is undone by a Mirror share a spread that no landmark takes up."""
    grid, pages = stager.grid, request.draft.page_numbers
    for rule in stager.menus["gaze"]:
        if len(pages) < _SHORTEST_WITH_A_LOCAL_RULE and rule not in request.demanded:
            continue
        count = max(1, round(len(pages) / _PAGES_FOR_A_LOCAL_RULE))
        spreads = range(spread_of(min(pages[-1], stager.palette.since[rule] + 1)), spread_of(pages[-1]) + 1)
        for index in range(count):
            part = spreads[len(spreads) * index // count : len(spreads) * (index + 1) // count] or spreads
            near = part[:3] if request.gradual and index == 0 else stager.dice.shuffled(part)
            choices = [grid.cells(2 * spread, 2 * spread + 1) for spread in near]
            cells = max(choices, key=lambda cells: sum(map(stager.layout.takes_tile, cells)))
            yield from (Wish(use, [rule], cells, 4) for use in ("mirror", "gaze"))
