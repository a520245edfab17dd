"""Which books get a certificate, and that no wrong verdict does."""

import json
import os
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

import brute
import couloir
import random_books
from couloir.game.game import Game
from couloir.proof import charting, checker, invariant
from couloir.proof.certifying import certificate_files
from couloir.solve.encoders import circuit
from couloir.solve.search import abstraction, zone_finder

INSTANCES = Path(__file__).parents[2] / "instances"
FUZZ = float(os.environ.get("COULOIR_FUZZ", "1"))
# The benchmark certifies the other long books.
BOOKS = [path for path in sorted(INSTANCES.rglob("*.book")) if FUZZ > 1 or path.parent.name != "stress"]


def certified(book, strict=False):
    """The certificate, which the checker has accepted by the time that it is returned."""
    return json.loads(certificate_files(book, couloir.check(book, strict=strict), strict)["certificate.json"])


@pytest.mark.slow
@pytest.mark.parametrize("path", BOOKS, ids=lambda path: path.stem)
def test_a_sample_book_gets_a_certificate_of_its_verdict(path):
    book = replace(couloir.load(path), required=(), traps=())
    assert path.read_text(encoding="utf-8").startswith(f"// Verdict: {certified(book)['verdict']}.")


@pytest.mark.slow
@pytest.mark.parametrize("verdict", ["unique", "several", "none"])
@pytest.mark.parametrize(
    ("name", "size"), [("bows", 25), ("horde", 6), ("swords", 4), ("key-maze", 5), ("budget", 6), ("rations", 4)]
)
def test_a_crowded_book_gets_a_small_certificate(name, size, verdict):
    book = couloir.family(name, size, verdict=verdict)
    result = couloir.Check("none") if verdict == "none" else couloir.check(book)  # a "none" has costly details
    text = certificate_files(book, result, False)["certificate.json"]
    assert json.loads(text)["verdict"] == verdict
    assert len(text) < 20_000


def test_a_certificate_grows_in_step_with_the_pages():
    short, long = (len(json.dumps(certified(couloir.family("length", pages)))) for pages in (4, 16))
    assert long < 5 * short


@pytest.mark.slow
def test_levers_that_do_the_same_thing_are_not_told_apart():
    upper, lower = "lever " * 18 + "drawbridge portcullis exit", "entrance " + ". " * 17 + "# # #"
    certificate = certified(couloir.parse(f"rules: levers\npage 2\n{upper}\n{lower}"))
    assert certificate["verdict"] == "none"
    assert max(len(entries) for chart in certificate["charts"] for _start, entries in chart) <= 19


@pytest.mark.slow
def test_a_further_door_does_not_send_the_prover_back_over_the_earlier_ones(monkeypatch):
    def tries_at_doors(doors):
        pages = "".join(f"page {3 + page}\nkey # #\n. door .\n" for page in range(doors))
        text = f"rules: keys\npage 2\n# # #\n# entrance .\n{pages}page {3 + doors}\n# # #\nexit # #"
        tries.clear()
        assert certified(couloir.parse(text))["verdict"] == "unique"
        return sum(step.move.changes.get("count of keys", ([], []))[1] != [] for step in tries)

    tries, follow = [], charting._FollowedMove.follow
    monkeypatch.setattr(charting._FollowedMove, "follow", lambda step, entry: tries.append(step) or follow(step, entry))
    assert tries_at_doors(24) < 4 * tries_at_doors(8)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("generator", "count"),
    [
        ("small_maze", 7),
        ("long_book", 2),
        ("jungle_book", 4),
        ("hex_map", 5),
        *((f"{name}_dispute", 2) for name in random_books.DISPUTES),
    ],
)
def test_on_random_books_the_verdict_is_that_of_brute_force(generator, count):
    for seed in range(round(count * FUZZ)):
        text, strict = getattr(random_books, generator)(Random(f"certificate {seed}")), seed % 4 == 3
        assert certified(couloir.parse(text), strict)["verdict"] == brute.read(text).verdict(strict), text


def test_a_formula_with_no_model_gets_a_certificate():
    clauses = [[a, b, c] for a in (1, -1) for b in (2, -2) for c in (3, -3)]
    assert certified(couloir.formula_book(clauses))["verdict"] == "none"


