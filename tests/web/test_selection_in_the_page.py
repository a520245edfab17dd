"""A selection by mouse, keys and touch. One page load serves many checks."""

from web.driving import PHONE, button, cell, centre, drag, keys, title


def holds(page, expect, tiles):
    for address, tile in tiles.items():
        expect(title(page, address)).to_contain_text(f"{address} {tile}")


def slide(page, first, last):
    cell(page, first).tap(trial=True)
    screen = page.context.new_cdp_session(page)
    start, end = ([dict(zip("xy", centre(page, address), strict=True))] for address in (first, last))
    for kind, points in [("touchStart", start), ("touchMove", end), ("touchEnd", [])]:
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        page.wait_for_timeout(150)  # a finger that leaves at speed flings the page, and the next tap only stops that


def test_a_selection_at_a_desk(serve, visit, expect, corridor):
    blank = "".join(f"\npage {number}\n" + ". . . .\n" * 3 for number in (4, 5))
    corridor.write_text("require: 2:B2\n" + corridor.read_text() + blank)
    page = visit(serve(corridor), permissions=["clipboard-read", "clipboard-write"])
    selected = page.locator("#board .span")

    # A drag selects, and a drag from inside moves, with the marks. One Undo takes it back.
    button(page, "Select").click()
    drag(page, "2:A1", "2:B2")
    expect(selected).to_have_count(4)
    drag(page, "2:B2", "3:A3")
    holds(page, expect, {"2:D2": "troll", "2:D3": "entrance", "3:A3": "bow", "2:A1": "empty"})
    expect(title(page, "3:A3")).to_contain_text("must matter")
    keys(page, "Control+z")
    holds(page, expect, {"2:A1": "troll", "2:D2": "rubble"})

    # By keys: select, cut, and paste on another spread, where the author is asked for the place.
    cell(page, "2:A2").click()
    keys(page, "Shift+ArrowRight Shift+ArrowDown Control+x")
    holds(page, expect, {"2:B2": "empty"})
    expect(page.locator("#toast")).to_contain_text("Copied 2 × 2")
    assert page.evaluate("navigator.clipboard.readText()") == "entrance\tbow\nwall\twall"
    keys(page, "PageDown Control+v")
    expect(page.locator("#tip")).to_contain_text("Pick where")
    cell(page, "4:B1").click()
    expect(title(page, "4:C1")).to_contain_text("must matter")
    keys(page, "Enter ArrowDown ArrowRight Enter")
    holds(page, expect, {"4:C2": "entrance", "4:D2": "bow", "4:B1": "empty"})
    button(page, "Mirror left and right").click()
    holds(page, expect, {"4:C2": "bow", "4:D2": "entrance"})
    keys(page, "r a t Enter")
    holds(page, expect, {"4:C2": "rat", "4:D3": "rat"})
    keys(page, "Delete")
    holds(page, expect, {"4:C2": "empty"})

    # From a spreadsheet, and from a text file. What is refused changes nothing.
    cell(page, "5:A1").click()
    for text, outcome in [
        ('Loup\t\t3,0\r\n#\t"gold"\tmoss\r\n', {"5:A1": "wolf", "5:C1": "3", "5:A2": "wall", "5:B2": "gold"}),
        ("gem  ogre // a remark\n\nrat  lava\n", {"5:A1": "gem", "5:B2": "lava"}),
        ("troll\twolff", "did you mean 'wolf'"),
        ("troll\twolf\nrat\trat\trat", "differ in length"),
        ("troll\n" * 4, "no room for 4 × 1"),
    ]:
        page.evaluate("text => navigator.clipboard.writeText(text)", text)
        keys(page, "Control+v")
        if isinstance(outcome, str):
            expect(page.locator("#toast.fault")).to_contain_text(outcome)
        else:
            holds(page, expect, outcome)
    holds(page, expect, {"5:A1": "gem"})

    # Ctrl+A takes the pages. Neither that nor text that is selected on the page breaks a drag off.
    keys(page, "Control+a")
    expect(selected).to_have_count(24)
    button(page, "Paint").click()
    page.click('[data-tile="moss"]')
    page.evaluate("getSelection().selectAllChildren(document.body)")
    drag(page, "4:A3", "4:B3", "4:D3", "5:D3")
    holds(page, expect, {"4:C3": "moss", "5:D3": "moss"})


def test_a_selection_by_touch_in_french(serve, visit, expect, corridor):
    page = visit(serve(corridor), locale="fr-FR", **PHONE)
    button(page, "Sélection").tap()
    slide(page, "2:A1", "2:B2")
    button(page, "Copier").tap()
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    slide(page, "2:A1", "2:B1")
    holds(page, expect, {"2:B1": "troll", "2:C2": "arc"})
    button(page, "Déplacer").tap()
    expect(page.locator("#board .landing")).to_have_count(4)
    button(page, "Pages suivantes").tap()
    cell(page, "3:C1").tap()
    holds(page, expect, {"3:C1": "troll", "3:D2": "arc"})
    cell(page, "3:A2").tap()
    button(page, "Coller").tap()
    holds(page, expect, {"3:A2": "troll", "3:B3": "arc"})
    button(page, "Remplir").tap()
    page.locator('[data-tile="lava"]').tap()
    holds(page, expect, {"3:A2": "lave", "3:B3": "lave"})
