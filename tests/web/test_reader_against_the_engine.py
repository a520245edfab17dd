"""The playable page is a copy of what a move does. Seeded random walks hold it to the engine, click by click."""

import json
import re
import subprocess
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from queue import Queue
from random import Random

import pytest

import couloir
import house_rules
import random_books
from couloir.base.i18n import language, speaking
from couloir.explain.explainer import Explainer
from couloir.explain.hints import hint_with
from couloir.explain.wiping import Wiper
from couloir.game.story import carried_things, counter_values, removed_cells
from couloir.publish.drawing.art import Artwork
from couloir.publish.playable.page import assembled, contents
from couloir.solve.search.finder import Finder
from couloir.web.directions import DIRECTIONS, toward

INSTANCES = Path(__file__).parents[2] / "instances"

# Plays a script with clicks alone, and reads only what the screen shows.
DRIVER = """(document, script) => script.map((cell) => {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const targets = cell === "back" ? all("#back") : all(`[data-cell="${cell}"]`);
  if (targets.length !== 1) return `${targets.length} elements for ${cell}`;
  targets[0].dispatchEvent(new MouseEvent("click", { bubbles: true }));
  return {
    state: all("[data-state]").map((each) => each.dataset.state).join(),
    heading: all("#standing")[0].textContent,
    moves: Number(/\\d+/.exec(all("#count")[0].textContent)),
    counters: all("#things b").map((each) => Number(each.textContent)),
    carried: all("#things .carried").length,
    drawn: all("#cells [data-cell]").map((each) => each.dataset.cell).join(" "),
    gone: all("#cells .gone").map((each) => each.dataset.cell),
    told: all("#told")[0].textContent,
  };
})"""

DRAWN = {
    "mask": "page 2\nentrance mask troll troll ogre\n. ogre ogre troll exit\nsword dragon dragon ogre .",
    "deadly-ends": "page 1\nentrance bridge chasm troll\n. . . .\ntunnel . bow .\n"
    "page 2\ntunnel lava . troll\n# # . .\n. . . exit",
    "readings": "reading: edges=effects\nreading: arrows=stopped\npage 2\nentrance bow . . . . wolf\n"
    "molotov wolf wolf . . . .\n. . bridge chasm . . exit",
    "keys": "rules: keys\npage 2\nentrance key door . door exit\ndoor # key door key #",
    "levers": "rules: levers\npage 2\nentrance . lever drawbridge exit\nlever portcullis . drawbridge #",
}
HOUSE = {
    "toggles": (house_rules.EVERYTHING, "page 2\nentrance lever red blue exit\nkey door lever . red"),
    "lamp": (house_rules.LAMP, "set: lamp=3\npage 2\nentrance . oil . . exit\n. . . oil . ."),
    "doubled": (house_rules.DOUBLED, "page 2\nentrance gate exit\nkey . #"),
    # The gate reads thirty fluents, which is too many for a truth table.
    "thirty": (
        "kind(coin, object; gate, terrain).\nfluent(removed(C)) :- tile(C, coin).\n"
        "gains(C, removed(C)) :- present(C, coin).\n"
        "solid(G, toll) :- present(G, gate), #count { C : tile(C, coin), holds(removed(C)) } < 7.",
        "page 2\nentrance gate gate gate exit\n" + "coin coin coin coin coin\n" * 6,
    ),
}
SAMPLES = ["armoury.book", "house/jungle.book", "house/hexcrawl.book"]
RANDOM = [
    f"{kind} {seed}" for kind, count in (("small_maze", 5), ("jungle_book", 1), ("hex_map", 1)) for seed in range(count)
]


def book_named(name, folder):
    if name in HOUSE:
        return house_rules.house_book(folder, *HOUSE[name])
    if name.endswith(".book"):
        return couloir.load(INSTANCES / name)
    return couloir.parse(DRAWN.get(name) or getattr(random_books, name.split()[0])(Random(name)))


class NoWiper(Wiper):
    """Wiping is slow, and only adds to what the causes say."""

    def missing(self, *_question):
        return []


