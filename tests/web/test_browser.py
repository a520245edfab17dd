import re

from couloir import load
from web.driving import PHONE, button, cell, drag, keys, paint, title, verdict


def test_an_author_breaks_a_book_reads_why_applies_the_fix_and_saves(serve, visit, expect, corridor, couloir_command):
    page = visit(serve(corridor))
    expect(verdict(page, "unique")).to_be_visible()
    paint(page, "thief", "3:B1")
    assert not verdict(page, "unique").is_visible()
    expect(title(page, "3:B2")).to_contain_text("gold, deadly")
    expect(verdict(page, "none")).to_be_visible()
    expect(page.locator('#strip [data-sign="!"]')).to_have_count(1)

    button(page, "Inspect").click()
    cell(page, "3:B2").click()
    expect(page.locator("#why")).to_contain_text(re.compile(r"Thief at 3:B1.*rule 20"))
    page.keyboard.press("Control+s")
    expect(page.locator("#save-state")).to_have_text("Saved")
    assert couloir_command("check", corridor, "--json").data["verdict"] == "none"

    button(page, "Preview").click()
    expect(page.locator("#tip")).to_contain_text("The book has not changed")
    expect(title(page, "3:B2")).to_contain_text("safe")
    expect(page.locator("#save-state")).to_have_text("Saved")
    page.locator("#tip").get_by_role("button", name="Apply").click()
    expect(verdict(page, "unique")).to_be_visible()
    button(page, "Make it my route").click()
    expect(page.locator("#verdict")).to_contain_text("Your route is confirmed")
    button(page, "Save").click()
    expect(page.locator("#save-state")).to_have_text("Saved")

    checked = couloir_command("check", corridor, "--json")
    assert (checked.status, checked.data["verdict"], checked.data["intended"]) == (0, "unique", "confirmed")
    assert all(comment in corridor.read_text() for comment in ("// the way in", "// the Bow's mark"))
    assert [path.name for path in corridor.parent.iterdir()] == ["corridor.book"]


def test_the_keyboard_alone_makes_a_book_from_nothing(serve, visit, expect, tmp_path):
    page = visit(serve())
    expect(page.locator("#verdict")).to_contain_text("no Entrance")
    keys(page, "ArrowDown e n t r Enter ArrowRight ArrowRight s o r t i e Enter")
    expect(verdict(page, "several")).to_be_visible()
    keys(page, "ArrowDown m u r Enter")
    page.keyboard.down("Shift")
    keys(page, "ArrowLeft ArrowLeft")
    page.keyboard.up("Shift")
    expect(verdict(page, "unique")).to_be_visible()
    keys(page, "Control+z")
    expect(title(page, "2:B2")).to_contain_text("empty")
    expect(title(page, "2:C2")).to_contain_text("wall")
    keys(page, "Control+y")
    with page.expect_download() as download:
        keys(page, "Control+s")
    download.value.save_as(tmp_path / download.value.suggested_filename)
    rows = load(tmp_path / "untitled.book").pages[0]
    assert [row[:3] for row in rows[:2]] == [("entrance", ".", "exit"), ("wall", "wall", "wall")]


def test_a_fork_is_shown_and_a_room_and_a_route_are_drawn(serve, visit, expect, corridor):
    page = visit(serve(corridor))
    button(page, "Paint").click()
    page.click('[data-tile="moss"]')
    drag(page, "2:C1", "2:D1")
    expect(verdict(page, "several")).to_be_visible()
    page.click('[data-tab="check"]')
    page.locator('.finding[data-kind="fork"]').click()
    expect(page.locator("#tip")).to_contain_text("the other is dotted")

    button(page, "Room").click()
    drag(page, "2:C1", "2:D2")
    expect(verdict(page, "unique")).to_be_visible()
    button(page, "Route").click()
    drag(page, "2:A2", "2:D2")
    expect(page.locator("#verdict")).to_contain_text("Your route is unfinished")
    cell(page, "3:C3").click()
    expect(page.locator("#verdict")).to_contain_text("Your route is confirmed")

    page.click('[data-tab="book"]')
    page.get_by_label("medusa").check()
    page.get_by_label("melee").select_option("pooled")
    button(page, "Add a page at the end").click()
    expect(cell(page, "4:B2")).to_be_visible()
    page.get_by_label("Title").fill("Renamed")
    page.keyboard.press("Control+s")
    expect(page.locator("#save-state")).to_have_text("Saved")
    lines = {"room: 2:C1-D2", "reading: melee=pooled", "rule: medusa", "page 4", "title: Renamed"}
    assert lines | {"route: 2:A2 2:B2 2:C2 2:D2 ... 3:C3"} <= set(corridor.read_text().splitlines())


