import pytest

from couloir import Cell, load, save
from couloir.formats import from_bytes

CORNER = Cell(2, 1, 1)


def paint(session, tile, cell="2:A1", **fields):
    return session.edit("paint", cells=[cell], tile=tile, **fields)


def test_saving_changes_only_the_tile(sandbox, corridor):
    original, session = corridor.read_text(), sandbox(corridor)
    assert paint(session, "witch")["unsaved"]
    assert corridor.read_text() == original
    assert not session.edit("save")["unsaved"]
    assert corridor.read_text() == original.replace("troll", "witch", 1)
    session.edit("undo")
    session.edit("save")
    assert corridor.read_text() == original


def test_a_workbook_is_saved_as_a_workbook(sandbox, corridor):
    save(load(corridor), workbook := corridor.with_suffix(".xlsx"))
    session = sandbox(workbook)
    paint(session, "witch")
    session.edit("insert-pages", page=2, count=2)
    session.edit("save")
    assert load(workbook).tile(Cell(4, 1, 1)) == "witch"


def test_a_stroke_is_undone_as_one(sandbox, corridor):
    session = sandbox(corridor)
    paint(session, "rat", "2:A1", stroke="s")
    paint(session, "rat", "2:B1", stroke="s")
    assert not session.edit("undo")["canUndo"]
    assert session.book == load(corridor)
    session.edit("redo")
    assert session.book.pages[0][0][:2] == ("rat", "rat")


def test_a_request_sent_again_after_a_restart_is_carried_out_once(sandbox, corridor):
    for _ in range(2):
        state = sandbox(corridor).edit("insert-pages", page=4, receipt="r1")
    assert state["book"]["last"] == 4


def test_an_edit_meant_for_another_book_is_refused(sandbox, corridor):
    assert sandbox(corridor).post("edit", change="undo", key="another", version="").status_code == 404


def test_a_restart_keeps_edits_and_comments_and_writes_nothing_beside_the_book(sandbox, corridor, tmp_path):
    original = corridor.read_text()
    paint(sandbox(corridor), "witch")
    session = sandbox(corridor)
    assert session.state()["restored"]
    session.edit("save")
    assert corridor.read_text() == original.replace("troll", "witch", 1)
    assert list(corridor.parent.iterdir()) == [corridor]
    assert list((tmp_path / "drafts").iterdir()) == []


def test_a_blank_book_survives_a_restart(sandbox):
    paint(sandbox(), "exit")
    assert sandbox().book.tile(CORNER) == "exit"


def test_a_damaged_draft_is_set_aside(sandbox, corridor, tmp_path):
    paint(sandbox(corridor), "witch")
    (draft,) = (tmp_path / "drafts").iterdir()
    draft.write_text("{")
    trouble = sandbox(corridor).state()["trouble"]
    (aside,) = (tmp_path / "drafts").iterdir()
    assert aside.read_text() == "{"
    assert str(aside) in trouble


def test_editing_goes_on_when_no_draft_can_be_written(sandbox, corridor, tmp_path):
    (tmp_path / "drafts").write_text("in the way")
    session = sandbox(corridor)
    assert "cannot be written" in paint(session, "witch")["trouble"]
    assert session.book.tile(CORNER) == "witch"


@pytest.mark.parametrize("restart", [False, True])
def test_a_file_that_changed_on_disk_is_overwritten_only_on_request(sandbox, corridor, restart):
    session = sandbox(corridor)
    paint(session, "witch")
    corridor.write_text(theirs := corridor.read_text() + "// theirs\n")
    session = sandbox(corridor) if restart else session
    assert session.post("edit", change="save").status_code == 409
    assert corridor.read_text() == theirs
    assert session.state()["changedOnDisk"]
    assert not session.edit("save", overwrite=True)["changedOnDisk"]
    assert load(corridor).tile(CORNER) == "witch"


def test_with_nothing_to_lose_the_sandbox_follows_the_file(sandbox, corridor):
    original, session = corridor.read_text(), sandbox(corridor)
    corridor.write_text(original.replace("ogre", "orge"))
    assert "corridor.book:7" in session.state()["unreadable"]
    corridor.write_text(original.replace("The Corridor", "Theirs") + "// theirs\n")
    state = session.state()
    assert (state["book"]["title"], state["unsaved"], state["unreadable"]) == ("Theirs", False, "")
    paint(session, "witch")
    session.edit("save")
    assert corridor.read_text().endswith("// theirs\n")


def test_a_deleted_file_can_be_saved_again(sandbox, corridor):
    original, session = corridor.read_text(), sandbox(corridor)
    corridor.unlink()
    assert "cannot be read" in session.state()["unreadable"]
    session.edit("save")
    assert corridor.read_text() == original


def test_a_download_opens_again_in_every_format(sandbox, corridor):
    session = sandbox(corridor)
    paint(session, "witch")
    for kind in (".book", ".csv", ".tsv", ".xlsx", ".json"):
        content = session.post("download", kind=kind).data
        assert from_bytes(content, f"copy{kind}") == session.book
        assert session.upload(f"copy{kind}", content).json["book"]["title"] == "The Corridor"
    assert session.state()["unsaved"]


@pytest.mark.parametrize(("kind", "mark"), [(".lp", b"tile(0,troll)"), (".svg", b"<svg"), (".html", b"The Corridor")])
def test_a_download_is_an_attachment(sandbox, corridor, kind, mark):
    response = sandbox(corridor).post("download", kind=kind)
    assert mark in response.data
    assert response.headers["Content-Disposition"] == f"attachment; filename=corridor{kind}"


def test_a_pdf_comes_with_what_the_author_may_not_expect(sandbox):
    pytest.importorskip("fpdf")
    response = sandbox().post("download", kind=".pdf")
    assert response.data.startswith(b"%PDF")
    assert "no Entrance" in response.headers["X-Notes"]


def test_an_uploaded_book_is_never_saved_over_the_given_one(sandbox, corridor):
    original, session = corridor.read_text(), sandbox(corridor)
    session.upload(str(corridor), b"page 2\nentrance exit\n")
    assert session.book == load(corridor)
    session.name = "scratch"
    assert session.post("edit", change="save", overwrite=True).status_code == 422
    assert corridor.read_text() == original


@pytest.mark.parametrize(("folder", "with_book"), [(".", False), ("books", False), ("elsewhere", True)])
def test_a_scratch_book_made_beside_a_book_is_found_again(sandbox, corridor, tmp_path, monkeypatch, folder, with_book):
    monkeypatch.chdir(tmp_path)
    sandbox(corridor).upload("mine.book", b"title: Mine\npage 2\nentrance exit\n")
    (tmp_path / folder).mkdir(exist_ok=True)
    monkeypatch.chdir(tmp_path / folder)
    session = sandbox(corridor if with_book else None)
    session.name = "scratch"
    assert session.book.title == "Mine"
    session.edit("title", title="Later")
    assert len(list((tmp_path / "drafts").iterdir())) == 1
