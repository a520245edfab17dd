"""What an author's own rule file can do, and how a bad one is refused."""

import re
import shlex
from pathlib import Path

import pytest

import couloir

ROOT = Path(__file__).parents[2]


@pytest.fixture
def house(tmp_path):
    """Writes a rule file and a book beside it, and gives the book's path."""

    def write(rules, text="page 2\nentrance . exit\n", name="mine.lp"):
        folder = tmp_path / "books"
        folder.mkdir(exist_ok=True)
        (folder / "mine.lp").write_text(rules, encoding="utf-8")
        (folder / "test.book").write_text(f"rules: {name}\n{text}", encoding="utf-8")
        return folder / "test.book"

    return write


def verdict(path):
    return couloir.check(couloir.load(path)).verdict


@pytest.mark.slow
def test_the_guide_runs_as_it_is_written(couloir_command, tmp_path, monkeypatch):
    guide = (ROOT / "docs" / "authors" / "your-own-rule.md").read_text(encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "100")
    commands = 0
    for name, kind, body in re.findall(r"(?:`([\w.]+)`:\n\n)?```(\w+)\n(.*?)```", guide, re.DOTALL):
        if name:
            with open(name, "a", encoding="utf-8") as file:
                file.write(body)
        for command, expected in re.findall(r"\$ couloir (.*)\n([^$]*)", body if kind == "console" else ""):
            assert couloir_command(*shlex.split(command)).out.strip().startswith(expected.strip())
            commands += 1
    assert commands >= 3


def test_a_rule_can_overrule_a_cause_on_the_spreads_that_name_it(house):
    rules = """local_rule(truce).
    overruled(Cell, villain) :- living(Cell, troll), spread(Cell, Spread), local(truce, Spread)."""
    book = couloir.load(house(rules, "page 3\ntroll\npage 4\nrule: truce\ntroll\npage 5\ntroll\n"))
    assert list(couloir.board(book).cells.values()) == ["deadly", "safe", "safe"]


KEYS = """kind(key, object; door, terrain).
pickup(key).
solid(Door, door) :- present(Door, door), not holds(carried(key))."""


def test_a_pickup_opens_a_door_unless_a_molotov_burnt_it(house):
    assert verdict(house(KEYS, "page 2\nkey . entrance door exit\n")) == "unique"
    assert verdict(house(KEYS, "page 2\nkey zombie molotov entrance door exit\n")) == "none"


def test_a_switch_can_turn_a_fluent_off_again(house):
    rules = """kind((lever; red; blue), terrain).
    fluent(pulled).
    gains(Cell, pulled) :- present(Cell, lever), not holds(pulled).
    loses(Cell, pulled) :- present(Cell, lever).
    solid(Cell, gate) :- present(Cell, red), not holds(pulled).
    solid(Cell, gate) :- present(Cell, blue), holds(pulled)."""
    assert verdict(house(rules, "page 2\nlever entrance . red . . blue exit\n")) == "none"
    result = couloir.check(couloir.load(house(rules, "page 2\nlever entrance red . blue exit\n# # # lever # #\n")))
    assert result.verdict == "unique"
    assert {"2:A1", "2:D2"} <= set(map(str, result.routes[0]))


def test_a_rule_can_add_a_move_and_part_two_cells(house):
    portals = "kind(portal, terrain).\nmove(From, To, warp) :- present(From, portal), present(To, portal), safe(To)."
    assert verdict(house(portals, "page 2\nentrance portal # portal exit\n")) == "unique"
    fences = "kind(fence, terrain).\nparted(One, Other) :- tile(One, fence), tile(Other, fence)."
    assert verdict(house(fences, "page 2\nentrance fence fence exit\n")) == "none"


OIL = """kind(oil, terrain).
parameter(lamp, 2).
allows_number(lamp, 0, 1000).
counter(lamp, Most, Most) :- setting(lamp, Most).
spends(From, To, lamp, 1) :- move(From, To, _).
refills(From, To, lamp, Most) :- move(From, To, _), present(To, oil), setting(lamp, Most)."""


