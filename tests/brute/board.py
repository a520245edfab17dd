"""The board for one set of removed tiles, worked out from nothing, one stage after another."""

from collections import Counter

from .book import DOWN, LEFT, RIGHT, UP, spread
from .tiles import IMMUNE, NUMBERS, PITFALLS, PREY

ATTACKS = {3: RIGHT, 4: LEFT, 5: DOWN, 6: UP}


class Board:
    def __init__(self, book, tile_set, removed):
        self.book = book
        self.tile_set = tile_set
        self.removed = removed
        self.tiles = book.tiles | dict.fromkeys(removed, ".")
        # `bodies` and `living` both map a cell to the kind of its creature.
        self.bodies = {cell: self._identity(cell) for cell in self.printed(*tile_set.creatures)}
        self.living = dict(self.bodies)
        self._kill(self._crushed())
        self.band = self._band()
        self.opaque = self.band | self.printed(*tile_set.opaque)
        stoned, self.statues = self._gazes()
        self._kill(stoned | self.statues)
        self._spread_vampires()
        self._kill(self._fallen())
        self.packs = [group for group in book.groups(self.alive("wolf")) if len(group) >= 2]
        self.hostile = self._hostile()
        self.endangered = self._endangered()
        self.rooms = self._chuck_pages() + self._oracle_circles()
        sheltered = self._sheltered()
        self.menaces = self.hostile - sheltered
        self.status = (
            dict.fromkeys(self.tiles, "safe")
            | dict.fromkeys(self.hostile | self.endangered | self._traps(), "deadly")
            | dict.fromkeys(self.printed(*tile_set.blocking) | self.statues | self.band, "blocked")
            | dict.fromkeys(sheltered, "safe")
        )

    def printed(self, *tiles):
        return {cell for tile in tiles for cell in self.book.find(tile)} - self.removed

    def alive(self, *kinds):
        return {cell for cell, kind in self.living.items() if kind in kinds}

    def _kill(self, cells):
        for cell in cells:
            del self.living[cell]

    def _identity(self, cell):
        visited = set()
        while self.tiles.get(cell) == "mimic" and cell not in visited:
            visited.add(cell)
            cell = self.book.on_strip(cell, *(LEFT if cell.page % 2 else RIGHT))
        tile = self.tiles.get(cell)
        return tile if tile in self.tile_set.creatures else "mimic"

    def _crushed(self):
        giants, between = self.alive("giant"), set()
        for ray in (ray for giant in giants for ray in self.book.rays(giant)):
            for distance, cell in enumerate(ray):
                if self.tiles[cell] == "wall" and self.book.readings["giants"] == "sight":
                    break
                if cell in giants:
                    between.update(ray[:distance])
        return (between & set(self.living)) - self.alive("giant", *IMMUNE)

    def _band(self):
        return {
            cell
            for titan in self.alive("titan")
            for cell in self.tiles
            if abs(cell.row - titan.row) <= 1 and abs(spread(cell.page) - spread(titan.page)) <= 1
        }

    def _seen_from(self, viewer):
        seen = set()
        if viewer not in self.opaque:
            for ray in self.book.rays(viewer):
                for cell in ray:
                    if cell in self.opaque:
                        break
                    seen.add(cell)
        return seen

    def _gazes(self):
        stoned, statues = set(), set()
        for medusa in self.alive("medusa"):
            if spread(medusa.page) in self.book.medusa_spreads:
                seen = self._seen_from(medusa)
                if seen & self.printed("mirror"):
                    stoned.add(medusa)
                else:
                    statues |= (seen & set(self.living)) - self.alive("medusa", *IMMUNE)
        return stoned, statues

    def _spread_vampires(self):
        vampires = self.alive("vampire")
        for group in self.book.groups(vampires | self.alive(*PREY)):
            if group & vampires:
                self.living.update(dict.fromkeys(group, "vampire"))

    def _fallen(self):
        orcs, dwarves = self.alive("orc"), self.alive("dwarf")
        if self.book.readings["melee"] == "pooled":
            fights = [(mob & orcs, mob & dwarves) for mob in self.book.groups(orcs | dwarves)]
        else:
            fights = [
                (orc_group, dwarf_group)
                for orc_group in self.book.groups(orcs)
                for dwarf_group in self.book.groups(dwarves)
                if any(self.book.touching(orc) & dwarf_group for orc in orc_group)
            ]
        fallen = set()
        for one, other in fights:
            if len(one) <= len(other):
                fallen |= one
            if len(other) <= len(one):
                fallen |= other
        return fallen

    def _hostile(self):
        mages, rats, scrolls = self.alive("mage"), self.alive("rat"), self.printed("scroll")
        calm_pages = {mage.page for mage in mages}
        calm_ghosts = {ghost for ghost in self.alive("ghost") if ghost.page in calm_pages}
        rats_on = Counter(spread(rat.page) for rat in rats)
        return set().union(
            self.alive(*self.tile_set.hostile) - calm_ghosts,
            {rat for rat in rats if rats_on[spread(rat.page)] >= 10},
            {mage for mage in mages if self.book.ring(mage) & scrolls},
            *self.packs,
        )

    def _endangered(self):
        cells = set()
        for lava in self.printed("lava"):
            cells |= self.book.touching(lava)
        for reaper in self.alive(*self.tile_set.far_reaching):
            cells |= {reaper} | self.book.ring(reaper, 2)
        for pack in self.packs:
            if side := ATTACKS.get(min(len(pack), 6)):
                cells |= {self.book.shift(wolf, *side) for wolf in pack} - self.alive("wolf")
        if self.book.readings["cleared"] == "safe":
            cells -= self.removed
        return cells - {None}

    def _traps(self):
        book, thieves, mages = self.book, self.alive("thief"), self.alive("mage")
        counted = set(self.bodies if book.readings["numbers"] == "bodies" else self.living)
        lit = set().union(*map(self._seen_from, self.printed("torch")))
        return set().union(
            self.printed(*PITFALLS),
            {
                number
                for number in self.printed(*NUMBERS)
                if len(book.ring(number) & counted) != int(self.tiles[number])
            },
            {treasure for treasure in self.printed("gold", "gem") if book.touching(treasure) & thieves},
            {scroll for scroll in self.printed("scroll") if book.ring(scroll) & mages},
            self.printed("shadow") - lit,
        )

    def _chuck_pages(self):
        pages = sorted({chuck.page for chuck in self.alive("chuck")})
        return [{cell for cell in self.tiles if cell.page == page} for page in pages]

    def _oracle_circles(self):
        kept = self.printed("wall") | (self.band if self.book.readings["oracle"] == "keeps-band" else set())
        return [
            {oracle} | (self.book.ring(oracle) - kept)
            for oracle in sorted(self.alive("oracle"))
            if len(self.book.ring(oracle) & self.hostile) >= 4
        ]

    def _sheltered(self):
        cells = self.alive("oracle").union(*self.rooms)
        if self.book.readings["chuck"] == "keeps-walls":
            cells -= self.printed("wall")
        return cells
