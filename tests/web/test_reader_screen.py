"""The reader's screen, as a file and from the sandbox."""

import re
from itertools import combinations
from pathlib import Path

import pytest

import couloir
from web.driving import button, keys

# Along the top to the Tunnel, over the leaf, and through the Dragon.
LEAF = """\
title: The Leaf
page 1
entrance sword tunnel . .
troll    wall  .      . .
page 2
. . wall   wall wall
. . tunnel dragon exit
"""
MARKUP = "</script><img src=x onerror=alert(1)> $title {cell}"


@pytest.fixture(scope="module")
def context(browser):
    return browser.new_context(viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True)


@pytest.fixture
def play(context, tmp_path):
    """Opens a book's file in a new tab. The test fails if a script does, or if the page asks for anything."""
    faults, path = [], tmp_path / "book.html"

    def open_tab(text=None, **options):
        if text:
            couloir.render(couloir.parse(text), path, play=True, **options)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", lambda request: request.url.startswith(("file:", "data:")) or faults.append(request.url))
        page.goto(path.as_uri())
        return page

    yield open_tab
    if context.pages:
        context.pages[-1].evaluate("localStorage.clear()")
    for page in context.pages:
        page.close()
    assert faults == []


def tap(page, *addresses):
    for address in addresses:
        page.tap(f'[data-cell="{address}"]')


def news(page):
    return page.inner_text("#news")


def test_a_reader_taps_through_a_tunnel_and_is_told_which_weapon_slew(play):
    page = play(LEAF)
    tap(page, "1:B1", "1:C1", "2:C2", "2:D2")
    assert re.search(r"Dragon at 2:D2 with the Sword.*rule 23", news(page))
    tap(page, "2:E2")
    assert page.get_attribute("[data-state]", "data-state") == "won"


def test_enter_takes_the_tunnel_even_after_a_button_was_pressed(play):
    page = play(LEAF)
    button(page, "Go right").click()
    button(page, "Go right").click()
    keys(page, "Enter")
    assert "You are on 2:C2" in news(page)


@pytest.mark.parametrize(
    ("text", "presses", "rule"),
    [
        ("page 2\nentrance bridge chasm troll exit", "ArrowRight ArrowRight", "rule 15"),
        ("page 1\nentrance tunnel . .\n. . . .\npage 2\n. . tunnel lava\n. . . exit", "ArrowRight Enter", "rule 18"),
    ],
)
def test_a_deadly_far_end_gives_its_reason(play, text, presses, rule):
    page = play(text)
    keys(page, presses)
    assert re.search(rf"You died on 2:[CD]1.*{rule}.*is deadly", news(page), re.DOTALL)


@pytest.mark.parametrize(("above", "below", "landing"), [("troll", ".", "2:B5"), (".", "troll", "2:B1")])
def test_enter_on_a_bridge_takes_the_safe_jump(play, above, below, landing):
    page = play(f"page 2\n# {above} exit\n# chasm #\nentrance bridge #\n# chasm #\n# {below} #")
    keys(page, "ArrowRight Enter")
    assert f"You are on {landing}" in news(page)


def test_hints_are_graded_and_none_promises_a_win_to_the_dead(play, expect):
    page = play(LEAF)
    told = []
    for awaited in ("You can still win", "rule 23", "1:B1"):
        told.append(awaited in news(page))
        page.tap("#hint")
        expect(page.locator(".hint")).to_contain_text(awaited)
    assert told == [False] * 3
    tap(page, "1:A2")
    page.tap("#hint")
    assert re.search(r"You died on 1:A2.*Troll.*rule 1\b", news(page), re.DOTALL) and "still win" not in news(page)
    page.tap("#told .rule")
    assert "troll" in page.inner_text("#legend .chosen").lower()


def test_a_search_that_is_cut_short_says_that_it_does_not_know(play, expect):
    page = play(LEAF)
    page.evaluate("() => { let now = 0; performance.now = () => (now += 5000); }")
    page.tap("#hint")
    expect(page.locator(".hint")).to_contain_text("cannot tell")


def test_the_walk_and_the_pencil_outlive_the_tab_and_a_changed_book_says_what_was_cut(play, expect):
    first = play(LEAF)
    first.tap("#pencil")
    tap(first, "1:A2")
    first.tap("#pencil")
    tap(first, "1:B1", "1:C1")
    second = play()
    assert "You are on 1:C1" in news(second) and second.locator(".cross").count() == 1
    tap(second, "1:D1", "1:E1")
    expect(first.locator("#standing")).to_have_text("You are on 1:E1")
    changed = play(LEAF.replace("tunnel . .", "tunnel ogre ."))
    assert re.search(r"cut after 1:C1\. Moves lost: 2.*1:D1 is deadly: Ogre", news(changed), re.DOTALL)
    assert "You are on 1:E1" in news(play(LEAF))
    assert "Moves: 0" in news(play("title: Another\npage 1\nentrance . exit"))


