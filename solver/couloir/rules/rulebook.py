"""The rule files in force, and the words that they declare: tiles, readings, local rules and parameters.

Python knows no tile of its own. It reads this table, which comes from grounding the rules without a book.
"""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import NamedTuple

import clingo

from couloir.base.book import Book
from couloir.base.errors import InputError, Problem
from couloir.base.i18n import N_, _, language
from couloir.base.nouns import Noun, filled
from couloir.base.words import capitalised, fold, printable, suggestion
from couloir.rules.control import ground, refuse_unknown_predicates
from couloir.rules.library import LARGEST_NUMBER, RuleFile, shipped

CLASSES = {  # of tiles, each with its heading
    "villain": N_("Villains"),
    "weakling": N_("Weaklings"),
    "creature": N_("Other creatures"),
    "terrain": N_("Terrain"),
    "object": N_("Objects"),
}
# What an author's files may use before any book is read.
VOCABULARY_SECONDS = 10
VOCABULARY_MEGABYTES = 1024

_Facts = Callable[[str, int], list[list[clingo.Symbol]]]  # the arguments of each, by name and arity


class Tile(NamedTuple):
    name: str  # in English, as a Book holds it
    term: str  # in ASP
    category: str  # one of CLASSES
    french: str
    aliases: tuple[str, ...]
    icon: str  # the name of a shipped icon, or an .svg file beside the rule file, or ""

    @property
    def label(self) -> str:
        """The name in the current language."""
        return self.french if language() == "fr" else self.name


class Parameter(NamedTuple):
    name: str
    default: str
    words: tuple[str, ...]
    numbers: tuple[int, int] | None  # the least and the most, in whole units
    per_unit: int  # the rules count in steps of one unit divided by this

    def term(self, value: str) -> str:
        """The value as the rules see it. One that the parameter does not take is bad input."""
        if fold(value) in self.words:
            return term_of(fold(value))
        if self.numbers and re.fullmatch(r"-?[0-9]{1,9}([.,][0-9]{1,9})?", value):
            from fractions import Fraction

            amount = Fraction(value.replace(",", "."))
            if self.numbers[0] <= amount <= self.numbers[1] and (amount * self.per_unit).denominator == 1:
                return str(amount * self.per_unit)
        choices = list(self.words)
        if self.numbers:
            span = _("a number from {least} to {most} in steps of {step:g}")
            choices.append(span.format(least=self.numbers[0], most=self.numbers[1], step=1 / self.per_unit))
        if not choices:
            message = _("the rules allow no value for {name}; add allows/2 or allows_number/3 to its rule file")
            raise InputError(message.format(name=self.name))
        message = _("{name} cannot be {value!r}; it takes: {choices}")
        raise InputError(message.format(name=self.name, value=value[:40], choices=", ".join(choices)))


