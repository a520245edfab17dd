from dataclasses import replace

import pytest

import brute
import couloir
from couloir.base.book import addresses
from couloir.formats import to_bytes

WALLS = "# # # #"


def chapter(left="entrance . . .", right=". . . exit", under=(WALLS, WALLS), head="", first=2):
    pages = [f"page {first + at}\n{row}\n{under[at]}\n{WALLS}\n" for at, row in enumerate((left, right)) if row]
    return couloir.parse(head + "\n" + "".join(pages))


def crossings(*chapters):
    return [(each.kind, *addresses(each.cells)) for each in couloir.join(chapters).crossings]


def test_every_line_and_comment_follows_its_page():
    second = couloir.parse(
        "// See 11:B1, pages 10-11 and page 200.\ntitle: Two\nauthor: Me\npreface: Mind page 11.\nroom: 10:A1-11:A1\n"
        "lock: 11:B1\nrequire: 11:D1\ntrap: 10:B2\nroute: 10:A1 ... 11:D1 // all of it\n"
        "page 10\nentrance . # .\n. troll . .\n. . . #\n"
        "page 11\nrule: medusa\ntext: At 11:D1, you win.\n. . . exit // the end\n# # # #\n# # # #\n"
    )
    volume = couloir.join([chapter(head="title: One\nauthor: Me\nauthor: You"), second])
    book = volume.book
    assert [list(map(str, each)) for each in (book.rooms, book.locks, book.required, book.traps)] == [
        ["4:A1-5:A1"],
        ["5:B1"],
        ["5:D1"],
        ["4:B2"],
    ]
    assert (book.title, book.authors, book.preface) == ("One", ("Me", "You"), ("Mind page 5.",))
    assert (book.chapters, book.texts) == (((2, "One"), (4, "Two")), ((5, "At 5:D1, you win."),))
    assert book.local_rules == ((5, "medusa"),)
    text = to_bytes(book, ".book").decode()
    assert all(part in text for part in ("// See 5:B1, pages 4-5 and page 200.\npage 4", "exit  // the end", "all of"))
    assert (volume.crossings, couloir.parse(text)) == ((), book)


@pytest.mark.parametrize(("first", "added", "last"), [(2, (3,), 5), (7, (), 4)])
def test_left_pages_stay_on_the_left(first, added, last):
    volume = couloir.join([chapter("entrance . . exit", "", head="route: 2:A1 ... 2:D1"), chapter(first=first)])
    assert (volume.added_pages, volume.book.last_page, volume.crossings) == (added, last, ())
    assert (volume.check.ok, volume.check.intended) == (True, "confirmed")
    assert brute.read(to_bytes(volume.book, ".book").decode()).verdict() == "unique"


def test_a_door_that_does_not_meet():
    low = chapter("# . . .", under=("entrance . # #", WALLS))
    assert crossings(chapter(), low) == [("door", "3:D1", "4:A2")]
    assert couloir.join([chapter(), low]).verdict == "none"


@pytest.mark.slow
def test_what_crosses_a_seam():
    def pair(before, after):
        return crossings(chapter(under=(WALLS, before)), chapter(under=(after, WALLS)))

    assert pair("# # # .", ". # # #") == [("move", "3:D2", "4:A2")]
    assert pair("# # # vampire", "thief # # #") == [("status", "4:A2")]
    assert pair("# # # bow", "# # # #") == []
    assert ("weapon", "3:B2", "4:C2") in pair("# bow # #", "# # troll #")
    assert ("carried", "3:D1") in crossings(chapter(right="sword . . exit"), chapter())
    assert pair("# tunnel # #", "# # tunnel #") == [("move", "3:B2", "4:C2")]
    assert pair("# # # reaper", WALLS)[0][:2] == ("status", "4:A1")


def test_a_local_rule_reaches_the_facing_page():
    first = replace(chapter("entrance . . exit", ""), local_rules=((2, "medusa"),))
    assert crossings(first, chapter(first=3)) == [("local-rule", "3:A1")]


@pytest.mark.parametrize(
    ("one", "other", "told"),
    [
        ("", "reading: melee=pooled", "melee=pooled"),
        ("", "rules: jungle\nset: movement=40", "does not load jungle, which would change what its moves cost"),
        ("rules: jungle\nset: movement=40", "rules: jungle\nset: movement=41", "movement=41"),
    ],
)
def test_chapters_must_agree(one, other, told):
    with pytest.raises(couloir.InputError, match=told):
        couloir.join([chapter(head=one), chapter(head=other)])


def test_the_command_keeps_the_chapters(couloir_command, tmp_path):
    one, small, out = tmp_path / "one.csv", tmp_path / "small.book", tmp_path / "out.json"
    couloir.save(chapter(), one)
    small.write_text("page 2\nentrance exit\n")
    assert (couloir_command("join", one, one, "-o", one).status, couloir.load(one)) == (2, chapter())
    ran = couloir_command("join", one, small, "-o", out)
    assert (ran.status, "1 × 2" in ran.err, out.exists()) == (2, True, False)
    ran = couloir_command("join", one, one, "-o", out, "--json")
    assert (ran.status, ran.data["verdict"], couloir.load(out).last_page) == (0, "unique", 5)
    assert "replaces" in couloir_command("join", one, one, "-o", out).out


def saved(folder, name, text, rules=None):
    folder.mkdir(exist_ok=True)
    if rules:
        (folder / "own.lp").write_text(rules)
    couloir.save(chapter(), folder / name)
    (folder / name).write_text(text + (folder / name).read_text())
    return couloir.load(folder / name)


SLIME = "kind(slime, terrain).\ntrap(Cell, slime) :- present(Cell, slime).\n"


@pytest.mark.slow
def test_only_some_chapters_need_load_a_rule_file(tmp_path):
    plain, own = saved(tmp_path / "a", "one.book", ""), saved(tmp_path / "b", "two.book", "rules: own.lp\n", SLIME)
    volume = couloir.join([plain, own.with_tiles({own.locate("2:B2"): "slime"}), plain])
    assert (volume.verdict, volume.crossings, volume.book.house_rules) == ("unique", (), ("own.lp",))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rule", "told"),
    [
        ("trap(Cell, damp) :- present(Cell, moss).", "the game at 2:B1"),
        ("barred(From, To) :- present(To, moss), touches(From, To).", "the game at 2:B1"),
    ],
)
def test_a_rule_file_may_not_change_a_chapter_that_lacks_it(tmp_path, rule, told):
    with pytest.raises(couloir.InputError, match=told):
        couloir.join([chapter("entrance moss . ."), saved(tmp_path, "two.book", "rules: own.lp\n", rule)])


def test_later_chapters_must_agree_on_what_the_first_has_no_say_in():
    heads = ("", "rules: jungle\nset: movement=40", "rules: jungle\nset: movement=41")
    with pytest.raises(couloir.InputError, match=r"movement=41, but .* movement=40"):
        couloir.join([chapter(head=head) for head in heads])
