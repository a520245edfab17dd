"""The repair plays many edited books at once. Each of them, ground and played alone as a `Game`, must agree.

COULOIR_FUZZ=20 runs twenty times as many books.
"""

import os
from itertools import islice, pairwise
from random import Random

import pytest

import couloir
import random_books
from couloir.base.book import EMPTY
from couloir.diagnosis.masks import ANYONE, has
from couloir.diagnosis.variant_boards import OpeningBoards
from couloir.diagnosis.variant_graph import passage_of, unforced
from couloir.diagnosis.variant_walks import VariantWalks, force_along
from couloir.diagnosis.variants import Variants
from couloir.game.conditions import members
from couloir.game.exploring import Place, explore
from couloir.game.game import Game
from couloir.game.views import Forced
from couloir.rules.open_tiles import cells_on
from drawn import read_drawing

SEEDS = range(max(1, round(3 * float(os.environ.get("COULOIR_FUZZ", "1")))))
WEAPONS = ["bow", "sword", "mask", "molotov", "troll", "wolf", "zombie", "wall", EMPTY]
MOST_PLACES = 3000


def masked_book(rng):
    """Open ground with Masks, and villains to sneak past."""
    tiles = rng.choices([".", ".", ".", "mask", "troll", "goblin", "bow", "sword", "wall"], k=16)
    tiles[0], tiles[rng.choice([1, 4])], tiles[-1] = "entrance", "mask", "exit"
    return "page 2\n" + "".join(" ".join(tiles[row : row + 4]) + "\n" for row in range(0, 16, 4))


GENERATORS = {
    "weapons": (random_books.small_maze, WEAPONS),
    "mask": (masked_book, WEAPONS),
    "jungle": (random_books.jungle_book, ["jungle", "mire", "deep", "boat", "weak-left", "plant", "bow", EMPTY]),
    "hexcrawl": (random_books.hex_map, ["rations", "rough", "wall", EMPTY]),
    **{
        f"{name} dispute": (getattr(random_books, f"{name}_dispute"), [*tiles.replace("#", "wall").split(), "titan"])
        for name, tiles in random_books.DISPUTES.items()
    },
}


class Edited:
    """A book and some edits of it: all together as `variants`, and in `games` by number, unless it is not a book."""

    def __init__(self, text, edits_of):
        book = couloir.parse(text)
        self.game = game = Game(book)
        edits = [{}, *edits_of(game)]
        self.variants = Variants(game, range(game.strip.size), edits)
        books = [book.with_tiles({game.strip.cell(cell): tile for cell, tile in each.items()}) for each in edits]
        games = [Game(each, lenient=True) for each in books]
        self.flawed = sum(1 << number for number, each in enumerate(games) if each.flaws)
        self.games = {number: each for number, each in enumerate(games) if not each.flaws}

    def graph(self, forced):
        start, goal = self.game.ends
        cells = cells_on(self.game.book, self.game.book.page_numbers)
        return VariantWalks(self.variants, start, self.game.opening, cells, forced).toward(goal, [])


def random_edits(rng, game, tiles):
    """Mostly on the ground that a walker gets to, where they matter."""
    reached = {place.cell for place in islice(explore(game, [Place(game.entrance, game.opening)]), 300)}
    cells = [cell for cell in [*range(game.strip.size), *sorted(reached) * 4] if cell not in game.ends]
    return [{rng.choice(cells): rng.choice(tiles) for _edit in range(rng.randint(1, 2))} for _variant in range(6)]


def random_path(rng, game, length=30):
    """It prefers legal steps and new cells, but also walks into danger, over the Exit, and to any cell at all."""
    path, state = [game.entrance], game.opening
    for _step in range(length):
        written = sorted(game.table.atoms.ways_from(path[-1]))
        legal = [cell for cell in written if game.step(path[-1], cell, state)]
        anywhere = [cell for cell in range(game.strip.size) if cell != path[-1]]
        targets = rng.choices([legal, written, anywhere], [16, 3, 1])[0] or written or anywhere
        path.append(min(targets, key=lambda cell: path.count(cell) + 1.5 * rng.random()))
        state = game.force(*path[-2:], state).state
    return path