@dataclass(frozen=True)
class Rulebook:
    shipped: tuple[RuleFile, ...]
    house: tuple[RuleFile, ...]  # as clingo gets them, with the author's helpers renamed
    tiles: Mapping[str, Tile]
    readings: Mapping[str, tuple[str, ...]]  # the default comes first
    local_rules: tuple[str, ...]
    parameters: Mapping[str, Parameter]
    per_unit: Mapping[str, int]
    wordings: Mapping[tuple[str, str], str]  # by key and language
    hexagonal: bool  # to be drawn with the even rows half a cell to the right
    flips: Mapping[str, Mapping[str, str]]  # by axis, what the editor's Mirror makes of each tile that has a direction

    @property
    def files(self) -> tuple[RuleFile, ...]:
        return self.shipped + self.house

    @cached_property
    def spellings(self) -> Mapping[str, str]:
        """Every way to write a tile, with its English name."""
        return {word: tile.name for tile in self.tiles.values() for word in (tile.name, tile.french, *tile.aliases)}

    @cached_property
    def _folded(self) -> Mapping[str, str]:
        return {fold(word): name for word, name in self.spellings.items()}

    def tile_named(self, word: str) -> str:
        """The English name of the tile that a user wrote."""
        if name := self._folded.get(fold(word)):
            return name
        raise InputError(_("unknown tile {word!r}").format(word=word[:40]) + self.tile_suggestion(word))

    def tile_suggestion(self, word: str) -> str:
        return suggestion(word, [*(tile.label for tile in self.tiles.values()), *self.spellings])

    def tile_label(self, name: str) -> str:
        """In the current language. What is no tile, such as a thing that a house rule hands out, keeps its name."""
        return self.tiles[name].label if name in self.tiles else name

    def noun(self, name: str) -> Noun:
        """A tile as it stands in a sentence. What is no tile has no article."""
        if (name, language()) not in self._nouns:
            self._nouns[name, language()] = (
                self._noun(self.tiles[name]) if name in self.tiles else Noun(printable(name))
            )
        return self._nouns[name, language()]

    @cached_property
    def _nouns(self) -> dict[tuple[str, str], Noun]:
        return {}

    def _noun(self, tile: Tile) -> Noun:
        return self.noun_for(tile.term, printable(self.wording(f"label({tile.term})")) or capitalised(tile.label))

    def noun_for(self, term: str, label: str) -> Noun:
        """The label, with the gender and the article that the rules give to this term."""
        if language() != "fr":
            return Noun(label)
        article = self.wordings.get((f"article({term})", "fr"))
        return Noun.of(label, self.wording(f"gender({term})"), article and printable(article))

    def rule_label(self, rule: str) -> str:
        """The short name of a rule that has no number. In French, one that is named after a tile goes by that."""
        of_tile = self.noun(rule).name if language() == "fr" else rule
        return printable(self.wording(f"label(rule({term_of(rule)}))")) or of_tile

    def legend_key(self, tile: Tile, readings: Iterable[tuple[str, str]]) -> str:
        """The key of what to say of a tile, in a book with these readings. An author's words come before ours."""
        variants = (f"legend({tile.term},{term_of(name)},{term_of(value)})" for name, value in readings)
        keys = [*filter(self.wording, variants), f"legend({tile.term})"]
        if len(keys) == 1:
            return keys[0]
        return next((key for key in keys if self.wording(key) != load_rulebook().wording(key)), keys[0])

    def counter_label(self, name: str) -> str:
        return printable(self.wording(f"label({term_of(name)})") or name)

    def reading(self, name: str, value: str) -> tuple[str, str]:
        """A reading and its value in their proper spelling."""
        values = self.readings.get(fold(name))
        if values is None:
            raise InputError(_("unknown reading {word!r}").format(word=name[:40]) + suggestion(name, self.readings))
        if fold(value) not in values:
            message = _("the reading {name} has no value {word!r}").format(name=fold(name), word=value[:40])
            raise InputError(message + suggestion(value, values))
        return fold(name), fold(value)

    def readings_of(self, book: Book) -> dict[str, str]:
        """Those that the book chooses, in their proper spelling."""
        return dict(self.reading(*reading) for reading in book.readings)

    def local_rule(self, name: str) -> str:
        """A local rule in its proper spelling. One that is named after a tile may be written as that tile is."""
        for spelling in (fold(name), self._folded.get(fold(name))):
            if spelling in self.local_rules:
                return spelling
        raise InputError(_("unknown local rule {word!r}").format(word=name[:40]) + suggestion(name, self.local_rules))

    def parameter(self, name: str) -> Parameter:
        if found := self.parameters.get(fold(name)):
            return found
        message = _("no loaded rule pack has a parameter {word!r}").format(word=name[:40])
        raise InputError(message + suggestion(name, self.parameters))

    def wording(self, key: str, **fields: object) -> str:
        """What the rules say for `key`, in the current language, with its {fields} filled in; or ""."""
        text = self.wordings.get((key, language())) or self.wordings.get((key, "en"), "")
        return text and filled(text, fields)


def term_of(word: str) -> str:
    return word.replace("-", "_")


