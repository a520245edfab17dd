"""The command line, the sandbox and the printed page tell the same findings, and `Check` carries what they need."""

import html

import pytest

import couloir
from couloir.web import findings

RING = "page 2\nentrance . .\n. # .\n. . exit\n"
DETOUR = "route: 2:A1 2:B1 2:B2 2:B1 2:C1\npage 2\nentrance . exit\n# . #\n"
# The route goes over the Troll to the end of the corridor, and back over it to the Exit.
TWICE = "route: 2:A1 2:B1 2:C1 2:D1 2:C1 2:B1 2:B2\npage 2\nentrance . troll .\n# exit # #\n"


@pytest.fixture
def told(couloir_command, tmp_path):
    def run(command, text, *words):
        (path := tmp_path / "a.book").write_text(text, encoding="utf-8")
        return couloir_command(command, path, *words)

    return run


@pytest.mark.parametrize(
    ("text", "sentence"),
    [
        (RING, "Two routes part at 2:A1 and rejoin at 2:C3."),
        ("page 2\nentrance . troll exit\n", "The walker gets as far as 2:B1; the Exit is at 2:D1."),
        ("page 2\nlava entrance . exit\n", "The Entrance at 2:B1 is not safe, so no walk can start."),
    ],
)
def test_every_shell_has_the_same_sentence(told, tmp_path, text, sentence):
    book = couloir.parse(text)
    assert sentence in told("check", text).out.splitlines()
    assert [finding.text for finding in findings.judge(book)[1]] == [sentence]
    page = couloir.render(book, tmp_path / "a.html", overlays=["fork"]).path.read_text(encoding="utf-8")
    assert sentence in html.unescape(page)


def test_a_check_has_its_forks_and_detours():
    [fork] = couloir.check(couloir.parse(RING)).forks
    assert (str(fork.parts), str(fork.rejoins)) == ("2:A1", "2:C3")
    [detour] = couloir.check(couloir.parse(DETOUR)).detours
    assert list(map(str, detour.first)) == ["2:B1", "2:B2", "2:B1"]


def test_route_faults_are_sought_only_on_request_and_a_limit_there_leaves_the_verdict(monkeypatch):
    book = couloir.parse(TWICE)
    plain = couloir.check(book)
    assert (plain.verdict, plain.intended, plain.route_faults) == ("unique", "illegal", ())
    assert couloir.check(book, explain=True, time_limit=60).route_faults

    def too_long(_book):
        raise couloir.LimitReached("too long")

    monkeypatch.setattr("couloir.checking.check.faults_of_route", too_long)
    assert couloir.check(book, explain=True) == plain


@pytest.mark.slow
def test_a_cell_that_is_crossed_twice_has_its_fault_listed_once(told):
    book = couloir.parse(TWICE)
    assert [fault["cells"] for fault in told("check", TWICE, "--json").data["route_faults"]] == [["2:B1", "2:C1"]]
    assert told("diagnose", TWICE).out.count("2:C1 is deadly") == 1
    listed = findings.broken_steps(book)
    assert [finding.paragraph.count("2:C1 is deadly") for finding in listed] == [1]
    advised = findings.diagnosed(couloir.diagnose(book))
    assert [finding.kind for finding in findings.untold(advised, [])].count("obstacle") == 1
    assert "obstacle" not in [finding.kind for finding in findings.untold(advised, listed)]


def test_writing_the_route_leaves_no_word_of_the_old_detour(told):
    ran = told("check", DETOUR, "--write-route")
    assert (ran.status, "do without" in ran.out) == (0, False)
