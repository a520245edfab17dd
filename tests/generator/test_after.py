"""A chapter that is made to follow a book joins it, with nothing crossing the seam."""

import pytest

import couloir

pytestmark = pytest.mark.slow


def book_with(last_columns, page=3, head=""):
    """One page of 7 rows, crossed along the middle one. `last_columns` has the two last tiles of some rows."""
    ends = {4: ". exit", **last_columns}
    rows = [("entrance . . " if row == 4 else "# # # ") + ends.get(row, "# #") for row in range(1, 8)]
    return couloir.parse(head + f"page {page}\n" + "\n".join(rows))


@pytest.mark.parametrize(
    "before",
    [
        book_with({3: "# moss", 2: "# moss", 6: "# lava"}),
        book_with({1: "# reaper"}),
        book_with({1: "titan #"}),
        book_with({3: "bow #", 5: "# bridge", 7: "# vampire"}),
        book_with({1: "# giant", 2: "# torch", 6: "rat rat", 7: "mimic mimic"}, page=2),
        book_with({1: "# medusa"}, page=2, head="reading: numbers=bodies\n"),
    ],
    ids=["ways and lava", "reaper", "titan", "weapons", "shared spread", "reading"],
)
def test_a_chapter_joins_the_book(before):
    chapter = couloir.generate(pages=3, after=before, difficulty="hard")
    volume = couloir.join([before, chapter])
    assert (volume.crossings, volume.added_pages, volume.verdict) == ((), (), "unique")
    assert (chapter.first_page, chapter.readings) == (before.last_page + 1, before.readings)
    assert couloir.check(chapter).ok


def test_a_shared_spread_keeps_its_local_rule():
    before = couloir.parse("page 2\nrule: medusa\nentrance . exit\n# # #\n# # medusa\n")
    assert couloir.join([before, couloir.generate(pages=2, after=before)]).crossings == ()


def test_a_draft_may_follow_a_book():
    before = book_with({3: "# moss"})
    draft = couloir.parse("page 2\n" + "? ? ? ? ?\n" * 7, draft=True)
    assert couloir.join([before, couloir.generate(draft=draft, after=before)]).crossings == ()
    with pytest.raises(couloir.InputError, match="must start at 4:A4"):
        couloir.generate(draft=draft.with_tiles({draft.locate("2:A1"): "entrance"}), after=before)


def test_an_exit_inside_the_book_is_refused():
    with pytest.raises(couloir.InputError, match="its Exit is at 3:D4"):
        couloir.generate(pages=1, after=book_with({4: "exit #"}))


def test_the_command_keeps_the_book_and_tells_of_its_rule_files(couloir_command, tmp_path):
    (tmp_path / "own.lp").write_text("kind(fern, terrain).\n")
    (tmp_path / "elsewhere").mkdir()
    one = tmp_path / "one.book"
    one.write_text("rules: own.lp\npage 2\nentrance fern exit\n# # #\n# # #\n")
    assert couloir_command("generate", "--after", one, "-o", one, "--force").status == 2
    assert "leave out --size" in couloir_command("generate", "--after", one, "--size", "7x7").err
    assert "must agree" in couloir_command("generate", "--after", one, "--reading", "melee=pooled").err
    ran = couloir_command("generate", "--after", one, "--pages", "1", "-o", tmp_path / "elsewhere" / "two.book")
    assert (ran.status, "copy own.lp" in ran.out) == (0, True)
