from pathlib import Path

import pytest

import couloir
from couloir.base.errors import LimitReached
from couloir.review import lint as linting
from couloir.review.lint import lint
from drawn import read_drawing

DRAFTS = Path(__file__).parents[2] / "instances" / "drafts"


def drawn(drawing):
    return couloir.parse(read_drawing(drawing)[0])


def warnings(drawing, code):
    return [warning for warning in lint(drawn(drawing)).warnings if warning.code == code]


def cells(drawing, code):
    return [" ".join(map(str, warning.cells)) for warning in warnings(drawing, code)]


def test_a_sound_draft_has_no_warnings(couloir_command):
    ran = couloir_command("lint", DRAFTS / "sound.book")
    assert (ran.status, ran.out) == (0, "No warnings.\n")


def test_a_bow_on_the_route_that_is_never_needed_is_idle(couloir_command):
    [warning] = couloir_command("lint", DRAFTS / "idle-bow.book", "--json").data["warnings"]
    assert (warning["code"], warning["cells"], warning["rule"]) == ("idle-weapon", ["2:E4"], 22)
    ran = couloir_command("lint", DRAFTS / "idle-bow.book")
    assert ran.status == 0
    assert "(rule 22)" in ran.out
    assert ">bow" in ran.out


def test_warnings_are_in_french_when_asked(couloir_command):
    assert "ne sert jamais" in couloir_command("lint", DRAFTS / "idle-bow.book", "--lang", "fr").out


def test_the_fragile_map_foresees_the_leak_round_the_leaf(couloir_command):
    fragile = couloir_command("lint", DRAFTS / "sound.book", "--fragile", "--json").data["fragile"]
    assert "4:A4" in fragile
    assert "3:G3" not in fragile  # the same Lava guards it, but it leads nowhere
    only = couloir_command("lint", DRAFTS / "sound.book", "--fragile", "--pages", "4", "--json").data["fragile"]
    assert only == [cell for cell in fragile if cell.startswith("4:")]


@pytest.mark.parametrize(("draft", "verdict"), [("four-mistakes", "none"), ("leak-round-the-leaf", "several")])
def test_a_book_that_is_not_unique_is_linted_but_has_no_fragile_map(couloir_command, draft, verdict):
    ran = couloir_command("lint", DRAFTS / f"{draft}.book", "--fragile", "--json")
    assert (ran.status, ran.data["verdict"], ran.data["fragile"]) == (0, verdict, None)


def test_a_cell_that_only_shortens_the_one_route_is_not_fragile():
    assert lint(drawn("entrance bridge chasm exit"), fragile=True).fragile == ()


def test_a_boss_is_bypassed_by_a_mask_even_if_he_could_be_slain():
    [warning] = warnings("bazooka epilator excalibur entrance mask boss exit", "boss-bypassed")
    assert (warning.cells, warning.rule) == ((couloir.Cell(2, 6, 1),), "boss")
    assert cells("bazooka epilator excalibur entrance . boss exit", "boss-bypassed") == []


def test_a_wrong_number_on_the_route_stands_alone_and_the_others_share_a_warning():
    drawing = """
        route: 2:A1 2:B1 2:C1
        entrance  1  exit
        1         4  1
    """
    assert cells(drawing, "number-off-by-one") == ["2:B1", "2:A2 2:C2"]
    assert "it says 1, and its ring counts 0" in warnings(drawing, "number-off-by-one")[0].message


def test_a_number_that_an_arrow_puts_right_is_meant():
    assert cells("entrance bow . . . 0 troll exit", "number-off-by-one") == []


def test_a_number_that_an_arrow_makes_wrong_on_the_route_is_reported():
    drawing = "route: 2:A1 2:B1 2:C1 2:D1 2:E1 2:F1 2:G1 2:H1\nentrance bow . . . 1 troll exit"
    assert cells(drawing, "number-off-by-one") == ["2:F1"]


