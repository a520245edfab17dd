"""Rules that a reader must learn for this book, and that no step of its solution turns on."""

from collections.abc import Sequence
from typing import NamedTuple

from couloir.checking.ideas import deciding_chain
from couloir.explain.explanation import UNNAMED
from couloir.explain.phrasing import rule_of, rule_title, tile_label
from couloir.explain.true_atoms import unpack
from couloir.game.game import Game
from couloir.review.solution.reader import Reader
from couloir.review.solution.steps import Step
from couloir.rules.rulebook import load_rulebook


class IdleRule(NamedTuple):
    rule: int | str  # its number or name; or a house tile's name, if no rule file says which rule is that tile's
    title: str


def idle_rules(reader: Reader, steps: Sequence[Step]) -> tuple[IdleRule, ...]:
    """A rule is in the book if it gives a cause on the opening board, beyond those that the rules call scenery."""
    game, program = reader.game, reader.game.program
    scenery = {name for (name,), _literal in program.atoms("_scenery")}
    holds = game.conditions.model(game.opening.fluents)
    causes = [arguments for arguments, literal in program.atoms("cause") if holds(literal)]
    present = {
        rule_of(rule) for claim, rule, reason in causes if unpack(reason)[0] not in scenery and _shows_rule(game, claim)
    }
    explained = {claim for (claim, _rule, _reason), _literal in program.atoms("cause")}
    if game.rulebook.house:
        bare = (unpack(claim) for (_cell, claim), _literal in program.atoms("_decides") if claim not in explained)
        present |= {rule_of(about[1]) for topic, about in bare if len(about) == 2 and topic != "overruled"}
        present |= {rule for _page, rule in game.book.local_rules}
    used = {rule for step in steps for rule in step.rules}
    # A rule that makes a room of the route, or keeps a false trail open, decides something too.
    opening = reader.atoms(game.opening)
    for cell in reader.on_walk.union(*(game.path(step.trail) for step in steps)):
        if cell in game.rooms or opening.has("_puzzling", cell):
            used |= {rule_of(link.rule) for link in deciding_chain(opening, cell) if "harmless(" not in link.claim}
    idle = sorted(present - used - set(UNNAMED), key=lambda rule: (isinstance(rule, str), rule))
    found = [IdleRule(rule, rule_title(game.rulebook, rule) or str(rule)) for rule in idle]
    if game.rulebook.house:
        book = game.book
        cited = {book.tile(cell) for step in steps for cell in (step.cell, *step.cells)}
        spoken_for = {unpack(claim)[1][0] for claim, rule, _reason in causes if "(" in claim and not rule.isdigit()}
        cited |= {book.tile(game.strip.cell(cell)) for cell in opening.cells([*spoken_for])}
        silent = {book.tile(cell) for cell in book.cells()} - cited - load_rulebook().tiles.keys() - present
        found += [IdleRule(name, tile_label(game, name)) for name in sorted(silent)]
    return tuple(found)


def _shows_rule(game: Game, claim: str) -> bool:
    """Some claims are made without the rule's tile: why a move is refused, or a move from where nobody can stand."""
    topic, about = unpack(claim)
    if topic == "move" and about and about[0].isdigit():
        return game.is_safe(int(about[0]), game.opening)
    return topic not in ("refused", "missed")
