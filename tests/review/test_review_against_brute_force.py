"""What `lint` and `readings` claim of seeded random books is put to the brute force.

COULOIR_FUZZ=20 runs twenty times as many books. A failure prints the book's text.
"""

import os
from collections import defaultdict
from itertools import product
from random import Random

import pytest

import brute
import couloir
import random_books
from brute.book import READINGS, address
from couloir.review.lint import lint
from couloir.review.readings import readings

FUZZ = float(os.environ.get("COULOIR_FUZZ", "1"))
TOOLS = {"bow", "sword", "mask", "molotov", "bazooka", "epilator", "excalibur", "boat"}


def on_books(**counts):
    """Make a test of a function of a book's text, which returns False for a book that it cannot use."""

    def decorate(compare):
        @pytest.mark.parametrize("generator", counts)
        def test(generator):
            wanted = max(1, round(counts[generator] * FUZZ))
            for seed in range(30 * wanted):
                text = getattr(random_books, generator)(Random(f"{compare.__name__} {seed}"))
                try:
                    wanted -= compare(text) is not False
                except brute.TooBig:
                    continue
                except AssertionError as failure:
                    failure.add_note(text)
                    raise
                if not wanted:
                    break
            assert not wanted, "too few of the books could be compared"

        return test

    return decorate


def with_tile(text, cell, tile):
    game = brute.read(text)
    book = game.book
    place = next(each for each in book.tiles if address(each) == cell)
    book.find(book.tiles[place]).remove(place)
    book.tiles[place] = tile
    return brute.Game(book, 50_000)


def with_safe_cell(text, cell):
    game = brute.read(text)
    if game.book.pack == "hexcrawl":
        return with_tile(text, cell, ".")
    place, board = game._cells[cell], game._rules.board

    def sheltering(removed):
        changed = board(removed)
        changed.status[place] = "safe"
        changed.menaces.discard(place)
        return changed

    game._rules.board = sheltering
    return game


def state_graph(game):
    """Each state's successors, and the states from which the Exit can be reached."""
    arrows, sources, pending = {}, defaultdict(list), game._starts()
    while pending:
        if (state := pending.pop()) not in arrows:
            arrows[state] = game._moves(state)
            pending += arrows[state]
            for after in arrows[state]:
                sources[after].append(state)
    hopeful, pending = set(), [state for state in arrows if game._has_won(state)]
    while pending:
        if (state := pending.pop()) not in hopeful:
            hopeful.add(state)
            pending += sources[state]
    return arrows, hopeful


def cells_of(result, code):
    return {str(cell) for warning in result.warnings if warning.code == code for cell in warning.cells}


@pytest.mark.slow
@on_books(small_maze=14, long_book=5, jungle_book=4, hex_map=2)
def test_route_warnings_are_true_and_none_is_missed(text):
    game, result = brute.read(text), lint(couloir.parse(text))
    assert result.verdict == game.verdict()
    if result.verdict == "none":
        return False
    tools = [cell for cell, tile in game.tiles.items() if tile in TOOLS]
    assert cells_of(result, "idle-weapon") == {cell for cell in tools if with_tile(text, cell, ".").winning_walk()}
    for warning in result.warnings:
        if warning.code == "no-way-back":
            assert not game.can_win(warning.walk)
    arrows, hopeful = state_graph(game)
    bosses = game.book.find("boss")
    wins = [state for state in arrows if game._has_won(state)]
    assert cells_of(result, "boss-bypassed") == {
        address(boss) for boss in bosses if any(boss not in state.removed for state in wins)
    }
    if not game.book.pack:
        fatal = {address(after.cell) for state in hopeful for after in arrows[state] if after not in hopeful}
        assert cells_of(result, "no-way-back") <= fatal
        if len({cell.page for cell in game.book.tiles}) <= 4 and len(arrows) < 1000:
            assert cells_of(result, "no-way-back") == fatal
    return True


@pytest.mark.slow
@on_books(small_maze=6, long_book=2, jungle_book=2, hex_map=1)
def test_the_fragile_cells_are_those_whose_shelter_gives_several_routes(text):
    game = brute.read(text)
    if game.verdict() != "unique":
        return False
    suspects = [cell for cell, tile in game.tiles.items() if game.book.pack != "hexcrawl" or tile == "wall"]
    expected = {cell for cell in suspects if with_safe_cell(text, cell).verdict() == "several"}
    assert set(map(str, lint(couloir.parse(text), fragile=True).fragile)) == expected
    return True


@pytest.mark.slow
@on_books(fragment=8, small_maze=4, long_book=1, jungle_book=1, oracle_dispute=1, masks_dispute=1, cleared_dispute=1)
def test_a_reading_is_sensitive_just_when_it_changes_the_set_of_routes(text):
    game, result = brute.read(text), readings(couloir.parse(text))
    assert [each.name for each in result.alternatives] == [
        name for name in sorted(READINGS) for _ in READINGS[name][1:]
    ]
    for each in result.alternatives:
        other = brute.read(f"{text}reading: {each.name}={each.other}\n")
        assert each.value == game.book.readings[each.name]
        opening, changed = game.statuses(), other.statuses()
        assert {str(cell.cell) for cell in each.cells if not cell.after} == {
            cell for cell in opening if opening[cell] != changed[cell]
        }
        for cell in each.cells:
            if not cell.after or (game.legal(cell.after) and other.legal(cell.after)):
                statuses = [version.statuses(cell.after)[str(cell.cell)] for version in (game, other)]
                assert statuses == [cell.status, cell.other_status]
        if other.layout_errors():
            assert (each.verdict, each.sensitive) == ("not-a-book", True)
            continue
        assert each.verdict == other.verdict()
        if each.sensitive is not None:
            assert each.sensitive == (game.routes() != other.routes())
        for walk, owner, rival in ((each.lost_route, game, other), (each.new_route, other, game)):
            assert not walk or owner.trace(walk) in owner.routes() - rival.routes()


@pytest.mark.slow
@on_books(oracle_dispute=2, masks_dispute=3, cleared_dispute=3)
def test_the_smallest_sets_of_readings_are_those_that_trying_every_set_gives(text):
    text = "".join(line for line in text.splitlines(keepends=True) if not line.startswith("reading:"))
    game = brute.read(text)
    if game.layout_errors() or game.verdict() == "unique":
        return False
    every_set = [
        {name: value for name, value in zip(READINGS, values, strict=True) if value != READINGS[name][0]}
        for values in product(*READINGS.values())
    ]
    expected = []
    for changes in sorted(every_set, key=len):
        if expected and len(changes) > len(expected[0]):
            break
        other = brute.read("".join(f"reading: {name}={value}\n" for name, value in changes.items()) + text)
        if not other.layout_errors() and other.verdict() == "unique":
            expected.append(changes)
    result = readings(couloir.parse(text))
    assert result.complete
    assert sorted(sorted(each.items()) for each in result.unique_under) == sorted(
        sorted(each.items()) for each in expected
    )
    return True
