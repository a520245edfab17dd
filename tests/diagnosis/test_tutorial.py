"""The tutorials show what their commands print. To refresh: REFRESH_DOCS=1 pytest tests/diagnosis/test_tutorial.py"""

import os
import re
import shlex
import shutil
from functools import cache
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
PAGE = ROOT / "docs" / "authors" / "tutorial.md"
FRENCH_PAGE = PAGE.with_name("en-francais.md")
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


def assert_fresh(page, rerun):
    fresh = BLOCK.sub(rerun, page.read_text(encoding="utf-8"))
    if os.environ.get("REFRESH_DOCS"):
        page.write_text(fresh, encoding="utf-8")
    assert page.read_text(encoding="utf-8") == fresh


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

    assert_fresh(PAGE, rerun)
    assert couloir_command("verify", "mended.book", "proof").status == 0


@pytest.mark.slow
def test_the_french_page_takes_its_book_to_print(couloir_command, tmp_path, monkeypatch):
    text = FRENCH_PAGE.read_text(encoding="utf-8")
    (tmp_path / "puits.book").write_text(re.search(r"```text\n(.*?)```", text, re.DOTALL)[1], encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "160")

    def rerun(block):
        """Windows has no `head`, so a block that ends in "…" shows the first line alone."""
        lines = couloir_command(*shlex.split(block[1]), "--lang", "fr").out.replace("\\", "/").splitlines()
        shown = [lines[0], "…"] if block[0].endswith("…\n```") else lines
        return "\n".join(["```console", f"$ couloir {block[1]}", *shown, "```"])

    assert_fresh(FRENCH_PAGE, rerun)
    assert couloir_command("verify", "corrige.book", "preuve").status == 0
    assert (tmp_path / "puits.pdf").read_bytes().startswith(b"%PDF")