def word_of(term: object) -> str:
    return str(term).replace("_", "-")


def rulebook_of(book: Book) -> Rulebook:
    return load_rulebook(book.house_rules, book.origin.folder)


def load_rulebook(house_rules: tuple[str, ...] = (), folder: Path | None = None) -> Rulebook:
    """The rules for a book with these `rules:` lines, whose files lie in `folder`."""
    if not house_rules:
        return _rulebook(())
    from couloir.rules.house import house_files

    return _rulebook(house_files(house_rules, folder))


@lru_cache(maxsize=16)
def _rulebook(house: tuple[RuleFile, ...]) -> Rulebook:
    if all(file.is_shipped for file in house):
        return _read(house)
    from couloir.base.limits import run_limited

    return run_limited(partial(_vet_and_read, house), seconds=VOCABULARY_SECONDS, megabytes=VOCABULARY_MEGABYTES)


def _vet_and_read(house: tuple[RuleFile, ...]) -> Rulebook:
    from couloir.rules.overflow import refuse_overflow
    from couloir.rules.rule_typos import slips
    from couloir.rules.scope import with_private_names
    from couloir.rules.syntax import PARTS, vet

    for file in house:
        vet(file)
    refuse_overflow(house)
    rulebook = _read(with_private_names(house))
    refuse_unknown_predicates(rulebook.shipped + house, PARTS)
    # A control must outlive every view of its atoms, so it needs a name.
    control = ground([file for file in rulebook.files if file.is_shipped], parts=PARTS)
    others = control.symbolic_atoms.signatures
    own = [file for file in house if not file.is_shipped]
    kinds = [tile.term for tile in rulebook.tiles.values()]
    if problems := list(slips(own, [signature[:2] for signature in others], kinds)):
        raise InputError(*problems)
    return rulebook


def _read(house: tuple[RuleFile, ...]) -> Rulebook:
    files = shipped("core")
    if not house or not any(_facts(ground(files + house), "replaces_book_rules", 0)):
        files += shipped("rules")
    # An author's files are read whole, since they may declare anything anywhere, and must do so within the limits.
    facts: _Facts = partial(_facts, ground(files + house, parts=("base", "causes")) if house else ground(files))
    if not all(file.is_shipped for file in house):
        facts = _authors_last(facts, files + house)
    per_unit = {word_of(name): max(1, _number(steps)) for name, steps in facts("per_unit", 2)}
    readings = {word_of(name): [word_of(value)] for name, value in facts("reading_default", 2)}
    for name, value in facts("reading_alternative", 2):
        readings.setdefault(word_of(name), []).append(word_of(value))
    spans = {}
    for name, least, most in facts("allows_number", 3):
        largest = LARGEST_NUMBER // per_unit.get(word_of(name), 1)  # which clingo can still hold, counted in steps
        spans[name] = max(_number(least), -largest), min(_number(most), largest)
    parameters = [
        Parameter(
            word_of(name),
            word_of(default),
            tuple(word_of(value) for owner, value in facts("allows", 2) if owner == name),
            spans.get(name),
            per_unit.get(word_of(name), 1),
        )
        for name, default in facts("parameter", 2)
    ]
    tiles = _tiles(facts, ", ".join(file.name for file in house))
    return Rulebook(
        shipped=files,
        house=house,
        tiles=tiles,
        readings={name: tuple(values) for name, values in readings.items()},
        local_rules=tuple(word_of(name) for (name,) in facts("local_rule", 1)),
        parameters={parameter.name: parameter for parameter in parameters},
        per_unit=per_unit,
        wordings=_wordings(facts) if house else _ShippedWordings(files),
        hexagonal=any(facts("hexagonal", 0)),
        flips=_flips(facts, tiles),
    )


