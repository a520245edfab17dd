"""What a tile looks like: the status that the rules give it by itself, on an empty page with no local rule."""

from couloir.game.bench import bench_of
from couloir.game.game import Game
from couloir.rules.facts import printed_tiles


def looks_of(game: Game) -> list[str]:
    """For each cell, what its printed tile would be by itself: "safe", "deadly" or "blocked"."""
    names = printed_tiles(game.book)
    looks = bench_of(game.book).looks(names)
    return [looks[name] for name in names]
