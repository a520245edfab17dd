"""Whatever was released goes on working. Anything may be added; nothing may be removed or changed.

The product is reached only as its users reach it, so moving a module never changes this test. The files in `files/`
were written by, or for, the first release, and are never edited. Stored proofs are in tests/engine/proofs.
"""

import hashlib
import json
import os
import shutil
import subprocess
import sys
from urllib.request import ProxyHandler, Request, build_opener

import pytest

import couloir
from couloir import Cell
from released.surface import FILES, PARTS


def recorded(part):
    text = (FILES.parent / "surface.txt").read_text(encoding="utf-8")
    return text.split(f"# {part}\n")[1].split("\n# ")[0].splitlines()


@pytest.mark.parametrize("part", PARTS)
def test_nothing_released_is_removed_or_changed(part):
    today = set(PARTS[part]())
    assert [fact for fact in recorded(part) if fact not in today] == []


def test_bad_input_lists_its_problems():
    with pytest.raises(couloir.InputError) as refusal:
        couloir.parse("page 2\nentrance xyzzy exit\n")
    (problem,) = refusal.value.problems
    assert "2" in problem.where
    assert "xyzzy" in problem.message


@pytest.mark.parametrize("suffix", ["book", "csv", "tsv", "xlsx", "json"])
def test_a_stored_book_is_read_as_it_was_written(suffix):
    book = couloir.load(FILES / f"sound.{suffix}")
    assert (book.title, book.first_page) == ("L'été du couloir", 2)
    assert [" / ".join(map(" ".join, page)) for page in book.pages] == [
        "troll wall wall floor / entrance bow moss rubble / wall wall wall ogre",
        "wall wall wall wall / floor gold troll wall / wall wall exit wall",
    ]
    assert (book.readings, book.local_rules) == ((("melee", "pooled"),), ((3, "medusa"),))
    assert (book.route, book.required) == ((Cell(2, 1, 2), None, Cell(3, 3, 3)), (Cell(2, 2, 2),))
    assert [str(each) for each in (*book.rooms, *book.locks)] == ["2:C2-D2", "2:A1-B1"]
    assert couloir.check(book).ok


def test_a_stored_rule_file_means_what_it_meant(couloir_command):
    shortfalls = couloir_command("check", FILES / "den.book", "--json").data["shortfalls"]
    assert [(each["counter"], each["needed"], each["available"]) for each in shortfalls] == [("oil", 12, 11)]
    assert "under the gaze of the Basilisk at 2:C3" in couloir_command("why", FILES / "den.book", "2:C1").out


def test_a_rule_file_may_use_every_public_predicate(couloir_command):
    ran = couloir_command("check", FILES / "probe.book")
    assert (ran.status, ran.err) == (0, "")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a test choose the state folder")
def test_a_stored_draft_is_restored_and_can_be_saved(tmp_path):
    path = shutil.copy(FILES / "sound.book", tmp_path.resolve())
    drafts = tmp_path / "state" / "couloir" / "drafts"
    drafts.mkdir(parents=True)
    name = hashlib.sha256(os.fsencode(f"file\0{path}")).hexdigest()[:24]
    shutil.copy(FILES / "draft.json", drafts / f"{name}.json")

    command = [sys.executable, "-m", "couloir", "serve", path, "--no-browser", "--port", "0", "--json"]
    environment = {**os.environ, "XDG_STATE_HOME": str(tmp_path / "state")}
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment) as server:
        try:
            url = json.loads(server.stdout.readline())["url"]
            headers = {"X-Couloir": "1", "Content-Type": "application/json"}
            build_opener(ProxyHandler({})).open(Request(f"{url}api/file/edit", b'{"change": "save"}', headers)).close()
        finally:
            server.terminate()
    assert couloir.load(path) == couloir.load(FILES / "sound.book").with_tiles({Cell(2, 4, 1): "gold"})