@pytest.mark.parametrize("name", ["first-steps", "house/hexcrawl", "none"])
def test_the_last_resort_alone_proves_a_true_verdict(name, monkeypatch):
    attempts, path = invariant._Prover._attempts, INSTANCES / f"{name}.book"
    monkeypatch.setattr(invariant._Prover, "_attempts", lambda prover: list(attempts(prover))[-1:])
    assert f"Verdict: {certified(couloir.load(path))['verdict']}." in path.read_text(encoding="utf-8")


def test_rooms_and_strict_and_readings_decide_the_verdict():
    room = couloir.parse("room: 2:A1-B2\npage 2\nentrance . #\n. . exit")
    assert [certified(room, strict)["verdict"] for strict in (False, True)] == ["unique", "several"]
    chuck = couloir.parse("page 2\nentrance # exit chuck")
    readings = ({}, {"chuck": "keeps-walls"})
    assert [certified(chuck.with_readings(each))["verdict"] for each in readings] == ["unique", "none"]


def test_a_deadly_entrance_is_certified_to_have_no_route():
    assert certified(couloir.parse("page 2\nlava entrance exit"))["verdict"] == "none"


# ---- Planted bugs


def merge_too_much(patch):
    merged = circuit.merged_rules

    def only_the_trace(horn, trace):
        return merged(type(horn)(horn.size, [rule for rule in horn.rules if rule.passage in (*trace, -1)]), trace)

    patch.setattr(circuit, "merged_rules", only_the_trace)


def drop_the_gates(patch):
    patch.setattr(abstraction._Builder, "_leave", lambda *_arguments: None)


def shrink_the_zones(patch):
    find = zone_finder.find_variables

    def without_the_last_cells(core):
        found = find(core)
        each = [one._replace(cells=frozenset(sorted(one.cells)[:3])) for one in found.each]
        return found._replace(each=tuple(each))

    patch.setattr(zone_finder, "find_variables", without_the_last_cells)


def forget_what_moves_spend(patch):
    patch.setattr(
        Game,
        "apply",
        lambda _game, _move, outcome, state: (state._replace(fluents=outcome.after(state.fluents)), False),
    )


FAR_TROLL = "page 2\nbow # # # # troll exit\nentrance . . . . . #"
WRONG = {
    merge_too_much: ("page 2\nentrance . .\n. # .\n. . exit", "several"),
    drop_the_gates: (FAR_TROLL, "unique"),
    shrink_the_zones: (FAR_TROLL, "unique"),
    forget_what_moves_spend: ("rules: jungle\nset: movement=1\npage 2\nentrance . exit", "none"),
}


@pytest.mark.parametrize("plant", WRONG, ids=lambda plant: plant.__name__)
def test_the_wrong_verdict_of_a_broken_engine_gets_no_certificate(plant, monkeypatch, tmp_path):
    text, truth = WRONG[plant]
    plant(monkeypatch)
    assert brute.read(text).verdict() == truth != couloir.check(couloir.parse(text)).verdict
    with pytest.raises(AssertionError, match=r"contradicts the verdict|not legal"):
        couloir.certify(couloir.parse(text), tmp_path / "certificate")
    assert not (tmp_path / "certificate").exists()


@pytest.mark.parametrize("lie", ["forgets a move", "believes whatever it has"])
def test_the_checker_stops_a_prover_that_is_broken_as_well(lie, monkeypatch, tmp_path):
    merge_too_much(monkeypatch)
    follow, fill = charting._FollowedMove.follow, charting.Charting.fill
    if lie == "forgets a move":
        monkeypatch.setattr(
            charting._FollowedMove, "follow", lambda step, entry: set() if is_detour(step) else follow(step, entry)
        )
    else:
        filled = []
        monkeypatch.setattr(charting.Charting, "fill", lambda *given: filled.append(fill(*given)) or filled[-1])
        monkeypatch.setattr(invariant._Prover, "_try", believing(invariant._Prover._try, filled))
    with pytest.raises(AssertionError) as raised:
        couloir.certify(couloir.parse(WRONG[merge_too_much][0]), tmp_path / "certificate")
    assert isinstance(raised.value.__cause__, checker.Refusal)
    assert not (tmp_path / "certificate").exists()


def is_detour(step):
    return frozenset(step.move[:2]) not in step.charting.problem.bits


def believing(attempt, filled):
    return lambda *given: attempt(*given) or filled[-1]
