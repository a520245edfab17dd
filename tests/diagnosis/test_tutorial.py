"""The tutorial shows what its commands print. To refresh it: REFRESH_DOCS=1 pytest tests/diagnosis/test_tutorial.py"""

import os
import re
import shlex
import shutil
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "docs" / "authors" / "tutorial.md"
BLOCK = re.compile(r"```console\n\$ couloir (.*?)\n.*?```", re.DOTALL)


def filtered(lines, words):
    """What `head -N` or `grep -E PATTERN` would leave."""
    match words:
        case []:
            return lines
        case ["head", count]:
            return lines[: -int(count)]
        case ["grep", "-E", pattern]:
            return [line for line in lines if re.search(pattern, line)]
    raise ValueError(words)


@pytest.mark.slow
def test_the_tutorial_takes_the_draft_to_a_proved_book(couloir_command, tmp_path, monkeypatch):
    shutil.copy(ROOT / "instances" / "drafts" / "four-mistakes.book", tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "160")

    @cache
    def output(command):
        return couloir_command(*shlex.split(command)).out.splitlines()

    def rerun(block):
        command, _pipe, rest = block[1].partition(" | ")
        return "\n".join(["```console", f"$ couloir {block[1]}", *filtered(output(command), shlex.split(rest)), "```"])

    fresh = BLOCK.sub(rerun, PAGE.read_text(encoding="utf-8"))
    if os.environ.get("REFRESH_DOCS"):
        PAGE.write_text(fresh, encoding="utf-8")
    assert PAGE.read_text(encoding="utf-8") == fresh
    assert couloir_command("verify", "mended.book", "proof").status == 0
