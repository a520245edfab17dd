"""Another account on the computer can reach the port, and list processes and files. It must learn nothing."""

import re
import stat
import sys
import webbrowser
from argparse import Namespace
from queue import Queue
from urllib.parse import urlsplit
from urllib.request import url2pathname

import pytest

from couloir import load
from couloir.cli.serve import _announce
from couloir.web.admission import Gate
from couloir.web.app import create_app
from web.driving import button, cell, paint, title

OWN = {"X-Couloir": "1"}
BROWSER = {"Accept": "text/html,*/*;q=0.8"}

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no permission bits")


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.fixture
def run(sandbox, corridor, tmp_path):
    """A new run of the server on a port: its gate, and a client with no cookie."""
    session = sandbox(corridor)

    def start(port=1):
        gate = Gate(tmp_path / "state" / "secret", port)
        return gate, create_app(session.sandbox, gate).test_client()

    return start


def cookie_of(gate, client, host="localhost:1"):
    return client.get("/", query_string={"token": gate.token}, headers={"Host": host}).headers["Set-Cookie"]


def status_with(cookie, client, host="localhost:1"):
    asker = client.application.test_client(use_cookies=False)
    return asker.get("/api/file/unsaved", headers={"Host": host, "Cookie": cookie.split(";")[0]}).status_code


@pytest.mark.parametrize("token", [None, "", "wrong", "é"])
def test_without_the_secret_nothing_is_answered(run, token):
    _gate, client = run()
    for rule in client.application.url_map.iter_rules():
        path, method = re.sub("<.*>", "file", rule.rule), "POST" if "POST" in rule.methods else "GET"
        answer = client.open(path, method=method, query_string={"token": token}, json={"change": "save"}, headers=OWN)
        assert (path, answer.status_code, answer.headers.get("Set-Cookie")) == (path, 403, None)
        assert "open the whole address" in answer.text


def test_the_token_is_exchanged_for_a_cookie_and_leaves_the_address(run):
    gate, client = run()
    answer = client.get(f"/?token={gate.token}&lang=fr", headers=BROWSER)
    assert (answer.status_code, answer.location) == (302, "/?lang=fr")
    assert {"HttpOnly", "SameSite=Lax"} <= set(answer.headers["Set-Cookie"].split("; "))
    assert gate.token not in answer.headers["Set-Cookie"]
    assert client.get("/api/file/unsaved").status_code == 200


def test_a_restart_ends_the_token_and_keeps_the_cookie(run):
    gate, client = run()
    _later, restarted = run()
    assert restarted.get(f"/?token={gate.token}").status_code == 403
    assert status_with(cookie_of(gate, client), restarted) == 200


def test_each_port_has_its_own_cookie(run):
    gate, client = run(port=2)
    first, second = cookie_of(*run(port=1)), cookie_of(gate, client, "localhost:2")
    assert first.split("=")[0] != second.split("=")[0]
    assert status_with(first, client) == 403
    assert status_with(second, client, "localhost:2") == 200


@posix_only
@pytest.mark.parametrize("harm", [lambda path: path.chmod(0o644), lambda path: path.write_bytes(b"")])
def test_a_secret_that_was_exposed_or_damaged_is_replaced(run, tmp_path, harm):
    cookie = cookie_of(*run())
    harm(secret := tmp_path / "state" / "secret")
    assert status_with(cookie, run()[1]) == 403
    assert (mode(secret), mode(secret.parent), len(secret.read_bytes())) == (0o600, 0o700, 32)


def test_the_sandbox_opens_when_no_secret_can_be_kept(run, tmp_path):
    (tmp_path / "state").write_text("in the way")
    gate, client = run()
    assert status_with(cookie_of(gate, client), client) == 200


@posix_only
def test_drafts_and_walks_are_private_even_in_a_folder_that_was_open(sandbox, corridor, tmp_path):
    (drafts := tmp_path / "drafts").mkdir()
    drafts.chmod(0o755)
    session = sandbox(corridor)
    assert mode(drafts) == 0o700
    key = session.edit("title", title="Mine")["key"]
    session.post("walk", key=key, walk="{}")
    assert [mode(path) for path in drafts.iterdir()] == [0o600, 0o600]


@pytest.fixture
def browser_argument(monkeypatch, tmp_path):
    """What the browser is given for this address."""
    opened = Queue()
    monkeypatch.setattr(webbrowser, "open", opened.put)

    def announce(url):
        _announce(url, Namespace(json=False, no_browser=False), tmp_path / "private")
        return opened.get(timeout=60)

    return announce


@posix_only
def test_the_browser_s_command_line_holds_no_secret(browser_argument, tmp_path):
    argument = browser_argument("http://127.0.0.1:1/?token=hush")
    page = tmp_path / url2pathname(urlsplit(argument).path)
    assert "hush" not in argument
    assert (mode(page), mode(page.parent)) == (0o600, 0o700)


def test_a_tab_that_is_locked_out_keeps_its_edits(serve, visit, expect, corridor, browser_argument):
    server = serve(corridor)
    page = visit(server)
    assert "token" not in page.url
    paint(page, "rat", "2:A1")
    expect(title(page, "2:A1")).to_contain_text("rat")
    page.context.clear_cookies()
    cell(page, "2:B1").click()
    expect(page.locator("#banners")).to_contain_text("open the whole address")

    other = page.context.new_page()
    other.goto(browser_argument(server.url), wait_until="commit")
    expect(title(other, "2:B1")).to_contain_text("rat")
    button(page, "Save").click()
    expect(page.locator("#save-state")).to_have_text("Saved")
    expect(page.locator("#banners")).to_be_empty()
    assert load(corridor).pages[0][0][:2] == ("rat", "rat")
