"""The graph that clingo is given, against the Horn rules that it stands for."""

from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

import couloir
from couloir.game.game import FREE, Game
from couloir.solve.decision import decide
from couloir.solve.search.corridors import corridors_of, route_through
from couloir.solve.search.finder import Finder
from couloir.solve.search.horn import GOAL, START, Horn, Rule, derive
from couloir.solve.search.prices import closing, keeping

INSTANCES = Path(__file__).parents[2] / "instances"
NODES = [START, *range(2, 20)]
GATES = range(20, 23)


def random_rules(rng):
    """Chains that cross, with free, one-way and gated steps among them."""
    rules = [Rule(head, rng.choice(NODES), (), FREE) for head in (GOAL, *GATES)]
    chains = [[START, *rng.sample(NODES[1:], 4)], *(rng.sample(NODES, rng.randint(2, 6)) for _chain in range(4))]
    for one, other in sorted({tuple(sorted(step)) for chain in chains for step in pairwise(chain)}):
        passage = FREE if rng.random() < 0.2 else len(rules)
        for source, head in rng.sample([(one, other), (other, one)], rng.choice([1, 2, 2, 2])):
            rules.append(Rule(head, source, tuple(rng.sample(GATES, rng.choice([0] * 8 + [1, 2]))), passage))
    return Horn(GATES.stop, rules)


def test_clingo_gives_a_route_exactly_when_the_goal_follows():
    answers = set()
    for seed in range(60):
        horn = random_rules(Random(seed))
        route = route_through(corridors_of(horn))
        assert (route is not None) == (GOAL in derive(horn, closing()).costs), seed
        assert route is None or GOAL in derive(horn, keeping(route)).costs, seed
        answers.add(route is None)
    assert answers == {True, False}


def test_a_corridor_of_any_length_is_one_arc():
    finder = Finder.of_wins(Game(couloir.parse("page 2\nentrance" + " ." * 30 + " exit")))
    [corridor] = corridors_of(finder.zones.horn)
    assert (corridor.source, corridor.target, len(corridor.passages)) == (START, GOAL, 31)


@pytest.mark.parametrize(("weapon", "verdict"), [("bow", "unique"), (".", "none")])
def test_an_ordinary_book_is_decided_without_a_search_in_python(weapon, verdict, monkeypatch):
    monkeypatch.setattr("couloir.solve.search.finder.Finder.find", None)
    game = Game(couloir.parse(f"page 2\nentrance {weapon} . . . . troll exit\n"))
    assert decide(Finder.of_wins(game)).verdict == verdict


def test_a_search_that_clingo_gives_up_is_no_proof_that_there_is_no_walk(monkeypatch):
    monkeypatch.setattr("couloir.solve.search.corridors._MOST_CONFLICTS", 1)
    finder = Finder.of_wins(Game(couloir.parse("page 2\nentrance . . . . .\n. . . . . .\n. . . . . exit\n")))
    assert finder.zones.answer_by_clingo() is None
    assert finder.game.wins(finder.first_walk())


@pytest.mark.slow
def test_clingo_finds_the_walk_of_the_flagship():
    game = Game(couloir.load(INSTANCES / "flagship.book"))
    assert game.wins(Finder.of_wins(game).zones.answer_by_clingo())