@pytest.mark.parametrize(("tile", "most", "code"), [("titan", 2, "too-many-titans"), ("chuck", 4, "too-many-chucks")])
def test_the_rulebook_promises_only_so_many(tile, most, code):
    assert cells(f"entrance exit{f' {tile}' * most}", code) == []
    assert [len(each.cells) for each in warnings(f"entrance exit{f' {tile}' * (most + 1)}", code)] == [most + 1]


def test_a_jump_with_no_way_back_dooms_and_a_dead_end_does_not():
    [warning] = warnings(". chasm bridge entrance exit", "no-way-back")
    assert ([str(cell) for cell in warning.walk], warning.rule) == (["2:D1", "2:C1", "2:A1"], 15)
    assert cells(". . bridge entrance exit", "no-way-back") == []


def test_an_arrow_that_spoils_a_number_dooms():
    drawing = """
        bow       #  #  #  #  troll
        entrance  .  .  .  1  exit
    """
    [warning] = warnings(drawing, "no-way-back")
    assert "it removes the Troll at 2:F1 (rule 22)" in warning.message


def test_a_lost_sword_dooms():
    [warning] = warnings("entrance . | . . | sword . | dragon exit", "no-way-back")
    assert ([str(cell) for cell in warning.cells], warning.rule) == (["2:B1"], 23)


def test_dawdling_away_a_budget_is_not_a_trap():
    assert cells("rules: jungle\nset: movement=2\n. . entrance . exit", "no-way-back") == []


def test_a_fork_or_a_lure_is_a_choice_and_plain_spreads_share_a_warning():
    drawing = """
        entrance . | . . | . . | . . | . . | . . | . . | . exit
        #        # | # # | # # | # # | # {} | # # | # # | # #
    """
    for tile, pages in (
        ("troll", [range(2, 10)]),
        (".", [range(2, 6), range(8, 10)]),
        ("5", [range(2, 6), range(8, 10)]),
    ):
        found = warnings(drawing.format(tile), "no-choice")
        assert [range(each.cells[0].page, each.cells[-1].page + 1) for each in found] == pages


def test_many_warnings_of_a_kind_are_cut_short_unless_all_are_asked_for(couloir_command, tmp_path):
    path = tmp_path / "bows.book"
    path.write_text(f"page 2\nentrance{' bow' * 8} exit\n")
    assert "idle-weapon: 3 more, at 2:G1 2:H1 2:I1" in couloir_command("lint", path).out
    assert couloir_command("lint", path, "--all").out.count("is never needed") == 8


def test_a_limit_keeps_what_was_found(monkeypatch):
    def stop(*_arguments):
        raise LimitReached("enough")

    monkeypatch.setattr(linting, "points_of_no_return", stop)
    result = lint(couloir.load(DRAFTS / "idle-bow.book"))
    assert (result.reason, [warning.code for warning in result.warnings]) == ("enough", ["idle-weapon"])


@pytest.mark.parametrize(("command", "key"), [("lint", "warnings"), ("readings", "sensitive")])
def test_a_time_limit_is_undecided(couloir_command, command, key):
    ran = couloir_command(command, DRAFTS / "sound.book", "--time-limit", "0.000001", "--json")
    assert (ran.status, ran.data["verdict"], ran.data[key]) == (3, "undecided", [])


def test_every_sentence_of_the_lint_files_is_in_both_languages():
    from couloir.review.lint_rules import lint_game

    atoms = [arguments for arguments, _literal in lint_game(drawn("entrance exit")).program.atoms("lint_wording")]
    english, french = ({key for key, tongue, _text in atoms if tongue == each} for each in ("en", "fr"))
    assert english == french != set()


def test_a_pickup_of_an_authors_own_rules_can_be_idle(tmp_path):
    (tmp_path / "keys.lp").write_text("kind(key, object). pickup(key).")
    (tmp_path / "keys.book").write_text("rules: keys.lp\npage 2\nkey entrance exit\n")
    [idle] = [each for each in lint(couloir.load(tmp_path / "keys.book")).warnings if each.code == "idle-weapon"]
    assert (idle.cells, idle.rule) == ((couloir.Cell(2, 1, 1),), None)
