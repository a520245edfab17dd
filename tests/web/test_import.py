"""Importing a printed book in the sandbox: the requests, and then the page in a browser."""

import time

import cv2
import numpy as np
import pytest

import printed
from couloir import load, parse
from couloir.formats import scanning
from couloir.web.importing.record import PlacedGrid, Record, Scan
from web.driving import PHONE, button, cell, title

BOOK = parse("""
page 2
entrance .      goblin wall
troll    .      .      wall
wall     goblin .      .
wall     troll  medusa .
page 3
.        wall   wall   goblin
.        .      troll  .
goblin   .      .      .
wall     wall   .      wall
page 4
goblin   troll  .      .
wall     .      wall   troll
.        wall   goblin wall
troll    goblin wall   exit
""")
LAYOUT = printed.LAYOUTS["ruled"]
OWN = {"X-Couloir": "1"}


def image(number, quarters=0):
    return cv2.imencode(".png", np.rot90(printed.page(BOOK, number, LAYOUT), quarters))[1].tobytes()


class Screen:
    """What the import's page does, without a page."""

    def __init__(self, session):
        self.session, self.client = session, session.client

    def post(self, path, **fields):
        return self.client.post(f"/api/import/{path}", json=fields, headers=OWN)

    def piece(self, key, offset, content):
        query = {"key": key, "offset": offset}
        return self.client.post("/api/import/piece", query_string=query, data=content, headers=OWN)

    def send(self, files, **fields):
        keys = self.post("announce", names=list(files), sizes=list(map(len, files.values()))).json["keys"]
        for key, content in zip(keys, files.values(), strict=True):
            assert self.piece(key, 0, content[:100]).status_code == 200
            assert self.piece(key, len(content[:100]), content[100:]).status_code == 200
        return self.post("change", change="add", keys=keys, **fields)

    def change(self, change, **fields):
        response = self.post("change", change=change, **fields)
        assert response.status_code == 200, response.json
        return response.json

    def settled(self):
        while (state := self.client.get("/api/import/state").json)["work"] and not state["work"]["failure"]:
            time.sleep(0.1)
        return state

    def name_all(self):
        state = self.settled()
        pages = {grid["key"]: grid["page"] for scan in state["scans"] for grid in scan["grids"]}
        for group in state["groups"]:
            key, row, column = group["cells"][0].split("-")
            self.change("name", cells=group["cells"], tile=BOOK.pages[pages[key] - 2][int(row)][int(column)])

    def finish(self):
        response = self.post("finish", stamp=self.settled()["stamp"])
        assert response.status_code == 200, response.json
        return self.session.book


def test_a_new_cell_takes_a_name_only_from_cells_that_agree():
    nodes = [[[x, y] for x in range(7)] for y in range(2)]
    record = Record([Scan("f", "f.png", None, grids=[grid := PlacedGrid("g", nodes)])])
    a, b, c, d, e, f = grid.cells()[0]
    record.take_looks([[a], [c, d]])
    record.names |= {a: "wolf", c: "rat", d: "troll"}
    record.take_looks([[a, b], [c, d, e, f]])
    assert record.book().pages == ((("wolf", "wolf", "rat", "troll", "?", "?"),),)
    assert Record.read(record.written().encode()) == record


@pytest.mark.slow
def test_without_the_extra_the_page_is_told_how_to_get_it(sandbox, monkeypatch):
    monkeypatch.setattr(scanning, "find_spec", lambda _name: None)
    screen = Screen(sandbox())
    assert screen.client.get("/?mode=import").status_code == 200
    assert "couloir[scan]" in screen.client.get("/api/import/state").json["error"]
    assert "couloir[scan]" in screen.post("announce", names=["a.pdf"], sizes=[1]).json["error"]


