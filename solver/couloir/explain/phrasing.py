"""Filling in the rule files' sentences."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from couloir.base.book import Cell, Walk
from couloir.base.i18n import _, decimal
from couloir.base.nouns import Noun, Phrase
from couloir.base.words import capitalised, printable
from couloir.explain.chains import ChainLink
from couloir.explain.explanation import Cause
from couloir.explain.true_atoms import Atoms, unpack
from couloir.game.game import Game
from couloir.game.story import in_units
from couloir.rules.rulebook import Rulebook, term_of, word_of

_Item = TypeVar("_Item")

_MOST_LISTED = 12
_ABOUT_TWO_CELLS = ("refused(", "barred(", "move(", "removes(", "loses(")


def listed(items: Sequence[object]) -> str:
    words = [str(item) for item in items]
    if len(words) > _MOST_LISTED:
        more = _("{count} more").format(count=len(words) - _MOST_LISTED + 2)
        words = [*words[: _MOST_LISTED - 2], more]
    if len(words) < 2:
        return "".join(words)
    return _("{others} and {last}").format(others=", ".join(words[:-1]), last=words[-1])


def rule_of(term: str) -> int | str:
    return int(term) if term.isdigit() else printable(word_of(term.strip('"')))


def wording(game: Game, key: str, **fields: object) -> str:
    return printable(game.rulebook.wording(key, **fields))


def tile_label(game: Game, name: str) -> str:
    """A tile's name as it stands in a sentence."""
    return game.rulebook.noun(game.rulebook.tile_named(name)).name


def tile_at(game: Game, cell: int) -> Noun:
    return game.rulebook.noun(game.rulebook.tile_named(game.book.tile(game.strip.cell(cell))))


def placed(tile: Noun, cell: Cell, form: str = "") -> str:
    """As in "the Bow at 4:D3". French has its article in any form."""
    return _("the {tile} at {cell}").format(tile=format(tile, form or "le"), cell=cell)


def tiles_at(game: Game, cells: Iterable[int]) -> Phrase:
    return each_of(list(cells), lambda cell, form: placed(tile_at(game, cell), game.strip.cell(cell), form))


def nouns(tiles: Iterable[Noun]) -> Phrase:
    return each_of(list(tiles), format)


def each_of(items: Sequence[_Item], in_form: Callable[[_Item, str], str]) -> Phrase:
    """A list in which every item takes the form. A capital is for the first alone."""

    def listed_in(form: str) -> str:
        text = listed([in_form(item, form.lower()) for item in items])
        return capitalised(text) if form[:1].isupper() else text

    return Phrase(listed_in)


def cause_under(rulebook: Rulebook, rule: int | str, cells: Walk, text: str) -> Cause:
    return Cause(rule, cells, text, rulebook.rule_label(rule) if isinstance(rule, str) else "")


def status_line(game: Game, cell: int, status: str, text: str) -> str:
    messages = {
        "safe": _("{cell} is safe: {text}"),
        "deadly": _("{cell} is deadly: {text}"),
        "blocked": _("{cell} is blocked: {text}"),
    }
    return messages[status].format(cell=game.strip.cell(cell), text=text)


def cause_of(atoms: Atoms, link: ChainLink) -> Cause:
    """The link in words. Its cells are those that the claim is about, then those that the reason mentions."""
    game, cited = atoms.game, link.mentions
    fields = {"cells": listed(game.walk(cited)), "tiles": tiles_at(game, cited), "count": len(cited)}
    cells = game.walk(dict.fromkeys([*claim_cells(atoms, link.claim), *cited]))
    return cause_under(game.rulebook, rule_of(link.rule), cells, sentence_of(atoms, link, len(cited), fields))


def claim_cells(atoms: Atoms, claim: str) -> list[int]:
    return atoms.cells(unpack(claim)[1][: 2 if claim.startswith(_ABOUT_TWO_CELLS) else 1])


def sentence_of(atoms: Atoms, link: ChainLink, count: int, cited: Mapping[str, object]) -> str:
    """The link's sentence, in its form for `count` cited cells. `cited` has the fields that speak of those."""
    game, about, fields = atoms.game, claim_cells(atoms, link.claim), dict(cited)
    name, arguments = unpack(link.reason)
    for prefix, cell in zip(("", "other_"), about, strict=False):
        fields |= {f"{prefix}cell": game.strip.cell(cell), f"{prefix}tile": tile_at(game, cell)}
    for position, term in enumerate(arguments, 1):
        fields[str(position)] = _value(game, term)
        for cell in atoms.cells([term]):
            fields[f"cell{position}"] = game.strip.cell(cell)
    form = {0: "none", 1: "one"}.get(count)
    keys = [f"{form}({name})", name] if form else [name]
    sentences = (wording(game, key, **fields) for key in [*(f"said({link.rule},{key})" for key in keys), *keys])
    return next(filter(None, sentences), "") or _unworded(game, link, about)


def rule_title(rulebook: Rulebook, rule: int | str) -> str:
    return printable(rulebook.wording(f"rule({term_of(str(rule))})"))


def amounts(game: Game, counter: str, cost: int, left: int) -> dict[str, str]:
    """The fields of a sentence on what something costs, in the author's units."""
    cost_text, left_text = (decimal(in_units(game, counter, amount)) for amount in (cost, left))
    return {"cost": cost_text, "left": left_text, "counter": game.rulebook.counter_label(counter)}


def _value(game: Game, term: str) -> str | Noun:
    if term.lstrip("-").isdigit():
        return term
    named = (game.rulebook.noun(tile.name) for tile in game.rulebook.tiles.values() if tile.term == term)
    label = wording(game, f"label({term})") or str(rule_of(term))
    return next(named, game.rulebook.noun_for(term, label) if wording(game, f"gender({term})") else label)


def _unworded(game: Game, link: ChainLink, about: list[int]) -> str:
    """What can be said of a claim when its rule has no sentence."""
    topic = unpack(link.claim)[0]
    messages = {
        "hostile": _("a hostile {tile}"),
        "endangered": _("it lies in a danger zone"),
        "trap": _("a trap ({tile})"),
        "solid": _("nothing can enter it ({tile})"),
        "sheltered": _("it is sheltered"),
        "overruled": _("a house rule cancels the danger"),
        "barred": _("a house rule bars this move"),
    }
    text = messages[topic].format(tile=tile_at(game, about[0])) if topic in messages and about else ""
    text = text or str(rule_of(unpack(link.reason)[0]))
    if others := [cell for cell in link.mentions if cell not in about]:
        return _("{text}, because of {tiles}").format(text=text, tiles=tiles_at(game, others))
    return text
