"""The rules with an epoch give the very board that the rules give, whatever the fluents."""

from dataclasses import replace
from itertools import combinations

import clingo
import pytest

from couloir.rules.control import ground
from couloir.rules.library import ENCODINGS, RuleFile, pack_names, shipped
from couloir.rules.rewriting import ParsedRule
from couloir.rules.rulebook import load_rulebook
from couloir.rules.syntax import base_rules
from couloir.solve.unrolling.epochs import Epochs
from couloir.solve.unrolling.program import SHIPPED, game_file, program_text

FLUENTS = ("a", "b", "c")
FACTS = "weight(a, 1). weight(b, -2). weight(c, 3). weight(d, 2). on(d). item(1..3). on(F) :- holds(F)."


@pytest.mark.slow
def test_the_shipped_program_is_up_to_date():
    """If not: python -m couloir.solve.unrolling.program"""
    assert SHIPPED.read_text(encoding="utf-8") == program_text(load_rulebook().shipped)


@pytest.mark.slow
def test_a_rule_that_was_edited_since_is_played_as_it_now_is():
    rulebook = load_rulebook()
    *others, last = rulebook.shipped
    edited = last._replace(text=f"{last.text}\n#program base. trap(0, edited).")
    assert "trap(0,edited)" in game_file(replace(rulebook, shipped=(*others, edited))).text.replace("may_", "")


def rules_in(text):
    return [ParsedRule.of(tree) for tree in base_rules(RuleFile("", text, ENCODINGS))]


def atoms_of(text, name, arity):
    control = ground([], text)
    return {tuple(atom.symbol.arguments) for atom in control.symbolic_atoms.by_signature(name, arity) if atom.is_fact}


@pytest.mark.parametrize(
    "rule",
    [
        "p(F) :- weight(F, _), not on(F).",
        "p(F) :- weight(F, _), not not on(F).",
        "p(X) :- item(X), q(X, _). q(1, F; 2, F) :- holds(F).",
        "p(X) :- item(X), not q(X, _). q(1, F) :- holds(F).",
        "p(X + 1) :- p(X), item(X), on(a). p(1) :- on(b).",
        "p(1..N) :- weight(F, N), holds(F).",
        "p(N) :- N = #count { F : on(F) }.",
        "p(N) :- N = #sum { W, F : on(F), weight(F, W) }.",
        "p(N) :- N = #sum+ { W, F : on(F), weight(F, W) }.",
        "p(N) :- N = #min { W : holds(F), weight(F, W) }.",
        "p(N) :- N = #max { F : weight(F, _), not on(F) }.",
        "p(X) :- item(X), #sum { W, F : on(F), weight(F, W) } < X.",
        "p(X) :- item(X), not #min { W : on(F), weight(F, W) } >= X.",
        "p(X) :- item(X), #count { F : on(F) } != X.",
        "p(X) :- item(X), not 1 < #count { F : on(F) } <= X.",
        "p(X) :- item(X), X { on(F) : weight(F, _); not on(a) }.",
        "p(X) :- item(X), on(F) : weight(F, W), W >= X.",
        "p(X) :- item(X), W < X : holds(F), weight(F, W).",
        "p(Epoch) :- on(Epoch), not p(Epoch, 1). p(a, 1) :- on(b).",
    ],
)
def test_each_epoch_has_the_board_of_its_fluents(rule):
    rules = rules_in(FACTS + rule)
    epochs = Epochs(rules, by_epoch=[("p", 1)], by_outlook=[])
    parts = [part for each in rules for parts in epochs.rewritten(each) for part in parts]
    (may, _arity), _must = epochs.forms(("p", 1))
    name = may.removeprefix("may_")
    states = [chosen for count in range(4) for chosen in combinations(FLUENTS, count)]
    walk = f"may_holds(a; b; c). wanted_{name}(X) :- {may}(X). epoch(0..7)."
    walk += "".join(f"holds({fluent}, {epoch})." for epoch, state in enumerate(states) for fluent in state)
    unrolled = atoms_of("\n".join(map(str, [*parts, *epochs.copies(), walk])), name, 2)
    assert unrolled == {
        (term, clingo.Number(epoch))
        for epoch, state in enumerate(states)
        for (term,) in atoms_of(FACTS + rule + "".join(f"holds({fluent})." for fluent in state), "p", 1)
    }


@pytest.mark.slow
@pytest.mark.parametrize("packs", [(), *((name,) for name in pack_names())], ids=str)
def test_the_walk_and_the_shipped_rules_derive_no_predicate_in_common(packs):
    walk = rules_in("".join(file.text for file in shipped("reachability/whole-game")))
    _walk, rules = game_file(load_rulebook(packs)).text.split("% ==== The rules,")
    ours, theirs = ({name for rule in each for name in rule.derives} for each in (walk, rules_in(f"%{rules}")))
    assert {name for name, _arity in ours & theirs if not name.startswith("wanted_")} == set()