def test_no_edit_is_lost_to_a_reload_a_crash_or_another_program(serve, visit, expect, corridor):
    server = serve(corridor)
    page = visit(server)
    paint(page, "rat", "2:B1")
    page.reload()
    expect(title(page, "2:B1")).to_contain_text("rat")

    server.kill()
    cell(page, "2:C1").click()
    expect(page.locator("#banners")).to_contain_text("The server is not answering")
    expect(verdict(page, "checking")).to_be_visible()
    serve(corridor, "--port", server.port)
    expect(title(page, "2:C1")).to_contain_text("rat")
    expect(title(page, "2:B1")).to_contain_text("rat")

    theirs = corridor.read_text().replace("ogre", "witch")
    corridor.write_text(theirs)
    button(page, "Save").click()
    expect(page.locator("#banners")).to_contain_text("Another program has changed the file")
    button(page, "Load the file's version").click()
    expect(title(page, "2:D3")).to_contain_text("witch")
    assert corridor.read_text() == theirs
    button(page, "Undo").click()
    expect(title(page, "2:C1")).to_contain_text("rat")


def test_an_uploaded_hex_map_is_played_by_touch_in_french_on_a_phone(serve, visit, expect, corridor):
    markup = "<img src=x onerror=alert(1)></script>"
    book = f"title: {markup}\nrules: hexcrawl\npage 1\nentrance wall wall\nrough wall wall\nwall . exit\n"
    page = visit(serve(corridor), locale="fr-FR", **PHONE)
    page.set_input_files("#upload", {"name": "<b>map.book", "mimeType": "text/plain", "buffer": book.encode()})
    expect(page.locator("h1")).to_have_text(markup)
    expect(page.locator("#verdict")).to_contain_text("Un seul chemin")
    assert page.locator("h1 *, #file-name *").count() == 0
    assert len(re.findall(r"[-\d.]+", cell(page, "1:A2").locator("path").first.get_attribute("d"))) == 2 * 6
    assert page.evaluate("document.documentElement.scrollWidth") <= 375

    button(page, "Jouer").tap()
    expect(page.locator("#standing")).to_contain_text("Vous êtes en 1:A1")
    expect(page.locator("h1")).to_have_text(markup)
    before = page.inner_text("#things")
    cell(page, "1:A2").tap()
    expect(page.locator("#things")).not_to_have_text(before, use_inner_text=True)
    button(page, "Descendre à droite").tap()
    button(page, "Aller à droite").tap()
    expect(page.locator('[data-state="won"]')).to_be_visible()


def test_an_author_marks_a_trap_and_types_words(serve, visit, expect, corridor):
    page = visit(serve(corridor))
    button(page, "Trap").click()
    cell(page, "2:D3").click()
    expect(page.locator("#verdict")).to_contain_text("A tile that must guard does not.")
    button(page, "Book").click()
    page.get_by_label("Preface").press_sequentially("Up // down\n<b>Été</b>")
    page.get_by_label("Text of page 3").fill("=1+1")
    page.keyboard.press("Control+s")
    expect(page.locator("#save-state")).to_have_text("Saved")
    book = load(corridor)
    assert (str(book.traps[0]), book.preface, book.texts) == ("2:D3", ("Up // down", "<b>Été</b>"), ((3, "=1+1"),))