def test_a_counter_is_spent_and_refilled_up_to_its_most(house):
    text = "page 2\nentrance . . . exit\n# oil # # #\n"
    assert verdict(house(OIL, f"set: lamp=3\n{text}")) == "none"
    assert verdict(house(OIL, "set: lamp=3\npage 2\nentrance . . . exit\n# # oil # #\n")) == "unique"
    assert verdict(house(OIL, f"set: lamp=1000\n{text}")) == "unique"


def test_a_threshold_that_opens_a_door_is_never_ignored(house):
    rules = """kind((coin; toll), terrain).
    counter(purse, 0, 5).
    threshold(purse, 2).
    refills(From, To, purse, 1) :- move(From, To, _), present(To, coin).
    solid(Cell, toll) :- present(Cell, toll), not holds(at_least(purse, 2))."""
    (walk,) = couloir.check(couloir.load(house(rules, "page 2\ncoin entrance toll exit\n"))).routes
    assert list(map(str, walk)).count("2:A1") == 2


@pytest.mark.parametrize(("movement", "message"), [("20", "costs 59, and you have 20"), ("58.5", "you have 58.5")])
def test_a_budget_that_is_too_small_is_named(couloir_command, tmp_path, movement, message):
    text = (ROOT / "instances" / "house" / "jungle.book").read_text().replace("movement=60", f"movement={movement}")
    (tmp_path / "poor.book").write_text(text)
    assert message in couloir_command("check", tmp_path / "poor.book").out


def test_starvation_is_named_in_either_language(couloir_command, house):
    path = house("", "set: food=0\npage 2\nentrance rough rough exit\n", name="hexcrawl")
    assert "from 2:B1 to 2:C1 (spare slots for Hunger)" in couloir_command("check", path, "--json").data["reason"]
    assert "pour la Faim" in couloir_command("check", path, "--lang", "fr").out


@pytest.mark.parametrize("pack", ["jungle", "hexcrawl"])
def test_a_pack_works_as_an_authors_own_file(house, pack):
    text = (ROOT / "instances" / "house" / f"{pack}.book").read_text().replace(f"rules: {pack}\n", "")
    assert verdict(house((ROOT / "encodings" / "house" / f"{pack}.lp").read_text(encoding="utf-8"), text)) == "unique"


