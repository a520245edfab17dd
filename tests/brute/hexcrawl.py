"""The `hexcrawl` pack: hexagons, watches and meals, in place of the book's rules."""

from collections import namedtuple

from .tiles import names

TILES = names("entrance exit . wall rough rations")
WATCHES_A_DAY = 4

State = namedtuple("State", "cell removed clock meals hunger")


class Hexcrawl:
    def __init__(self, book):
        unknown = set(book.tiles.values()) - TILES
        assert not unknown, f"unknown tiles: {unknown}"
        self.book = book
        self.food = int(book.settings.get("food", 3))
        self.slots = int(book.settings.get("slots", 0))
        self.deadline = float(book.settings.get("watches", "inf"))

    def statuses(self, removed):
        tiles = self.book.tiles
        return {cell: "blocked" if tile == "wall" else "safe" for cell, tile in tiles.items()}

    def rooms(self):
        return []

    def layout_errors(self):
        return []

    def start(self, entrance):
        return State(entrance, frozenset(), 0, self.food, 0)

    def moves(self, state):
        # Rows count from 0 here, so the rows that sit to the right are the odd ones.
        lean = 1 if state.cell.row % 2 else -1
        offsets = [(-1, 0), (1, 0), (0, -1), (0, 1), (lean, -1), (lean, 1)]
        cells = [self.book.on_strip(state.cell, *offset) for offset in offsets]
        tries = [self._enter(state, cell) for cell in cells if cell and self.book.tiles[cell] != "wall"]
        return [after for after in tries if after.hunger <= self.slots and after.clock <= self.deadline]

    def _enter(self, state, cell):
        _, removed, clock, meals, hunger = state
        tile = "." if cell in removed else self.book.tiles[cell]
        for _ in range(2 if tile == "rough" else 1):
            clock += 1
            if clock % WATCHES_A_DAY == 0:
                meals, hunger = (meals - 1, 0) if meals else (0, hunger + 1)
        if tile == "rations":
            meals, removed = meals + 3, removed | {cell}
        return State(cell, removed, clock, meals, hunger)
