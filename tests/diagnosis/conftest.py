from dataclasses import replace
from pathlib import Path

import pytest

import brute
import couloir
from couloir.publish.saving import save

DRAFTS = Path(__file__).parents[2] / "instances" / "drafts"


@pytest.fixture(scope="session")
def draft():
    """The text of a sample draft, after some extra lines: `draft("sound", "lock: 2:A1")`."""

    def read(name, *lines, route=True):
        own = (DRAFTS / f"{name}.book").read_text(encoding="utf-8").splitlines()
        return "\n".join([*lines, *(line for line in own if route or not line.startswith("route:"))]) + "\n"

    return read


@pytest.fixture(scope="session")
def assert_sound(tmp_path_factory):
    """Asks the brute force whether all that a fix says it does makes the book unique, with its lines true."""
    path = tmp_path_factory.mktemp("mended") / "mended.book"

    def game_of(book):
        save(replace(book, route=(), required=(), locks=()), path)
        return brute.read(path.read_text(encoding="utf-8"))

    def confirm(book, fix, strict=False):
        required = tuple(cell for cell in book.required if f"require: {cell}" not in fix.dropped)
        traps = tuple(cell for cell in book.traps if f"trap: {cell}" not in fix.dropped)
        book = replace(book, route=fix.route or book.route, required=required, traps=traps)
        mended = book.with_tiles(dict(fix.edits))
        assert mended == fix.book
        assert not any(lock.covers(edit.cell) for lock in book.locks for edit in fix.edits)
        game = game_of(mended)
        assert game.verdict(strict) == "unique"
        if None in book.route:
            assert couloir.check(mended, strict=strict).intended == "confirmed"
        elif book.route:
            assert game.wins(book.route)
            assert game.is_route(game.trace(book.route, strict), strict)
        for cell in book.required:
            assert game_of(mended.with_tiles({cell: "."})).verdict() == "none"

    return confirm
