"""Nothing on the reader's screen loses a walk or a pencil mark, and a walk that a release saved opens whole."""

import hashlib
import json
import os
import shutil
import sys
from pathlib import Path

import pytest

import couloir
from web.driving import button, keys

STORED = Path(__file__).parents[1] / "released" / "files"

# Nobody leaves a Pit, so a walker who steps into one can no longer win.
PIT = "kind(pit, terrain).\nbarred(From, To) :- tile(From, pit), touches(From, To).\n"
HALL = """\
title: The Hall
page 2
entrance . . . . . .   exit
.        . . . . # {0} #
"""
OPEN_HALL = HALL.format(".")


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


def cross(page, address):
    page.click(f'[data-cell="{address}"]', button="right")


def start_again(page):
    for name in ("menu", "restart", "confirm"):
        page.click(f"#{name}")


def bring_back(page, told=""):
    """The latest erased walk whose button tells this."""
    page.click("#menu")
    page.locator("#erased button", has_text=told).first.click()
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


@pytest.fixture
def pitted(tmp_path):
    (tmp_path / "pit.lp").write_text(PIT)
    (tmp_path / "hall.book").write_text("rules: pit.lp\n" + HALL.format("pit"))
    return couloir.load(tmp_path / "hall.book")


def go_back_as_hinted(page, expect):
    page.click("#hint")
    expect(page.locator(".hint")).to_contain_text("no longer")
    keys(page, "h h")
    button(page, "Go back to just before that move").click()


def test_bringing_back_an_old_walk_asks_first_and_nothing_afterwards_destroys_the_long_one(play, pitted, expect):
    page = play(pitted)
    keys(page, "ArrowRight " * 6 + "ArrowDown")
    start_again(page)
    keys(page, "ArrowDown " + "ArrowRight ArrowLeft " * 5 + "ArrowRight")
    cross(page, "2:F2")
    page.click("#menu")
    page.click("#undo")
    assert "moves: 12; pencil marks: 1" in page.inner_text("#question")
    assert shown(page) == ("2:B2", 12, "2:F2")
    page.click("#confirm")
    assert shown(page) == ("2:G2", 7, "")
    go_back_as_hinted(page, expect)
    start_again(page)
    page.reload()
    bring_back(page, "Moves: 12")
    assert shown(page) == ("2:B2", 12, "2:F2")


def test_step_back_goes_back_after_a_hint_has_cut_the_walk(play, pitted, expect):
    page = play(pitted)
    keys(page, "ArrowRight " * 6 + "ArrowDown")
    go_back_as_hinted(page, expect)
    assert shown(page) == ("2:G1", 6, "")
    page.click("#back")
    assert shown(page) == ("2:F1", 5, "")
    bring_back(page)
    assert shown(page) == ("2:G2", 7, "")


def test_pencil_marks_with_no_move_are_kept_like_a_walk(play):
    page = play(OPEN_HALL)
    keys(page, "ArrowRight")
    start_again(page)
    cross(page, "2:C2")
    bring_back(page)
    assert shown(page) == ("2:B1", 1, "")
    bring_back(page)
    assert shown(page) == ("2:A1", 0, "2:C2")


def test_a_key_that_is_held_down_erases_nothing_for_good_and_a_few_steps_back_list_nothing(play):
    page = play(OPEN_HALL)
    keys(page, "ArrowRight " * 6 + "Backspace " * 9 + "ArrowDown ArrowRight Backspace ArrowUp")
    page.reload()
    page.click("#menu")
    assert page.locator("#erased small").all_inner_texts() == ["Moves: 6, as far as 2:G1. Pencil marks: 0."]
    page.click("#undo")
    page.click("#confirm")
    assert shown(page) == ("2:G1", 6, "")


def test_a_walk_that_a_changed_book_cuts_comes_back_with_the_book_though_the_reader_went_on(play):
    first = play(OPEN_HALL)
    keys(first, "ArrowRight " * 5)
    cross(first, "2:H2")
    first.close()
    changed = play("title: The Hall\npage 2\nentrance . # .\n. . . exit")
    assert shown(changed) == ("2:B1", 1, "")
    keys(changed, "ArrowDown")
    bring_back(changed)
    assert "The menu keeps the whole walk" in changed.inner_text("#news")
    changed.close()
    mended = play(OPEN_HALL.replace("# . #", ". . #"))
    bring_back(mended, "Moves: 5")
    assert shown(mended) == ("2:F1", 5, "2:H2")


def test_a_tab_that_was_asleep_writes_over_no_walk(play):
    asleep = play(OPEN_HALL)
    asleep.add_init_script("addEventListener('storage', (event) => event.stopImmediatePropagation())")
    asleep.reload()
    awake = play()
    keys(awake, "ArrowRight ArrowRight")
    awake.close()
    asleep.wait_for_function(
        "Object.values(localStorage).every((copy) => copy.includes('2:C1')) && localStorage.length"
    )
    keys(asleep, "ArrowDown")
    assert shown(asleep) == ("2:A2", 1, "")
    bring_back(asleep)
    assert shown(asleep) == ("2:C1", 2, "")


def test_of_two_copies_of_a_book_the_newer_walk_is_shown_and_the_other_is_listed(play):
    here = play(OPEN_HALL)
    keys(here, "ArrowRight")
    here.close()
    there = play(name="copy.html")
    keys(there, "Backspace ArrowDown")
    there.close()
    here = play()
    assert shown(here) == ("2:A2", 1, "")
    bring_back(here)
    assert shown(here) == ("2:B1", 1, "")
