"""An edit is carried out on the version of the book that the author saw, or else they are asked."""

import pytest

from couloir import load
from web.driving import button, cell, keys, paint, title, verdict

NEW_PAGE = "page 2\n" + ". . . .\n" * 3 + "\npage 3"


def prepend(path, line):
    path.write_text(f"{line}\n{path.read_text()}")


def insert_a_page(path):
    path.write_text(path.read_text().replace("page 3", "page 4").replace("page 2", NEW_PAGE))


def save(page, expect):
    button(page, "Save").click()
    expect(page.locator("#save-state")).to_have_text("Saved")


@pytest.mark.parametrize(
    ("change", "fields"),
    [
        ("paint", {"cells": ["2:A1"], "tile": "rat"}),
        ("paragraphs", {"line": "preface", "text": "Mine"}),
        ("remove-pages", {"page": 3}),
        ("undo", {}),
    ],
)
def test_an_edit_of_another_version_waits(sandbox, corridor, change, fields):
    session = sandbox(corridor)
    seen = session.state()["version"]
    prepend(corridor, "preface: Theirs")
    session.state()
    asked = session.post("edit", change=change, version=seen, receipt="r", **fields)
    assert (asked.status_code, session.book) == (409, load(corridor))
    assert session.edit(change, version=asked.json["state"]["version"], receipt="r", **fields)["unsaved"]


def test_a_version_outlives_a_restart_a_save_and_a_comment(sandbox, corridor):
    session = sandbox(corridor)
    session.edit("paragraphs", line="text", page=3, text="Later")
    session.edit("paragraphs", line="text", page=2, text="Été")
    version = session.edit("rectangle", list="rooms", corner="3:B2", opposite="2:D2")["version"]
    session = sandbox(corridor)
    assert session.edit("save")["version"] == version
    prepend(corridor, "// theirs")
    assert sandbox(corridor).state()["version"] == version


def test_an_edit_that_is_sent_again_is_told_what_it_led_to_and_not_what_came_since(sandbox, corridor):
    session = sandbox(corridor)
    mine = {"title": "Mine", "receipt": "r", "version": session.state()["version"]}
    first = session.edit("title", **mine)
    session.edit("insert-pages", page=2, receipt="another tab's")
    outcome = {"before": mine["version"], "after": first["version"], "pagesMoved": False}
    assert session.edit("title", **mine)["outcome"] == outcome


@pytest.mark.parametrize("has_cookie", [False, True])
def test_a_tab_of_the_release_gets_the_one_refusal_at_which_it_keeps_an_edit(sandbox, corridor, has_cookie):
    session = sandbox(corridor)
    key = session.state()["key"]
    if not has_cookie:
        session.client = session.client.application.test_client()
    assert session.post("edit", change="title", title="Old", key=key, receipt="r", agreed=[]).status_code == 404
    assert session.book == load(corridor)


def test_waiting_edits_ask_about_a_file_that_has_changed(serve, visit, expect, corridor):
    server = serve(corridor)
    page = visit(server)
    question, preface = page.get_by_role("alertdialog"), page.get_by_label("Preface")
    server.kill()
    button(page, "Book").click()
    preface.fill("Mine")
    paint(page, "rat", "2:B1")
    button(page, "Save").click()
    prepend(corridor, "preface: Theirs")
    insert_a_page(corridor)
    theirs = corridor.read_text()

    serve(corridor, "--port", server.port)
    for said in ("“Mine” in place of “Theirs”", "Paint (rat): 2:B1", "now ends on page 4"):
        expect(question).to_contain_text(said)
    keys(page, "Enter")  # meant for the board, it answers nothing
    page.reload()
    button(page, "Cancel").click()
    save(page, expect)
    assert corridor.read_text() == theirs
    expect(page.locator("#banners")).to_contain_text("Mine")
    button(page, "Book").click()
    expect(preface).to_have_value("Theirs")
    button(page, "Discard this text").click()
    expect(page.locator("#banners")).to_be_empty()
    assert page.evaluate("localStorage.length") == 0


