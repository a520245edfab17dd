import json
import re
import signal
import socket
from pathlib import Path

import pytest

from couloir import web
from couloir.rules.rulebook import load_rulebook
from couloir.web.guards import MOST_REQUEST_BYTES, MOST_UPLOAD_BYTES
from couloir.web.importing.wording import import_wording
from couloir.web.wording import wording
from web.serving import Client

OWN = {"X-Couloir": "1"}
PAGE_FILES = [*Path(web.__file__).parent.glob("static/*.js"), *Path(web.__file__).parent.glob("templates/*.html")]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "site.example"},
        {"Host": "localhost.site.example"},
        {"Host": "127.0.0.1@site.example"},
        {"Origin": "http://site.example"},
        {"Origin": "http://localhost:1"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_site_can_neither_read_nor_change_the_book(sandbox, corridor, headers):
    session = sandbox(corridor)
    assert session.client.get("/api/file/state", headers=headers).status_code == 403
    change = {"change": "title", "title": "Theirs"}
    assert session.client.post("/api/file/edit", json=change, headers=OWN | headers).status_code == 403
    assert session.book.title == "The Corridor"


def test_a_plain_form_cannot_post(sandbox):
    assert sandbox().client.post("/api/scratch/upload?name=a.book", data="page 2\n. .").status_code == 403


def test_the_page_may_load_nothing_from_elsewhere(sandbox):
    policy = sandbox().client.get("/").headers["Content-Security-Policy"]
    assert "default-src 'none'" in policy
    assert set(re.findall(r" ([^ ;]+)(?=[ ;]|$)", re.sub(r"[\w-]+-\w+ ", " ", policy))) == {"'none'", "'self'", "data:"}


def test_requests_have_a_size_limit(sandbox):
    session = sandbox()
    assert session.post("edit", change="title", title="x" * MOST_REQUEST_BYTES).status_code == 413
    assert session.upload("a.book", b" " * (MOST_UPLOAD_BYTES + 1)).status_code == 413
    assert session.upload("a.book", b"page 2\n. ." + b" " * MOST_REQUEST_BYTES).status_code == 200


def test_an_uploaded_book_cannot_name_a_file(sandbox, corridor, monkeypatch):
    (rules := corridor.with_name("mine.lp")).write_text("kind(yeti, villain).")
    monkeypatch.chdir(corridor.parent)
    session = sandbox(corridor)
    for name in ("mine.lp", rules):
        response = session.upload(str(corridor), f"rules: {name}\npage 2\nentrance yeti\n".encode())
        assert response.status_code == 422
        assert "no folder of its own" in response.json["error"]


def test_only_the_page_s_own_files_are_served(sandbox, corridor):
    client = sandbox(corridor).client
    assert [client.get(path).status_code for path in ("/static/../app.py", "/corridor.book")] == [404, 404]


@pytest.mark.parametrize(
    "body", ["", "[", "[]", "7", "[" * 100_000, '{"change": 1, "cell": [], "page": "2", "walk": 3}']
)
def test_a_malformed_request_is_bad_input(sandbox, body):
    client = sandbox().client
    for path in ("edit", "new", "download", "picture", "why"):
        response = client.post(f"/api/scratch/{path}", data=body, content_type="application/json", headers=OWN)
        assert (path, response.status_code) == (path, 422)


def test_the_file_s_name_stays_text(sandbox, corridor):
    session = sandbox(corridor.rename(corridor.with_name("a&b{0}'.book")))
    assert "Back to a&amp;b{0}&#39;.book" in session.client.get("/?book=scratch").text


def test_the_page_speaks_the_browser_s_language_unless_told_otherwise(sandbox):
    client, french = sandbox().client, {"Accept-Language": "de, fr-CA;q=0.8, en;q=0.5"}
    assert ">Enregistrer<" in client.get("/", headers=french).text
    assert ">Save<" in client.get("/?lang=en", headers=french).text


def test_the_page_asks_only_for_words_that_exist():
    source = "".join(path.read_text(encoding="utf-8") for path in PAGE_FILES)
    asked = {"".join(found) for found in re.findall(r'\bt\("(\w+)"|\bt\.(\w+)', source)}
    assert len(asked) > 50
    assert asked - set(wording()) - set(import_wording()) == set()
    assert wording().keys().isdisjoint(import_wording())


def test_no_script_names_a_tile():
    names = {tile for tile in load_rulebook(("jungle",)).tiles if tile.isalpha()}
    for path in PAGE_FILES:
        assert names.isdisjoint(re.findall(r"[\"'`](\w+)[\"'`]", path.read_text(encoding="utf-8"))), path.name


def test_the_command_prints_one_address_on_loopback_and_stops_on_ctrl_c(serve, corridor):
    server = serve(corridor, "--json", "--reading", "melee=pooled")
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?token=[0-9a-f]{48}", server.url)
    assert json.loads(Client(server.url).text("/api/file/state"))["book"]["readings"] == {"melee": "pooled"}
    server.process.send_signal(signal.SIGINT)
    out, err = server.process.communicate()
    assert (server.process.returncode, out, "Traceback" in err) == (0, "", False)


def test_a_busy_port_and_a_missing_book_are_bad_input(couloir_command, corridor):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        ran = couloir_command("serve", corridor, "--no-browser", "--port", busy.getsockname()[1])
    assert (ran.status, "choose another" in ran.err) == (2, True)
    ran = couloir_command("serve", corridor.with_name("coridor.book"), "--no-browser")
    assert (ran.status, "did you mean 'corridor.book'" in ran.err) == (2, True)
    assert couloir_command("serve", "--port", "70000").status == 2