class Walker:
    """Tries random moves in the engine, and notes what the page must show after each."""

    def __init__(self, book, seed):
        self.explainer, self.rng = Explainer(book, wiper=NoWiper), Random(seed)
        self.game = self.explainer.game
        self.path, self.states = [self.game.entrance], [self.game.opening]
        self.script, self.expected = [], []

    def wander(self, tries):
        """It follows a winning walk, if there is one, so that the strolls from it meet every weapon."""
        guide = Finder.of_wins(self.game).find() or []
        for target in guide[1:]:
            length = len(self.path)
            self.stroll(self.rng.choice([0, 0, 0, 0, 4]))
            while len(self.path) > length:
                self.back()
            self.click(target)
        if guide:
            self.back()
        self.stroll(tries)
        return self

    def stroll(self, tries):
        game = self.game
        for _ in range(tries):
            if self.path[-1] == game.ends[1]:
                self.back()
            here, hexagonal = self.path[-1], game.rulebook.hexagonal
            ways = [way for way in DIRECTIONS if not (hexagonal and way in ("up", "down"))]
            near = game.path(filter(None, (toward(game.book, game.strip.cell(here), way, hexagonal) for way in ways)))
            legal = [move.target for move in game.moves_from(here) if game.play(move, self.states[-1])]
            foiled = [target for target, _cell in self.explainer.atoms(self.states[-1]).special_refusals(here)]
            self.click(self.rng.choice([*near, *legal, *legal, *foiled]))

    def click(self, target):
        game, here, state = self.game, self.path[-1], self.states[-1]
        causes = self.explainer.move(here, target, state, costs=False).causes
        dies = False
        if after := game.step(here, target, state):
            self.path.append(target)
            self.states.append(after)
            causes = [cause for cause in causes if cause.rule != "walking"]
        else:
            dies = self.kills(here, target, state)
            # Where several rules kill, the page may choose another; and it does not say how the board came about.
            rivals = self.explainer.cell(target, state).also
            causes = [] if rivals or "do not touch" in causes[0].text else causes[:1]
        self.note(str(game.strip.cell(target)), target if dies else None, causes)
        if dies:
            self.note("back")

    def kills(self, here, target, state):
        game, atoms = self.game, self.explainer.atoms(state)
        if atoms.rest("move", here, target):
            forced = game.force(here, target, state)
            barred = atoms.has("barred", here, target) or forced.short
            return not barred and game.unsafe_cells(forced.state).get(target) == "deadly"
        reaches = target in atoms.unsafe_beside(here) or (target, target) in atoms.special_refusals(here)
        return reaches and atoms.status(target) == "deadly"

    def back(self):
        del self.path[-1], self.states[-1]
        self.note("back")

    def note(self, action, fatal=None, causes=()):
        game, state = self.game, self.states[-1]
        self.script.append(action)
        self.expected.append(
            {
                "state": "dead" if fatal is not None else "won" if self.path[-1] == game.ends[1] else "walking",
                "moves": len(self.path) - 1,
                "counters": list(counter_values(game, state).values()),
                "carried": len(carried_things(game, state.fluents)),
                "removed": list(map(str, removed_cells(game, state.fluents))),
                "causes": [cause.text for cause in causes],
            }
        )

    def assert_seen(self, seen):
        for number, (shown, expected) in enumerate(zip(seen, self.expected, strict=True)):
            context = (self.script[max(0, number - 5) : number + 1], shown)
            assert isinstance(shown, dict), context
            for key in ("state", "moves", "counters", "carried"):
                assert shown[key] == expected[key], context
            assert shown["gone"] == [cell for cell in expected["removed"] if cell in shown["drawn"].split()], context
            # The page joins sentences that open with the same clause.
            for clause in (clause for text in expected["causes"] for clause in text.split(", ")):
                assert clause.lower().rstrip(".") in shown["told"].lower(), context


@pytest.fixture(scope="module")
def tab(browser):
    """A phone, on which most far moves lead off the screen."""
    page = browser.new_page(viewport={"width": 360, "height": 640})
    page.add_init_script("localStorage.clear()")
    return page


def opened(tab, book, folder):
    (folder / "book.html").write_text(assembled(contents(book, Artwork.of(book), True, language())), encoding="utf-8")
    tab.goto((folder / "book.html").as_uri())
    return tab


