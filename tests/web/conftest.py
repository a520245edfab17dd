"""A sandbox behind Flask's test client, and `couloir serve` in a real browser."""

import shutil
import sys
import threading

import pytest

from couloir.web.admission import Gate
from couloir.web.app import create_app
from couloir.web.sandbox import Sandbox
from web.serving import Server, chromium, missing

# The one route runs along row 2 to 3:A2, where the Bow has cleared the way, and then down to the Exit.
CORRIDOR = """\
// A corridor for the tests.
title: The Corridor

page 2  // the way in
troll     wall  wall   wall
entrance  bow   moss   rubble
wall      wall  wall   ogre

page 3
wall   wall  wall   wall
floor  gold  troll  wall   // the Bow's mark
wall   wall  exit   wall
"""


@pytest.hookimpl(tryfirst=True)
@pytest.fixture
def corridor(tmp_path):
    (tmp_path / "books").mkdir()
    path = tmp_path / "books" / "corridor.book"
    path.write_text(CORRIDOR, encoding="utf-8")
    return path


class Session:
    """What the page does, without a page."""

    def __init__(self, sandbox):
        self.sandbox = sandbox
        gate = Gate(sandbox.folder.parent / "secret", 0)
        self.client = create_app(sandbox, gate).test_client()
        self.client.get("/static/favicon.svg", query_string={"token": gate.token}).close()
        self.name = next(iter(sandbox.sessions))

    def post(self, path, **fields):
        return self.client.post(f"/api/{self.name}/{path}", json=fields, headers={"X-Couloir": "1"})

    def edit(self, change, **fields):
        response = self.post("edit", change=change, **fields)
        assert response.status_code == 200, response.json
        return response.json

    def upload(self, name, content):
        return self.client.post(
            "/api/scratch/upload", query_string={"name": name}, data=content, headers={"X-Couloir": "1"}
        )

    def state(self, **query):
        return self.client.get(f"/api/{self.name}/state", query_string=query).json

    def analysis(self, until=lambda analysis: analysis["stage"] == "done", **query):
        state = self.state(**query)
        for _ in range(60):
            if until(state["analysis"]):
                return state["analysis"]
            state = self.state(epoch=state["epoch"], stamp=state["stamp"], **query) or state
        raise AssertionError(state["analysis"])

    @property
    def book(self):
        with self.sandbox.sessions[self.name].open() as document:
            return document.book


@pytest.fixture
def sandbox(tmp_path):
    """Starts a sandbox. A second one finds the drafts of the first, as after a restart."""
    if sys.platform == "linux":
        from multiprocessing import forkserver

        # Each worker imports the main script, which here is pytest.
        forkserver.set_forkserver_preload(["pytest", "couloir.web.preload"])
        forkserver.ensure_running()
    threads, started = set(threading.enumerate()), []

    def start(path=None, seconds=120):
        started.append(Sandbox(path, seconds=seconds, drafts=tmp_path / "drafts"))
        return Session(started[-1])

    yield start
    for each in started:
        each.close()
    for thread in set(threading.enumerate()) - threads:
        if thread.is_alive():  # one that is only starting cannot be joined
            thread.join()


@pytest.fixture
def serve(tmp_path):
    """Runs `couloir serve` with these words, on a free port unless they name one."""
    servers = []

    def start(*words):
        servers.append(Server(("--port", 0, *words), tmp_path / "state"))
        return servers[-1]

    yield start
    for server in servers:
        server.stop()


@pytest.fixture
def firefox():
    return next(filter(None, map(shutil.which, ("firefox-esr", "firefox"))), None) or missing(
        "there is no firefox on PATH"
    )


@pytest.fixture(scope="package")
def browser():
    """For these tests only, because Playwright keeps a thread and an event loop while it lives."""
    with chromium() as started:
        yield started


@pytest.fixture
def expect(browser):
    from playwright.sync_api import expect

    return expect


@pytest.fixture
def visit(browser, serve):
    """Opens a tab. The test fails if a script does, if the page breaks its own policy, or if it asks another host."""
    contexts, faults = [], []

    def open_tab(server, **options):
        contexts.append(
            browser.new_context(
                **{"viewport": {"width": 1280, "height": 800}, "locale": "en", "reduced_motion": "reduce"} | options
            )
        )
        page = contexts[-1].new_page()
        own = (f"http://127.0.0.1:{server.port}/", "data:", "blob:")
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda message: "Content Security Policy" in message.text and faults.append(message.text))
        page.on("request", lambda request: request.url.startswith(own) or faults.append(request.url))
        page.goto(server.url)
        page.wait_for_selector("#board svg")
        return page

    yield open_tab
    for context in contexts:
        context.close()
    assert faults == []
