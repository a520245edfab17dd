"""Printed books in several layouts are read with no wrong cell, and with few pictures to name."""

from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

import couloir
import printed
from couloir.formats.scanning.grids import find_grids, grid_between
from couloir.formats.scanning.hidden_kinds import kinds

FLAGSHIP = couloir.load(Path(__file__).parents[2] / "instances" / "flagship.book")
RULED = printed.LAYOUTS["ruled"]
# Three pairs of look-alikes, of which one occurs once; a tile with two drawings; and two others.
TILES = ["goblin", "troll", "rubble", "lava", "dwarf", "wolf", "orc", "."]


def random_book(pages, rows=7, columns=7, tiles=TILES):
    cells = np.random.default_rng(pages).choice(tiles, (pages, rows, columns)).tolist()
    cells[-1][1][2] = "titan" if "dwarf" in tiles else tiles[0]
    return replace(FLAGSHIP, pages=tuple(tuple(map(tuple, page)) for page in cells))


def read(book, sheets, folder, **options):
    """The result, once it is seen to have every page and no wrong cell."""
    result = couloir.import_book(printed.save_images(sheets, folder), **options)
    assert (len(result.book.pages), result.book.rows, result.book.columns) == (len(book.pages), book.rows, book.columns)
    assert printed.wrong_cells(book, [group.cells for group in result.groups]) == []
    return result


@pytest.mark.slow
@pytest.mark.parametrize("layout", printed.LAYOUTS)
@pytest.mark.parametrize(("spoil", "most"), [(printed.scanned, 16), (printed.photographed, 30)])
def test_each_layout_is_read_from_scans_and_photos(tmp_path, layout, spoil, most):
    book = random_book(4)
    result = read(book, printed.pages(book, printed.LAYOUTS[layout], spoil), tmp_path)
    assert len(result.groups) <= most
    assert result.doubts == ()


@pytest.mark.slow
def test_a_photo_may_show_a_spread(tmp_path):
    book = random_book(4, rows=8, columns=6)
    assert read(book, printed.pages(book, RULED, printed.photographed, spreads=True), tmp_path).doubts == ()


@pytest.mark.slow
def test_two_grids_that_meet_at_the_spine_are_cut_apart(tmp_path):
    book = random_book(2, rows=5, columns=5)
    joined = replace(book, pages=(tuple(left + right for left, right in zip(*book.pages, strict=True)),))
    sheets = [printed.page(joined, 2, RULED)[100:950]]
    assert [doubt.kind for doubt in read(book, sheets, tmp_path).doubts] == ["spread"]
    assert read(book, sheets, tmp_path, size=(5, 5)).doubts == ()


@pytest.mark.slow
def test_faint_and_blurred_pictures_are_told_apart(tmp_path):
    book = random_book(1, rows=9, columns=9, tiles=[*"0123456789", *"." * 10])
    small = cv2.resize(
        printed.page(book, 2, replace(RULED, line=4)), None, fx=0.4, fy=0.4, interpolation=cv2.INTER_AREA
    )
    faint = cv2.GaussianBlur(small, (0, 0), 2) * 0.35 + np.random.default_rng(0).normal(70, 3, small.shape)
    assert len(read(book, [faint.astype(np.uint8)], tmp_path, size=(9, 9)).groups) <= 20


@pytest.mark.slow
def test_prose_an_example_and_a_table_are_passed_over(tmp_path):
    book, prose = random_book(3), printed.prose(RULED)
    example = prose.copy()
    example[300:1002, 300:796] = cv2.resize(printed.page(book, 2, RULED), (496, 702), interpolation=cv2.INTER_AREA)
    table = printed.page(book, 2, replace(RULED, art="painted"))
    result = read(book, [example, *printed.pages(book, RULED), prose, table], tmp_path)
    assert (result.skipped, result.doubts) == ((1, 5, 6), ())


@pytest.mark.slow
def test_a_pdf_that_couloir_printed_is_read_back(tmp_path):
    book = couloir.load(Path(__file__).parents[2] / "instances" / "armoury.book")
    couloir.render(book, tmp_path / "book.pdf")
    result = couloir.import_book(tmp_path / "book.pdf")
    assert (len(result.book.pages), result.doubts) == (len(book.pages), ())
    assert printed.wrong_cells(book, [group.cells for group in result.groups]) == []
    assert len(result.groups) <= len({book.tile(cell) for cell in book.cells()}) + 3


@pytest.mark.slow
@pytest.mark.parametrize(("tile", "side"), [("moss", 4), ("spikes", 5), ("floor", 4)])
def test_the_strokes_of_one_repeated_picture_are_not_taken_for_seams(tmp_path, tile, side):
    book = couloir.parse("page 2\n" + f"{tile} " * side + f"\n{f'{tile} ' * side}" * (side - 1))
    book = book.with_tiles({"2:A1": "entrance", f"2:D{side}": "exit"})
    couloir.render(book, tmp_path / "book.pdf", legend=False, solution=False)
    read = couloir.import_book(tmp_path / "book.pdf", pages=(4, 4)).book
    assert (read.rows, read.columns) == (side, side)


@pytest.mark.slow
def test_corners_that_were_placed_by_hand_are_drawn_onto_the_lines():
    sheet = printed.page(FLAGSHIP, 2, RULED)
    (found,) = find_grids(sheet)
    rough = np.add(found.corners, [(9, -7), (-8, 6), (10, 8), (-6, -9)])
    assert np.abs(grid_between(sheet, rough.tolist(), (7, 7)).mesh - found.mesh).max() < 3
    with pytest.raises(couloir.InputError, match="clockwise"):
        grid_between(sheet, rough[::-1].tolist(), (7, 7))


def test_a_detail_below_the_tolerance_still_splits_a_group_that_noise_does_not():
    residues, members = np.random.default_rng(0).normal(0, 0.1, (60, 500)), np.arange(60)
    assert len(list(kinds(residues, members))) == 1
    residues[:20, 100:104] += 0.7
    assert sorted(part.tolist() for part in kinds(residues, members)) == [list(range(20)), list(range(20, 60))]