def _authors_last(facts: _Facts, files: tuple[RuleFile, ...]) -> _Facts:
    """The same facts, with an author's words and icons after the shipped ones, so that they win in a table."""
    control = ground([file for file in files if file.is_shipped], parts=("base", "causes"))

    def in_order(name: str, arity: int) -> list[list[clingo.Symbol]]:
        ours = set(map(tuple, _facts(control, name, arity))) if name in ("wording", "icon", "name") else set()
        return sorted(facts(name, arity), key=lambda arguments: tuple(arguments) not in ours)

    return in_order


def _flips(facts: _Facts, tiles: Mapping[str, Tile]) -> dict[str, dict[str, str]]:
    names, flips = {tile.term: tile.name for tile in tiles.values()}, dict[str, dict[str, str]]()
    for kind, axis, other in (map(str, arguments) for arguments in facts("flips_to", 3)):
        if kind in names and other in names:
            flips.setdefault(axis, {}).update({names[kind]: names[other], names[other]: names[kind]})
    return flips


def _wordings(facts: _Facts) -> dict[tuple[str, str], str]:
    return {(str(key), str(tongue)): _text(text) for key, tongue, text in facts("wording", 3)}


class _ShippedWordings(Mapping[tuple[str, str], str]):
    """They are read when the first is wanted. That takes longer than all the other words, and a `check` needs none."""

    def __init__(self, files: tuple[RuleFile, ...]) -> None:
        self._files = files

    @cached_property
    def _all(self) -> dict[tuple[str, str], str]:
        return _wordings(partial(_facts, ground(self._files, parts=("base", "causes"))))

    def __getitem__(self, key: tuple[str, str]) -> str:
        return self._all[key]

    def __iter__(self) -> Iterator[tuple[str, str]]:
        return iter(self._all)

    def __len__(self) -> int:
        return len(self._all)


def _tiles(facts: _Facts, where: str) -> dict[str, Tile]:
    names = {(kind, str(tongue)): _text(text) for kind, tongue, text in facts("name", 3)}
    icons = {kind: _text(icon) for kind, icon in facts("icon", 2)}
    aliases = facts("alias", 2)
    # A name that an author has replaced can still be written.
    aliases += [[kind, text] for kind, tongue, text in facts("name", 3) if _text(text) != names[kind, str(tongue)]]
    tiles = []
    for kind, category in facts("kind", 2):
        name = names.get((kind, "en"), word_of(kind))
        others = tuple(_text(text) for owner, text in aliases if owner == kind)
        tiles.append(Tile(name, str(kind), str(category), names.get((kind, "fr"), name), others, icons.get(kind, "")))
    if faults := list(_faults(tiles)):
        raise InputError(*(Problem(where, fault) for fault in faults))
    return {tile.name: tile for tile in tiles}


def _faults(tiles: list[Tile]) -> Iterator[str]:
    owners: dict[str, Tile] = {}
    for tile in tiles:
        if tile.category not in CLASSES:
            message = _("the tile {tile} has the unknown class {word}").format(tile=tile.term, word=tile.category)
            yield message + suggestion(tile.category, CLASSES)
        for word in dict.fromkeys(map(fold, (tile.name, tile.french, *tile.aliases))):
            if not re.fullmatch(r"[.#]|\w[\w-]{0,39}", word) or word == "page":
                yield _("{word!r} cannot name a tile; use one word of letters, digits and hyphens").format(word=word)
            elif owners.setdefault(word, tile) is not tile:
                yield _("two tiles are called {word!r}; rename one").format(word=word)


def _facts(control: clingo.Control, name: str, arity: int) -> list[list[clingo.Symbol]]:
    atoms = control.symbolic_atoms.by_signature(name, arity)
    return [atom.symbol.arguments or [atom.symbol] for atom in atoms if atom.is_fact]


def _text(symbol: clingo.Symbol) -> str:
    return symbol.string if symbol.type == clingo.SymbolType.String else word_of(symbol)


def _number(symbol: clingo.Symbol) -> int:
    if symbol.type != clingo.SymbolType.Number:
        raise InputError(_("the rules give {term} where a whole number is needed").format(term=symbol))
    return symbol.number
