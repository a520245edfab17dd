"""Working the page as a person does.

The page redraws whenever the server has news, so an element can be replaced between any two calls to the browser.
Playwright's actions and `expect` try again then. `bounding_box` and element handles do not, and are not used.
"""

PHONE = {"viewport": {"width": 375, "height": 720}, "has_touch": True, "is_mobile": True}

_CENTRE = """selector => {
    const box = document.querySelector(selector)?.getBoundingClientRect();
    return box?.width && [box.x + box.width / 2, box.y + box.height / 2];
}"""


def _selector(address):
    return f'#board [data-cell="{address}"]'


def cell(page, address):
    return page.locator(_selector(address))


def title(page, address):
    return cell(page, address).locator("title")


def verdict(page, word):
    return page.locator(f'#verdict[data-verdict="{word}"]')


def button(page, name):
    return page.get_by_role("button", name=name, exact=True).locator("visible=true").first


def keys(page, presses):
    for key in presses.split():
        page.keyboard.press(key)


def paint(page, tile, address):
    button(page, "Paint").click()
    page.click(f'[data-tile="{tile}"]')
    cell(page, address).click()


def centre(page, address):
    """The cell is found and measured in one step of the page's own, so no redrawing comes between."""
    return page.wait_for_function(_CENTRE, arg=_selector(address)).json_value()


def point_at(page, address):
    page.mouse.move(*centre(page, address))


def drag(page, first, *others):
    point_at(page, first)
    page.mouse.down()
    for address in others:
        point_at(page, address)
    page.mouse.up()
