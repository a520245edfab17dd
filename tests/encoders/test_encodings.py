"""Every encoding answers as the brute force does on books, and as plain derivation does on any Horn rules."""

import os
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from functools import cache
from random import Random

import pytest

import brute
import couloir
import random_books
from couloir.game.game import FREE, Game
from couloir.solve.encoders import DEFAULT_BACKEND, ENCODINGS, Solvers, encoder
from couloir.solve.encoders.query import Query
from couloir.solve.search.finder import Finder
from couloir.solve.search.horn import GOAL, START, Horn, Rule, derive
from couloir.solve.search.prices import closing
from couloir.solve.solvers.backends import backends

FUZZ = float(os.environ.get("COULOIR_FUZZ", "1"))
# These guess a way through, which can take minutes once a few weapons overlap.
GUESSERS = ("plan", "acyclic", "flow")
MOST_RULES_TO_GUESS = 200
CORRIDOR = "page 2\nentrance . . exit\n"
LOOP = "page 2\nentrance . . .\n. # # .\n. . . exit\n"
FETCH_THE_SWORD = "page 2\nsword . entrance . dragon . exit\n"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("generator", "count", "strict"),
    [
        ("small_maze", 12, False),
        ("small_maze", 4, True),
        ("long_book", 6, False),
        ("jungle_book", 5, False),
        ("hex_map", 14, False),
    ],
)
def test_every_encoding_agrees_with_the_brute_force(generator, count, strict):
    verdicts = Counter()
    for seed in range(round(count * FUZZ)):
        text = getattr(random_books, generator)(Random(f"encodings {generator} {strict} {seed}"))
        game, book = brute.read(text), couloir.parse(text)
        with suppress(brute.TooBig):
            verdict = game.verdict(strict)
            verdicts[verdict] += 1
            small = len(Finder.of_wins(Game(book), strict=strict).zones.horn.rules) <= MOST_RULES_TO_GUESS
            verdicts["by all"] += small and verdict != "none"
            for encoding in ENCODINGS if small else [name for name in ENCODINGS if name not in GUESSERS]:
                result = couloir.check(book, strict=strict, encoding=encoding)
                assert result.verdict == verdict, f"{encoding}\n{text}"
                assert all(
                    game.wins(walk) and game.is_route(game.trace(walk, strict), strict) for walk in result.routes
                )
    assert verdicts["by all"] >= count / 3


@cache
def some_abstraction():
    return Finder.of_wins(Game(couloir.parse(LOOP))).abstraction


def query_on(rules, size, gates, trace):
    """These rules in place of a book's."""
    base = some_abstraction()
    nodes = [None if atom == GOAL or atom in gates else base.nodes[START] for atom in range(size)]
    return Query(replace(base, horn=Horn(size, rules), nodes=nodes), tuple(trace))


def follows(query, closed=()):
    return GOAL in derive(query.abstraction.horn, closing(closed)).costs


