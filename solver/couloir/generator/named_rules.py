"""The rules that a request may name, and the groups of tiles that a recipe may.

The book's own rules get their names and their order from recipes/palette.toml, and their tiles and numbers from their
ASP files. Each tile and each local rule of a house rule file is a rule of its own, under its own name.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache

import clingo

from couloir.base.errors import InputError
from couloir.base.graphs import grouped
from couloir.base.i18n import _
from couloir.base.words import fold, suggestion
from couloir.generator.recipe import data
from couloir.rules.control import ground
from couloir.rules.library import RuleFile, shipped, shipped_file
from couloir.rules.rulebook import Rulebook, load_rulebook

PALETTE = data("palette")
PLAIN_TILES: tuple[str, ...] = tuple(PALETTE["always"].split())


@dataclass(frozen=True)
class NamedRule:
    """A rule of the game, as a request may name it. palette.toml explains the fields that it sets."""

    name: str
    tiles: tuple[str, ...]
    number: int = 0
    basic: bool = False
    weight: float = 1
    across_pages: bool = False
    subtle: bool = False
    house: bool = False
    local: str = ""  # the local rule that it is, or that it comes with


def _facts(control: clingo.Control, name: str, arity: int) -> list[list[clingo.Symbol]]:
    return [atom.symbol.arguments for atom in control.symbolic_atoms.by_signature(name, arity)]


def _declared(file: RuleFile) -> NamedRule:
    """What one of the book's rule files declares, when it is ground alone."""
    control = ground([file], parts=("base", "causes"))
    terms = {str(kind) for kind, _category in _facts(control, "kind", 2)}
    titles = [key.arguments[0] for key, *_text in _facts(control, "wording", 3) if key.match("rule", 1)]
    return NamedRule(
        name=file.name,
        tiles=tuple(sorted(tile.name for tile in load_rulebook().tiles.values() if tile.term in terms)),
        number=next((title.number for title in titles if title.type == clingo.SymbolType.Number), 0),
        local=next((str(name) for (name,) in _facts(control, "local_rule", 1)), ""),
    )


@cache
def book_rules() -> Mapping[str, NamedRule]:
    """The book's own rules, by name."""
    declaring = {tile: rule for rule in map(_declared, shipped("rules")) for tile in rule.tiles}
    rules = {}
    for entry in PALETTE["rules"]:
        fields = dict(entry)
        file = declaring[fields.pop("tile", entry["name"])]
        tiles = tuple(tile for tile in file.tiles if tile not in PLAIN_TILES)
        rules[entry["name"]] = NamedRule(tiles=tiles, number=file.number, local=file.local, **fields)
    return rules


def rules_of(rulebook: Rulebook) -> dict[str, NamedRule]:
    """The rules in force, by name: those of the book's that are loaded, and then the house's."""
    rules = {name: rule for name, rule in book_rules().items() if set(rule.tiles) <= set(rulebook.tiles)}
    if not set(shipped("rules")) <= set(rulebook.shipped):
        rules = {name: rule for name, rule in rules.items() if rule.basic}  # a namesake need not act alike
    for rule in _house_rules(rulebook, list(rules.values())):
        # A tile and a local rule of one name are one rule, as the Medusa is.
        twin = rules.get(rule.name, rule)
        tiles = tuple(dict.fromkeys(twin.tiles + rule.tiles))
        name = rule.name if twin.house else f"house-{rule.name}"
        rules[name] = NamedRule(name, tiles if twin.house else rule.tiles, house=True, local=rule.local)
    return rules


def _house_rules(rulebook: Rulebook, own: list[NamedRule]) -> Iterator[NamedRule]:
    known = {*PLAIN_TILES, *(tile for rule in own for tile in rule.tiles)}
    for tile in sorted(set(rulebook.tiles) - known):
        yield NamedRule(tile, (tile,), house=True)
    for name in sorted(set(rulebook.local_rules) - {rule.local for rule in own}):
        yield NamedRule(name, (), house=True, local=name)


def rules_named(words: Iterable[str], rulebook: Rulebook) -> list[str]:
    """A rule goes by its name, by its number in the rulebook, or by a tile that it brings, in any spelling."""
    rules = {**book_rules(), **rules_of(rulebook)}
    spellings = {**load_rulebook().spellings, **rulebook.spellings}
    by_tile = {tile: name for name, rule in rules.items() if not rule.basic for tile in rule.tiles}
    by_tile = {tile: name for tile, name in by_tile.items() if not tile.isdigit()} | {name: name for name in rules}
    known = {fold(word): by_tile[tile] for word, tile in spellings.items() if tile in by_tile}
    known |= {fold(word): name for word, name in by_tile.items()}
    known |= {str(rule.number): name for name, rule in rules.items() if rule.number}
    words = words.replace(",", " ").split() if isinstance(words, str) else [str(word).strip() for word in words]
    message = _("unknown rule {word!r}")
    if unknown := [word for word in words if fold(word) not in known]:
        options = _("; choose from {words}").format(words=", ".join(rules_of(rulebook)))
        raise InputError(*(message.format(word=word[:40]) + (suggestion(word, known) or options) for word in unknown))
    return list(dict.fromkeys(known[fold(word)] for word in words))


@cache
def groups() -> Mapping[str, list[str]]:
    """The words of each group: the classes of encodings/generator/groups.lp, and the mixtures of palette.toml."""
    rulebook = load_rulebook()
    names = {tile.term: tile.name for tile in rulebook.tiles.values()}
    facts = sorted(_facts(ground([*rulebook.files, shipped_file("generator/groups")]), "group", 2))
    classes = grouped((str(group), names[str(kind)]) for group, kind in facts)
    return {**classes, **{group: words.split() for group, words in PALETTE["groups"].items()}}


@cache
def members(word: str) -> tuple[str, ...]:
    """The tiles that a word of a recipe stands for."""
    if word[0] not in "@=":
        return (word,)
    return tuple(tile for each in groups()[word[1:]] for tile in members(each))