def test_a_file_may_include_another_and_mention_directives_in_comments(house, tmp_path):
    path = house('% no #script here, é\n#include "keys.lp".\n', "page 2\nkey entrance door exit\n")
    path.with_name("keys.lp").write_text('#include "mine.lp".\n' + KEYS)
    assert verdict(path) == "unique"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "where", "cause"),
    [
        ("a.\nb :- a\nc.", "mine.lp:3", "syntax error"),
        ("a.\n\ntrap(Cell, mine) :- not safe(Other).", "mine.lp:3", "unsafe variable Cell, Other"),
        ("a.\n{ trap(Cell, mine) } :- tile(Cell, _).", "mine.lp:2", "more than one board"),
        ("a.\ntrap(Cell, mine) :- livng(Cell, troll).", "mine.lp:2", "did you mean 'living'"),
        ("a.\ntrap(Cell, mine) :- living(Cell).", "mine.lp:2", "nothing derives living with this many"),
        ("a.\nendangerd(Cell, mine) :- living(Cell, troll).", "mine.lp:2", "did you mean 'endangered/2'"),
        ("a.\nendangered(Cell) :- living(Cell, troll).", "mine.lp:2", "did you mean 'endangered/2'"),
        ("a.\ntrap(Cell, mine) :- living(Cell, trol).", "mine.lp:2", "did you mean 'troll'"),
        ("a.\ntrap(Cell, mine) :- living(Troll, troll), near(Troll, ring, Cell).", "mine.lp:2", "derive looks/2"),
        ("a.\ndeadly(Cell) :- tile(Cell, moss).", "mine.lp:2", "derive hostile/2"),
        ("a.\nb ; c.", "mine.lp:2", "more than one board"),
        ("a.\n:- tile(_, exit).", "mine.lp:2", "no board"),
        ("a.\ntrap(Cell, mine) :- safe(Cell).", "mine.lp:2", "depends on itself"),
        ("a.\nb :- not c.\nc :- not b.", "mine.lp:2", "depends on itself"),
        ("a.\n-a.", "mine.lp:2", "no board"),
        ("a.\nholds(key).", "mine.lp:2", "set by the walk"),
        ("a.\n#external b.", "mine.lp:2", "remove this directive"),
        ("a.\n#show deadly(0).", "mine.lp:2", "remove this directive"),
        ("a.\n#program later.\nb.", "mine.lp:2", "are read"),
        ("a.\nb(@now()).", "mine.lp:2", "never run code"),
        ("a.\n#script (python)\nimport os\n#end.", "mine.lp:2", "never run code"),
        ('a("%").\n#script (lua) #end.', "mine.lp:2", "never run code"),
        ('a.\n#include "../secret.lp".', "mine.lp:2", "outside the book's folder"),
        ('a.\n#include %* x *% "../secret.lp".', "mine.lp:2", "outside the book's folder"),
        ("a.\n#include <incmode>.", "mine.lp:2", "only #include"),
        ('a.\n#include "test.book".', "mine.lp:2", "must end in .lp"),
        ("a.\ngéant.", "mine.lp:2", "between double quotes"),
        ("a.\n%* open", "mine.lp:2", "never ends"),
        ("a.\ngains(Cell, lucky) :- tile(Cell, exit).", "mine.lp:2", "add a fluent/1 rule"),
        ("a.\nspends(From, To, oil, 1) :- move(From, To, _).", "mine.lp:2", "do not declare"),
        ("a.\nmove(0, 99, fall).", "mine.lp", "a cell of the book"),
        ("kind(loup, creature).", "mine.lp", "two tiles are called"),
        ("kind(yeti, vilain).", "mine.lp", "did you mean 'villain'"),
        ("fluent(wet).\nmove(0, 1, dive).\ngains(0, 1, dive, wet).", "mine.lp:2", "different effects"),
    ],
)
def test_a_bad_rule_file_exits_2_with_its_line_and_the_cause(couloir_command, house, tmp_path, rules, where, cause):
    (tmp_path / "secret.lp").write_text("secret.")
    ran = couloir_command("check", house(rules))
    assert ran.status == 2
    assert re.search(f"{where}: .*{re.escape(cause)}", ran.err), ran.err


def test_a_rule_file_must_lie_in_the_books_folder(couloir_command, house, tmp_path):
    (tmp_path / "secret.lp").write_text("secret.")
    house("").with_name("link.lp").symlink_to(tmp_path / "secret.lp")
    for name in ("../secret.lp", tmp_path / "secret.lp", "link.lp"):
        ran = couloir_command("check", house("", name=name))
        assert ran.status == 2
        assert "outside the book's folder" in ran.err


@pytest.mark.parametrize("rules", ["n(0).\nn(X + 1) :- n(X).", "n(Cell) :- tile(Cell, _).\nn(f(X, X)) :- n(X)."])
def test_grounding_that_runs_away_is_undecided_and_leaves_no_file(couloir_command, house, rules, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    ran = couloir_command("check", house(rules), "--time-limit", "0.5", "--json")
    assert (ran.data["verdict"], ran.status) == ("undecided", 3)
    assert [path.name for path in tmp_path.iterdir()] == ["books"]


@pytest.mark.parametrize("setting", ["movement=lots", "movement=1.25", "movement=99999999999", "aquatic=3", "speed=1"])
def test_a_setting_that_no_pack_knows_is_bad_input(setting):
    with pytest.raises(couloir.InputError, match=setting.partition("=")[0]):
        couloir.parse(f"rules: jungle\nset: {setting}\npage 2\nentrance exit\n")
