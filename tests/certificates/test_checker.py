"""The checker against certificates and programs that are false, damaged or hostile."""

import ast
import json
import sys
from copy import deepcopy
from functools import cache
from itertools import pairwise, permutations
from pathlib import Path
from random import Random

import pytest

import couloir
from couloir.base.graphs import closure
from couloir.game.game import Game
from couloir.proof import checker
from couloir.proof.certifying import certificate_files, sentence

LINE = "page 2\nbow # # # # troll exit\nentrance . . . . . #\n# # # # # # #"
BOOKS = {
    "unique": couloir.parse(LINE),
    "none": couloir.parse(LINE.replace("bow", "moss")),
    "several": couloir.parse(LINE.replace(". . #\n", ". . .\n")),
    "keys": couloir.family("keys", 2),
    "budget": couloir.family("budget", 2),
    "swords": couloir.family("swords", 3, verdict="none"),
    "hexcrawl": couloir.load(Path(__file__).parents[2] / "instances" / "house" / "hexcrawl.book"),
}


@cache
def made(name):
    files = certificate_files(BOOKS[name], couloir.check(BOOKS[name]), False)
    return files["book.lp"], checker.Rules(files["book.lp"]), json.loads(files["certificate.json"])


def answer(rules, certificate):
    """The verdict, or else the reason for refusing it."""
    try:
        rules = checker.Rules(rules) if isinstance(rules, str) else rules
        return checker.verdict_of(rules, certificate if isinstance(certificate, str) else json.dumps(certificate))
    except checker.Refusal as refusal:
        return sentence(refusal)


