import pytest

import couloir
from couloir.cli import diagnose as command
from couloir.diagnosis import diagnosis, fix_search

BARRED = "// A first try.\npage 2\nentrance  troll  exit   // the gate\n"


@pytest.fixture
def path(tmp_path):
    (tmp_path / "draft.book").write_text(BARRED)
    return tmp_path / "draft.book"


def test_json_gives_the_verdict_the_obstacles_and_the_edits(couloir_command, path):
    ran = couloir_command("diagnose", path, "--json", "--limit", 1)
    assert (ran.status, ran.data["verdict"]) == (0, "none")
    assert ran.data["obstacles"][0]["causes"][0]["rule"] == 1
    assert [fix["edits"] for fix in ran.data["fixes"]] == [[{"cell": "2:B1", "tile": "."}]]


@pytest.mark.slow
def test_apply_keeps_comments_and_leaves_out_the_readings_of_the_command_line(couloir_command, path):
    ran = couloir_command("diagnose", path, "--apply", 1, "-o", path, "--reading", "melee=pooled")
    assert ran.status == 0
    assert path.read_text().split() == BARRED.replace("troll", ".").split()


@pytest.mark.slow
def test_apply_can_add_the_offered_rooms(couloir_command, path):
    path.write_text("page 2\n# # troll troll #\nentrance molotov zombie troll exit\n")
    assert couloir_command("diagnose", path, "--apply", "rooms", "-o", path).status == 0
    assert couloir.load(path).rooms
    assert couloir_command("check", path).status == 0


@pytest.mark.parametrize("words", [("--apply", 9), ("--apply", "rooms"), ("--apply", 0), ()])
def test_a_fix_that_does_not_exist_writes_nothing(couloir_command, path, words):
    ran = couloir_command("diagnose", path, *words, "-o", path.with_name("out.book"))
    assert ran.status == 2
    assert "--apply" in ran.err
    assert not path.with_name("out.book").exists()


def test_a_route_that_no_edit_can_make_true_is_said_to_be_so(couloir_command, path):
    path.write_text("route: 2:A1 2:B2\nlock: 2:A1-B2\npage 2\nentrance #\n# exit\n")
    ran = couloir_command("diagnose", path)
    assert ran.status == 0
    assert "Correct the route: line" in ran.out


@pytest.mark.slow
def test_french_names_the_tiles_in_french(couloir_command, path):
    path.write_text(BARRED.replace("troll", "witch"))
    assert "En 2:B1, remplacez «\u00a0sorcière\u00a0»" in couloir_command("diagnose", path, "--lang", "fr").out


def test_a_time_limit_is_undecided_and_writes_nothing(couloir_command, path):
    ran = couloir_command("diagnose", path, "--time-limit", "0.000001", "--apply", 1, "-o", path, "--json")
    assert (ran.status, ran.data["verdict"], ran.data["fixes"]) == (3, "undecided", [])
    assert path.read_text() == BARRED


@pytest.mark.slow
def test_a_limit_keeps_the_fixes_found_so_far(monkeypatch, couloir_command, path):
    fixes = fix_search.FixSearch.fixes

    def one_then_a_limit(mender):
        yield next(fixes(mender))
        raise couloir.LimitReached("no more")

    monkeypatch.setattr(fix_search.FixSearch, "fixes", one_then_a_limit)
    monkeypatch.setattr(command, "SUPERVISED", False, raising=False)
    assert len(diagnosis.diagnose(couloir.load(path)).fixes) == 1
    ran = couloir_command("diagnose", path, "--json")
    assert (ran.status, ran.data["verdict"], len(ran.data["fixes"]), ran.data["reason"]) == (3, "none", 1, "no more")
