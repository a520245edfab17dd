import json
import random
from dataclasses import replace

import pytest

import brute
import couloir
import random_books
from couloir.checking import requirements
from couloir.formats import to_bytes

RING = "page 2\nentrance troll exit\n. # .\n. . .\n# ogre #\n"


def test_check_lists_the_traps_that_do_not_guard(couloir_command, tmp_path):
    path = tmp_path / "ring.book"
    path.write_text("trap: 2:B1\n" + RING)
    assert couloir.check(couloir.load(path)).ok
    path.write_text("trap: 2:B1 2:B4 2:A1 2:A2\n" + RING)
    ran = couloir_command("check", str(path), "--json")
    assert (ran.status, json.loads(ran.out)["broken_traps"]) == (1, ["2:B4", "2:A1", "2:A2"])


@pytest.mark.parametrize("row", ["entrance . exit", "entrance troll #\n# # exit"])
def test_traps_are_not_judged_without_one_route(row):
    result = couloir.check(couloir.parse(f"trap: 2:A2\npage 2\n{row}\n. . .\n"))
    assert (result.verdict != "unique", result.broken_traps) == (True, ())


def guards(book, cell, trace):
    game = brute.read(to_bytes(book.with_tiles({cell: "."}), ".book").decode(), cap=5000)
    if any(kind in ("entrance", "exit") for kind, _cells in game.layout_errors()):
        return False
    return any(not trace <= route for route in game.routes(strict=True))


@pytest.mark.slow
@pytest.mark.parametrize("quick_look", [True, False])
@pytest.mark.parametrize("make", [random_books.small_maze, random_books.jungle_book])
def test_traps_against_brute_force(make, quick_look, monkeypatch):
    if not quick_look:
        monkeypatch.setattr(requirements, "short_cut_near", lambda *_arguments: None)
    rng, answers = random.Random(quick_look), []
    while len(answers) < (48 if make is random_books.small_maze else 12):
        text = make(rng)
        try:
            game = brute.read(text, cap=5000)
            if game.layout_errors() or game.verdict() != "unique":
                continue
            book, (trace,) = couloir.parse(text), game.routes()
            cells = list(book.cells())
            expected = {cell: guards(book, cell, trace) for cell in rng.sample(cells, min(12, len(cells)))}
        except (brute.TooBig, brute.BadLayout):
            continue
        broken = couloir.check(replace(book, traps=tuple(expected))).broken_traps
        assert {cell: cell not in broken for cell in expected} == expected, text
        answers += expected.values()
    assert False in answers
    assert True in answers or make is random_books.jungle_book
