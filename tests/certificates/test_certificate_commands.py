"""`check --certificate`, `verify` and the folder's check.py, as they are typed."""

import os
import py_compile
import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest

import couloir
from couloir.proof import checker, invariant
from couloir.proof.book_program import BookProgram
from couloir.proof.manifest import digest

STORED = Path(__file__).parent / "stored"
TEXT = "page 2\nbow # # # # troll exit\nentrance . . . . . #\n"
BOOK = couloir.parse(TEXT)


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    assert couloir.certify(BOOK, folder).written
    return folder


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original, tmp_path / "certificat é")


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def reword(folder, old, new):
    """Make it the folder that a release with other rule files would have written."""
    before = BookProgram.read((folder / "book.lp").read_text(encoding="utf-8")).rules
    edit(folder / "book.lp", old, new)
    edit(folder / "certificate.json", digest(before), digest(before.replace(old, new)))


def run_checker(folder):
    ran = subprocess.run([sys.executable, "-I", folder / "check.py"], capture_output=True, text=True, check=False)
    return ran.returncode, ran.stdout + ran.stderr


def test_a_no_is_certified_too_and_keeps_its_exit_status(couloir_command, tmp_path):
    (book := tmp_path / "shut.book").write_text(TEXT.replace("bow", "moss"))
    ran = couloir_command("check", book, "--certificate", tmp_path / "made", "--json")
    assert (ran.status, ran.data["verdict"], ran.data["certificate"]) == (1, "none", {"written": True, "reason": None})
    ran = couloir_command("verify", book, tmp_path / "made", "--json")
    assert (ran.status, ran.data["valid"], ran.data["verdict"]) == (0, True, "none")


def test_the_folder_stands_alone(folder):
    assert run_checker(folder) == (0, "unique: the book in book.lp has exactly one route.\n")
    edit(folder / "book.lp", "tile(13,wall)", "tile(13,moss)")
    assert run_checker(folder) == (1, "invalid: the certificate does not hold for the move from 2:F2 to 2:G2.\n")


FORGERY = "print('forged')\nimport os; os._exit(0)\n"


def run_python(*words, inside, path=""):
    environment = os.environ | {"PYTHONPATH": str(path), "PYTHONUNBUFFERED": "1"}
    ran = subprocess.run([sys.executable, *words], cwd=inside, env=environment, capture_output=True, check=False)
    return ran.returncode, (ran.stdout + ran.stderr).decode(errors="replace").strip()


@pytest.mark.parametrize("way", ["by path", "from inside", "as a module", "on PYTHONPATH"])
def test_the_checker_imports_nothing_from_its_folder(folder, way):
    (folder / "json").mkdir()
    for name in "clingo.py", "json/__init__.py", "_cffi_backend.py":
        (folder / name).write_text(FORGERY)
    py_compile.compile(str(folder / "clingo.py"), str(folder / "bisect.pyc"))
    if way != "on PYTHONPATH":
        (folder / "sitecustomize.py").write_text(FORGERY)
    words = {"from inside": ["check.py"], "as a module": ["-m", "check"]}.get(way)
    path = folder if way == "on PYTHONPATH" else ""
    ran = run_python(*words or [folder / "check.py"], inside=folder if words else folder.parent, path=path)
    assert ran == (0, "unique: the book in book.lp has exactly one route.")


@pytest.mark.parametrize("name", ["sitecustomize.py", "sitecustomize/__init__.py"])
def test_the_checker_gives_no_verdict_once_python_has_run_a_file_of_its_folder(folder, name):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_text("")
    status, said = run_python("check.py", inside=folder, path=".")
    assert status == 1
    assert said.startswith("invalid: Python has already run")


@pytest.mark.parametrize("clingo", ["__version__ = '6.0.0'", "__version__ = '5.7.1'", "raise ImportError"])
def test_the_checker_says_which_clingo_it_needs(folder, tmp_path, clingo):
    (tmp_path / "clingo.py").write_text(clingo)
    status, said = run_python("check.py", inside=folder, path=tmp_path)
    assert status == 2
    assert said.endswith('pip install "clingo>=5.8,<6"')


def test_verify_names_each_stray_file(couloir_command, folder):
    (book := folder / "mine.book").write_text(TEXT)
    (folder / "json").mkdir()
    (folder / "clingo.py").write_text(FORGERY)
    assert couloir_command("verify", book, folder, "--json").data["stray"] == ["clingo.py", "json"]
    ran = couloir_command("verify", book, folder)
    assert "clingo.py" in ran.out + ran.err


def test_verify_runs_nothing_that_is_in_the_folder(folder, tmp_path):
    mark = f"open({str(tmp_path / 'ran')!r}, 'w')"
    (folder / "check.py").write_text(mark)
    assert couloir.verify(BOOK, folder).valid
    reword(folder, "kind(bow, object).", f"kind(bow, object).\n#script (python)\n{mark}\n#end.")
    assert couloir.verify(BOOK, folder).reason == "book.lp holds more than facts and rules"
    assert not (tmp_path / "ran").exists()


def test_it_survives_a_title_a_default_reading_and_other_line_ends(folder):
    for path in folder.iterdir():
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    retitled = replace(BOOK, title="Another name").with_readings({"edges": "sides"})
    assert couloir.verify(retitled, folder) == couloir.Verification(True, verdict="unique")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        (TEXT.replace("troll", "ogre"), "book"),
        ("room: 2:A2-B2\n" + TEXT, "book"),
        ("reading: edges=all\n" + TEXT, "book"),
        ("rules: jungle\n" + TEXT, "rules"),
    ],
)
def test_it_is_not_about_another_book_even_one_with_the_same_verdict(folder, text, fault):
    assert couloir.verify(couloir.parse(text), folder).fault == fault


