"""The simulated readers win a book that asks nothing of them, and lose one that does."""

import pytest

import couloir
from couloir.game.game import Game
from couloir.generator.layout import Lattice
from couloir.generator.readers import winning_readers

ROUND = "page 3\nentrance . {}\n# . #\n# . .\npage 4\n{} . exit\n# . #\n. . #\n"


@pytest.mark.parametrize(
    ("text", "winners"),
    [
        (ROUND.format("troll", "."), ["looks", "weapons", "leaf"]),
        (ROUND.format("wolf", "wolf"), []),  # the pack lies on both faces of the leaf
        ("page 2\nentrance wolf wolf exit\n. # # .\n. . . .\n", ["leaf"]),
        ("page 2\nentrance orc dwarf exit\n", ["leaf"]),
        ("page 2\nentrance . . exit\n# wolf # #\n# wolf sword #\n", ["looks", "leaf"]),
        ("page 2\nentrance sword dragon exit\n", ["looks", "weapons", "leaf"]),
    ],
)
def test_who_wins(text, winners):
    book = couloir.parse(text)
    assert couloir.check(book).verdict == "unique"
    assert winning_readers(Game(book), Lattice.of(book)) == winners
