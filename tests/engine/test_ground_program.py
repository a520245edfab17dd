"""A ground program, as it is read back and merged, has the models that clingo gives the same text."""

from random import Random

import clingo
import pytest

import couloir
from couloir.game.game import Game

BOOK = "page 2\nentrance . . . . . . . . exit"
CELLS = range(1, 9)


def random_rules(rng):
    """So few bodies that many atoms share them. Even cells may read one another, and odd ones read any below."""
    lines = ["fluent(flag(1..2))."]
    for cell in CELLS:
        literals = ["holds(flag(1))", "not holds(flag(1))", "holds(flag(2))", "marked(2)", "marked(4)"]
        if cell % 2:
            literals += [f"{sign}marked({other})" for other in range(1, cell) for sign in ("", "not ")]
        for _rule in range(rng.choice([1, 1, 2])):
            body = rng.sample(literals, rng.choice([0, 1, 1, 1, 1, 1, 2]))
            lines.append(f"marked({cell}) :- {', '.join(body) or '#true'}.")
    return "\n".join([*lines, "#show marked/1."])


def marked_by_clingo(rules, flags):
    control = clingo.Control(["--warn=none"])
    control.add(rules + "".join(f"holds({flag})." for flag in flags))
    control.ground()
    with control.solve(yield_=True) as answers:
        return {atom.arguments[0].number for atom in next(iter(answers)).symbols(shown=True)}


@pytest.mark.slow
def test_atoms_with_the_same_rules_are_merged_and_keep_their_truth():
    merged = 0
    for seed in range(12):
        rules = random_rules(Random(seed))
        game = Game(couloir.parse(BOOK), facts=rules)
        shown = game.program.shown.get("marked", ())
        literals = [literal for _cell, literal in shown if literal]
        merged += len(literals) - len(set(literals))
        for flags in [], ["flag(1)"], ["flag(2)"], ["flag(1)", "flag(2)"]:
            holds = game.conditions.model(sum(game.conditions.bit_of[flag] for flag in flags))
            assert {int(cell) for cell, literal in shown if holds(literal)} == marked_by_clingo(rules, flags), rules
    assert merged
