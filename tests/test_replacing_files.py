"""The one rule for replacing a file, through every command that writes one."""

import os
import shutil
import sys
import zipfile
from pathlib import Path

import pytest
from PIL import Image, PngImagePlugin

import couloir
from couloir.base.marks import EXPORT, PICTURE
from couloir.base.outputs import Outputs

RELEASED = Path(__file__).parent / "released" / "files"
BOOK = "rules: mine.lp\npage 2\nbow # # # # troll exit\nentrance . . . . . #\n"
PICTURE_FILE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><rect width="1" height="1"/></svg>'
OTHER = "title: Years of work\npage 2\nentrance exit\n"
COMPARE = "compare a.book --encoding recursive"

# Each command, and one of the files that it writes.
WRITERS = [
    ("generate --pages 1 --size 5x5 --difficulty easy -o out.book", "out.book"),
    pytest.param("generate --from draft.book -o out.book", "out.book", marks=pytest.mark.slow),
    ("convert a.book out.book", "out.book"),
    ("convert a.book out.xlsx", "out.xlsx"),
    ("convert a.book out.lp", "out.lp"),
    ("diagnose shut.book --apply 1 -o out.book", "out.book"),
    ("join one.book two.book -o out.book", "out.book"),
    ("family bows 1 -o out.book", "out.book"),
    ("family bows 1 2 -o out", "out/bows-2-unique.book"),
    ("render a.book --no-legend -o out.svg", "out.svg"),
    ("render a.book --no-legend --play -o out.html", "out.html"),
    ("check a.book --proof out", "out/walk.txt"),
    ("check a.book --proof out", "out/manifest.json"),
    ("check a.book --certificate out", "out/check.py"),
    (f"{COMPARE} --export out", "out/a.domain.pddl"),
    (f"{COMPARE} --resume out.jsonl", "out.jsonl"),
    pytest.param(f"{COMPARE} --cactus out.png", "out.png", marks=pytest.mark.slow),
    pytest.param("rate a.book --plot out.pdf", "out.pdf", marks=pytest.mark.slow),
    pytest.param("render a.book --no-legend -o x.pdf --printer kdp --cover out.pdf", "out.pdf", marks=pytest.mark.slow),
]


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "a.book": BOOK,
        "shut.book": "page 2\nentrance # exit\n",
        "draft.book": "rules: mine.lp\npage 2\nentrance ? exit\n",
        "one.book": "page 2\nentrance .\npage 3\n. exit\n",
        "two.book": "page 2\nentrance exit\n",
        "mine.lp": '#include "more.lp".\nkind(statue, terrain). icon(statue, "statue.svg").\n',
        "more.lp": "solid(Cell, statue) :- present(Cell, statue).\n",
        "statue.svg": PICTURE_FILE,
        "art/troll.svg": PICTURE_FILE,
    }
    for name, text in files.items():
        put(name, text)


@pytest.fixture
def run(couloir_command):
    return lambda line: couloir_command(*line.split())


