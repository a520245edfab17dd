"""Which rules and tiles a book may use, and from which page on. The data is in recipes/palette.toml."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache

from couloir.asp.rulebook import load_rulebook, rulebook_of
from couloir.book import Book, spread_of
from couloir.errors import InputError
from couloir.generator.dice import Dice
from couloir.generator.recipe import NUMBER, data
from couloir.i18n import _
from couloir.words import fold, suggestion

_DATA = data("palette")
_TEACHING_SHARE = 0.7  # of a gradual book, by the end of which every rule is in
_THEME_BOOST = 2  # extra chances for a tile of its spread's theme

BOSS_PAGE: int = _DATA["boss_page"]


@dataclass(frozen=True)
class Rule:
    """A rule of the game, as a request may name it. palette.toml explains the fields."""

    name: str
    tiles: tuple[str, ...]
    number: int = 0
    basic: bool = False
    weight: float = 1
    across_pages: bool = False


RULES = {fields["name"]: Rule(**fields | {"tiles": tuple(fields["tiles"].split())}) for fields in _DATA["rules"]}


def rules_named(words: Iterable[str]) -> list[str]:
    """A rule goes by its name, by its number in the rulebook, or by a tile that it brings, in either language."""
    tiles = load_rulebook().tiles
    own = {name: name for name in RULES} | {str(rule.number): rule.name for rule in RULES.values() if rule.number}
    known = {tile: rule.name for rule in RULES.values() if not rule.basic for tile in rule.tiles}
    known = {tile: name for tile, name in known.items() if not tile.isdigit()} | own
    known |= {fold(tiles[word].french): name for word, name in known.items() if word in tiles and not word.isdigit()}
    words = words.replace(",", " ").split() if isinstance(words, str) else [str(word).strip() for word in words]
    message = _("unknown rule {word!r}")
    if unknown := [word for word in words if fold(word) not in known]:
        options = _("; choose from {words}").format(words=", ".join(RULES))
        raise InputError(*(message.format(word=word[:40]) + (suggestion(word, known) or options) for word in unknown))
    return list(dict.fromkeys(known[fold(word)] for word in words))


@cache
def members(word: str) -> tuple[str, ...]:
    """The tiles that a word of a recipe stands for."""
    if word[0] not in "@=":
        return (word,)
    return tuple(tile for each in _DATA["groups"][word[1:]].split() for tile in members(each))


class Palette:
    """The tiles that one book may use. `since` gives the first page of each rule in use."""

    def __init__(self, book: Book, rules: Sequence[str], gradual: bool, dice: Dice) -> None:
        declared = rulebook_of(book).tiles
        rules = [name for name in RULES if name in rules and RULES[name].tiles[0] in declared]
        taught = [name for name in rules if not RULES[name].basic]
        pace = _TEACHING_SHARE * len(book.pages) / max(1, len(taught)) if gradual else 0
        self.since = dict.fromkeys(rules, book.first_page)
        self.since |= {name: book.first_page + int(index * pace) for index, name in enumerate(taught)}
        if "boss" in self.since and BOSS_PAGE in book.page_numbers:
            self.since["boss"] = min(self.since["boss"], (book.first_page + 3 * BOSS_PAGE) // 4)
        self._tile_since = {tile: book.first_page for tile in _DATA["always"].split() if tile in declared}
        self._tile_since |= {tile: page for name, page in self.since.items() for tile in RULES[name].tiles}
        if "number" in self.since:
            self._tile_since[NUMBER] = self.since["number"]
        self._themes = {spread_of(page): dice.pick(_DATA["themes"]).split() for page in book.page_numbers}
        self._options: dict[tuple[str, int], list[str]] = {}
        self.open_stand_in = self._first_of(_DATA["open_stand_ins"])
        self.shut_stand_in = self._first_of(_DATA["shut_stand_ins"])

    def allows(self, rule: str, page: int) -> bool:
        return self.since.get(rule, page + 1) <= page

    def tiles_for(self, word: str, page: int) -> list[str]:
        """The tiles that the word may be on this page, with those of the spread's theme repeated."""
        if (word, page) not in self._options:
            found = [tile for tile in members(word) if self._tile_since.get(tile, page + 1) <= page]
            themed = [tile for tile in found if tile in self._themes[spread_of(page)]]
            self._options[word, page] = found + themed * _THEME_BOOST
        return self._options[word, page]

    def _first_of(self, tiles: str) -> str:
        for tile in tiles.split():
            if tile in self._tile_since:
                return str(tile)
        raise InputError(_("nothing is left to bar the way; keep one of villains, deadly-terrain and wall"))