def test_starting_again_asks_first_and_can_be_undone(play):
    page = play(LEAF)
    tap(page, "1:B1")
    for name in ("menu", "restart"):
        page.tap(f"#{name}")
    assert "Moves: 1" in news(page)
    page.tap("#confirm")
    assert "Moves: 0" in news(page)
    page.reload()
    page.tap("#menu")
    page.tap("#undo")
    assert "You are on 1:B1" in news(page)


@pytest.mark.parametrize("size", [(360, 640), (640, 360)])
def test_everything_is_in_view_together_and_no_button_moves(play, size):
    text = "rules: hexcrawl\nset: watches=9\npage 1\nentrance .\n. .\npage 2\nchapter: Two\ntext: More.\n. .\n. exit"
    page = play(text, language="fr")
    page.set_viewport_size({"width": size[0], "height": size[1]})
    boxes = """(selector) => [...document.querySelectorAll(selector)]
        .map((each) => each.getBoundingClientRect()).map((box) => [box.left, box.top, box.right, box.bottom])"""
    buttons = page.evaluate(boxes, "footer button, #previous, #next")
    tap(page, "1:B1", "2:A1")
    assert page.evaluate(boxes, "footer button, #previous, #next") == buttons
    parts = buttons + page.evaluate(boxes, "#picture, #things, #standing")
    assert all(0 <= left < right <= size[0] and 0 <= top < low <= size[1] for left, top, right, low in parts)
    assert all(a[2] <= b[0] or b[2] <= a[0] or a[3] <= b[1] or b[3] <= a[1] for a, b in combinations(parts, 2))
    assert "Vous êtes en 2:A1" in news(page)


def test_the_spine_and_the_outer_edge_are_drawn_on_their_own_sides_with_the_pages_that_they_join(play):
    page = play("".join(f"page {n}\n{first} . . . . . .\n" for n, first in enumerate(("entrance", ".", "exit"), 2)))
    seams = """() => [...document.querySelectorAll("#seams g")].map((seam) => {
        const x = (element) => element.getBoundingClientRect().x, line = seam.firstChild;
        const before = [...document.querySelectorAll("#cells g")].findLast((cell) => x(cell) < x(line));
        const words = [...seam.querySelectorAll("text")].map((each) => each.textContent);
        return [before?.dataset.cell ?? "", line.classList[0], ...words];
    })"""
    spine, edge = ["2:G1", "spine", "spine", "spread 2–3"], ["3:G1", "outerEdge", "outer edge", "leaf 3–4"]
    opening = ["", "outerEdge", "outer edge"]
    assert page.evaluate(seams) == [opening, spine]
    page.tap("#next")
    assert page.evaluate(seams) == [spine, edge]
    page.tap("#zoom")
    assert page.evaluate(seams) == [opening, spine, edge]
    page.tap("#rules")
    assert re.search("dark bar is the spine.*make a spread.*one leaf", page.inner_text("#legend"), re.DOTALL)


def test_a_tile_is_inspected_without_a_step_or_a_word_on_whether_it_is_safe(play):
    page = play("page 2\nmimic entrance mimic troll\n. . . exit", language="fr")
    page.tap("#inspect")
    told = []
    for address in ("2:A1", "2:C1"):
        tap(page, address)
        told.append(news(page).replace(address, ""))
    assert told[0] == told[1] and re.search(r"Vous êtes en 2:B1.*Mimique.*reliure", told[0], re.DOTALL)
    keys(page, "ArrowRight Enter")
    assert "Troll" in news(page)
    keys(page, "i ArrowDown")
    assert "Vous êtes en 2:B2" in news(page)


def test_names_can_be_read_on_a_phone_beside_a_long_preface_which_opens_in_full(play):
    rows = "squelette minotaure diablotin . . . .\n" * 6
    preface = "Il était une fois. " * 40 + "Fin."
    page = play(f"preface: {preface}\npage 2\nentrance . . . . . exit\n{rows}", language="fr")
    sizes = page.evaluate("""() => [...document.querySelectorAll(".name")]
        .map((name) => name.getAttribute("font-size") * document.querySelector("#picture").getScreenCTM().a)""")
    assert len(sizes) == 5 and min(sizes) > 9.9
    page.tap("#read")
    assert page.inner_text("#whole-words") == preface


def test_a_bridge_says_how_to_jump_and_rings_each_landing_whether_safe_or_not(play):
    page = play("page 2\n# # troll # #\n# # chasm # #\nentrance . bridge chasm exit")
    tap(page, "2:B3")
    assert "To jump" not in news(page)
    tap(page, "2:C3")
    assert ("To jump" in news(page), page.locator(".landing").count()) == (True, 3)


def test_each_tile_goes_by_its_own_rule_and_a_local_rule_by_its_pages(play):
    first = "page 2\nentrance oracle vampire brigand goblin imp exit\n"
    others = "page 3\nchuck . . . . . .\npage 4\nrule: medusa\nmedusa . . . . . .\npage 5\n. . . . . . .\n"
    page = play(first + others)
    for rule, words in ((13, "Chuck rule 13"), (10, "Oracle rule 10"), (2, "imp\nrule 2\n"), ("medusa", "pages: 4–5")):
        page.evaluate("(rule) => ruleLink(rule).click()", rule)
        assert words in page.inner_text("#legend .chosen").replace("\n\n", "\n")
        page.keyboard.press("Escape")
    bare = play(first, legend=False)
    tap(bare, "2:B1", "2:C1")
    assert "rule 8" in news(bare) and bare.locator("#told a").count() == 0


