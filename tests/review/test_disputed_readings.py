import pytest

import couloir
from couloir.cli import readings as command
from couloir.review import reading_sets
from couloir.review import readings as reviewing
from couloir.review.readings import readings
from drawn import read_drawing


def alternative(drawing, name, first=2):
    result = readings(couloir.parse(read_drawing(drawing, first)[0]))
    return next(each for each in result.alternatives if each.name == name)


def differences(each):
    return [(str(cell.cell), cell.status, cell.other_status, bool(cell.after), cell.matters) for cell in each.cells]


@pytest.mark.slow
def test_only_the_cells_that_decide_the_route_matter(couloir_command, tmp_path):
    path = tmp_path / "walls.book"
    path.write_text("page 2\nentrance # exit #\nchuck # . .\n")
    data = couloir_command("readings", path, "--json").data
    assert (data["verdict"], data["sensitive"]) == ("unique", ["chuck"])
    chuck = next(each for each in data["readings"] if each["name"] == "chuck")
    assert chuck["verdict"] == "none"
    assert {cell["cell"]: cell["matters"] for cell in chuck["cells"]} == {"2:B1": True, "2:B2": False, "2:D1": False}
    ran = couloir_command("readings", path)
    assert ran.status == 0
    assert "2:B1 is blocked instead of safe." in ran.out
    assert "(rule 13)" in ran.out


def test_the_other_value_is_the_default_when_the_book_chooses():
    each = alternative("reading: chuck=keeps-walls\nentrance # exit chuck", "chuck")
    assert (each.value, each.other, each.verdict, each.sensitive) == ("keeps-walls", "opens-walls", "unique", True)
    assert differences(each) == [("2:B1", "blocked", "safe", False, True)]


def test_a_difference_may_appear_only_after_a_weapon_fires():
    # The arrow takes an Orc, so that the two armies are equal, and the Orc beside the Number falls.
    drawing = """
        bow       #  #  #  #  orc  #      #
        entrance  #  #  #  #  orc  dwarf  #
        .         .  .  .  0  #    #      #
        #         #  #  #  .  .    .      exit
    """
    each = alternative(drawing, "numbers")
    assert (each.verdict, differences(each)) == ("none", [("2:E3", "safe", "deadly", True, True)])


def test_a_fold_can_open_a_move_and_change_no_status():
    each = alternative("entrance # | # exit", "edges", first=3)
    assert (each.verdict, each.cells, [tuple(map(str, move)) for move in each.moves]) == (
        "unique",
        (),
        [("3:A1", "4:B1")],
    )


def test_a_reading_can_make_the_layout_no_book():
    each = alternative("wolf wolf wolf wolf entrance | exit wolf wolf wolf wolf", "edges", first=3)
    assert (each.verdict, each.sensitive, len(each.flaws)) == ("not-a-book", True, 1)


@pytest.mark.slow
def test_several_routes_are_compared_as_sets():
    drawing = """
        entrance  .  | .  exit
        .         .  | .  .
        #         #  | #  #
    """
    assert alternative(drawing, "giants").sensitive is False
    each = alternative(drawing, "edges", first=3)
    assert (each.verdict, each.sensitive) == ("several", True)


@pytest.mark.slow
def test_sets_of_routes_too_large_to_compare_are_left_undecided(monkeypatch):
    # The Walls that Chuck opens lie in his room, so they change the moves but no route.
    text = read_drawing("entrance . | . exit\n. . | . .\n. . | chuck #")[0]
    assert readings(couloir.parse(text)).reason == ""
    monkeypatch.setattr(reviewing, "MOST_ROUTES", 1)
    result = readings(couloir.parse(text))
    assert [each.name for each in result.alternatives if each.sensitive is None] == ["chuck"]
    assert result.reason


def test_an_unchanged_table_of_moves_is_not_checked_again(monkeypatch):
    calls, decide = [], reviewing.decide
    monkeypatch.setattr(reviewing, "decide", lambda *arguments: calls.append(1) or decide(*arguments))
    assert readings(couloir.parse("page 2\nentrance bow . . . . troll exit\n")).sensitive == ()
    assert len(calls) == 1


def test_rules_with_no_readings_have_nothing_to_dispute(couloir_command, tmp_path):
    path = tmp_path / "hexes.book"
    path.write_text("rules: hexcrawl\npage 2\nentrance rough exit\n")
    ran = couloir_command("readings", path, "--json")
    assert (ran.status, ran.data["verdict"], ran.data["sensitive"], ran.data["readings"]) == (0, "unique", [], [])


# The Troll needs one reading changed, and the Dragon behind it another, which nothing shows until the first is.
TWO_MISREADINGS = """page 2
entrance mask troll sword dragon exit
#        #    lava  #     lava   #
"""


def test_the_smallest_set_of_readings_is_printed_as_lines_to_paste(couloir_command, tmp_path):
    path = tmp_path / "a.book"
    path.write_text("reading: masks=outside-zones\n" + TWO_MISREADINGS)
    data = couloir_command("readings", path, "--json").data
    assert (data["verdict"], data["sensitive"], data["complete"], data["tried_up_to"]) == ("none", [], True, 2)
    assert data["unique_under"] == [{"cleared": "safe", "masks": "any-creature"}]
    lines = [line for line in couloir_command("readings", path).out.splitlines() if line.startswith("reading:")]
    assert couloir.check(couloir.parse("\n".join([*lines, TWO_MISREADINGS]))).ok


def test_every_smallest_set_is_listed_and_no_larger_one():
    # One way to the Exit is over the Troll, and the other over the Dragon.
    drawing = """
        entrance mask troll  .    .
        .        #    lava   #    exit
        sword    .    dragon .    .
    """
    result = readings(couloir.parse(read_drawing(drawing)[0]))
    assert (result.unique_under, result.complete) == (({"cleared": "safe"}, {"masks": "any-creature"}), True)


def test_a_unique_book_needs_no_set():
    result = readings(couloir.parse("page 2\nentrance exit"))
    assert (result.unique_under, result.complete) == ((), True)


def test_readings_that_cannot_bear_on_the_book_are_never_played(monkeypatch, couloir_command, tmp_path):
    # All that is disputed lies behind a Wall that no reading opens.
    path = tmp_path / "a.book"
    path.write_text("page 2\nentrance # mask troll sword dragon exit\n# # # lava # lava #")
    monkeypatch.setattr(reading_sets, "decide", None)
    result = readings(couloir.load(path))
    assert (result.unique_under, result.complete) == ((), True)
    assert "No choice of readings" in couloir_command("readings", path).out


def test_a_set_that_a_limit_leaves_undecided_makes_the_search_incomplete(monkeypatch, couloir_command, tmp_path):
    def give_up(*_arguments):
        raise couloir.LimitReached("too large")

    monkeypatch.setattr(reading_sets, "decide", give_up)
    result = readings(couloir.parse(TWO_MISREADINGS))
    assert (result.unique_under, result.tried_up_to, result.complete, result.reason) == ((), 1, False, "too large")
    assert "is not complete. No single change is enough." in command.undecided(None, "too large", result).text


@pytest.mark.slow
def test_an_authors_own_reading_is_among_those_tried(tmp_path):
    (tmp_path / "mine.lp").write_text(
        "reading_default(moss, slippery). reading_alternative(moss, firm).\n"
        "trap(Cell, moss) :- present(Cell, moss), reading(moss, slippery)."
    )
    book = couloir.parse("rules: mine.lp\npage 2\nentrance moss mask troll exit\n# # # lava #", folder=tmp_path)
    assert readings(book).unique_under == ({"masks": "any-creature", "moss": "firm"},)
