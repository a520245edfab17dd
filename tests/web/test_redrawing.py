"""News from the server redraws the page. What a person is in the middle of doing must survive it."""

import pytest

from web.driving import button, cell, keys, point_at, title, verdict


@pytest.fixture
def tabs(serve, visit, expect, corridor):
    """Two tabs on one book, so that news reaches the first at a moment that the test chooses."""
    server = serve(corridor)
    pages = visit(server), visit(server)
    for page in pages:
        expect(verdict(page, "unique")).to_be_visible()
        page.click('[data-tab="book"]')
    return pages


def retitle(page, text):
    page.get_by_label("Title").fill(text)
    page.keyboard.press("Enter")


@pytest.mark.parametrize("device", ["mouse", "keyboard"])
def test_a_button_that_is_held_down_when_news_comes_still_acts(tabs, expect, device):
    mine, other = tabs
    add = button(mine, "Add a page at the end")
    if device == "mouse":
        add.hover()
        mine.mouse.down()
    else:
        add.focus()
        mine.keyboard.down("Space")
    retitle(other, "Renamed")
    expect(mine.locator("h1")).to_have_text("Renamed")
    if device == "mouse":
        mine.mouse.up()
    else:
        mine.keyboard.up("Space")
    expect(cell(mine, "4:A1")).to_be_visible()
    expect(mine.get_by_label("Title")).to_have_value("Renamed")


def test_typing_goes_on_where_it_was_when_news_comes(tabs, expect):
    mine, other = tabs
    mine.get_by_label("Title").focus()
    keys(mine, "Home" + " ArrowRight" * 3)
    other.get_by_label("melee").select_option("pooled")
    expect(mine.get_by_label("melee")).to_have_value("pooled")
    mine.keyboard.type(" Lo")
    other.get_by_label("medusa").check()
    button(other, "Save").click()
    expect(mine.locator("#revert")).to_be_disabled()
    expect(mine.locator("#save-state")).to_have_text("Unsaved changes")
    expect(mine.locator("h1")).to_have_text("The Corridor")
    mine.keyboard.type("ng")
    keys(mine, "Tab")
    expect(other.locator("h1")).to_have_text("The Long Corridor")
    expect(mine.get_by_label("medusa")).to_be_checked()


def test_an_unfolded_list_stays_unfolded_when_it_is_rebuilt(tabs):
    assert tabs[0].evaluate(
        """async () => {
            const { make } = await import("/static/dom.js");
            const { fill } = await import("/static/fill.js");
            const box = make("div");
            const lists = () => ["a", "b"].map((name) => make("details", {}, make("summary", { "data-name": name })));
            fill(box, 1, lists);
            box.lastChild.open = true;
            fill(box, 2, lists);
            return [...box.children].map((list) => list.open);
        }"""
    ) == [False, True]


def test_a_stroke_goes_on_while_the_board_is_redrawn(tabs, expect):
    page = tabs[0]
    button(page, "Paint").click()
    page.click('[data-tile="rat"]')
    point_at(page, "2:B1")
    page.mouse.down()
    for done, address in [("2:B1", "2:C1"), ("2:C1", "2:D1")]:
        expect(title(page, done)).to_contain_text("rat")
        point_at(page, address)
    page.mouse.up()
    expect(title(page, "2:D1")).to_contain_text("rat")
    button(page, "Undo").click()
    expect(title(page, "2:B1")).to_contain_text("wall")
