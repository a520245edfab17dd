"""What one book is made of: the page on which each rule comes in, each spread's theme, and the tiles and recipes."""

from couloir.base.book import spread_of
from couloir.base.errors import InputError
from couloir.base.graphs import grouped
from couloir.base.i18n import _
from couloir.generator.dice import Dice
from couloir.generator.named_rules import PALETTE, PLAIN_TILES, members
from couloir.generator.recipe import NUMBER, Recipe, recipes
from couloir.generator.request import Request
from couloir.rules.rulebook import rulebook_of

BOSS_PAGE: int = PALETTE["boss_page"]

_TEACHING_SHARE = 0.7  # of a book that teaches, by the end of which every rule that it must show is in
_OPENING_RULES = 2  # of an easy book, besides the basic ones
_PAGES_FOR_A_RULE = 2  # in an easy book
_FILLERS = ("@harmless", "@harmful", "@tamed", "@innocent")


class Palette:
    """`since` gives the first page of each rule in use, and `themes` the few rules that each spread is about.

    Without `dice`, there are no themes and every rule is in from the start. That serves to help an author's own tiles.
    """

    def __init__(self, request: Request, dice: Dice | None = None) -> None:
        book, self.rules, self.lessons = request.draft, request.rules, request.lessons
        self.since = _first_pages(request) if dice else dict.fromkeys(self.rules, book.first_page)
        self._tile_since = {tile: book.first_page for tile in PLAIN_TILES if tile in rulebook_of(book).tiles}
        self._tile_since |= {tile: page for name, page in self.since.items() for tile in self.rules[name].tiles}
        if "number" in self.since:
            self._tile_since[NUMBER] = self.since["number"]
        self._rule_of = {tile: rule for rule in self.rules.values() for tile in rule.tiles}
        self.cunning, self._request = request.difficulty.cunning, request
        self.recipes = _recipes(request)
        self.themes = self._dealt(request, dice) if dice else {}
        sceneries = dice.shuffled(PALETTE["sceneries"]) if dice else []
        self._scenery = {spread: sceneries[spread % len(sceneries)].split() for spread in self.themes}
        self._options: dict[tuple[str, int], list[str]] = {}
        self.open_stand_in = self._first_of(PALETTE["open_stand_ins"].split())
        self.shut_stand_in = self._first_of([*PALETTE["shut_stand_ins"].split(), *self.lessons.barriers])

    def allows(self, rule: str, page: int) -> bool:
        return self.since.get(rule, page + 1) <= page

    def favour(self, rule: str, spread: int) -> float:
        """A crowded spread has no room for more, so a book also grows harder by turning to the subtle rules."""
        return self._request.difficulty.subtlety * self._request.height(spread) ** 3 if self.rules[rule].subtle else 1

    def tiles_for(self, word: str, page: int) -> list[str]:
        """The tiles that a word of a recipe may be on this page. Of a group, those that suit the spread's theme."""
        if (word, page) not in self._options:
            house = {"@harmless": self.lessons.scenery * 2, "@harmful": self.lessons.barriers}.get(word, ())
            found = [tile for tile in (*members(word), *house) if self._tile_since.get(tile, page + 1) <= page]
            if word[0] in "@=" and spread_of(page) in self.themes:
                found = [tile for tile in found if self._suits(tile, word, spread_of(page))] or found
            self._options[word, page] = found or [self.open_stand_in] * (word in ("@ground", "@innocent"))
        return self._options[word, page]

    def tiles_in(self, recipe: Recipe, word: str, page: int) -> list[str]:
        """The same for a word of this recipe."""
        return [word] if recipe.learnt and word[0] != "@" else self.tiles_for(word, page)

    def _suits(self, tile: str, word: str, spread: int) -> bool:
        """A tile that only fills a cell brings in no rule from outside the theme."""
        rule = self._rule_of.get(tile)
        if rule and not rule.basic:
            return rule.house or rule.name in self.themes[spread] or word not in _FILLERS
        return tile in self._scenery[spread] or word == "@prey"

    def _dealt(self, request: Request, dice: Dice) -> dict[int, tuple[str, ...]]:
        """A theme is the rules that are new on the spread, one whose lures are plentiful, and then those that have
        waited longest. So neighbouring spreads differ, and every rule has its turn."""
        level, themes = request.difficulty.level, {}
        having = {each.rule for use in ("lure", "bluff") for each in self.recipes[use] if each.level <= level}
        rules = [self.rules[name] for name in self.since if name in having]
        rules = [rule for rule in rules if not rule.basic and not rule.local]
        first, last = spread_of(request.draft.first_page), spread_of(request.draft.last_page)
        seen = dict.fromkeys(rules, first - 2)
        for spread in range(first, last + 1):
            ready = [rule for rule in rules if self.allows(rule.name, 2 * spread + 1)]
            waited = {rule: (spread - seen[rule]) * min(1, rule.weight) * (0.5 + dice.fraction()) for rule in ready}
            ready.sort(key=lambda rule: -waited[rule] * self.favour(rule.name, spread))
            new = [rule for rule in ready if spread > first and spread_of(self.since[rule.name]) == spread]
            anchor = [rule for rule in ready if rule.across_pages][:1]
            theme = list(dict.fromkeys([*new, *anchor, *ready]))[: max(len(new), request.difficulty.theme)]
            seen |= dict.fromkeys(theme, spread)
            themes[spread] = tuple(rule.name for rule in theme)
        return themes

    def _first_of(self, tiles: list[str]) -> str:
        for tile in tiles:
            if tile in self._tile_since:
                return tile
        raise InputError(_("nothing is left to bar the way; keep one of villains, deadly-terrain and wall"))


