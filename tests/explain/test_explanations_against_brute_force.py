"""Explanations of seeded random books, put to the brute force."""

from itertools import pairwise
from string import ascii_uppercase

import pytest
from hypothesis import note

import brute
import couloir
import random_books
from couloir.base.i18n import speaking
from couloir.explain.explainer import Explainer
from couloir.explain.faults import route_faults
from couloir.explain.hints import hint_with
from couloir.game.story import removed_cells
from test_against_brute_force import DISPUTES, compare_on


def status_after_wiping(text, kept, cell, removed=()):
    """The cell's status by the brute force, with an empty cell in place of every tile that is not kept."""
    kept, lines = set(map(str, kept)) - set(removed), []
    for line in text.splitlines():
        if line.startswith("page "):
            page, row = line.split()[1], 0
        elif line and ":" not in line:
            row += 1
            tiles = zip(ascii_uppercase, line.split(), strict=False)
            line = " ".join(tile if f"{page}:{column}{row}" in kept else "." for column, tile in tiles)
        lines.append(line)
    return brute.read("\n".join(lines)).statuses()[cell]


def assert_worded(explanation):
    for cause in explanation.causes + explanation.also:
        assert cause.text
        assert "{" not in cause.text
        assert "_" not in cause.text
        assert "because of" not in cause.text, "a shipped rule gave no cause"


def telling_cells(rng, explainer, statuses, moment, count):
    """Cells that rest on other tiles come first, since most cells of a book rest on none."""
    atoms = explainer.atoms(moment.state)
    claims = {cell: atoms.rest("_decides", *explainer.game.path([cell])) for cell in statuses}
    kinds = {}
    for cell in rng.sample(sorted(statuses), len(statuses)):
        reasons = [reason for (claim,) in claims[cell] for _rule, reason in atoms.rest("cause", claim)]
        kinds.setdefault(frozenset(reason.partition("(")[0] for reason in reasons), cell)
    return rng.sample(sorted(kinds.values()), min(count, len(kinds)))


@pytest.mark.slow
@compare_on(fragment=30, jungle_fragment=5, small_maze=5, hex_map=1, **DISPUTES)
def test_the_cited_tiles_keep_a_status_and_little_else_is_cited(text, rng):
    game, explainer = brute.read(text), Explainer(couloir.parse(text))
    walk = random_books.random_walk(rng, game) if rng.random() < 0.5 else []
    statuses, moment = game.statuses(walk), explainer.after(walk)
    removed = [str(cell) for cell in removed_cells(explainer.game, moment.state.fluents)]
    for cell in telling_cells(rng, explainer, statuses, moment, 8):
        with speaking(rng.choice(["en", "fr"])):
            explanation = explainer.cell(cell, moment)
        note(f"{cell} after {' '.join(walk)}: {explanation}")
        assert_worded(explanation)
        assert explanation.status == statuses[cell]
        if cell not in removed or game.book.readings["cleared"] != "safe":  # for then it is unlike an empty cell
            assert status_after_wiping(text, explanation.cells, cell, removed) == statuses[cell]
        if statuses[cell] != "safe" and not removed:
            assert_cites_little_else(text, game, explanation, cell)


def assert_cites_little_else(text, game, explanation, cell):
    """Only the rules that count may cite a tile that the status can do without: they cite all that they count."""
    counting = {3, 4, 7, 19}
    unsafe_alone = status_after_wiping(text, [cell], cell) != "safe"
    if not unsafe_alone and counting.isdisjoint(cause.rule for cause in explanation.causes):
        for spare in set(map(str, explanation.cells)) - {cell}:
            assert status_after_wiping(text, set(map(str, explanation.cells)) - {spare}, cell) != explanation.status
    assert [other for other in explanation.cells if game.tiles[str(other)] == "." and str(other) != cell] == []


@pytest.mark.slow
@compare_on(fragment=8, small_maze=8, jungle_book=4, hex_map=3, **DISPUTES)
def test_a_move_is_called_legal_exactly_when_it_is(text, rng):
    game, explainer = brute.read(text), Explainer(couloir.parse(text))
    walk = random_books.random_walk(rng, game)
    for length in {len(walk), (len(walk) + 1) // 2} - {0}:
        legal, moment = game.next_cells(walk[:length]), explainer.after(walk[:length])
        for target in legal + random_books.illegal_moves(rng, game, walk[:length])[:4]:
            explanation = explainer.move(walk[length - 1], target, moment)
            note(f"{' '.join(walk[:length])} then {target}: {explanation}")
            assert explanation.status == ("legal" if target in legal else "refused")
            assert explanation.causes
            assert_worded(explanation)


@pytest.mark.slow
@compare_on(small_maze=10, jungle_book=4, hex_map=3)
def test_a_route_has_faults_exactly_when_it_loses_and_the_first_is_where_it_breaks(text, rng):
    game = brute.read(text)
    walk = game.winning_walk() or random_books.random_walk(rng, game) or [rng.choice(sorted(game.tiles))]
    for _ in range(rng.randint(0, 2)):
        walk.insert(rng.randint(0, len(walk)), rng.choice(sorted(game.tiles)))
    note(f"route: {' '.join(walk)}")
    faults = route_faults(Explainer(couloir.parse(f"{text}route: {' '.join(walk)}\n")))
    assert (faults == ()) == game.wins(walk)
    broken = [index for index in range(len(walk)) if not game.legal(walk[: index + 1])]
    if broken:
        assert faults[0].index == broken[0]
    for fault in faults:
        assert_worded(fault.explanation)
        assert all("{" not in miss.cause.text for miss in fault.near_misses)


@pytest.mark.slow
@compare_on(small_maze=14, jungle_book=6, hex_map=5)
def test_a_hint_knows_whether_the_reader_can_win_and_which_move_lost(text, rng):
    game, explainer = brute.read(text), Explainer(couloir.parse(text))
    walk = random_books.random_walk(rng, game)
    note(f"after {' '.join(walk)}")
    hint = hint_with(explainer, walk, level=3)
    assert hint.can_win == bool(walk and game.can_win(walk))
    if walk and not hint.can_win and game.can_win(walk[:1]):
        number = hint.mistake_number
        assert game.can_win(walk[:number])
        assert not game.can_win(walk[: number + 1])
        assert tuple(map(str, hint.mistake)) == list(pairwise(walk))[number - 1]
    else:
        assert hint.mistake is None
