"""Each book under instances/ has the verdict that its first line gives, and is what its command makes."""

import re
import shlex
from pathlib import Path

import pytest

import couloir

INSTANCES = Path(__file__).parent.parent / "instances"
README = (INSTANCES / "README.md").read_text(encoding="utf-8")
# The table's rows: the file, its verdict, and how it was made.
ROWS = re.findall(r"^\| \[`(.+?)`\].*? \| `(\w+)` \| .*? \| (.*) \|$", README, re.MULTILINE)
COMMANDS = {name: found[1] for name, _verdict, made in ROWS if (found := re.fullmatch(r"`couloir (.*)`", made))}


def stated_verdict(path):
    found = re.match(r"// Verdict: (unique|several|none)\.", path.read_text(encoding="utf-8"))
    return found and found[1]


BOOKS = sorted(INSTANCES.rglob("*.book"))


@pytest.mark.slow
@pytest.mark.parametrize("path", BOOKS, ids=lambda path: path.relative_to(INSTANCES).as_posix())
def test_a_book_has_its_stated_verdict(path):
    result = couloir.check(couloir.load(path))
    assert result.verdict == stated_verdict(path)
    assert result.ok == (result.verdict == "unique") or path.parent.name == "drafts"


def test_the_readme_lists_every_book_and_folder():
    assert {name: verdict for name, verdict, _made in ROWS} == {
        path.name: stated_verdict(path) for path in INSTANCES.glob("*.book")
    }
    assert [path.name for path in INSTANCES.iterdir() if path.is_dir() and f"`{path.name}/`" not in README] == []


@pytest.mark.slow
@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_makes_its_book_again(couloir_command, name):
    assert couloir.parse(couloir_command(*shlex.split(COMMANDS[name])).out) == couloir.load(INSTANCES / name)