def _first_pages(request: Request) -> dict[str, int]:
    """The page on which each rule comes in. An easy book that is too short for them all leaves out the last ones."""
    book = request.draft
    taught = [name for name, rule in request.rules.items() if not rule.basic and not rule.house]
    taught[_OPENING_RULES:_OPENING_RULES] = [name for name, rule in request.rules.items() if rule.house]
    teaching = _TEACHING_SHARE * len(book.pages)
    pace, early = teaching / max(1, len(taught)) if request.teaches else 0, 0
    if request.teaches and not request.gradual:
        needed = max((index + 1 for index, name in enumerate(taught) if name in request.wanted), default=1)
        pace, early = max(pace, min(_PAGES_FOR_A_RULE, teaching / needed)), _OPENING_RULES - 1
    since = dict.fromkeys(request.rules, book.first_page)
    for index, name in enumerate(taught):
        after_opening = _PAGES_FOR_A_RULE if early and index > early and len(book.pages) > _PAGES_FOR_A_RULE else 0
        since[name] += max(after_opening, int(max(0, index - early) * pace))
    if "boss" in since and BOSS_PAGE in book.page_numbers:
        since["boss"] = min(since["boss"], (book.first_page + 3 * BOSS_PAGE) // 4)
    return {name: page for name, page in since.items() if page <= book.last_page}


def _recipes(request: Request) -> dict[str, list[Recipe]]:
    """By use, those of the rules in use. One that was learnt calls on another rule's tiles only if it must."""
    allowed = {*PLAIN_TILES, *(tile for rule in request.rules.values() for tile in rule.tiles), "@ground"}
    learnt = [each for each in request.lessons.recipes if each.words.isdisjoint(request.left_out)]
    modest = {(each.rule, each.use) for each in learnt if each.words <= allowed}
    learnt = [each for each in learnt if each.words <= allowed or (each.rule, each.use) not in modest]
    every = (*(each for group in recipes().values() for each in group), *learnt)
    return grouped((recipe.use, recipe) for recipe in every if recipe.rule in request.rules)
