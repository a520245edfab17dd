import os
import re
import time
from functools import partial
from queue import Queue
from random import Random
from threading import Thread, current_thread
from types import SimpleNamespace

import pytest

from couloir import InputError, LimitReached, board, check, parse
from couloir.web import picture
from couloir.web.analysis import Knowledge
from couloir.web.fields import Fields
from couloir.web.statuses import glance, intended_walk
from couloir.web.workers import Crew, Worker, in_background

# The bite runs along eight pages, which is further than a window sees.
CHAIN = "page 2\nvampire thief\n" + "".join(f"page {page}\nthief thief\n" for page in range(3, 10))


def statuses(svg):
    return dict(re.findall(r"<title>(\S+) [^<]*, (\w+)</title>", svg))


def test_a_window_s_statuses_are_provisional_and_the_whole_book_s_replace_them():
    book, here = parse(CHAIN), SimpleNamespace(ask=lambda question, _seconds: question())

    def drawn(known):
        answer = picture.for_author(
            SimpleNamespace(book=book, known=known), here, Fields({"page": 9, "statuses": True})
        )
        return answer["statuses"], statuses(answer["svg"])["9:B1"]

    assert drawn(Knowledge()) == ("provisional", "safe")
    assert drawn(Knowledge(statuses=glance(book))) == ("exact", "deadly")


def test_the_statuses_are_those_of_the_command_line(sandbox, corridor):
    session = sandbox(corridor)
    session.edit("paint", cells=["2:D1"], tile="lava")
    session.analysis(lambda analysis: analysis["letters"])
    drawn = session.post("picture", page=3, statuses=True).json
    assert statuses(drawn["svg"]) == {str(cell): status for cell, status in board(session.book).cells.items()}


def test_an_edit_drops_the_verdict_and_its_advice_at_once(sandbox, corridor):
    session = sandbox(corridor)
    session.edit("paint", cells=["2:C2"], tile="witch")
    broken = session.analysis()
    assert broken["verdict"]["word"] == "none"
    fix = [finding["kind"] for finding in broken["findings"]].index("fix")
    fresh = session.edit("paint", cells=["2:D2"], tile="witch")["analysis"]
    assert (fresh["verdict"], fresh["letters"], fresh["findings"]) == (None, None, [])
    session.analysis()
    assert session.post("edit", change="apply-fix", analysis=broken["name"], finding=fix).status_code == 422


def test_a_sound_book_gets_its_warnings(sandbox, corridor):
    session = sandbox(corridor)
    session.edit("paint", cells=["3:C2"], tile="moss")
    assert ("warning", ["2:B2"]) in [(each["kind"], each["cells"]) for each in session.analysis()["findings"]]


def test_why_also_tells_how_the_route_finds_a_cell(sandbox, corridor):
    session = sandbox(corridor)
    session.analysis(lambda analysis: analysis["verdict"])
    why = session.post("why", cell="3:C2").json
    assert (why["status"], "2:B2" in why["later"][0]["cells"] + why["later"][-1]["cells"]) == ("deadly", True)
    assert session.post("why", cell="2:C2").json["later"] == []


def test_a_new_title_keeps_the_verdict(sandbox, corridor):
    session = sandbox(corridor)
    assert session.analysis() == session.edit("title", title="Another")["analysis"]


def test_an_unfinished_layout_has_statuses_and_its_flaws_are_placed(sandbox, corridor):
    session = sandbox(corridor)
    session.edit("paint", cells=["3:A1"], tile="tunnel")
    analysis = session.analysis(lang="fr")
    assert (analysis["verdict"]["word"], analysis["letters"][:3]) == ("incomplete", "dsb")
    assert [(each["cells"], "règle 18" in each["text"]) for each in analysis["findings"]] == [(["3:A1"], True)]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("lines", "route"),
    [
        ("route: 2:A1 2:B2", "2:A1 2:B1 2:B2"),
        ("route: 2:A1 2:B1", "2:A1 2:B1 2:B2"),
        ("require: 2:B1\nlock: 2:A1-B2", ""),
    ],
)
def test_a_fix_that_alters_a_line_is_previewed_and_applied(sandbox, tmp_path, lines, route):
    (path := tmp_path / "a.book").write_text(f"{lines}\npage 2\nentrance moss\n# exit\n")
    session = sandbox(path)
    analysis = session.analysis()
    chosen = {"analysis": analysis["name"], "finding": [each["kind"] for each in analysis["findings"]].index("fix")}
    assert "2:B1" in session.post("picture", page=2, **chosen).json["previewed"]
    session.edit("apply-fix", **chosen)
    assert (" ".join(map(str, session.book.route)), session.book.required) == (route, ())
    assert session.analysis()["verdict"]["ok"]


@pytest.mark.slow
def test_unfinished_work_is_called_so_and_has_its_leaks(sandbox, tmp_path):
    (path := tmp_path / "a.book").write_text("route: 2:A1 2:B1\npage 2\nentrance . . .\n# . . #\n")
    session = sandbox(path)
    analysis = session.analysis()
    assert analysis["verdict"]["details"] == ["The book has no Exit yet."]
    assert [each["kind"] for each in analysis["findings"]] == ["reach", "fork", "note"]
    session.edit("paint", cells=["2:D1"], tile="exit")
    assert session.analysis()["verdict"]["intended"] == "unfinished"


