"""A book under construction for the random generators: one grid for the whole strip.

A spot is (x, y), with x counted from the first column of the first page.
"""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from random import Random
from string import ascii_uppercase

import brute
from brute.book import SIDES

CAP = 2000  # states; a sketch that needs more is thrown away


@lru_cache(maxsize=8)
def _read(text):
    return brute.read(text, CAP)


@dataclass
class Sketch:
    rng: Random
    first_page: int
    pages: int
    width: int
    height: int
    grid: dict = field(default_factory=dict)
    headers: list = field(default_factory=list)
    medusa_pages: set = field(default_factory=set)
    lanes: list = field(default_factory=list)  # the spots that were carved out to be walked on

    @property
    def length(self):
        return self.pages * self.width

    def copy(self):
        return replace(
            self,
            grid=dict(self.grid),
            headers=list(self.headers),
            medusa_pages=set(self.medusa_pages),
            lanes=list(self.lanes),
        )

    def fill(self, tiles):
        self.grid = {(x, y): self.rng.choice(tiles) for x in range(self.length) for y in range(self.height)}

    def put(self, spot, tile):
        """Draw a tile, unless that would spoil the layout."""
        if spot in self.grid and self.grid[spot] not in ("entrance", "exit", "tunnel"):
            self.grid[spot] = tile

    def holding(self, *tiles):
        return [spot for spot, tile in self.grid.items() if tile in tiles]

    def page(self, spot):
        return self.first_page + spot[0] // self.width

    def on_pages(self, *pages):
        return [spot for spot in self.grid if self.page(spot) in pages]

    def on_spread(self, spot):
        left = self.page(spot) // 2 * 2
        return self.on_pages(left, left + 1)

    def around(self, spot, offsets):
        spots = [(spot[0] + x, spot[1] + y) for x, y in offsets]
        return [other for other in spots if other != spot and other in self.grid]

    def straight(self, spot, *distances):
        return self.around(spot, [(x * far, y * far) for far in distances or [1] for x, y in SIDES])

    def ring(self, spot, radius=1):
        span = range(-radius, radius + 1)
        return self.around(spot, [(x, y) for x in span for y in span])

    def address(self, spot):
        return f"{self.page(spot)}:{ascii_uppercase[spot[0] % self.width]}{spot[1] + 1}"

    def spot(self, address):
        page, place = address.split(":")
        return (int(page) - self.first_page) * self.width + ascii_uppercase.index(place[0]), int(place[1:]) - 1

    def text(self):
        lines = list(self.headers)
        for index in range(self.pages):
            columns = range(index * self.width, (index + 1) * self.width)
            lines += ["", f"page {self.first_page + index}"]
            if self.first_page + index in self.medusa_pages:
                lines.append("rule: medusa")
            for y in range(self.height):
                lines.append(" ".join(self.grid[x, y].ljust(8) for x in columns).rstrip())
        return "\n".join(lines).lstrip() + "\n"

    def game(self):
        return _read(self.text())

    def solve(self):
        """The spots of a shortest win, [] if there is none, or None if this is not a small, well-formed book."""
        try:
            walk = self.game().winning_walk()
        except (brute.TooBig, brute.BadLayout):
            return None
        return [self.spot(address) for address in walk or []]

    def carve(self, loops):
        """Dig a tree of corridors with the Entrance at its left end, then open a few loops."""
        start = (0, self.rng.randrange(self.height))
        dug, trail = {start: None}, [start]
        while trail:
            # Now and then, dig from an older spot, so that there are many dead ends.
            here = self.rng.choice(trail) if self.rng.random() < 0.15 else trail[-1]
            fresh = [
                spot
                for spot in self.straight(here)
                if spot not in dug and sum(near in dug for near in self.straight(spot)) == 1
            ]
            if fresh:
                trail.append(self.rng.choice(fresh))
                dug[trail[-1]] = None
            else:
                trail.remove(here)
        rock = [spot for spot in self.grid if spot not in dug]
        self.lanes = [*dug, *self.rng.sample(rock, min(loops, len(rock)))]
        self.grid.update(dict.fromkeys(self.lanes, "."))
        self.grid[start] = "entrance"
        # An Exit short of the far end leaves room for weapons that lie beyond it.
        by_distance = sorted(self.lanes[1:])
        self.put(self.rng.choice(by_distance[-self.rng.choice([1, 1, len(by_distance) // 3 + 1]) :]), "exit")

    def mirror(self):
        """Turn the strip end for end, so that the walk runs toward the first page."""
        self.grid = {(self.length - 1 - x, y): tile for (x, y), tile in self.grid.items()}
        self.lanes = [(self.length - 1 - x, y) for x, y in self.lanes]
