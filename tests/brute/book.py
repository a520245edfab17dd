"""The printed book: a reader for clean .book text, and the geometry of the strip."""

import re
from collections import namedtuple
from string import ascii_uppercase

Cell = namedtuple("Cell", "page column row")  # columns and rows count from 0

LEFT, RIGHT, UP, DOWN = SIDES = (-1, 0), (1, 0), (0, -1), (0, 1)

READINGS = {
    "edges": ("sides", "all", "effects"),
    "giants": ("through-walls", "sight"),
    "melee": ("pairs", "pooled"),
    "numbers": ("living", "bodies"),
    "chuck": ("opens-walls", "keeps-walls"),
    "arrows": ("through-walls", "stopped"),
    "oracle": ("opens-band", "keeps-band"),
    "masks": ("outside-zones", "any-creature"),
    "cleared": ("zones-stay", "safe"),
}


def address(cell):
    return f"{cell.page}:{ascii_uppercase[cell.column]}{cell.row + 1}"


def spread(page):
    return page // 2


def other_face(page):
    return page + 1 if page % 2 else page - 1


def parse(text):
    pages, headers, page = {}, [], None
    for raw_line in text.splitlines():
        line = raw_line.split("//")[0].strip()
        if found := re.fullmatch(r"page\s+(\d+)", line):
            page = int(found[1])
            pages[page] = []
        elif found := re.fullmatch(r"(\w+):\s*(.*)", line):
            headers.append((found[1], found[2], page))
        elif line:
            pages[page].append(line.lower().replace("#", "wall").split())
    return Book(pages, headers)


class Book:
    def __init__(self, pages, headers):
        sizes = {(len(rows), len(row)) for rows in pages.values() for row in rows}
        [(self.height, self.width)] = sizes
        self.tiles = {
            Cell(page, column, row): tile
            for page, rows in pages.items()
            for row, tiles in enumerate(rows)
            for column, tile in enumerate(tiles)
        }
        self._cells_of = {}
        for cell, tile in self.tiles.items():
            self._cells_of.setdefault(tile, []).append(cell)

        def values(wanted):
            return [value for word, value, _ in headers if word == wanted]

        self.readings = {name: choices[0] for name, choices in READINGS.items()}
        self.readings.update(value.split("=") for value in values("reading"))
        assert all(value in READINGS[name] for name, value in self.readings.items())
        self.settings = dict(value.split("=") for value in values("set"))
        [self.pack] = set(values("rules")) or [None]
        self.rooms = [self._rectangle(value) for value in values("room")]
        self.route = " ".join(values("route")).split()
        self.medusa_spreads = {spread(page) for word, _, page in headers if word == "rule"}

    def _rectangle(self, text):
        found = re.fullmatch(r"(\d+):([A-Z])(\d+)-(?:(\d+):)?([A-Z])(\d+)", text)
        one = Cell(int(found[1]), ascii_uppercase.index(found[2]), int(found[3]) - 1)
        other = Cell(int(found[4] or found[1]), ascii_uppercase.index(found[5]), int(found[6]) - 1)
        left, right = sorted([self.along(one), self.along(other)])
        top, bottom = sorted([one.row, other.row])
        return {cell for cell in self.tiles if left <= self.along(cell) <= right and top <= cell.row <= bottom}

    def find(self, tile):
        return self._cells_of.get(tile, [])

    def along(self, cell):
        """The cell's column on the strip."""
        return cell.page * self.width + cell.column

    def on_strip(self, cell, across, down):
        """The cell at an offset that does not fold, or None."""
        target = Cell(*divmod(self.along(cell) + across, self.width), cell.row + down)
        return target if target in self.tiles else None

    def shift(self, cell, across, down):
        """The other cell at an offset, folded if the reading `edges` says so, or None."""
        level = self.on_strip(cell, across, 0)
        if level is None:
            return None
        page, column, row = level.page, level.column, level.row + down
        if self.readings["edges"] != "sides" and not 0 <= row < self.height:
            page, column = other_face(page), self.width - 1 - column
            row = -1 - row if row < 0 else 2 * self.height - 1 - row
        target = Cell(page, column, row)
        return target if target in self.tiles and target != cell else None

    def walked(self, cell, across, down):
        """The same for the walker, who crosses a fold only under `edges=all`."""
        return (self.shift if self.readings["edges"] == "all" else self.on_strip)(cell, across, down)

    def at_offsets(self, cell, offsets):
        return {self.shift(cell, *offset) for offset in offsets} - {None}

    def straight(self, cell, distance):
        """The cells at exactly this distance in the four directions."""
        return self.at_offsets(cell, [(x * distance, y * distance) for x, y in SIDES])

    def touching(self, cell):
        return self.straight(cell, 1)

    def ring(self, cell, radius=1):
        span = range(-radius, radius + 1)
        return self.at_offsets(cell, [(x, y) for x in span for y in span])

    def rays(self, cell):
        """The four halves of the cell's lines, each from the nearest cell outward."""
        for side in SIDES:
            ray, ahead = [], self.on_strip(cell, *side)
            while ahead and spread(ahead.page) == spread(cell.page):
                ray.append(ahead)
                ahead = self.on_strip(ahead, *side)
            yield ray

    def groups(self, cells):
        """The cells, split into groups joined by touching."""
        left, groups = set(cells), []
        while left:
            group, fresh = set(), {min(left)}
            while fresh:
                group |= fresh
                left -= fresh
                fresh = {near for cell in fresh for near in self.touching(cell)} & left
            groups.append(group)
        return groups