def test_typing_asks_about_what_it_hid_and_a_refused_text_stays(serve, visit, expect, corridor):
    page = visit(serve(corridor))
    question, preface = page.get_by_role("alertdialog"), page.get_by_label("Preface")
    button(page, "Book").click()
    preface.fill("Mine")
    prepend(corridor, "preface: Theirs\nauthor: They")
    expect(page.get_by_label("Author")).to_have_value("They")
    keys(page, "Tab")
    expect(question).to_contain_text("“Mine” in place of “Theirs”")
    button(page, "Go ahead").click()
    save(page, expect)
    assert (load(corridor).preface, load(corridor).authors) == (("Mine",), ("They",))

    page.get_by_label("Text of page 2").fill("The way in")
    insert_a_page(corridor)
    expect(title(page, "2:A1")).to_contain_text("empty")
    keys(page, "Tab")
    button(page, "Cancel").click()
    button(page, "Discard this text").click()

    preface.fill(text := "Short.\n" + "long " * 5000)
    keys(page, "Tab")
    expect(preface).to_have_attribute("aria-invalid", "true")
    page.reload()
    expect(preface).to_have_value(text)
    expect(page.locator("#save-state")).to_have_text("Unsaved changes")
    preface.fill("Short.")
    save(page, expect)
    expect(page.locator("#banners")).to_be_empty()
    assert (load(corridor).preface, load(corridor).texts) == (("Short.",), ())


def test_with_the_server_down_edits_are_about_what_is_shown(serve, visit, expect, corridor):
    insert_a_page(corridor)
    server = serve(corridor)
    page = visit(server)
    button(page, "Book").click()
    server.kill()
    button(page, "Next pages").click()
    expect(page.locator("#toast")).to_contain_text("cannot be turned")
    expect(page.locator('#strip [aria-current="page"]')).to_contain_text("2–3")
    page.get_by_label("medusa", exact=True).check()
    for name in ("jungle", "hexcrawl"):
        page.get_by_role("checkbox", name=name).check()
    expect(page.get_by_role("checkbox", name="jungle")).to_be_checked()
    assert page.evaluate("JSON.parse(Object.values(localStorage)[0]).at(-1).packs.sort()") == ["hexcrawl", "jungle"]
    page.get_by_role("checkbox", name="jungle").uncheck()
    page.get_by_role("checkbox", name="hexcrawl").uncheck()

    # The board cannot show that the author's own edit has moved the pages.
    button(page, "Insert two after 3").click()
    button(page, "Insert before 2").click()
    paint(page, "rat", "3:A1")
    serve(corridor, "--port", server.port)
    expect(page.get_by_role("alertdialog")).to_contain_text("lose the local rule")
    button(page, "Go ahead").click()
    expect(page.get_by_role("alertdialog")).to_contain_text("Paint (rat): 3:A1")
    button(page, "Cancel").click()
    save(page, expect)
    book = load(corridor)
    assert (book.last_page, book.local_rules, "rat" in corridor.read_text()) == (7, ((3, "medusa"),), False)


def test_a_preview_cannot_be_edited(serve, visit, expect, corridor):
    corridor.write_text(corridor.read_text().replace("moss ", "witch"))
    page = visit(serve(corridor))
    expect(verdict(page, "none")).to_be_visible()
    for tool, presses in (("Inspect", "Delete"), ("Paint", "Enter"), ("Require", "Enter"), ("Route", "Delete")):
        button(page, tool).click()
        page.click('[data-tab="check"]')
        button(page, "Preview").click()
        cell(page, "2:C2").click()
        keys(page, presses)
        expect(page.locator("#toast")).to_contain_text("Apply it or close it")
        expect(page.locator("#undo")).to_be_disabled()
        keys(page, "Escape")
    expect(title(page, "2:C2")).to_contain_text("witch")
    button(page, "Inspect").click()
    cell(page, "2:C2").click()
    keys(page, "Delete")
    expect(title(page, "2:C2")).to_contain_text("empty")
