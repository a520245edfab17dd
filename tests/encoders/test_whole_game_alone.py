"""The whole game with nothing but clingo, by the command lines of the manual."""

import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import brute
import couloir
from house_rules import DOUBLED, LAMP, house_book

ROOT = Path(__file__).parents[2]
ARMOURY = ROOT / "instances" / "armoury.book"


def blocks(page):
    found = re.findall(r"```sh\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL)
    return [block for block in found if "--output=reify" in block]


A_ROUTE, EVERY_ROUTE = blocks("docs/researchers/whole-game.md")


@pytest.fixture
def folder(tmp_path):
    shutil.copytree(ROOT / "encodings", tmp_path / "encodings")
    (tmp_path / "instances").mkdir()
    shutil.copy(ARMOURY, tmp_path / "instances")
    return tmp_path


def run(block, folder):
    """What the last command line prints. The one warning allowed is that no passage is left to choose."""
    programs = {"python": [sys.executable], "couloir": [sys.executable, "-m", "couloir"]}
    for line in block.replace("|\n", "|").splitlines():
        piped = b""
        for program, *words in map(shlex.split, line.split("|")):
            ran = subprocess.run([*programs[program], *words], input=piped, cwd=folder, capture_output=True)
            assert ran.stderr == b"" or b"domRec ignored" in ran.stderr
            piped = ran.stdout
    return piped.decode().replace("\r\n", "\n")


def answers(printed):
    return [line.split() for line in re.findall(r"^Answer: .*\n(.*)$", printed, re.MULTILINE)]


def trace_in(atoms):
    passages = [re.findall(r"cell\((\d+),(\d+),(\d+)\)", atom) for atom in atoms]
    return frozenset(frozenset(str(couloir.Cell(*map(int, cell))) for cell in cells) for cells in passages)


def every_route(book, folder, options=""):
    couloir.save(book, folder / "book.lp")
    files = re.search(r"clingo book.lp (.*)", (folder / "book.lp").read_text(encoding="utf-8"))[1]
    return answers(run(f"{EVERY_ROUTE.strip()} {options}".replace("encodings/couloir.lp", files), folder))


@pytest.mark.slow
def test_the_documented_commands_print_the_route_and_show_that_it_is_the_only_one(folder):
    assert blocks("README.md") == [A_ROUTE]
    text = ARMOURY.read_text(encoding="utf-8")
    model = brute.read(text)
    [route] = answers(run(A_ROUTE, folder))
    assert trace_in(route) == model.trace(model.book.route)

    printed = run(EVERY_ROUTE, folder)
    assert re.search(r"^Models +: 1$", printed, re.MULTILINE)
    assert list(map(trace_in, answers(printed))) == [trace_in(route)]

    (folder / "trace.lp").write_text("".join(f"{atom}.".replace("route", "traced") for atom in route))
    question = A_ROUTE.partition("\n")[2].replace("route.lp", "question.lp trace.lp")
    assert "\nUNSATISFIABLE" in run(question, folder)


@pytest.mark.parametrize("strict", [False, True])
def test_every_route_is_listed_with_and_without_rooms(folder, strict):
    text = "room: 2:B1-C2\npage 2\nentrance . . dragon exit\n# . . # #\nsword . # # #\n"
    found = every_route(couloir.parse(text), folder, "-c strict=yes" if strict else "")
    assert set(map(trace_in, found)) == brute.read(text).routes(strict)


def test_a_literal_that_occurs_twice_in_a_sum_counts_twice(folder):
    assert list(map(len, every_route(house_book(folder, DOUBLED, "page 2\nkey entrance gate exit"), folder))) == [3]


@pytest.mark.slow
def test_a_pack_that_replaces_the_rules_reads_its_thresholds(folder):
    text = "rules: hexcrawl\nset: food=0\npage 2\nrations entrance rough rough exit\n"
    assert set(map(trace_in, every_route(couloir.parse(text), folder))) == brute.read(text).routes() != set()


@pytest.mark.slow
def test_too_few_epochs_are_owned_up_to(folder):
    book = house_book(folder, LAMP, "set: lamp=3\npage 2\nentrance . . . exit\n# # oil # #")
    assert ["too_few_epochs" in atoms for atoms in every_route(book, folder, "-c events=4")] == [True]
    assert list(map(len, every_route(book, folder))) == [5]
