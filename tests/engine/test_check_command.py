"""`check`, `board` and `routes` as a user runs them."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import couloir

INSTANCES = Path(__file__).parents[2] / "instances"
CORRIDOR = "page 2\nentrance . exit\n# # #\n"
RING = "page 2\nentrance . .\n. # .\n. . exit\n"
SHUT = "page 2\nentrance . troll exit\n"
# Twenty-four Bows, any of which may be fired, each with a Rat that the route has to pass. An encoding that is
# named has to list their states.
ENDLESS = "".join(
    f"page {page}\n"
    + "\n".join(" ".join(row) for row in (["bow"] * 12, first, *[["."] * 12] * 3, ["rat"] * 12, ["."] * 12))
    + "\n"
    for page, first in ((2, ["entrance", *["."] * 11]), (3, [*["."] * 11, "exit"]))
)


@pytest.fixture
def book(tmp_path):
    def write(text):
        path = tmp_path / "test.book"
        path.write_text(text, encoding="utf-8")
        return path

    return write


@pytest.mark.parametrize(
    ("text", "verdict", "walks", "status"), [(CORRIDOR, "unique", 1, 0), (RING, "several", 2, 1), (SHUT, "none", 0, 1)]
)
def test_each_verdict_has_its_walks_and_exit_status(couloir_command, book, text, verdict, walks, status):
    ran = couloir_command("check", book(text), "--json")
    assert (ran.data["verdict"], len(ran.data["routes"]), ran.data["intended"]) == (verdict, walks, None)
    assert ran.status == status
    assert couloir_command("check", book(text)).out.startswith(f"{verdict}: ")


@pytest.mark.parametrize(
    ("text", "route", "intended", "status"),
    [
        (CORRIDOR, "2:A1 2:B1 2:C1", "confirmed", 0),
        (CORRIDOR, "2:A1 ... 2:C1", "confirmed", 0),
        (CORRIDOR, "2:A1 2:B1 2:A1 ... 2:C1", "confirmed", 0),
        (CORRIDOR, "2:A1 2:B1", "illegal", 1),
        (CORRIDOR, "2:A1 ... 2:A2 ... 2:C1", "illegal", 1),
        (CORRIDOR, "2:B1 2:C1", "illegal", 1),
        ("page 2\nentrance . exit\n# . #\n", "2:A1 2:B1 2:B2 2:B1 2:C1", "detour", 1),
        (RING, "2:A1 2:A2 ... 2:C3", "one-of-several", 1),
        (RING, "2:A1 2:B1 2:A1 2:A2 2:A3 2:B3 2:C3", "detour", 1),
    ],
)
def test_the_intended_route_is_judged(couloir_command, book, text, route, intended, status):
    ran = couloir_command("check", book(f"route: {route}\n{text}"), "--json")
    assert (ran.data["intended"], ran.status) == (intended, status)


@pytest.mark.slow
def test_a_gap_can_span_a_whole_book_and_fetch_its_weapons():
    full = couloir.load(INSTANCES / "stress" / "boss-first.book")
    walk = couloir.board(full, [full.route[0], "...", full.route[-1]]).walk
    assert {"bazooka", "epilator", "excalibur", "boss"} <= set(map(full.tile, walk))
    assert len(walk) <= len(full.route)


def test_a_fork_is_named_and_drawn(couloir_command, book):
    out = couloir_command("check", book(RING)).out
    assert "part at 2:A1 and rejoin at 2:C3" in out
    assert "+." in out
    assert "=." in out


def test_a_detour_is_named_but_not_a_stroll_inside_a_room(couloir_command, book):
    route = "2:A1 2:A2 2:B2 2:B1 2:C1 2:D1 2:D2 2:D1 2:E1"
    out = couloir_command("check", book(f"room: 2:A1-B2\nroute: {route}\npage 2\nentrance . . . exit\n. . # . #\n")).out
    assert out.splitlines()[-2:] == ["Your route can do without:", "  2:D1 2:D2 2:D1"]


def test_a_book_with_no_route_says_how_far_the_walker_gets(couloir_command, book):
    assert "as far as 2:B1" in couloir_command("check", book(SHUT)).out


def test_an_entrance_that_is_not_safe_gives_no_route(couloir_command, book):
    ran = couloir_command("check", book("page 2\nlava entrance . exit\n"))
    assert ran.out.startswith("none")
    assert "2:B1 is not safe" in ran.out


def test_a_room_makes_its_passages_free_unless_strict(couloir_command, book):
    path = book(f"room: 2:C3-A1\n{RING}")
    assert couloir_command("check", path).status == 0
    assert couloir_command("check", path, "--strict", "--json").data["verdict"] == "several"


@pytest.mark.parametrize(("target", "broken"), [("troll", []), ("moss", ["2:B1"])])
def test_a_required_tile_must_matter(couloir_command, book, target, broken):
    ran = couloir_command("check", book(f"require: 2:B1\npage 2\nentrance bow . . . . {target} exit\n"), "--json")
    assert (ran.data["verdict"], ran.data["broken_requirements"], ran.status) == ("unique", broken, len(broken))


def test_a_required_tunnel_entrance_or_boat_matters():
    tunnels = "require: 3:B1\nrequire: 3:A1\npage 3\nentrance tunnel #\npage 4\n# tunnel exit\n"
    assert couloir.check(couloir.parse(tunnels)).ok
    lake = "rules: jungle\nrequire: 2:B1\nrequire: 2:C1\npage 2\nentrance boat deep exit\n"
    assert list(map(str, couloir.check(couloir.parse(lake)).broken_requirements)) == ["2:C1"]


def test_write_route_keeps_comments_and_leaves_out_the_readings_given(couloir_command, book):
    path = book(f"// mine\n{CORRIDOR}")
    assert couloir_command("check", path, "--write-route", "--reading", "edges=all").status == 0
    assert "// mine" in path.read_text()
    assert "edges" not in path.read_text()
    assert couloir.check(couloir.load(path)).intended == "confirmed"


def test_write_route_leaves_a_book_with_several_routes_alone(couloir_command, book):
    path = book(RING)
    assert couloir_command("check", path, "--write-route").status == 1
    assert path.read_text() == RING


def test_all_the_faults_of_a_layout_come_in_one_run(couloir_command, book):
    ran = couloir_command("check", book("page 3\ntunnel entrance entrance . . . .\n" + "wolf " * 7))
    assert ran.status == 2
    for words in ("3:A1", "more than six Wolves", "3:B1, 3:C1", "no Exit"):
        assert words in ran.err


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--reading", "mele=pooled"], "did you mean 'melee'?"),
        (["--after", "2:B1"], "starts on the Entrance"),
        (["--after", "2:A1", "2:A2"], "from 2:A1 to 2:A2"),
        (["--after", "2:A1", "9:A1"], "off the book"),
        (["--after", "2:A1", "..."], "between two cells"),
        (["--pages", "7"], "its pages are 2-2"),
        (["--time-limit", "nan"], "above zero"),
    ],
)
def test_bad_options_exit_2_with_the_cause(couloir_command, book, words, message):
    ran = couloir_command("board", book(CORRIDOR), *words)
    assert ran.status == 2
    assert message in ran.err


def test_errors_are_french_for_a_person_and_english_in_json(couloir_command, book):
    path = book("rooom: 2:A1-B1\npage 2\nentrée pièges sortie\n")
    french = couloir_command("check", path, "--lang", "fr").err
    assert "dire 'piques'" in french
    assert "dire 'room:'" in french
    assert "unknown tile" in couloir_command("check", path, "--lang", "fr", "--json").data["errors"][-1]["message"]
    assert "il manque" in couloir_command("check", "--lang", "fr").err
    assert "required" in couloir_command("check", "--json").data["errors"][0]["message"]


def test_the_board_reads_without_colour_and_fits_eighty_columns(couloir_command, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    out = couloir_command("board", INSTANCES / "stress" / "boss-first.book", "--pages", "2-3").out
    assert "page 3" in out.splitlines()[0]
    assert "!boss" in out
    assert "page 4" not in out
    assert "\x1b" not in out
    assert max(map(len, out.splitlines())) <= 80


def test_the_board_has_colour_and_french_on_request(couloir_command, book):
    assert "\x1b[31m!troll" in couloir_command("board", book(SHUT), "--color", "always").out
    assert "entrée" in couloir_command("--lang", "fr", "board", book(SHUT)).out
    assert "entrée" in couloir_command("board", book(SHUT), "--lang=fr").out
    assert couloir_command("board", book(SHUT), "--lang", "fr", "--json").data["cells"]["2:A1"]["tile"] == "entrance"


@pytest.mark.parametrize(("side", "count"), [(2, 2), (3, 12), (4, 184), (5, 8512)])
def test_open_squares_have_the_known_number_of_routes(side, count):
    tiles = ["entrance", *["."] * (side * side - 2), "exit"]
    rows = [" ".join(tiles[start : start + side]) for start in range(0, side * side, side)]
    result = couloir.routes(couloir.parse("\n".join(["page 2", *rows])))
    assert (len(set(result.routes)), result.complete) == (count, True)


@pytest.mark.parametrize(("limit", "complete"), [(1, False), (2, True)])
def test_routes_says_whether_the_limit_left_any_out(couloir_command, book, limit, complete):
    ran = couloir_command("routes", book(RING), "--limit", limit, "--json")
    assert (len(ran.data["routes"]), ran.data["complete"], ran.status) == (limit, complete, 0)


def test_a_time_limit_gives_undecided(couloir_command, book):
    ran = couloir_command("check", book(ENDLESS), "--encoding", "flow", "--time-limit", "0.2", "--json")
    assert (ran.data["verdict"], ran.data["routes"], ran.status) == ("undecided", [], 3)
    assert couloir.check(couloir.parse(ENDLESS), encoding="flow", time_limit=0.2).verdict == "undecided"
    assert not couloir.routes(couloir.parse(ENDLESS), time_limit=0.2).complete


def test_a_size_limit_gives_undecided(monkeypatch):
    monkeypatch.setattr("couloir.solve.search.abstraction.MOST_RULES", 1000)
    result = couloir.check(couloir.parse(ENDLESS), encoding="flow")
    assert result.verdict == "undecided"
    assert "1000 rules" in result.reason


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the memory limit")
def test_a_memory_limit_gives_undecided(book):
    # In a fresh process, since a copy of this one would first use up all the memory that other tests have freed.
    words = ["check", book(ENDLESS), "--encoding", "flow", "--memory-limit", "20", "--json"]
    ran = subprocess.run([sys.executable, "-m", "couloir", *words], capture_output=True)
    data = json.loads(ran.stdout)
    assert (data["verdict"], ran.returncode) == ("undecided", 3)
    assert "memory" in data["reason"]


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_a_long_run_shows_progress_and_ctrl_c_gives_undecided(book):
    command = [sys.executable, "-m", "couloir", "routes", str(book(ENDLESS.replace("bow", ".").replace("rat", ".")))]
    process = subprocess.Popen([*command, "--limit", "1000000000"], stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    assert b" s] " in process.stderr.readline()
    process.send_signal(signal.SIGINT)
    out, err = process.communicate(timeout=60)
    assert process.returncode == 3
    assert b"Ctrl-C" in out.splitlines()[-1]
    assert b"Traceback" not in err


def test_a_book_can_come_on_standard_input():
    command = [sys.executable, "-m", "couloir", "check", "-"]
    assert subprocess.run(command, input=CORRIDOR, capture_output=True, text=True).stdout.startswith("unique")
