"""Each tool and key does what the page says, and what it does is in sight. One page load serves many checks."""

import re

from couloir import load
from web.driving import PHONE, button, cell, centre, drag, keys, paint, title, verdict

# Whether the element is in the window, and neither cut off nor covered by another.
_IN_SIGHT = """selector => {
    const element = document.querySelector(selector);
    if (!element) return false;
    const { left, top, right, bottom } = element.getBoundingClientRect();
    const points = [top + 2, bottom - 2].map((y) => document.elementFromPoint((left + right) / 2, y));
    return points.every((found) => element.contains(found));
}"""


def in_sight(page, selector):
    page.wait_for_function(_IN_SIGHT, arg=selector, timeout=20_000)


def touch_with_two_fingers(page, address):
    cell(page, address).tap(trial=True)
    x, y = centre(page, address)
    fingers = [{"id": 0, "x": x, "y": y}, {"id": 1, "x": x + 60, "y": y}]
    screen = page.context.new_cdp_session(page)
    for kind, points in [("touchStart", fingers[:1]), ("touchStart", fingers), ("touchEnd", [])]:
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def lengthen(path, pages):
    """Add pages of walls after the corridor."""
    walls = "".join(f"\npage {number}\n" + "wall wall wall wall\n" * 3 for number in range(4, 4 + pages))
    path.write_text(path.read_text() + walls)


def test_tools_keys_and_undo_at_a_desk(serve, visit, expect, corridor):
    lengthen(corridor, 4)
    page = visit(serve(corridor))
    chips = page.locator(".chip button:first-child")
    page.click('[data-tab="book"]')

    # Two clicks make a rectangle, also across a turn of the page, and one Enter removes it.
    button(page, "Room").click()
    cell(page, "3:D1").click()
    expect(page.locator("#tip")).to_contain_text("opposite 3:D1")
    keys(page, "PageDown")
    cell(page, "4:B2").click()
    expect(chips).to_have_text(["3:D1-4:B2"])
    keys(page, "ArrowLeft Enter")
    expect(chips).to_have_count(0)
    expect(page.locator("#toast")).to_contain_text("The room 3:D1-4:B2 is removed")

    # Delete takes what the tool put there, and leaves the tile.
    button(page, "Lock").click()
    drag(page, "4:C3", "4:B1")
    cell(page, "5:A1").dblclick()
    page.keyboard.down("Shift")
    keys(page, "ArrowRight ArrowDown")
    page.keyboard.up("Shift")
    expect(chips).to_have_text(["4:C3-B1", "5:A1", "5:A1-B2"])
    keys(page, "Delete Delete")
    cell(page, "4:B2").click()
    expect(chips).to_have_text(["5:A1"])
    button(page, "Require").click()
    cell(page, "5:B2").click()
    expect(chips).to_have_text(["5:A1", "5:B2"])
    keys(page, "Delete")
    button(page, "Route").click()
    keys(page, "Delete")
    expect(chips).to_have_text(["5:A1"])

    # Ctrl+Z works from a field that holds no new typing, and turns to what it changes.
    paint(page, "rat", "5:D3")
    expect(title(page, "5:D3")).to_contain_text("rat")
    expect(title(page, "5:B2")).to_contain_text("wall")
    page.fill("#page-number", "2")
    keys(page, "Enter")
    expect(cell(page, "2:A1")).to_be_visible()
    keys(page, "Control+z")
    expect(title(page, "5:D3")).to_contain_text("wall")
    expect(page.locator("#toast")).to_contain_text("Undone: Page 5")
    page.focus("#show-route")
    keys(page, "Control+y")
    expect(title(page, "5:D3")).to_contain_text("rat")
    page.focus("#search")
    keys(page, "o g Control+z")
    expect(page.locator("#search")).not_to_have_value("og")
    expect(title(page, "5:D3")).to_contain_text("rat")

    # A sign opens its finding. A preview is explained and drawn as the book that the fix would leave.
    keys(page, "Escape PageUp")
    paint(page, "thief", "3:B1")
    keys(page, "PageDown")
    expect(page.locator(".fix").first).to_be_attached()
    page.click('#strip [data-sign="!"] .sign')
    expect(page.locator('.finding[aria-pressed="true"]')).to_be_visible()
    expect(title(page, "3:B2")).to_contain_text("deadly")
    button(page, "Inspect").click()
    page.select_option("#show-route", "found")
    button(page, "Preview").click()
    cell(page, "3:B2").click()
    expect(page.locator("#why h2")).to_contain_text(re.compile("safe.*with this fix"))
    expect(title(page, "3:C2")).to_contain_text("removed")
    keys(page, "Escape")
    expect(page.locator("#why h2")).to_contain_text("deadly")

    # The cursor stays in sight on a zoomed board.
    keys(page, "+ + ArrowRight ArrowRight ArrowDown")
    assert page.evaluate("board.scrollWidth > 1.4 * board.clientWidth")
    in_sight(page, '#board [data-cell="3:D3"]')
    button(page, "Fit the pages to the window").click()
    in_sight(page, '#board [data-cell="2:A1"]')