def test_it_is_one_file_that_imports_only_clingo_and_the_standard_library():
    source = Path(checker.__file__).read_text(encoding="utf-8")
    nodes = list(ast.walk(ast.parse(source)))
    imported = [each.name for node in nodes if isinstance(node, ast.Import) for each in node.names]
    imported += [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
    assert {name.partition(".")[0] for name in imported} - sys.stdlib_module_names == {"clingo"}


@pytest.mark.parametrize(("one", "other"), list(permutations(["unique", "none", "several"], 2)))
def test_a_certificate_beside_a_book_with_another_verdict_is_refused_at_a_move(one, other):
    assert answer(made(one)[1], made(one)[2]) == one
    assert " move from 2:" in answer(made(other)[1], made(one)[2])


def test_a_move_that_the_certificate_forgot_is_named():
    certificate = deepcopy(made("none")[2])
    certificate["cells"].remove(0)
    assert answer(made("none")[1], certificate) == "the certificate does not hold for the move from 2:A2 to 2:A1"


def test_two_walks_along_one_route_do_not_show_several():
    _text, rules, certificate = made("unique")
    walk = certificate["walks"][0]
    pacing = [*walk[:4], *walk[2:]]
    anything = [[[0, [[{}, 0, {}]]]]]
    assert "leaves room" in answer(
        rules, certificate | {"verdict": "several", "walks": [walk, pacing], "charts": anything}
    )
    for charts in certificate["charts"], [[[0, []]]]:
        forged = certificate | {"verdict": "several", "walks": [walk, pacing], "charts": charts}
        assert "does not hold" in answer(rules, forged) or "leaves room" in answer(rules, forged)


def test_a_walk_with_a_needless_side_trip_is_not_the_one_route():
    book = couloir.parse("page 2\nentrance . exit\n# . #")
    files = certificate_files(book, couloir.check(book), False)
    forged = json.loads(files["certificate.json"]) | {"walks": [[0, 2, 3, 2, 4]]}
    assert "does not hold for the move from 2:B1 to 2:C1" in answer(files["book.lp"], forged)


# ---- Mutations


def real_walks(book, certificate):
    """The engine's view of every walk: its last cell, the values of its variables, and the label of its passages."""
    game = Game(book)
    walk = certificate["walks"][0] if certificate["walks"] else []
    passages = dict.fromkeys(game.passage(*step) for step in pairwise(walk))
    bits = {passage: 1 << index for index, passage in enumerate(passages)}

    def onward(place):
        cell, state, used = place
        steps = [(move.target, game.step(cell, move.target, state)) for move in game.moves_from(cell)]
        return [(to, after, used | bits.get(game.passage(cell, to), 0)) for to, after in steps if after]

    for cell, state, used in closure([(game.entrance, game.opening, 0)], onward):
        values = {name: int(bool(state.fluents & bit)) for name, bit in game.conditions.bit_of.items()}
        values |= {f"count of {each.name}": count for each, count in zip(game.counters, state.counts, strict=True)}
        for name, (counter, weights) in certificate["surpluses"].items():
            values[name] = values[counter] - sum(weight * values[fluent] for fluent, weight in weights.items())
        yield cell, values, used


def is_true(certificate, number, walks):
    labels = [0]
    for flips in certificate["labels"]:
        labels.append(labels[-1])
        for count in flips:
            labels[-1] ^= (1 << count) - 1
    runs = certificate["charts"][number]
    return all(
        any(
            labels[label] & ~used == 0 and all(low <= values[name] <= high for name, (low, high) in case.items())
            for case, label, _hints in [run for start, run in runs if start <= certificate["cells"].index(cell)][-1]
        )
        for cell, values, used in walks
    )


def bolder(certificate):
    """Each way to make one entry claim more: leave it out, give it the next label, or narrow one of its bounds."""
    for number, runs in enumerate(certificate["charts"]):
        for place, (_start, run) in enumerate(runs):
            for index, (case, label, hints) in enumerate(run):
                changes = [[], *[[[case, label + 1, hints]]] * (label < len(certificate["labels"]))]
                for name, (low, high) in case.items():
                    changes += [[[case | {name: each}, label, hints]] for each in ([low + 1, high], [low, high - 1])]
                for change in changes:
                    chart = [
                        *runs[:place],
                        [runs[place][0], [*run[:index], *change, *run[index + 1 :]]],
                        *runs[place + 1 :],
                    ]
                    charts = [chart if other is runs else other for other in certificate["charts"]]
                    yield number, certificate | {"charts": charts}


@pytest.mark.parametrize("name", ["unique", "keys", "budget", "swords", "hexcrawl"])
def test_each_mutation_that_claims_too_much_is_refused(name):
    _text, rules, certificate = made(name)
    walks = list(real_walks(BOOKS[name], certificate))
    assert all(is_true(certificate, number, walks) for number in range(len(certificate["charts"])))
    mutants = list(bolder(certificate))
    false = [
        each for number, each in Random(1).sample(mutants, min(60, len(mutants))) if not is_true(each, number, walks)
    ]
    assert len(false) > 10
    for mutant in false:
        assert "does not hold" in answer(rules, mutant)


@pytest.mark.parametrize(
    "weights", [{"count of keys": 1}, {"surplus of keys": 1}, {"removed(0)": 10**40}, {"removed(0)": "1"}]
)
def test_a_surplus_may_weigh_only_fluents(weights):
    forged = made("keys")[2] | {"surpluses": {"surplus of keys": ["count of keys", weights]}}
    assert answer(made("keys")[1], forged) == "certificate.json is damaged"


def test_a_cut_between_whole_numbers_cannot_hide_a_state():
    text = json.dumps(made("unique")[2])
    assert '", 1, null' in text
    assert answer(made("unique")[1], text.replace('", 1, null', '", 0.5, null')) == "certificate.json is damaged"


def test_no_damage_makes_it_crash_or_give_another_verdict():
    _text, rules, certificate = made("keys")
    rng, junk = Random(1), [None, -1, 10**50, "x", [], {}, [[]], True, [0], {"a": []}]
    for _attempt in range(120):
        mutant = parent = deepcopy(certificate)
        while True:
            key = rng.choice(list(parent) if isinstance(parent, dict) else range(len(parent)))
            if not (isinstance(parent[key], list | dict) and parent[key] and rng.random() < 0.8):
                break
            parent = parent[key]
        parent[key] = rng.choice(junk)
        assert answer(rules, mutant) not in ("none", "several")


@pytest.mark.parametrize("text", ["", "{", "[]", "null", "[" * 100_000, '{"format": 1}', "\0\xff"])
def test_what_is_no_certificate_is_called_damaged(text):
    assert answer(made("none")[1], text) == "certificate.json is damaged"


# ---- book.lp


@pytest.mark.parametrize(
    "rule",
    [
        "{ trap(0, luck) }.",
        "trap(0, one) ; trap(3, other).",
        ":- holds(removed(0)).",
        "-safe(0).",
        "this :- not that, holds(removed(0)). that :- not this.",
        "odd :- not odd, holds(removed(0)).",
        "holds(removed(0)).",
        "holds(removed(0)) :- holds(removed(15)).",
        "#external trap(0, outside).",
        "counter(steps, 1, 1) :- holds(removed(0)).",
        "stealthy(step) :- holds(removed(0)).",
        "gains(0, undeclared).",
        "counter(steps, 1, 1). spends(1, 0, steps, -1).",
    ],
)
def test_rules_that_may_give_no_board_or_several_are_refused(rule):
    assert (
        answer(made("unique")[0] + rule, made("unique")[2]) == "book.lp does not give exactly one board for each state"
    )


@pytest.mark.parametrize(
    ("rule", "reason"),
    [
        ("#script (python)\nraise SystemExit\n#end.", "holds more than facts and rules"),
        ('#include "other.lp".', "holds more than facts and rules"),
        ("\0 tile(3, exit).", "holds more than facts and rules"),
        ("tile(3, exit).", "is not a book"),
        ("tile(3,", "is damaged"),
        ("é\ufffd", "is damaged"),
    ],
)
def test_a_program_that_is_more_or_less_than_a_book_is_refused(rule, reason):
    assert answer(made("unique")[0] + rule, made("unique")[2]) == f"book.lp {reason}"


def test_a_move_that_only_an_aggregate_allows_is_seen():
    secret = "move(0, 18, secret) :- #count { Fluent : holds(Fluent) } >= 2."
    assert "from 2:A1 to 2:G1" in answer(made("unique")[0] + secret, made("unique")[2])