def put(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def everything():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def refusal(run, line):
    """The error of a command that must change nothing."""
    before, ran = everything(), run(line)
    assert (ran.status, everything()) == (2, before)
    return ran.err


@pytest.mark.slow
@pytest.mark.parametrize(("line", "name"), WRITERS)
def test_another_file_needs_force_and_the_same_command_may_then_run_again(run, line, name):
    put(name, OTHER)
    message = refusal(run, line)
    assert Path(name).name in message
    assert "--force" in message
    assert run(f"{line} --force").status == 0
    assert Path(name).read_bytes() != OTHER.encode()
    assert run(line).status == 0


@pytest.mark.parametrize(
    ("line", "name", "work"),
    [
        ("generate -o out.book", "out.book", "couloir.cli.generate.generation"),
        ("diagnose shut.book --apply 1 -o out.book", "out.book", "couloir.cli.diagnose.diagnose"),
        ("check a.book --proof out", "out/walk.txt", "couloir.proof.writing.prove_game"),
        ("render a.book -o out.svg", "out.svg", "couloir.publish.rendering.studied"),
        ("rate a.book --plot out.svg", "out.svg", "couloir.cli.rate.rate"),
        (f"{COMPARE} --export out", "out/route.encoding.lp", "couloir.research.comparison.runs.Contest.each_run"),
    ],
)
def test_the_refusal_comes_before_the_work(run, monkeypatch, line, name, work):
    monkeypatch.setattr(work, None)
    put(name, OTHER)
    assert "--force" in refusal(run, line)


@pytest.mark.parametrize(
    "line",
    [
        "convert a.book mine.lp",
        "convert a.book more.lp",
        "diagnose a.book --apply 1 -o mine.lp",
        "generate --from draft.book -o art/../more.lp",
        "join one.book two.book -o two.book",
        "render a.book --art art -o art/troll.svg",
        "render a.book -o statue.svg",
        "rate a.book --plot statue.svg",
        f"{COMPARE} --resume a.book",
    ],
)
def test_what_the_command_reads_is_refused_even_with_force(run, line):
    assert "reads that file" in refusal(run, f"{line} --force")


def test_an_export_spares_the_encoding_that_it_compares(run):
    assert run(f"{COMPARE} --export out").status == 0
    assert "reads that file" in refusal(run, f"{COMPARE} --encoding out/recursive.encoding.lp --export out --force")


@pytest.mark.skipif(sys.platform == "win32", reason="making a link takes a privilege")
@pytest.mark.parametrize("link", [os.link, os.symlink])
def test_a_link_is_the_file_that_it_leads_to(run, link):
    link("more.lp", "link.lp")
    link("a.book", "link.csv")
    assert "reads that file" in refusal(run, "convert a.book link.lp --force")
    assert "reads that file" in refusal(run, "convert a.book link.csv --force")


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("check a.book --write-route", "a.book"),
        ("diagnose shut.book --apply 1 -o shut.book", "shut.book"),
        pytest.param("generate --from draft.book -o draft.book", "draft.book", marks=pytest.mark.slow),
        ("convert a.book a.book", "a.book"),
    ],
)
def test_a_book_is_changed_in_place_unless_it_is_read_only(run, line, name):
    path, original = Path(name), Path(name).read_bytes()
    path.chmod(0o444)
    assert "read-only; add --force" in refusal(run, line)
    assert run(f"{line} --force").status == 0
    assert path.read_bytes() != original
    assert not path.stat().st_mode & 0o222
    path.chmod(0o644)
    path.write_bytes(original)
    assert run(line).status == 0
    assert path.read_bytes() != original


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("render {} --no-legend -o out.svg", "out.svg"),
        ("convert {} out.lp", "out.lp"),
        ("check {} --proof out", "out/walk.txt"),
    ],
)
def test_what_couloir_made_is_replaced_until_someone_edits_it(run, line, name):
    assert run(line.format("a.book")).status == 0
    Path(name).write_bytes(Path(name).read_bytes().replace(b"\n", b"\r\n"))
    assert run(line.format("two.book")).status == 0
    Path(name).write_bytes(Path(name).read_bytes().replace(b"2", b"3", 1))
    assert "--force" in refusal(run, line.format("a.book"))


@pytest.mark.slow
def test_a_png_that_was_retouched_is_spared_though_it_keeps_its_metadata(run):
    line = "render {} --bare --paper a5 -o out.png"
    assert [run(line.format(book)).status for book in ("a.book", "two.book")] == [0, 0]
    with Image.open("out-2.png") as picture:
        notes = PngImagePlugin.PngInfo()
        for key, text in picture.text.items():
            notes.add_text(key, text)
        retouched = picture.rotate(180)
    retouched.save("out-2.png", pnginfo=notes)
    assert "--force" in refusal(run, line.format("a.book"))


def test_what_the_first_release_made_is_known_as_ours(run):
    with zipfile.ZipFile(RELEASED / "made.zip") as archive:
        archive.extractall("made")
    pictures, exports = list(Path("made").glob("*.*")), list(Path("made/export").iterdir())
    assert (len(pictures), len(exports)) == (8, 14)
    assert [path for path in pictures if not PICTURE.is_ours(path)] == []
    assert [path for path in exports if not EXPORT.is_ours(path)] == []
    shutil.copytree(RELEASED.parents[1] / "engine" / "proofs" / "format-1" / "tangle", "out")
    shutil.copytree(RELEASED.parents[1] / "certificates" / "stored" / "format-1", "out", dirs_exist_ok=True)
    assert run("check a.book --proof out --certificate out").status == 0


def test_two_outputs_may_not_share_a_file(run):
    assert "two outputs" in refusal(run, f"{COMPARE} --plot out.svg --cactus art/../OUT.svg")


def test_a_file_that_appears_during_the_work_is_spared():
    output = Outputs().reserve(Path("out.svg"), PICTURE)
    put("out.svg", PICTURE_FILE)
    with pytest.raises(couloir.InputError, match="--force"):
        output.write("<svg/>")


def test_the_library_writes_where_it_is_told_but_not_over_what_it_reads():
    book = couloir.load("a.book")
    for write, name in (couloir.save, "out.book"), (couloir.render, "out.svg"):
        put(name, OTHER)
        write(book, name)
        assert Path(name).read_bytes() != OTHER.encode()
    for write, name in (couloir.save, "more.lp"), (couloir.render, "statue.svg"):
        with pytest.raises(couloir.InputError, match="reads that file"):
            write(book, name)


@pytest.mark.parametrize(("write", "name"), [(couloir.prove, "unique.cnf"), (couloir.certify, "book.lp")])
def test_a_proof_or_certificate_from_the_library_spares_other_files_in_its_folder(write, name):
    book = couloir.load("a.book")
    put(f"out/{name}", "p cnf 1 1\n1 0\n")
    with pytest.raises(couloir.InputError, match="would be lost"):
        write(book, "out")
    assert os.listdir("out") == [name]
    write(book, "out", force=True)
    assert couloir.verify(book, "out").valid
