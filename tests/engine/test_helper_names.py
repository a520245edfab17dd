"""An author's helpers and constants mean the same whatever they are called."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

import couloir
from couloir.rules.library import ENCODINGS, RuleFile
from couloir.rules.scope import PUBLIC, with_private_names
from couloir.rules.syntax import signatures, statements_of

DOCS = Path(__file__).parents[2] / "docs"
MOTHS = """\
kind(lamp, object). kind(moth, creature).
name(lamp, fr, "réverbère"). HELPER(Cell) :- touches(Cell, Lamp), present(Lamp, lamp).
hostile(Cell, moth) :- living(Cell, moth), HELPER(Cell).
"""
BOOK = "rules: mine.lp\npage 2\nentrance shadow exit\nmoth lamp wall\n"


def load(folder, rules, text=BOOK):
    (folder / "mine.lp").write_text(rules, encoding="utf-8")
    (folder / "a.book").write_text(text, encoding="utf-8")
    return couloir.load(folder / "a.book")


def statuses(book):
    return " ".join(
        status for _cell, status in sorted(couloir.board(book).cells.items(), key=lambda item: item[0][::-1])
    )


def shipped_statements():
    for path in sorted(ENCODINGS.rglob("*.lp")):
        text = re.sub(r"#include.*", "", path.read_text(encoding="utf-8"))
        yield from statements_of(RuleFile(path.name, text, path.parent))


@pytest.mark.parametrize("name", ["glow", "lit", "statue", "goal", "start"])
def test_a_helper_does_not_reach_the_books_rules(tmp_path, name):
    book = load(tmp_path, MOTHS.replace("HELPER", name))
    assert statuses(book) == "safe deadly safe deadly safe blocked"
    assert couloir.check(book).verdict == "none"


def test_the_books_rules_do_not_reach_a_helper(tmp_path):
    book = load(tmp_path, MOTHS.replace("HELPER", "lit"), "rules: mine.lp\npage 2\ntorch moth shadow\n")
    assert statuses(book) == "safe safe safe"


def test_the_files_of_one_book_share_their_helpers(tmp_path):
    first, second, third = MOTHS.replace("HELPER", "lit").splitlines()
    (tmp_path / "more.lp").write_text(third)
    assert statuses(load(tmp_path, f'{first}\n{second}\n#include "more.lp".')) == "safe deadly safe deadly safe blocked"


def test_a_constant_does_not_reach_the_books_rules(tmp_path):
    rules = "#const wall = 1.\nkind(eye, object). looks(eye, cross(wall)).\ntrap(C, eye) :- near(_, cross(wall), C)."
    assert statuses(load(tmp_path, rules, "rules: mine.lp\npage 2\n. eye . wall\n")) == "deadly safe deadly blocked"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "line", "verdict"),
    [
        ("declared_room(1, Cell) :- tile(Cell, _).", "", "several"),
        ("every_passage_counts.", "room: 2:A1-2:B2\n", "unique"),
        ("#defined declared_room/2. trap(Cell, mine) :- declared_room(_, Cell).", "room: 2:A1-2:B2\n", "unique"),
        ("trap(1, mine) :- chosen_reading(edges, sides).", "reading: edges=sides\n", "unique"),
    ],
)
def test_a_certificate_is_about_the_game_that_was_checked(tmp_path, rules, line, verdict):
    book = load(tmp_path, rules, f"rules: mine.lp\n{line}page 2\nentrance .\n. exit\n")
    made = couloir.certify(book, tmp_path / "made")
    assert made.check.verdict == couloir.verify(book, tmp_path / "made").verdict == verdict


def test_a_constant_holds_though_it_stands_among_the_causes(tmp_path):
    rules = "solid(Cell, gate) :- place(Cell, gap, _).\n#program causes.\n#const gap = 1.\n"
    book = load(tmp_path, rules, "rules: mine.lp\npage 2\nentrance . exit\n")
    made = couloir.certify(book, tmp_path / "made")
    assert made.check.verdict == couloir.verify(book, tmp_path / "made").verdict == "none"


def test_every_way_to_write_a_name_is_renamed_and_nothing_else(tmp_path):
    written = (
        '#const\n n = 2. #const m=n+1.\np(1; n). q. n :- q, not p(-n), 1 { p(X) : p(X) }, p(m, "p(1) n"), p(q), n(n).'
    )
    renamed = "#const\n n' = 2. #const m'=n'+1.\np'(1; n'). q'. n :- q', not p'(-n'), 1 { p'(X) : p'(X) }, "
    (file,) = with_private_names([RuleFile("mine.lp", written, tmp_path)])
    assert file.text == renamed + "p(m', \"p(1) n\"), p'(q), n(n')."


def test_a_message_names_a_helper_as_it_was_written(tmp_path):
    with pytest.raises(couloir.InputError, match=r"mine.lp:1: lit/1 depends on itself"):
        couloir.board(load(tmp_path, "lit(C) :- tile(C, exit), not lit(C).", "rules: mine.lp\npage 2\nentrance exit\n"))


def test_plain_clingo_gives_the_same_board_from_the_converted_book(couloir_command, tmp_path):
    load(tmp_path, MOTHS.replace("HELPER", "lit") + "#program causes.\n")
    (tmp_path / "away").mkdir()
    converted = tmp_path / "away" / "book.lp"
    assert couloir_command("convert", tmp_path / "a.book", converted, "--json").data["missing_rule_files"] == []
    assert "clingo book.lp encodings/couloir.lp\n" in converted.read_text(encoding="utf-8")
    command = [sys.executable, "-m", "clingo", converted, ENCODINGS / "couloir.lp"]
    answer = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    assert sorted(re.findall(r"\bdeadly\(cell\((.*?)\)", answer)) == ["2,1,2", "2,2,1"]


def test_the_public_predicates_are_those_of_the_docs():
    causes = (
        (DOCS / "reference" / "causes.md")
        .read_text(encoding="utf-8")
        .split("## The predicates")[1]
        .split("## The claims")[0]
    )
    documented = set()
    for line in ((DOCS / "reference" / "predicates.md").read_text(encoding="utf-8") + causes).splitlines():
        first, _meaning, *rest = line.split("|")[1:] if line.startswith("| `") else ["", ""]
        for name, arguments, arity in re.findall(r"`(\w+)(?:\(([^`]*)\)|/(\d))?`", " ".join([first, *rest])):
            documented.add((name, int(arity or bool(arguments) + arguments.count(","))))
    assert documented == PUBLIC


@pytest.mark.slow
def test_no_shipped_name_has_a_prime():
    names = {name for statement in shipped_statements() for name, _arity in signatures(statement)}
    assert len(names) > 200
    assert not [name for name in names if "'" in name]
