"""Each way in which the server might lose an author's work, or misreport it."""

import json
import shutil
from dataclasses import astuple

import openpyxl
import pytest

from couloir import Cell, load
from couloir.rules.library import pack_names
from couloir.rules.rulebook import load_rulebook, term_of
from couloir.web import disk
from couloir.web.undo import UndoStep, packed, unpacked
from released.surface import FILES
from web.test_edits import after, version
from web.test_files import CORNER, paint


def append(path, text):
    path.write_text(path.read_text() + text)


@pytest.mark.parametrize(("change", "fields"), [("insert-pages", {"page": 2}), ("resize", {"rows": 4, "columns": 3})])
def test_a_workbook_keeps_its_notes_when_pages_change(sandbox, tmp_path, change, fields):
    workbook = openpyxl.Workbook()
    for row in (["page 2"], ["entrance", "wolf"], ["wall", "exit"]):
        workbook.active.append(row)
    workbook.active["B2"].comment = openpyxl.comments.Comment("too hard?", "")
    workbook.create_sheet("Notes")["A1"] = "Ask the printer about margins."
    workbook.save(path := tmp_path / "a.xlsx")
    session = sandbox(path)
    session.edit(change, **fields)
    session.edit("save")
    saved = openpyxl.load_workbook(path)
    assert load(path) == session.book
    assert saved["Notes"]["A1"].value == "Ask the printer about margins."
    comments = [(cell.value, cell.comment.text) for row in saved.worksheets[0] for cell in row if cell.comment]
    assert comments == [("wolf", "too hard?")]
    assert "Notes" in session.post("download", kind=".csv").headers["X-Notes"]


def test_a_french_csv_stays_french_when_a_page_is_inserted(sandbox, tmp_path):
    (path := tmp_path / "a.csv").write_bytes("page 2;\r\nentrée;loup\r\nmur;sortie\r\n".encode("cp1252"))
    session = sandbox(path)
    session.edit("insert-pages", page=2)
    paint(session, "giant")
    session.edit("save")
    assert all(part.encode("cp1252") in path.read_bytes() for part in ("géant;", "entrée;loup\r\nmur;sortie"))


def test_a_save_that_cannot_keep_everything_asks_once(sandbox, tmp_path):
    (path := tmp_path / "a.book").write_bytes(original := "page 2\nentrée sortie\n".encode("cp1252"))
    session = sandbox(path)
    session.edit("title", title="Я")
    asked = session.post("edit", change="save", overwrite=True)
    assert (asked.status_code, path.read_bytes()) == (409, original)
    assert "UTF-8" in asked.json["losses"][0]
    session.edit("save", agreed=asked.json["losses"])
    paint(session, "rat")
    session.edit("save")
    assert load(path) == session.book


def test_undo_leaves_a_comment_from_outside_alone(sandbox, corridor):
    session = sandbox(corridor)
    session.edit("insert-pages", page=2, count=2)
    session.edit("save")
    append(corridor, "// theirs\n")
    session.state()
    assert session.edit("undo")["book"]["last"] == 3
    paint(session, "rat")
    session.edit("save")
    assert all(text in corridor.read_text() for text in ("// theirs", "page 2  // the way in"))


def test_undo_past_an_edit_from_outside_is_not_saved_unasked(sandbox, corridor):
    session = sandbox(corridor)
    corridor.write_text(corridor.read_text().replace("ogre", "witch"))
    session.state()
    told = session.edit("undo")
    assert told["changedOnDisk"]
    assert session.post("edit", change="save").status_code == 409
    append(corridor, "// later still\n")
    assert session.post("edit", change="save", overwrite=True, onDisk=told["onDisk"]).status_code == 409
    assert "// later still" in corridor.read_text()


def test_undo_and_redo_go_step_by_step_after_a_restart(sandbox, corridor):
    session = sandbox(corridor)
    for cell in ("2:A1", "2:B1", "2:C1", "2:D1"):
        paint(session, "rat", cell)
    session.edit("undo")
    session = sandbox(corridor)
    session.edit("redo")
    assert session.book.pages[0][0] == ("rat",) * 4
    session.edit("undo")
    session.edit("undo")
    assert session.book.pages[0][0] == ("rat", "rat", "wall", "wall")


