"""Each way in which the page might lose what an author typed."""

from couloir import load
from format_samples import LEFT, RIGHT, xlsx
from web.driving import button, cell, keys, paint, title


def test_typing_and_double_clicks_in_the_book_tab_lose_nothing(serve, visit, expect, corridor):
    page = visit(serve(corridor))
    page.click('[data-tab="book"]')
    question, standing = page.get_by_role("alertdialog"), page.locator("#save-state")
    page.get_by_label("Title").fill("Half typed")
    expect(standing).to_have_text("Unsaved changes")
    page.reload()
    expect(page.locator("h1")).to_have_text("Half typed")

    page.get_by_label("Title").fill("Whole")
    page.get_by_role("spinbutton", name="Rows").select_text()
    keys(page, "9 Tab")
    expect(page.locator("h1")).to_have_text("Whole")
    keys(page, "8 Enter")
    expect(cell(page, "2:H9")).to_be_visible()
    keys(page, "ArrowDown " * 6 + "ArrowUp " * 6 + "Enter")
    page.get_by_role("spinbutton", name="Columns").fill("3")
    keys(page, "Tab")
    expect(question).to_contain_text("6 tiles are erased")
    keys(page, "Escape")
    expect(page.get_by_role("spinbutton", name="Columns")).to_have_value("8")

    button(page, "Insert two after 3").click()
    button(page, "Remove page 4").dblclick(delay=150)
    button(page, "Save").click()
    expect(standing).to_have_text("Saved")
    book = load(corridor)
    assert (book.last_page, book.rows, book.columns, book.pages[0][1][3]) == (4, 9, 8, "rubble")

    button(page, "Previous pages").click()
    button(page, "Remove page 2").dblclick()
    button(page, "Go ahead").click()
    expect(title(page, "2:B2")).to_contain_text("gold")

    corridor.rename(corridor.with_name("away.book"))
    expect(standing).to_have_text("File not found")
    page.get_by_role("spinbutton", name="Rows").fill("5000")
    keys(page, "Enter")
    expect(page.locator("#toast.fault")).to_be_visible()
    button(page, "Save it there again").click()
    expect(standing).to_have_text("Saved")
    expect(page.locator("#toast")).to_be_empty()
    expect(page.locator("#banners")).to_be_empty()


def test_edits_and_an_undo_outlive_both_the_server_and_the_tab(serve, visit, expect, corridor):
    server = serve(corridor)
    page = visit(server)
    paint(page, "rat", "2:A1")
    for address in ("2:B1", "2:C1"):
        cell(page, address).click()
    expect(title(page, "2:C1")).to_contain_text("rat")
    server.kill()
    button(page, "Undo").click()
    cell(page, "2:D1").click()
    expect(page.locator("#banners")).to_contain_text("New edits wait in this browser")
    page.close()

    serve(corridor, "--port", server.port)
    page = page.context.new_page()
    page.goto(server.url)
    expect(title(page, "2:D1")).to_contain_text("rat")
    button(page, "Save").click()
    expect(page.locator("#save-state")).to_have_text("Saved")
    assert load(corridor).pages[0][0] == ("rat", "rat", "wall", "rat")
    assert page.evaluate("localStorage.length") == 0


def test_a_save_that_would_move_cells_under_formulas_offers_a_new_workbook(serve, visit, expect, tmp_path):
    original = xlsx({"S": [["page 2"], *LEFT, ["page 3"], *RIGHT], "Notes": [["=COUNTA(S!A1:C9)"]]})
    (path := tmp_path / "a.xlsx").write_bytes(original)
    page = visit(serve(path))
    page.click('[data-tab="book"]')
    page.get_by_role("spinbutton", name="Rows").fill("3")
    keys(page, "Enter")
    button(page, "Save").click()
    with page.expect_download() as download:
        button(page, "Download the book as a new workbook").click()
    download.value.save_as(tmp_path / download.value.suggested_filename)
    assert (path.read_bytes(), load(tmp_path / "a-new.xlsx").rows) == (original, 3)
    expect(page.get_by_text("Formulas are left out")).to_be_visible()
    button(page, "Undo").click()
    expect(page.locator('[data-about="needsNewFile"]')).to_have_count(0)