@pytest.mark.parametrize("name", [*DRAWN, *HOUSE, *SAMPLES, *RANDOM])
def test_the_page_plays_and_hints_as_the_engine_does(tab, name, tmp_path):
    book = book_named(name, tmp_path)
    walker = Walker(book, name).wander(30)
    assert name in RANDOM or any(each["state"] == "won" for each in walker.expected)
    page = opened(tab, book, tmp_path)
    walker.assert_seen(page.evaluate(f"(script) => ({DRIVER})(document, script)", walker.script))
    if name != "thirty":  # on which the engine's search for a shortest walk takes too long
        assert_same_hints(page, walker)


@pytest.mark.parametrize("name", ["armoury.book", "toggles"])
def test_the_page_has_the_engines_french_too(tab, name, tmp_path):
    book = book_named(name, tmp_path)
    with speaking("fr"):
        walker, page = Walker(book, name).wander(30), opened(tab, book, tmp_path)
        walker.assert_seen(page.evaluate(f"(script) => ({DRIVER})(document, script)", walker.script))


def assert_same_hints(page, walker):
    """From the ends of random legal walks. Of two equally short ways on, the page and the engine may each take one."""
    game = walker.game
    for _ in range(3):
        walker.path, walker.states = walker.path[:1], walker.states[:1]
        for _move in range(walker.rng.randrange(40)):
            ways = [
                (m.target, game.step(m.source, m.target, walker.states[-1])) for m in game.moves_from(walker.path[-1])
            ]
            ways = [(cell, state) for cell, state in ways if state and cell != game.ends[1]]
            if ways := [way for way in ways if way[0] not in walker.path] or ways:
                cell, state = walker.rng.choice(ways)
                walker.path, walker.states = [*walker.path, cell], [*walker.states, state]
        told = page.evaluate(
            """(path) => hintFor(path.slice(1).reduce((all, cell) => [...all, step(all.at(-1), cell)], [OPENING]))
                .then(({ levels }) => [levels.flat().join(" "), lastWin.map(({ cell }) => cell)])""",
            walker.path,
        )
        expected = hint_with(walker.explainer, game.walk(walker.path), 3)
        if expected.can_win:
            assert told[0].startswith("You can still win") and game.wins(told[1])
        else:
            # A reader may have missed two things, either of which would do.
            gist = r"You went wrong.*?\.|It was move.*?\.(?= |$)|You missed|you could still|From .*|no walk reaches"
            assert re.findall(gist, told[0]) == re.findall(gist, expected.hint) != []


def test_firefox_plays_as_the_engine_does(firefox, tmp_path):
    """A page on loopback drives the book in a frame, and posts back what it saw."""
    book = book_named("mask", tmp_path)
    walker, reports = Walker(book, "firefox").wander(10), Queue()
    couloir.render(book, tmp_path / "book.html", play=True)
    (tmp_path / "index.html").write_text(
        f"""<iframe src="book.html" width="360" height="640"></iframe><script>onload = async () => {{
          const page = frames[0].document;
          page.getElementById("hint").click();
          let hint;
          do await new Promise((go) => setTimeout(go, 20));
          while ((hint = page.querySelector(".hint").textContent).includes("Thinking"));
          fetch("/", {{ method: "POST", body: JSON.stringify([hint, ({DRIVER})(page, {json.dumps(walker.script)})]) }});
        }}</script>""",
        encoding="utf-8",
    )

    class Handler(SimpleHTTPRequestHandler):
        def do_POST(self):
            if self.path == "/":
                reports.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            self.send_error(404)

        def log_message(self, *_details):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=tmp_path)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        profile = tmp_path / "profile"
        profile.mkdir()
        # Whatever else Firefox would ask of the network goes to this server too, as its proxy, and is refused.
        proxy = {"type": 1, "failover_direct": False, "allow_bypass": False}
        for scheme in ("http", "ssl"):
            proxy |= {scheme: "127.0.0.1", f"{scheme}_port": server.server_port}
        lines = (f'user_pref("network.proxy.{key}", {json.dumps(value)});\n' for key, value in proxy.items())
        (profile / "user.js").write_text("".join(lines))
        address = f"http://127.0.0.1:{server.server_port}/"
        command = [firefox, "--headless", "--no-remote", "--profile", profile, address]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            try:
                hint, seen = reports.get(timeout=90)
            finally:
                process.terminate()
                server.shutdown()
    assert hint.strip() == hint_with(walker.explainer).hint
    walker.assert_seen(seen)