@pytest.mark.slow
def test_too_much_or_damaged_is_refused_and_adds_nothing(sandbox):
    screen = Screen(sandbox())
    assert "2,000,000,000 bytes" in screen.post("announce", names=["a", "b"], sizes=[10**9, 10**9 + 1]).json["error"]
    assert "2,000 pages" in screen.post("announce", names=["a"] * 2001, sizes=[1] * 2001).json["error"]
    (key,) = screen.post("announce", names=["a.png"], sizes=[5]).json["keys"]
    assert screen.piece(key, 0, b"too long").status_code == 422
    assert "did not all arrive" in screen.post("change", change="add", keys=[key]).json["error"]
    refusal = screen.send({"1.png": image(2), "C:\\scans\\2?.pdf": b"%PDF-1.4 and no more"}).json["error"]
    assert refusal.startswith("2_.pdf: this PDF is damaged")
    assert screen.settled()["scans"] == []

    # This damage shows only when the image is read.
    (scan,) = screen.send({"cut.png": image(2)[:5000]}).json["scans"]
    assert screen.settled()["work"]["failure"].startswith("cut.png: this image is damaged")
    assert screen.change("remove-file", scan=scan["key"])["work"] is None


@pytest.mark.slow
def test_the_pages_are_mended_and_no_name_is_lost_to_that_or_to_a_restart(sandbox):
    screen = Screen(sandbox())
    screen.send({"scan 10.png": image(4), "scan 8.png": image(2), "scan 9.png": image(3), "scan 11.png": image(4)})
    state = screen.settled()
    (doubt,), last = state["doubts"], state["scans"][-1]
    assert (doubt["kind"], last["label"]) == ("doubled", "scan 11.png")
    assert "en double" in screen.client.get("/api/import/state?lang=fr").json["doubts"][0]["text"]
    assert screen.post("finish", stamp=state["stamp"]).status_code == 422
    screen.change("leave-out", scan=last["key"], grid=doubt["grid"], on=True)
    screen.name_all()

    first, second = state["scans"][:2]
    nodes = first["grids"][0]["nodes"]
    corners = [round(each) + 9 for node in (nodes[0][0], nodes[0][-1], nodes[-1][-1], nodes[-1][0]) for each in node]
    grid = first["grids"][0]
    for placed in [*corners[:4], 880, 1050, *corners[6:]], corners:  # a slip, and its mending
        (grid,) = screen.change("place", scan=first["key"], grid=grid["key"], corners=placed)["scans"][0]["grids"]
        assert grid["nodes"][-1][-1] == pytest.approx(placed[4:6], abs=60)
    screen.change("remove-file", scan=second["key"])
    screen.send({"again.png": image(3, quarters=2)}, before=state["scans"][2]["key"])
    screen.session.sandbox.close()

    screen = Screen(sandbox())
    screen.change("turn", scan=screen.settled()["scans"][1]["key"], quarters=2)
    (rule,) = screen.settled()["printedRules"]
    screen.change("local-rule", rule=rule["rule"], grid=rule["grid"], on=True)
    book = screen.finish()
    assert (book.pages, book.local_rules) == (BOOK.pages, ((2, "medusa"),))

    screen.session.edit("insert-pages", page=2)
    scans = [screen.session.post("picture", page=page).json["scan"] for page in (2, 3)]
    assert [scan.get("key") for scan in scans] == [None, first["key"]]
    assert screen.client.get(f"/api/import/scans/{first['key']}.jpg").mimetype == "image/jpeg"
    screen.change("start-again")
    assert not screen.session.sandbox.import_folder.path.exists()


@pytest.mark.slow
def test_a_last_page_whose_grid_was_not_read_is_asked_about_and_placed_by_hand(sandbox):
    wider = parse("page 5\n" + "wall troll . goblin wall\n" * 4)
    last = cv2.imencode(".png", printed.page(wider, 5, LAYOUT))[1].tobytes()
    screen = Screen(sandbox())
    screen.send({"a.png": image(2), "b.png": image(3), "c.png": image(4), "d.png": last})
    state = screen.settled()
    assert [(doubt["kind"], "d.png" in doubt["text"]) for doubt in state["doubts"]] == [("missing-after", True)]
    state = screen.change("place", scan=state["scans"][3]["key"], corners=[175, 280, 943, 280, 943, 1048, 175, 1048])
    assert state["scans"][3]["grids"][0]["page"] == 5


