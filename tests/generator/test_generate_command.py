import pytest

import couloir

DRAFT = """\
// My first try.
title: The Kennel

page 2
entrance ? ?    ?
?        ? loup ?  // he lives here
?        ? ?    exit
"""


@pytest.mark.slow
def test_the_book_that_is_written_passes_the_check(couloir_command, tmp_path):
    path = tmp_path / "new.book"
    ran = couloir_command("generate", "--pages", 2, "--size", "4x5", "--seed", -3, "--title", "Mine", "-o", path)
    assert ran.status == 0
    assert ran.out.startswith(f"Wrote {path}: 2 pages of 4 × 5, proved to have exactly one route.\nIt rates ")
    assert couloir_command("check", path, "--json").data["intended"] == "confirmed"
    assert couloir.load(path).title == "Mine"


@pytest.mark.slow
def test_without_a_file_the_book_is_printed(couloir_command):
    words = ("generate", "--pages", 2, "--size", "4x4", "--reading", "edges=all")
    book = couloir.parse(couloir_command(*words).out)
    assert book.readings == (("edges", "all"),)
    assert couloir.check(book).ok
    assert couloir.parse(couloir_command(*words, "--json").data["book"]) == book


@pytest.mark.slow
def test_a_book_too_small_for_its_level_says_so(couloir_command):
    words = ("generate", "--pages", 1, "--size", "2x3", "--difficulty", "hard")
    assert couloir_command(*words).out.startswith("// No hard book was found")
    data = couloir_command(*words, "--json").data
    assert (data["difficulty"], data["level"]) == ("hard", "easy")


@pytest.mark.slow
def test_a_tile_that_cannot_matter_is_listed(couloir_command, tmp_path):
    path = tmp_path / "draft.book"
    path.write_text("page 2\nentrance ? bow exit\n")
    ran = couloir_command("generate", "--from", path, "-o", tmp_path / "out.book")
    assert (ran.status, "do not matter: 2:C1 (bow)" in ran.out) == (0, True)
    assert couloir_command("generate", "--from", path, "--json").data["idle_tiles"] == ["2:C1"]


@pytest.mark.slow
def test_a_false_trap_line_is_never_dropped_from_the_draft_itself(couloir_command, tmp_path):
    path, text = tmp_path / "draft.book", "trap: 2:B1\npage 2\nentrance ? exit\n"
    path.write_text(text)
    assert (couloir_command("generate", "--from", path, "-o", path).status, path.read_text()) == (2, text)
    assert couloir_command("generate", "--from", path, "--json").data["lost_traps"] == ["2:B1"]


@pytest.mark.slow
def test_a_draft_filled_in_place_keeps_its_comments_and_spellings(couloir_command, tmp_path):
    path = tmp_path / "draft.book"
    path.write_text(DRAFT)
    assert couloir_command("generate", "--from", path, "-o", path).status == 0
    assert all(words in path.read_text() for words in ("// My first try.", "loup", "// he lives here", "route: 2:A1"))
    assert couloir.check(couloir.load(path)).ok


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--size", "7"], "not a size"),
        (["--size", "0x4"], "not a size"),
        (["--size", "101x4"], "past the limit"),
        (["--seed", "abc"], "not a seed"),
        (["--rules", "wolf,dragoon"], "unknown rule 'dragoon'"),
        (["--title", "one\ntwo"], "one line"),
        (["--reading", "edges=none"], "has no value"),
        (["--from", "missing.book"], "no such file"),
        (["-o", "missing/new.book"], "folder does not exist"),
        (["--pages", "1", "--rules", "tunnel"], "no room"),
    ],
)
def test_a_bad_request_leaves_the_file_alone(couloir_command, tmp_path, words, message):
    path = tmp_path / "old.book"
    path.write_text("precious")
    ran = couloir_command("generate", "-o", path, "--force", *words)
    assert (ran.status, path.read_text()) == (2, "precious")
    assert message in ran.err


def test_a_time_limit_writes_nothing(couloir_command, tmp_path):
    ran = couloir_command("generate", "--pages", 2000, "--time-limit", 0.2, "-o", tmp_path / "long.book")
    assert (ran.status, list(tmp_path.iterdir())) == (3, [])