def random_query(rng):
    """One-way and two-way arcs, hubs, and gates that may lie behind themselves or one another."""
    while True:
        size = rng.randint(6, 16)
        gates = range(2, 2 + rng.randint(0, 3))
        places = [START, *range(gates.stop, size)]
        rules = [Rule(head, rng.choice(places), (), FREE) for head in (GOAL, *gates, *gates[:1])]
        hub = rng.choice(places)
        for _ in range(rng.randint(size // 2, 2 * size)):
            one, other, passage = rng.choice([hub, *places]), rng.choice(places), rng.choice([FREE, *range(1, 20)])
            for head, source in [(one, other), (other, one)][: rng.randint(1, 2)]:
                rules.append(Rule(head, source, tuple(gate for gate in gates if rng.random() < 0.25), passage))
        query = query_on(rules, size, gates, ())
        used = sorted({rule.passage for rule in rules} - {FREE})
        if follows(query) and (needed := [each for each in used if not follows(query, {each})]):
            return replace(query, trace=tuple({*needed, *rng.sample(used, rng.randint(0, 1))}))


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_reply_is_what_derivation_gives(encoding):
    answers = Counter()
    for seed in range(round(120 * FUZZ)):
        query = random_query(Random(seed))
        left_out = encoder(encoding)(query).left_out
        assert bool(left_out) == any(follows(query, {passage}) for passage in query.trace), seed
        assert left_out <= set(query.trace)
        assert all(follows(query, {passage}) for passage in left_out), seed
        assert encoding == "landmarks" or follows(query, left_out), seed
        answers[bool(left_out)] += 1
    assert min(answers[True], answers[False]) > 20


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_two_keys_cannot_each_unlock_the_other(encoding):
    first_key, second_key, first_room, second_room = 2, 3, 4, 5
    rules = [
        Rule(first_room, START, (second_key,), FREE),
        Rule(second_room, START, (first_key,), FREE),
        Rule(first_key, first_room, (), FREE),
        Rule(second_key, second_room, (), FREE),
        Rule(GOAL, second_room, (), FREE),
        Rule(first_room, START, (), 1),
    ]
    assert not encoder(encoding)(query_on(rules, 6, {first_key, second_key}, [1])).left_out


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_second_route_is_found_even_if_it_visits_every_node(encoding):
    """The long way fetches a key from a dead end. A plan's horizon has no step to spare here."""
    key, dead_end, last = 2, 3, 9
    rules = [Rule(dead_end, START, (), FREE), Rule(key, dead_end, (), FREE), Rule(4, START, (key,), FREE)]
    rules += [Rule(atom + 1, atom, (), FREE) for atom in range(4, last)]
    rules += [Rule(GOAL, last, (), FREE), Rule(last, START, (), 1)]
    assert encoder(encoding)(query_on(rules, last + 1, {key}, [1])).left_out == {1}


@pytest.mark.slow
@pytest.mark.parametrize("backend", backends())
def test_every_back_end_gives_the_verdict(backend):
    expected = {CORRIDOR: "unique", LOOP: "several", FETCH_THE_SWORD: "unique", "page 2\nentrance exit\n": "unique"}
    for encoding in ("flow", "circuit"):
        checks = {text: couloir.check(couloir.parse(text), encoding=encoding, backend=backend) for text in expected}
        assert {text: result.verdict for text, result in checks.items()} == expected


@pytest.mark.parametrize(
    ("encoding", "backend", "advice"),
    [
        ("circiut", DEFAULT_BACKEND, "did you mean 'circuit'"),
        ("circuit", "glucos4", "did you mean 'glucose4'"),
        ("recursive", "z3", "choose from cadical103, "),
        ("circuit", "cryptosat", "unknown SAT solver"),
    ],
)
def test_a_wrong_name_is_refused_with_advice(encoding, backend, advice):
    with pytest.raises(couloir.InputError, match=advice):
        encoder(encoding, Solvers(backend))


@pytest.mark.parametrize(("encoding", "limit"), [("plan", "MOST_TIMED_ARCS"), ("flow", "MOST_FLOW_VARIABLES")])
def test_an_encoding_that_would_be_too_large_is_undecided(encoding, limit, monkeypatch):
    monkeypatch.setattr(f"couloir.solve.encoders.{encoding}.{limit}", 3)
    result = couloir.check(couloir.parse(LOOP), encoding=encoding)
    assert (result.verdict, result.routes) == ("undecided", ())
    assert "the limit is 3" in result.reason


@pytest.mark.parametrize("encoding", ["recursive", "acyclic", "elimination", "circuit"])
def test_the_size_grows_no_faster_than_the_book(encoding):
    def clauses(pages):
        rows = ["sword dragon", ". .", ". .", ". ."] * (pages // 4)
        text = "".join(f"page {number}\n{row}\n" for number, row in enumerate(["entrance .", *rows], 1))
        finder = Finder.of_wins(Game(couloir.parse(f"{text}page {pages + 2}\n. exit\n")))
        trace = tuple(finder.passages(finder.find()))
        return encoder(encoding)(Query(finder.abstraction, trace)).effort.clauses

    assert clauses(48) < 5 * clauses(12)
