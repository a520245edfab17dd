"""A page too many or too few turns each later left page into a right one, so `import` asks."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import couloir
import printed

pytestmark = pytest.mark.slow

FLAGSHIP = couloir.load(Path(__file__).parents[2] / "instances" / "flagship.book")
BOOK = replace(FLAGSHIP, pages=FLAGSHIP.pages[:8])
LAYOUT = printed.LAYOUTS["ruled"]


@pytest.fixture(scope="module")
def sheets():
    return list(printed.pages(BOOK, LAYOUT))


def imported(sheets, folder, **options):
    return couloir.import_book(printed.save_images(sheets, folder), **options)


def doubts(result):
    return [(doubt.kind, doubt.page) for doubt in result.doubts]


def test_a_whole_book_raises_no_doubt(sheets, tmp_path):
    result = imported([printed.prose(LAYOUT), *sheets], tmp_path)
    assert (doubts(result), result.skipped) == ([], (1,))


def test_a_missing_page_shows_by_the_side_on_which_the_next_lies(sheets, tmp_path):
    assert doubts(imported(sheets[:4] + sheets[5:], tmp_path)) == [("missing", 6)]


def test_a_missing_page_shows_by_the_numbers_of_the_files(sheets, tmp_path):
    printed.save_images(sheets[:5], tmp_path)
    (tmp_path / "scan 3.jpg").unlink()
    assert doubts(couloir.import_book(tmp_path)) == [("missing", 4)]


def test_a_page_with_no_grid_between_two_others_may_be_a_lost_one(sheets, tmp_path):
    assert doubts(imported([sheets[0], printed.prose(LAYOUT), sheets[1]], tmp_path)) == [("missing", 3)]


def test_a_first_page_whose_grid_is_cut_short_is_not_dropped_in_silence(sheets, tmp_path):
    torn = sheets[0].copy()
    torn[1110:] = 255
    assert doubts(imported([torn, *sheets[1:4]], tmp_path)) == [("missing", 2)]


def test_a_page_that_was_scanned_twice(sheets, tmp_path):
    twice = [printed.scanned(sheet, np.random.default_rng(seed)) for seed, sheet in enumerate(sheets[:3] + sheets[2:4])]
    assert doubts(imported(twice, tmp_path)) == [("doubled", 5)]


@pytest.mark.parametrize(("index", "quarters"), [(0, 2), (2, 2), (1, 1)])
def test_a_turned_page_is_set_upright_and_asked_about(sheets, tmp_path, index, quarters):
    turned = [np.rot90(sheet, quarters * (place == index)) for place, sheet in enumerate(sheets[:4])]
    result = imported(turned, tmp_path)
    assert doubts(result) == [("turned", 2 + index)]
    assert printed.wrong_cells(BOOK, [group.cells for group in result.groups]) == []


def test_a_spread_whose_left_page_would_be_odd(sheets, tmp_path):
    spreads = [np.hstack(sheets[:2]), np.hstack(sheets[2:4])]
    assert doubts(imported(spreads, tmp_path)) == []
    assert doubts(imported(spreads, tmp_path, first_page=3)) == [("spread", 3)]


def test_a_grid_of_other_pictures_is_no_page_of_the_maze(sheets, tmp_path):
    other = printed.page(BOOK, 6, replace(LAYOUT, art="ink"))
    assert doubts(imported([*sheets[:4], other], tmp_path)) == [("strange", 6)]
