"""A book ground together with encodings/lint.

Those files hold all that lint knows of particular tiles: what to look out for, and the sentences that name a tile. So
no tile is named in Python, and an author's own pickups are reviewed too.
"""

from dataclasses import dataclass, replace

import clingo

from couloir.base.book import Book, Cell, Walk
from couloir.explain.phrasing import cause_under, rule_of
from couloir.game.game import Game
from couloir.rules.library import shipped
from couloir.rules.rulebook import load_rulebook, term_of, word_of

Rule = int | str | None


@dataclass(frozen=True)
class LintWarning:
    code: str
    cells: tuple[Cell, ...]
    message: str
    rule: Rule = None  # the rulebook's number, or a name
    walk: Walk = ()  # a legal walk from the Entrance that shows it, where one does


def lint_game(book: Book, facts: str = "", *, lenient: bool = False) -> Game:
    """It plays exactly as `Game(book)` does, until one of the fluents of encodings/lint is set."""
    return Game(book, facts="".join(f"{file.text}\n" for file in shipped("lint")) + facts, lenient=lenient)


class LintRules:
    """`tools` gives the rule of each tile that is there to be needed, and `ways` that of each way of moving."""

    def __init__(self, book: Book) -> None:
        self.game = lint_game(book)
        self.at_opening = self.game.conditions.model(self.game.opening.fluents)
        atoms = self.game.program.atoms
        wordings = {
            (key, tongue): clingo.parse_term(text).string for (key, tongue, text), _literal in atoms("lint_wording")
        }
        self.says = replace(self.game.rulebook, wordings=wordings).wording
        names = {tile.term: tile.name for tile in self.game.rulebook.tiles.values()}
        self.tools = {names[kind]: rule_named(rule) for (kind, rule), _literal in atoms("lint_tool") if kind in names}
        self.ways = {word_of(way): rule_named(rule) for (way, rule), _literal in atoms("lint_way")}

    def opening_atoms(self, predicate: str) -> list[list[str]]:
        """The arguments of the atoms that hold on the opening board."""
        return [arguments for arguments, literal in self.game.program.atoms(predicate) if self.at_opening(literal)]

    def meaning(self, reading: str, value: str) -> str:
        """What a value of a reading means, as a sentence; or "", for a house rule's reading."""
        text = self.says(f"value({term_of(reading)},{term_of(value)})")
        rules = {word_of(name): rule_named(rule) for name, rule in self.opening_atoms("lint_reading")}
        return text and _sentence(text, rules.get(reading))


def rule_named(term: str) -> Rule:
    return None if term == "none" else rule_of(term)


def warning(code: str, cells: Walk, text: str, rule: Rule = None, walk: Walk = ()) -> LintWarning:
    """`text` is a sentence without its full stop, which comes after the rule."""
    return LintWarning(word_of(code), cells, _sentence(text, rule), rule, walk)


def _sentence(text: str, rule: Rule) -> str:
    return f"{text if rule is None else cause_under(load_rulebook(), rule, (), text)}."
