"""Nothing on the reader's screen loses a walk or a pencil mark, and a walk that a release saved opens whole."""

import hashlib
import json
import os
import shutil
import sys
from pathlib import Path

import pytest

import couloir

STORED = Path(__file__).parents[1] / "released" / "files"


@pytest.fixture
def play(browser, tmp_path):
    """Opens a book in a new tab, at an address that is the same on every computer. Nothing is asked of a server."""
    context, faults, path = browser.new_context(), [], tmp_path / "book.html"
    context.route("**/*", lambda route: route.fulfill(path=path))
    context.on("weberror", lambda error: faults.append(error.error.stack))

    def open_tab(book=None, name="sound.html"):
        if book:
            couloir.render(couloir.parse(book) if isinstance(book, str) else book, path, play=True)
        page = context.new_page()
        page.goto(f"http://localhost/books/{name}")
        return page

    yield open_tab
    context.close()
    assert faults == []


def shown(page):
    """Where the reader is, the number of moves, and the cells that are crossed out."""
    crosses = """() => [...document.querySelectorAll(".cross")].map((cross) => cross.getAttribute("transform"))
        .map((place) => document.querySelector(`#cells [transform="${place}"]`).dataset.cell).sort().join(" ")"""
    return page.inner_text("#standing").split()[-1], int(page.inner_text("#count").split()[-1]), page.evaluate(crosses)


def bring_back(page):
    page.click("#menu")
    page.click("#undo")
    if page.is_visible("#confirm"):
        page.click("#confirm")


def assert_the_stored_walk_is_whole(page):
    assert shown(page) == ("2:D3", 5, "2:A1 3:A1")
    assert page.get_attribute("[data-state]", "data-state") == "dead"
    assert "has changed" not in page.inner_text("#news")
    bring_back(page)
    assert shown(page) == ("2:C2", 2, "2:D3")


@pytest.mark.parametrize("key", range(2), ids=["by its tiles", "by its address and title"])
def test_a_walk_that_a_release_saved_in_the_browser_opens_whole(play, key):
    page = play(couloir.load(STORED / "sound.book"))
    stored = json.loads((STORED / "walk-in-browser.json").read_text(encoding="utf-8"))
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", list(stored.items())[key])
    page.reload()
    assert_the_stored_walk_is_whole(page)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a test choose the state folder")
def test_a_walk_that_a_release_saved_on_the_server_opens_whole(serve, visit, tmp_path):
    path = shutil.copy(STORED / "sound.book", tmp_path.resolve())
    drafts = tmp_path / "state" / "couloir" / "drafts"
    drafts.mkdir(parents=True)
    name = hashlib.sha256(os.fsencode(f"file\0{path}")).hexdigest()[:24]
    shutil.copy(STORED / "served.walk", drafts / f"{name}.walk")
    page = visit(serve(path, "--play"))
    assert_the_stored_walk_is_whole(page)
    assert page.evaluate("Object.keys(localStorage)") == [f"couloir:walk:{name}"]
