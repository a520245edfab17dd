"""Warnings about particular tiles. encodings/lint says which tiles and why, and this module plays the game to check.

Where a warning asks "can a walk win without this?", one of lint's fluents takes the thing away from the start.
"""

from collections import defaultdict
from collections.abc import Iterator

from couloir.base.graphs import grouped
from couloir.base.i18n import _
from couloir.checking.requirements import Erasures
from couloir.explain.phrasing import listed
from couloir.game.game import Game, Path
from couloir.game.moves import State
from couloir.review.known_walk import KnownWalk
from couloir.review.lint_rules import LintRules, LintWarning, rule_named, warning
from couloir.solve.search.finder import Finder
from couloir.solve.search.walk_gaps import spell_out


def board_warnings(rules: LintRules) -> Iterator[LintWarning]:
    """What the opening board shows with no walk at all, such as too many of one tile."""
    groups = grouped(((code, rule), int(cell)) for code, rule, cell in rules.opening_atoms("lint_on_board"))
    for (code, rule), numbers in sorted(groups.items()):
        cells = rules.game.walk(sorted(numbers))
        yield warning(code, cells, rules.says(code, cells=listed(cells), count=len(cells)), rule_named(rule))


def almost_safe_cells(rules: LintRules, winning: Path) -> Iterator[LintWarning]:
    """Unsafe cells that a small correction would make safe, such as a Number that is wrong by one.

    One that the author's route runs into gets a warning to itself. The rest may be meant as traps, and share one. A
    cell that the author's route or a winning walk enters safely is as it was meant to be.
    """
    game = rules.game
    arrivals = _arrivals(game)
    entered = {cell for cell, states in arrivals.items() if any(game.is_safe(cell, state) for state in states)}
    entered.update(winning)
    others = defaultdict(list)
    atoms = sorted(game.program.atoms("lint_almost_safe"), key=lambda atom: int(atom[0][2]))
    for (code, rule, term, printed, found), literal in atoms:
        cell = game.strip.cell(int(term))
        fields = {"cells": cell, "printed": printed, "found": found}
        if any(game.conditions[literal].holds(state.fluents) for state in arrivals.get(int(term), ())):
            yield warning(code, (cell,), rules.says(f"route({code})", **fields), rule_named(rule))
        elif rules.at_opening(literal) and int(term) not in entered:
            others[code, rule].append((cell, rules.says(code, **fields)))
    for (code, rule), members in others.items():
        cells = tuple(cell for cell, _text in members)
        text = rules.says(f"many({code})", cells=listed(cells), count=len(cells)) if cells[1:] else members[0][1]
        yield warning(code, cells, text, rule_named(rule))


def _arrivals(game: Game) -> dict[int, list[State]]:
    """The states in which the author's route comes to each of its cells. Refused steps are forced."""
    path, _unreached = spell_out(game, game.book.route)
    states = [arrival.state for arrival in game.force_along(path)] if path else []
    return grouped(zip(path[1:], states, strict=False))


def bypassed_foes(rules: LintRules, known: KnownWalk) -> Iterator[LintWarning]:
    """Each creature that is there to be overcome, such as the Boss, and that some winning walk leaves alone."""
    game = rules.game
    for code, rule, term in sorted(rules.opening_atoms("lint_foe"), key=lambda atom: int(atom[2])):
        state = game.state(game.conditions.bit_of[f"lint_spared({term})"], game.opening.counts)
        path = known.path if known.finishes(0, state) else Finder.of_wins(game, state=state).find()
        if path:
            assert game.wins(path)
            cell = game.strip.cell(int(term))
            yield warning(code, (cell,), rules.says(code, cells=cell), rule_named(rule), game.walk(path))


def idle_tools(rules: LintRules, known: KnownWalk) -> Iterator[LintWarning]:
    """Each weapon or other pickup that is not needed: with its cell empty, a walk still wins."""
    game, book = rules.game, rules.game.book
    tools = [cell for cell in book.cells() if book.tile(cell) in rules.tools]
    for cell in Erasures(book, tools, game, known.path).needless(tools):
        if game.strip.number(cell) in known.positions:
            message = _("The {tile} at {cell} lies on the way, but is never needed: a walk wins without it")
        else:
            message = _("The {tile} at {cell} is never needed: a walk wins without it")
        text = message.format(tile=game.rulebook.noun(book.tile(cell)), cell=cell)
        yield warning("idle-weapon", (cell,), text, rules.tools[book.tile(cell)])