def test_stored_steps_come_back_exactly():
    changes = [
        ("insert-pages", {"page": 3}),
        ("extend-route", {"cells": ["2:A2"]}),
        ("packs", {"packs": ["jungle"]}),
        ("setting", {"name": "movement", "value": "3"}),
        ("resize", {"rows": 1}),
        ("title", {"title": "Été"}),
    ]
    steps = [UndoStep(after(*changes[:count]), str(count // 2)) for count in range(7)]
    steps.append(UndoStep(version("page 1\nentrance exit\n", "b.book"), ""))
    back = unpacked(json.loads(json.dumps(packed(steps, b"x"))), b"x", None)
    assert [(astuple(step.version), step.base) for step in back] == [(astuple(one.version), one.base) for one in steps]


def test_a_save_in_one_server_leaves_the_draft_of_another(sandbox, corridor):
    first, second = sandbox(corridor), sandbox(corridor)
    paint(first, "witch")
    paint(second, "rat", "2:B1")
    second.edit("save")
    third = sandbox(corridor)
    assert third.book == first.book
    assert third.state()["changedOnDisk"]


def test_the_drafts_of_two_servers_are_both_offered(sandbox, corridor):
    first, second = sandbox(corridor), sandbox(corridor)
    paint(first, "witch")
    paint(second, "rat")
    third = sandbox(corridor)
    assert third.book == second.book
    third.edit("take-up-draft", name=third.state()["otherDrafts"][0]["name"])
    assert third.book == first.book
    (other,) = third.state()["otherDrafts"]
    assert third.edit("delete-draft", name=other["name"])["otherDrafts"] == []
    assert third.post("edit", change="delete-draft", name="../books/corridor.book").status_code == 422


@pytest.mark.parametrize("restart", [False, True])
def test_discarding_goes_back_to_the_scratch_book_as_opened_or_downloaded(sandbox, corridor, restart):
    session = sandbox()
    session.upload("mine.book", corridor.read_bytes())
    for tile in ("troll", "rat"):
        paint(session, "witch")
        session = sandbox() if restart else session
        assert not session.edit("revert")["unsaved"]
        assert session.book == load(corridor).with_tiles({CORNER: tile})
        paint(session, "rat")
        session.post("download", kind=".book")


def test_a_scratch_draft_of_the_first_release_is_discarded_to_what_was_opened(sandbox, tmp_path):
    key = sandbox().state()["key"]
    (tmp_path / "drafts").mkdir()
    shutil.copy(FILES / "draft.json", tmp_path / "drafts" / f"{key}.json")
    session = sandbox()
    assert not session.state()["canUndo"]
    assert session.book.tile(Cell(2, 4, 1)) == "gold"
    session.edit("revert")
    assert session.book == load(FILES / "sound.book")


@pytest.mark.parametrize(
    ("change", "fields", "said"),
    [
        ("resize", {"columns": 3}, "6 tiles are erased: 2:D1, 2:D2, 2:D3, 3:D1, 3:D2, 3:D3"),
        ("remove-pages", {"page": 3}, "Tiles that must matter are dropped: 3:B2"),
        ("insert-pages", {"page": 2}, "Pages that lose the local rule medusa: 3"),
        ("packs", {"packs": []}, "Parameters are dropped: movement=40"),
    ],
)
def test_a_change_that_takes_something_away_waits_for_consent(sandbox, corridor, change, fields, said):
    text = corridor.read_text().replace("the way in\n", "the way in\nrule: medusa\n")
    corridor.write_text("rules: jungle\nset: movement=40\nrequire: 3:B2\n" + text)
    session = sandbox(corridor)
    for agreed in ([], ["something else"]):
        asked = session.post("edit", change=change, agreed=agreed, receipt="r", **fields)
        assert (asked.status_code, session.book) == (409, load(corridor))
    assert said in asked.json["losses"]
    assert session.edit(change, agreed=asked.json["losses"], receipt="r", **fields)["unsaved"]


@pytest.mark.parametrize("page", [2, 3])
def test_a_local_rule_outlives_either_page_of_its_spread(page):
    start = version(f"page 2\n{'rule: medusa' * (page == 2)}\nrat\npage 3\n{'rule: medusa' * (page == 3)}\ngold\n")
    assert after(("remove-pages", {"page": page}), start=start).book.local_rules == ((2, "medusa"),)


def test_a_file_that_was_moved_away_is_not_called_saved(sandbox, corridor):
    session = sandbox(corridor)
    away = corridor.rename(corridor.with_name("away.book"))
    state = session.state()
    assert (state["missing"], state["unsaved"]) == (True, True)
    away.rename(corridor)
    state = session.state()
    assert (state["missing"], state["unsaved"], state["unreadable"]) == (False, False, "")


def test_errors_go_with_their_causes(sandbox, corridor, tmp_path, monkeypatch):
    monkeypatch.setattr(disk, "RETRY_SECONDS", 0)
    session = sandbox(corridor)
    corridor.write_text("rules: mine.lp\n" + corridor.read_text())
    assert "mine.lp" in session.state()["unreadable"]
    corridor.with_name("mine.lp").write_text("kind(newt, terrain).\n")
    assert session.state()["unreadable"] == ""

    (tmp_path / "drafts").write_text("in the way")
    assert paint(session, "newt")["trouble"]
    (tmp_path / "drafts").unlink()
    assert session.state()["trouble"] == ""
    assert sandbox(corridor).book == session.book


@pytest.mark.parametrize("packs", [(), *((name,) for name in pack_names())])
def test_every_shipped_reading_and_parameter_is_named_and_explained(packs):
    rules, keys = load_rulebook(packs), []
    for name, values in rules.readings.items():
        pairs = [term_of(f"{name},{value}") for value in values]
        keys += [f"label(reading({each}))" for each in (term_of(name), *pairs)]
        keys += [f"legend_reading({pair})" for pair in pairs]
    for name, parameter in rules.parameters.items():
        keys += [f"{kind}(setting({term_of(name)}))" for kind in ("label", "help")]
        keys += [term_of(f"label(setting({name},{word}))") for word in parameter.words]
    assert [(key, tongue) for key in keys for tongue in ("en", "fr") if (key, tongue) not in rules.wordings] == []


def test_a_rule_file_names_its_own_parameters(sandbox, corridor):
    corridor.write_text("rules: mine.lp\n" + corridor.read_text())
    corridor.with_name("mine.lp").write_text(
        "parameter(sea_state, calm). allows(sea_state, (calm; very_rough))."
        '\nwording(label(setting(sea_state)), en, "Sea").'
        '\nwording(label(setting(sea_state, very_rough)), fr, "Forte"). wording(help(setting(sea_state)), fr, "Houle").'
    )
    (sea,) = sandbox(corridor).client.get("/api/file/vocabulary?lang=fr").json["parameters"]
    assert (sea["label"], sea["help"], sorted(sea["labels"])) == ("Sea", "Houle", ["Forte", "calm"])