def test_a_changed_rule_file_gives_a_new_verdict_and_a_broken_one_its_line(sandbox, tmp_path):
    (rules := tmp_path / "mine.lp").write_text("kind(yeti, weakling).")
    (path := tmp_path / "a.book").write_text("rules: mine.lp\npage 2\nentrance yeti exit\n")
    session = sandbox(path)
    assert session.analysis(lambda analysis: analysis["verdict"])["verdict"]["word"] == "unique"
    groups = session.client.get("/api/file/vocabulary").json["groups"]
    assert "yeti" in [tile["name"] for group in groups for tile in group["tiles"]]
    rules.write_text("kind(yeti, villain).")
    assert session.analysis(lambda analysis: analysis["verdict"])["verdict"]["word"] == "none"
    rules.write_text("kind(yeti, villain).\nkind(")
    assert re.search(r"mine\.lp:[23]", session.state()["rulesFault"])


@pytest.mark.slow
def test_a_book_that_runs_away_is_undecided_and_can_still_be_edited(sandbox, tmp_path):
    (tmp_path / "mine.lp").write_text("count(0) :- tile(_, gold). count(N + 1) :- count(N).")
    (path := tmp_path / "a.book").write_text("rules: mine.lp\npage 2\nentrance gold exit\n")
    session = sandbox(path, seconds=0.5)
    assert session.analysis()["verdict"]["word"] == "undecided"
    assert session.post("picture", page=2, statuses=True).json["statuses"] == "none"
    assert session.edit("paint", cells=["2:B1"], tile="moss")["unsaved"]


def test_a_route_is_drawn_with_its_gaps_filled_as_far_as_they_can_be():
    book = parse("route: 2:A1 ... 2:C1 ... 2:E1 2:F1\npage 2\nentrance . . wall . exit")
    assert " ".join(map(str, intended_walk(book))) == "2:A1 2:B1 2:C1 2:E1 2:F1"


def test_work_begun_by_a_server_thread_is_waited_for_on_exit():
    daemons = Queue()
    Thread(target=in_background, args=(lambda: daemons.put(current_thread().daemon),), daemon=True).start()
    assert daemons.get() is False


def test_a_worker_stays_until_its_lifetime_or_a_limit_ends(sandbox):
    worker = Worker(lifetime=3)
    try:
        first = worker.ask(os.getpid, 60)
        with pytest.raises(InputError):
            worker.ask(partial(parse, "no book"), 60)
        assert worker.ask(os.getpid, 60) == first != os.getpid()
        second = worker.ask(os.getpid, 60)
        with pytest.raises(LimitReached, match="time limit"):
            worker.ask(partial(time.sleep, 600), 0.05)
        assert len({first, second, worker.ask(os.getpid, 60)}) == 3
        with pytest.raises(LimitReached, match="stopped"):
            worker.ask(partial(os._exit, 1), 60)
    finally:
        worker.close()


def test_a_crew_uses_its_processes_again_and_loses_only_one_that_is_cancelled(sandbox):
    crew = Crew(lifetime=100)

    def members():
        return {crew.ask(os.getpid, 60, lambda: False) for _turn in range(4)}

    try:
        before = members()
        with pytest.raises(LimitReached, match="cancelled"):
            crew.ask(partial(time.sleep, 600), 60, lambda: True)
        after = members()
        assert (len(before), len(after), len(before & after)) == (2, 2, 1)
    finally:
        crew.close()


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_workers_that_have_judged_other_versions_give_the_verdict_of_a_plain_check(sandbox, corridor, seed):
    session, rng = sandbox(corridor), Random(seed)
    cells = [str(cell) for cell in session.book.cells() if session.book.tile(cell) not in ("entrance", "exit")]
    for _edit in range(10):
        for _stroke in range(rng.randint(1, 3)):
            session.edit(
                "paint", cells=[rng.choice(cells)], tile=rng.choice(["moss", "moss", "vampire", "thief", "bow"])
            )
        analysis, book = session.analysis(lambda analysis: analysis["verdict"]), session.book
        assert analysis["verdict"]["word"] == check(book).verdict
        assert analysis["letters"] == "".join(status[0] for status in board(book).cells.values())


def test_the_page_is_told_when_no_worker_can_start(sandbox, corridor, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(corridor))
    session = sandbox(corridor)
    assert "temporary file could not be written" in str(session.analysis())
    refused = session.post("why", cell="2:A1")
    assert (refused.status_code, "temporary file" in refused.json["error"]) == (503, True)


def test_the_strip_gets_a_curve_only_for_a_sound_book(sandbox, corridor):
    session = sandbox(corridor)
    curve = session.analysis()["curve"]
    assert curve["text"].startswith("Difficulty: easy") and [bar["height"] > 0 for bar in curve["bars"]] == [True]
    session.edit("paint", tile="wall", cells=["2:C2"])
    assert session.analysis()["curve"] is None
