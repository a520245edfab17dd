"""Windows and macOS start each worker afresh, so that all that goes to it and comes back is pickled."""

import multiprocessing

import pytest

import couloir
from couloir.base import processes
from couloir.base.i18n import speaking

RING = "page 2\nentrance . .\n. # .\n. . exit\n"
SHUT = "page 2\nentrance . troll exit\n"


@pytest.fixture(autouse=True)
def spawning():
    before = multiprocessing.get_start_method(allow_none=True)
    multiprocessing.set_start_method("spawn", force=True)
    assert processes.start_method() == "spawn"
    yield
    multiprocessing.set_start_method(before, force=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("question", "text"),
    [
        ("check", RING),
        ("routes", RING),
        ("diagnose", SHUT),
        ("lint", "page 2\nentrance bow exit\n"),
        ("readings", SHUT),
    ],
)
def test_a_spawned_worker_gives_the_same_result(question, text):
    ask, book = getattr(couloir, question), couloir.parse(text)
    assert ask(book, time_limit=120) == ask(book)


def test_a_spawned_worker_refuses_in_our_language():
    with speaking("fr"), pytest.raises(couloir.InputError, match="Sortie"):
        couloir.check(couloir.parse("page 2\nentrance .\n"), time_limit=120)


@pytest.mark.slow
def test_a_spawned_worker_spawns_another_to_read_a_rule_file(couloir_command, tmp_path):
    (tmp_path / "snare.lp").write_text("kind(snare, villain).\nendangered(Cell, snare) :- living(Cell, snare).\n")
    (tmp_path / "house.book").write_text("rules: snare.lp\npage 2\nentrance . exit\n. snare .\n")
    assert couloir_command("check", tmp_path / "house.book", "--json").data["verdict"] == "unique"