def drag_corner(page, number, across, down):
    place = page.get_by_label(f"Corner {number} of").evaluate("handle => handle.getBoundingClientRect().toJSON()")
    page.mouse.move(place["x"], place["y"])
    page.mouse.down()
    page.mouse.move(place["x"] + across, place["y"] + down, steps=3)
    with page.expect_response("**/change?*"):
        page.mouse.up()


def name_the_picture(page, expect):
    words = page.locator(".typical .help").first
    shown = words.inner_text()
    page.keyboard.type(BOOK.tile(BOOK.locate(shown.split()[-1].strip("."))).replace(".", "empty") + "\n")
    expect(page.locator("#search")).to_have_value("")


def test_from_a_pdf_to_a_book_beside_its_scans(serve, visit, expect, tmp_path):
    sheets = [printed.prose(LAYOUT), *printed.pages(BOOK, LAYOUT)]
    sheets[2] = np.ascontiguousarray(np.rot90(sheets[2], 2))
    server = serve()
    page = visit(server)
    page.set_input_files("#upload", printed.save_pdf(sheets, tmp_path / "volume.pdf"))
    expect(page.locator("#progress")).to_be_visible()
    expect(page.locator(".thumbnails b")).to_have_text(["no grid", "Page 2", "Page 3", "Page 4"])
    expect(page.locator(".doubt")).to_contain_text("Page 3 (page 3 of volume.pdf) seems to be upside down")
    button(page, "That is right").click()
    expect(page.locator(".doubt")).to_have_count(0)

    page.locator(".thumbnails button").nth(1).click()
    found = page.locator("#scan-picture .mesh").get_attribute("d")
    drag_corner(page, 3, -150, -120)
    expect(page.locator("#scan-picture .mesh")).not_to_have_attribute("d", found)
    drag_corner(page, 3, 152, 118)
    expect(page.locator("#progress")).to_be_visible()
    expect(page.locator("#progress")).to_be_hidden()

    button(page, "Name the pictures").click()
    expect(page.locator("#group h2")).to_have_text("Picture 1 of 7")
    page.locator(".members button").first.click()
    button(page, "Split off").click()
    expect(page.locator("#group h2")).to_contain_text("of 8")
    for _picture in range(3):
        name_the_picture(page, expect)
    server.kill()
    serve("--port", server.port)
    page.reload()
    expect(page.locator("#unnamed-count")).to_have_text("5")
    for _picture in range(5):
        name_the_picture(page, expect)

    button(page, "Finish").click()
    page.get_by_label("Page 2: rule").check()
    button(page, "Open the book in the editor").click()
    expect(title(page, "2:C4")).to_contain_text("medusa")
    cell(page, "2:C4").click()
    expect(page.locator("#beside .spot")).to_be_visible()
    button(page, "Next pages").click()
    expect(page.get_by_label("The scan of page 3")).to_be_visible()
    with page.expect_download() as download:
        button(page, "Save").click()
    download.value.save_as(tmp_path / "imported.book")
    book = load(tmp_path / "imported.book")
    assert (book.pages, book.local_rules) == (BOOK.pages, ((2, "medusa"),))


def test_a_file_is_dropped_and_a_picture_named_on_a_phone(serve, visit, expect):
    page = visit(serve(), **PHONE, locale="fr")
    page.click("#file-menu summary")
    button(page, "Importer un livre imprimé…").click()
    expect(page.locator("#drop")).to_be_visible()
    drop = """bytes => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([Uint8Array.from(bytes)], "forêt.png"));
        document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }"""
    page.evaluate(drop, list(image(3)))
    button(page, "Nommer les images").tap()
    page.locator('[data-tile="."]').tap()
    expect(page.locator("#group-list b").first).to_have_text("vide")
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