def names(game, state):
    return {game.conditions.names[index] for index in members(state.fluents)}


def assert_same_steps(edited, path):
    """The refusals and shortfalls of the whole path; then the board, the fluents and the counts after each step."""
    variants = edited.variants
    refused, short = force_along(variants, path, edited.game.opening)
    for number, game in edited.games.items():
        arrivals = game.force_along(path)
        assert [has(mask, number) for mask in refused] == [arrival.refused for arrival in arrivals]
        assert any(has(mask, number) for mask in short) == any(arrival.short for arrival in arrivals)
        values, me = variants.opening, 1 << number
        for step, (before, after) in zip(pairwise(path), pairwise(arrivals), strict=True):
            effects = variants.step(values, *step)
            [(counts, missing, _payers)] = variants.pay(values, step, before.state.counts, me)
            held = frozenset(names(game, before.state))
            fluents = effects.after(held - variants.threshold_names, me).union(variants.thresholds(counts))
            assert (fluents, counts, bool(missing)) == (names(game, after.state), after.state.counts, after.short)
            values = variants.changed(values, dict.fromkeys(held, 0) | dict.fromkeys(fluents, me))
            unsafe = {cell for cell in range(game.strip.size) if not has(variants.safe(values, cell), number)}
            assert unsafe == game.unsafe_cells(after.state).keys()


def can_win(game, closed=None):
    """By trying every legal move in every state. None if there are too many states."""
    start, goal = game.ends

    def toll(before, after):
        return None if passage_of((before.cell, after.cell)) == closed else 1

    for count, place in enumerate(explore(game, [Place(start, game.opening)], toll=toll)):
        if place.cell == goal or count == MOST_PLACES:
            return place.cell == goal or None
    return False


def assert_same_winners(edited, path):
    """With no help; with each of a few passages closed; and with the path's refused steps forced."""
    everyone = edited.variants.everyone
    arrivals = edited.game.force_along(path)
    steps = [step for step, arrival in zip(pairwise(path), arrivals[1:], strict=True) if arrival.refused]
    graph = edited.graph(dict.fromkeys(steps, everyone))
    winners, by_force = graph.winners(everyone, unforced), graph.winners(everyone, lambda _edge: ANYONE)
    without = graph.winners_without(dict.fromkeys(map(passage_of, pairwise(path[:5])), everyone), unforced)
    for number, game in edited.games.items():
        assert can_win(game) in (None, has(winners, number))
        assert can_win(Forced(game, steps)) in (None, has(by_force, number))
        for passage, mask in without.items():
            assert can_win(game, passage) in (None, has(mask, number))


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", GENERATORS)
def test_each_variant_plays_as_its_own_book_does(kind, seed):
    rng = Random(f"{kind} {seed}")
    generator, tiles = GENERATORS[kind]
    edited = Edited(generator(rng), lambda game: random_edits(rng, game, tiles))
    assert OpeningBoards(edited.variants, strict=False).flawed() == edited.flawed
    for game in rng.choices(list(edited.games.values()), k=2):
        path = random_path(rng, game)
        assert_same_steps(edited, path)
    assert_same_winners(edited, path)


def test_no_variant_walks_on_from_the_exit():
    edited = Edited(read_drawing("entrance exit . .")[0], lambda _game: [{3: "bow"}])
    assert force_along(edited.variants, [0, 1, 2, 1], edited.game.opening) == ([0, 0, 0b11, 0], [])
    assert_same_steps(edited, [0, 1, 2, 3, 2, 1])


def test_a_step_that_is_forced_from_the_exit_has_its_effects():
    edited = Edited("page 2\nentrance bazooka epilator excalibur exit boss", lambda _game: [{1: EMPTY}])
    assert_same_steps(edited, list(range(6)))
    assert "removed(5)" in names(edited.game, edited.game.force_along(range(6))[-1].state)
