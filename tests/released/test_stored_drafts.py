"""What the sandbox of a release kept for an author opens whole: drafts on disk, and edits that wait in a browser.

`draft.json` is the first release's. Release ec82c1d wrote the others. It made seven edits to `sound.book` and undid
two, once as a file and once as a scratch book; `steps.json` has its download of the book before and after each edit.
`waiting-edits.json` is the browser's storage after its page was used with the server down.
"""

import hashlib
import json
import os
import shutil
import sys
from pathlib import Path

import pytest

import couloir
from couloir import Cell
from web.driving import button
from web.serving import Client, Server, chromium

FILES = Path(__file__).parent / "files"
STEPS = json.loads((FILES / "steps.json").read_text(encoding="utf-8"))
PRESENT = 5

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a test choose the state folder"),
]


def key_of(session, place):
    return hashlib.sha256(os.fsencode(f"{session}\0{place}")).hexdigest()[:24]


@pytest.fixture
def book(tmp_path):
    return Path(shutil.copy(FILES / "sound.book", tmp_path.resolve()))


@pytest.fixture
def store(tmp_path):
    (drafts := tmp_path / "state" / "couloir" / "drafts").mkdir(parents=True)
    return lambda stored, name: shutil.copy(FILES / stored, drafts / name)


@pytest.fixture
def serve(tmp_path):
    servers = []

    def start(*words):
        servers.append(Server(("--port", 0, *words), tmp_path / "state"))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


def assert_every_step_is_there(client, session):
    """Goes back to the first step, and then on to the last."""

    def shown():
        return client.text(f"/api/{session}/download", kind=".book")

    assert shown() == STEPS[PRESENT]
    for change, steps in (("undo", STEPS[:PRESENT][::-1]), ("redo", STEPS[1:])):
        for step in steps:
            client.text(f"/api/{session}/edit", change=change)
            assert shown() == step


def test_a_stored_draft_is_restored_and_can_be_saved(book, store, serve):
    store("draft.json", f"{key_of('file', book)}.json")
    Client(serve(book).url).text("/api/file/edit", change="save")
    assert couloir.load(book) == couloir.load(FILES / "sound.book").with_tiles({Cell(2, 4, 1): "gold"})


def test_a_stored_draft_has_its_steps_for_undo_and_redo(book, store, serve):
    store("draft-with-steps.json", f"{key_of('file', book)}.1798707517806772107-7bb38ae7.json")
    client = Client(serve(book).url)
    assert_every_step_is_there(client, "file")
    client.text("/api/file/edit", change="save")
    assert book.read_text(encoding="utf-8") == STEPS[-1]


@pytest.mark.parametrize("beside_a_book", [False, True])
def test_a_stored_scratch_book_has_its_steps_for_undo_and_redo(book, store, serve, beside_a_book):
    key = key_of("scratch", book if beside_a_book else book.parent)
    store("scratch-with-steps.json", f"{key}.1798707519144800845-390f1d94.json")
    assert_every_step_is_there(Client((serve(book) if beside_a_book else serve()).url), "scratch")


def test_edits_that_wait_in_a_browser_are_neither_lost_nor_made_unasked(book, serve):
    stored = (FILES / "waiting-edits.json").read_text(encoding="utf-8")
    stored = stored.replace(json.loads(stored).popitem()[0].split(":")[1], key_of("file", book))
    book.write_text("preface: Written since.\n" + book.read_text(encoding="utf-8"), encoding="utf-8")
    with chromium() as browser:
        page = browser.new_page(locale="en")
        page.set_default_timeout(60_000)
        page.goto(serve(book).url)
        page.evaluate("stored => Object.assign(localStorage, stored) && null", json.loads(stored))
        page.reload()
        question = page.get_by_role("alertdialog").inner_text()
        assert "2:B1" in question
        assert "“Typed while it was down.” in place of “Written since.”" in question
        button(page, "Go ahead").click()
        button(page, "Save").click()
        page.get_by_text("Saved", exact=True).wait_for()
    saved = couloir.load(book)
    assert (saved.tile(Cell(2, 2, 1)), saved.preface) == ("rat", ("Typed while it was down.",))