def test_what_is_asked_for_is_in_sight_on_a_phone_in_french(serve, visit, expect, corridor):
    corridor.write_text("route: 2:A2 2:A1\n" + corridor.read_text())
    page = visit(serve(corridor), locale="fr-FR", **PHONE)
    expect(verdict(page, "unique")).to_be_visible()
    for width, height in [(1000, 700), (320, 600), (375, 640)]:
        page.set_viewport_size({"width": width, "height": height})
        in_sight(page, "#verdict button")
        in_sight(page, "#verdict p")
        assert page.evaluate("document.documentElement.scrollWidth") <= width
    button(page, "En faire mon chemin").tap()

    cell(page, "2:D3").tap()
    expect(page.locator("#why")).to_contain_text("Ogre")
    in_sight(page, "#why")
    in_sight(page, '#board [data-cell="2:D3"]')

    button(page, "Figer").tap()
    cell(page, "2:A1").tap()
    cell(page, "2:B1").tap()
    button(page, "Peindre").tap()
    page.locator('[data-tile="witch"]').tap()
    touch_with_two_fingers(page, "2:B3")
    cell(page, "2:C2").tap()
    expect(title(page, "2:C2")).to_contain_text("sorcière")
    expect(title(page, "2:B3")).to_contain_text("mur")
    expect(verdict(page, "none")).to_be_visible()
    page.locator('[data-tab="book"]').tap()
    expect(page.locator(".chip button:first-child")).to_have_text(["2:A1-B1"])
    button(page, "2:A1-B1").tap()
    in_sight(page, '#board [data-cell="2:A1"]')

    page.locator('[data-tab="check"]').tap()
    button(page, "Aperçu").tap()
    in_sight(page, "#tip.previewing")
    in_sight(page, "#chosen")
    page.locator(".finding").first.tap()
    expect(page.locator("#chosen")).to_contain_text("2:C2")
    in_sight(page, "#chosen")
    in_sight(page, '#board [data-cell="2:C2"]')


def test_the_strip_says_why_and_the_route_can_be_taken_back(serve, visit, expect, corridor):
    corridor.write_text("route: 2:A2 2:B2 ... 3:C3\ntrap: 2:D3\n" + corridor.read_text())
    server = serve(corridor)
    page = visit(server)
    expect(title(page, "2:D3")).to_contain_text("must guard")
    assert "must guard" not in page.locator("#board text").all_text_contents()
    button(page, "Trap").click()
    cell(page, "2:D3").click()

    expect(page.locator("#strip-key")).to_contain_text("Difficulty")
    page.click("#strip .effort")
    expect(page.locator("#difficulty")).to_contain_text(re.compile(r"Pages 2–3: difficulty [\d.]+, easy.*Rank 1 of 1"))
    expect(page.locator("#difficulty li").first).to_contain_text("rule 22")
    keys(page, "Escape")
    expect(page.locator("#difficulty")).to_be_hidden()

    # A click on the route changes nothing until a button says what is meant. A drag back takes steps off.
    button(page, "Route").click()
    cell(page, "2:D2").click()
    expect(button(page, "Go back to 2:D2")).to_be_visible()
    button(page, "End it at 2:D2").click()
    expect(button(page, "Clear the route")).to_be_visible()
    drag(page, "2:D2", "3:C2", "3:A2", "3:A1")
    keys(page, "Control+s")
    expect(page.locator("#save-state")).to_have_text("Saved")
    assert " ".join(map(str, load(corridor).route)) == "2:A2 2:B2 None 2:D2 3:A2 3:A1"

    paint(page, "tunnel", "2:B1")
    expect(verdict(page, "incomplete")).to_contain_text("2:B1")

    # An edit that waits for the server does not keep a download waiting in silence.
    server.kill()
    cell(page, "2:C1").click()
    page.click("#file-menu summary")
    button(page, ".csv").click()
    expect(page.locator("#toast.fault")).to_contain_text("Nothing was downloaded. The server is not answering.")
