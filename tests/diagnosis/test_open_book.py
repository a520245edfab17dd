"""An open book plays many edited books at once. Each of them, ground and played alone as a `Game`, must agree.

COULOIR_FUZZ=20 runs twenty times as many books.
"""

import os
from collections import defaultdict
from itertools import islice, pairwise
from random import Random

import pytest

import couloir
import random_books
from couloir.base.book import EMPTY
from couloir.diagnosis.masks import Masks, has
from couloir.diagnosis.open_book import OpenBook
from couloir.diagnosis.tile_solver import TileSolver
from couloir.game.exploring import Place, explore
from couloir.game.game import Game
from couloir.rules.facts import printed_tiles

SEEDS = range(max(1, round(2 * float(os.environ.get("COULOIR_FUZZ", "1")))))
WEAPONS = ["bow", "sword", "mask", "molotov", "troll", "wolf", "zombie", "wall", EMPTY]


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
}


class Edited:
    """A book and some edits of it: together as `masks` and for a `solver`, and each by itself in `games`."""

    def __init__(self, text, edits_of):
        book = couloir.parse(text)
        self.game = game = Game(book)
        tiles = printed_tiles(book)
        self.edits = [{cell: tile for cell, tile in each.items() if tile != tiles[cell]} for each in edits_of(game)]
        self.edits.append({})
        self.erased = min(set().union(*self.edits))
        printed = {cell: defaultdict(int) for each in self.edits for cell in each}
        for number, each in enumerate(self.edits):
            for cell, masks in printed.items():
                masks[each.get(cell, tiles[cell])] |= 1 << number
        self.masks = OpenBook(book, Masks(len(self.edits)), printed, erasable=[self.erased])
        options = {cell: {tile: int(tile != tiles[cell]) for tile in each} for cell, each in printed.items()}
        self.solver = TileSolver(book, options, erasable=[self.erased])
        self.games = [self.game_with(each) for each in self.edits]

    def game_with(self, edits):
        game = self.game
        return Game(game.book.with_tiles({game.strip.cell(cell): tile for cell, tile in edits.items()}), lenient=True)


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


def assert_same_walk(edited, path, erased=None):
    """The masks have each refusal and shortfall. The solver is asked about the legal part, and one more step."""
    steps, solver = edited.masks.walk(path, erased), edited.solver
    for number, edits in enumerate(edited.edits):
        game = edited.games[number] if erased is None else edited.game_with(edits | {erased: EMPTY})
        arrivals = game.force_along(path)
        assert [not has(step.allowed, number) for step in steps] == [arrival.refused for arrival in arrivals]
        assert [any(has(mask, number) for mask in step.short) for step in steps] == [each.short for each in arrivals]
        legal = len(game.replay(path))
        for length in {max(1, legal), min(len(path), legal + 1)}:
            wishes = [solver.book.legal(path[:length], erased), *solver.exactly(edits)]
            assert solver.solve(wishes).tiles == (edits if length <= legal else None)


def assert_doubt_is_sound(edited, path):
    """With every fluent in doubt, a legal step may be taken, and a quiet one is legal and changes nothing."""
    book = edited.masks
    board = book.board(dict.fromkeys(book.fluents, book.logic.true), {})
    for number, game in enumerate(edited.games):
        for step, arrival in zip(pairwise(path), game.force_along(path), strict=False):
            if step[0] != game.ends[1]:
                after = game.step(*step, arrival.state)
                assert has(book.may_step(board, step), number) or after is None
                assert not has(book.is_quiet(board, step), number) or after == arrival.state


@pytest.mark.slow
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("kind", GENERATORS)
def test_each_choice_of_tiles_plays_as_its_own_book_does(kind, seed):
    rng = Random(f"{kind} {seed}")
    generator, tiles = GENERATORS[kind]
    edited = Edited(generator(rng), lambda game: random_edits(rng, game, tiles))
    for number, game in enumerate(edited.games):
        assert any(has(mask, number) for _cell, mask in edited.masks.flaws()) == bool(game.flaws)
    for erased in (None, edited.erased):
        path = random_path(rng, rng.choice(edited.games))
        assert_same_walk(edited, path, erased)
        assert_doubt_is_sound(edited, path)


def test_no_walk_goes_on_from_the_exit():
    edited = Edited("page 2\nentrance exit . .", lambda _game: [{3: "bow"}])
    assert [step.allowed for step in edited.masks.walk([0, 1, 2, 1])] == [0b11, 0b11, 0, 0b11]


def test_the_solver_finds_the_fewest_changes_and_of_those_the_most_welcome():
    book = couloir.parse("page 2\nentrance . . . exit\n# # lava # #")
    solver = TileSolver(book, {5: {"lava": 0, "wall": 2, EMPTY: 1}, 3: {"wall": 0, EMPTY: 1}})
    assert solver.solve([solver.book.legal([0, 2, 4, 6, 8])], "fewest") == ({5: EMPTY}, True, ())


def test_the_solver_names_the_wishes_that_clash():
    solver = TileSolver(couloir.parse("page 2\nentrance troll exit"), {1: {"troll": 0, EMPTY: 1}})
    wishes = [solver.book.legal([0, 1, 2]), solver.kept[1]]
    tiles, is_certain, core = solver.solve(wishes)
    assert (tiles, is_certain, set(core)) == (None, True, set(wishes))
