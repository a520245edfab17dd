import re
import runpy
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
FIGURES = runpy.run_path(str(ROOT / "benchmarks" / "figures.py"))
PAGE = "Prose.\n<!-- one -->\nold\n<!-- end -->\nMore.\n<!-- two -->\nkept\n<!-- end -->\n"


def test_a_benchmark_replaces_its_own_section_and_nothing_else():
    assert FIGURES["with_section"](PAGE, "one", "new\n") == PAGE.replace("old", "new")


@pytest.mark.parametrize(("page", "section"), [(PAGE, "three"), (PAGE.replace("<!-- end -->", "", 1), "one")])
def test_a_section_that_is_missing_or_never_ends_is_refused(page, section):
    with pytest.raises(ValueError, match=section):
        FIGURES["with_section"](page, section, "new\n")


@pytest.mark.parametrize(("words", "written"), [([], True), (["--no-write"], False), (["my.book"], False)])
def test_only_the_figures_of_the_sample_books_go_on_the_page(words, written):
    assert FIGURES["writes"](FIGURES["parser"]("", books=True).parse_args(words)) == written


def test_every_table_of_the_page_is_in_a_section_that_its_benchmark_names():
    page = FIGURES["PAGE"].read_text(encoding="utf-8")
    section = re.compile(r"<!-- ([\w-]+) -->\n.*?`python (benchmarks/\w+\.py).*?<!-- end -->", re.DOTALL)
    assert "|" not in section.sub("", page)
    for name, script in section.findall(page):
        assert f'"{name}"' in (ROOT / script).read_text(encoding="utf-8")