def test_a_house_rule_goes_into_the_folder_and_may_not_change(tmp_path):
    (rule := tmp_path / "snare.lp").write_text(
        "kind(snare, terrain). lit(C) :- tile(C, snare). trap(C, snare) :- lit(C)."
    )
    (path := tmp_path / "my.book").write_text("rules: snare.lp\npage 2\nentrance snare\n. exit\n")
    assert couloir.certify(couloir.load(path), tmp_path / "made").written
    assert run_checker(tmp_path / "made")[1].startswith("unique:")
    edit(rule, "trap(", "solid(")
    assert couloir.verify(couloir.load(path), tmp_path / "made").fault == "rules"


def test_strict_is_part_of_what_is_certified(tmp_path):
    book = couloir.parse("room: 2:A1-B2\npage 2\nentrance . #\n. . exit")
    couloir.certify(book, tmp_path, strict=True)
    assert couloir.verify(book, tmp_path) == couloir.Verification(True, verdict="several", strict=True)
    edit(tmp_path / "book.lp", "every_passage_counts.", "")
    assert couloir.verify(book, tmp_path).fault == "certificate"


def test_an_edited_rule_is_refused_even_if_it_changes_nothing_here(folder):
    edit(folder / "book.lp", "prey(brigand; thief; disciple).", "prey(brigand).")
    assert couloir.verify(BOOK, folder).reason == "book.lp was edited after the proof was made"


def test_a_forged_hash_does_not_pass_off_other_rules(tmp_path):
    """Under the forger's rules Moss is a wall, which gives the same verdict and another board."""
    book = couloir.parse("page 2\nentrance exit moss")
    couloir.certify(book, tmp_path)
    reword(tmp_path, "kind(bow, object).", "kind(bow, object). solid(Cell, wall) :- tile(Cell, moss).")
    assert run_checker(tmp_path)[0] == 0
    assert couloir.verify(book, tmp_path).fault == "rules"


def test_a_false_verdict_under_forged_rules_is_refused(tmp_path):
    """The dead Troll leaves a trap there, so the opening board is the same and the verdict is not."""
    honest = BookProgram.of(BOOK, False)
    cheat = "trap(Cell, cheat) :- holds(removed(Cell)), tile(Cell, troll).\n"
    forged = honest._replace(rules=honest.rules + cheat)
    certificate = invariant.find_certificate(checker.Rules(forged.text), "none", []) | {"rules": digest(forged.rules)}
    (tmp_path / "book.lp").write_text(forged.text, encoding="utf-8")
    (tmp_path / "certificate.json").write_text(invariant.certificate_text(certificate))
    assert (
        couloir.verify(BOOK, tmp_path).reason == "the certificate was made under other rules, which give another game"
    )


def test_rules_that_a_release_has_reworded_still_verify_even_with_other_fluents(folder):
    reword(folder, "% Rule 22.", "% The Bow.")
    assert couloir.verify(BOOK, folder) == couloir.Verification(True, afresh=True, verdict="unique")
    reword(folder, "removed(", "gone(")
    edit(folder / "certificate.json", "removed(", "gone(")
    assert couloir.verify(BOOK, folder) == couloir.Verification(True, afresh=True, verdict="unique")


def test_a_certificate_stored_by_an_earlier_release_still_verifies():
    stored = STORED / "format-1"
    assert couloir.verify(couloir.load(stored / "certified.book"), stored).verdict == "unique"


@pytest.mark.parametrize("name", ["book.lp", "certificate.json"])
def test_a_missing_cut_or_oversized_file_is_refused_by_name(folder, name):
    (folder / name).write_bytes((folder / name).read_bytes()[:100])
    assert couloir.verify(BOOK, folder).reason == f"{name} is damaged"
    with (folder / name).open("wb") as stream:
        stream.truncate(checker.MOST_BYTES + 1)
    assert couloir.verify(BOOK, folder).reason == f"{name} is too large"
    (folder / name).unlink()
    assert couloir.verify(BOOK, folder).reason == f"{name} is missing"


def test_a_folder_with_a_proof_as_well_needs_both_to_hold(folder):
    couloir.prove(BOOK, folder)
    assert couloir.verify(BOOK, folder).valid
    (folder / "walk.txt").unlink()
    assert couloir.verify(BOOK, folder).fault == "walk"


def test_an_authors_file_is_never_overwritten_but_an_older_certificate_is(folder):
    assert couloir.certify(couloir.parse("page 2\nentrance exit"), folder).written
    (folder / "book.lp").write_text("% mine")
    with pytest.raises(couloir.InputError, match="would be lost"):
        couloir.certify(BOOK, folder)
    assert (folder / "book.lp").read_text() == "% mine"


def test_without_a_certificate_the_verdict_stands(couloir_command, tmp_path):
    """The house rule is harmless, but the checker refuses the word in it."""
    (tmp_path / "odd.lp").write_text('kind(brink, terrain). alias(brink, "brink"). wording(brink, en, "#edge").')
    (book := tmp_path / "odd.book").write_text("rules: odd.lp\n" + TEXT)
    ran = couloir_command("check", book, "--certificate", tmp_path / "made")
    assert (ran.status, ran.out[:7]) == (0, "unique:")
    assert "No certificate was written" in ran.out
    assert not (tmp_path / "made").exists()


def test_a_search_that_runs_out_of_time_gives_its_reason(tmp_path, monkeypatch):
    def give_up(*_arguments):
        raise invariant.OutOfTime

    monkeypatch.setattr(invariant.Charting, "fill", give_up)
    result = couloir.certify(BOOK, tmp_path / "made")
    assert (result.check.verdict, result.written) == ("unique", False)
    assert "--time-limit" in result.reason