def test_turning_the_page_offers_no_far_cells_and_takes_the_pencil_along(play):
    page = play("page 2\n. entrance . . . . .\npage 3\n. . . . . . .\npage 4\n. . . . . . exit")
    keys(page, "PageDown")
    assert page.locator("#leaps button").count() == 0
    keys(page, "x PageDown ArrowRight Enter")
    assert page.evaluate("written().crossed") == ["4:C1"]


def test_the_news_repeats_nothing_and_is_not_stale_at_the_exit(play):
    page = play("page 2\nentrance molotov exit zombie troll\n. . . ogre .")
    tap(page, "2:B1")
    assert [news(page).count(words) for words in ("burns the Zombie", "Ogre", "Troll")] == [1, 1, 1]
    tap(page, "2:C1")
    assert "Molotov" not in news(page)


def test_a_walker_who_overspent_is_not_told_of_a_boat_that_lies_ahead(play, expect):
    page = play("rules: jungle\nset: movement=6\npage 2\n. entrance . . boat shallows shallows exit")
    keys(page, "ArrowLeft")
    assert page.inner_text("#things") == "Movement: 5"
    for awaited in ("no longer win", "Think of", "cheapest walk"):
        page.tap("#hint")
        expect(page.locator(".hint")).to_contain_text(awaited)
    assert "Boat" not in page.inner_text(".hint")


def test_an_authors_words_are_shown_as_text(play):
    lines = "".join(f"{key}: {MARKUP}\n" for key in ("title", "author", "preface", "colophon"))
    page = play(f"{lines}page 2\nchapter: {MARKUP}\ntext: {MARKUP}\nentrance exit")
    assert [page.title(), *page.locator("h1, #authors, #words > *").all_text_contents()] == [MARKUP] * 6
    assert MARKUP in page.text_content("#colophon") and page.locator("img").count() == 0


def test_the_file_holds_nothing_of_the_authors_solution(tmp_path):
    notes = "// the secret\nroute: 1:A1 ... 2:E2\nrequire: 1:B1\ntrap: 1:A2\n"
    for name, text in (("bare", LEAF), ("noted", notes + LEAF)):
        couloir.render(couloir.parse(text), tmp_path / f"{name}.html", play=True)
    assert (tmp_path / "bare.html").read_bytes() == (tmp_path / "noted.html").read_bytes()


@pytest.mark.slow
def test_ninety_pages_take_less_than_three_megabytes(tmp_path, couloir_command):
    flagship = Path(__file__).parents[2] / "instances" / "flagship.book"
    done = couloir_command("render", flagship, "--play", "-o", tmp_path / "book.html", "--json")
    assert (done.status, done.data["solution"], done.data["warnings"]) == (0, False, [])
    assert (tmp_path / "book.html").stat().st_size < 3_000_000


@pytest.mark.parametrize(
    ("text", "name", "options", "fault"),
    [
        (LEAF, "a.svg", {}, "as an .html file"),
        (LEAF, "a.html", {"overlays": ["route"]}, "no --overlay"),
        ("page 2\n. exit", "a.html", {}, "no Entrance"),
        ("page 2\nentrance lava exit", "a.html", {}, "not safe"),
    ],
)
def test_what_cannot_be_played_is_refused(tmp_path, text, name, options, fault):
    with pytest.raises(couloir.InputError, match=fault):
        couloir.render(couloir.parse(text), tmp_path / name, play=True, **options)
    assert not (tmp_path / name).exists()


def test_the_author_is_told_if_nobody_can_win(tmp_path):
    done = couloir.render(couloir.parse("page 2\nentrance wall exit"), tmp_path / "a.html", play=True)
    assert done.warnings == ("no walk reaches the Exit, so nobody can win",)


def test_the_sandbox_plays_at_its_plain_address_follows_the_file_and_keeps_the_walk(serve, visit, expect, corridor):
    server = serve(corridor, "--play")
    server.url = server.url.partition("&")[0]  # the token alone, with no mode
    page = visit(server)
    assert page.locator("#verdict, a[href*='mode=edit']").count() == 0
    with page.expect_response(lambda answer: "2:D2" in (answer.request.post_data or "")):
        keys(page, "ArrowRight ArrowRight ArrowRight")
    corridor.write_text(corridor.read_text().replace("moss ", "wall "))
    expect(page.locator("#news")).to_contain_text("cut after 2:B2")
    server.kill()
    corridor.write_text(corridor.read_text().replace("bow   wall ", "bow   moss "))
    assert "You are on 2:D2" in news(visit(serve(corridor, "--play")))


def test_the_sandbox_says_why_a_book_cannot_be_played(sandbox):
    answer = sandbox().client.get("/?mode=play")
    assert (answer.status_code, "no Entrance" in answer.text) == (422, True)
