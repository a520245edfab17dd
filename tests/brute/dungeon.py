"""The moves of the book's own rules, and what happens on arriving."""

from collections import namedtuple
from functools import cache

from .board import Board
from .book import SIDES, other_face
from .tiles import BOSS_WEAPONS, IMMUNE, TileSet

# `swords` holds the pages where the carried Swords were found; `kept` holds tile names.
State = namedtuple("State", "cell removed swords kept spent")


class Dungeon:
    tile_set = TileSet()

    def __init__(self, book):
        unknown = set(book.tiles.values()) - self.tile_set.everything
        assert not unknown, f"unknown tiles: {unknown}"
        self.book = book
        self.board = cache(lambda removed: Board(book, self.tile_set, removed))
        self.shift = cache(book.walked)

    def statuses(self, removed):
        return self.board(removed).status

    def rooms(self):
        return self.board(frozenset()).rooms

    def layout_errors(self):
        errors = [("pack", pack) for pack in self.board(frozenset()).packs if len(pack) > 6]
        tunnels = self.book.find("tunnel")
        for front in sorted({min(cell.page, other_face(cell.page)) for cell in tunnels}):
            on_leaf = [cell for cell in tunnels if cell.page in (front, front + 1)]
            if sorted(cell.page for cell in on_leaf) != [front, front + 1]:
                errors.append(("tunnel", on_leaf))
        return errors

    def start(self, entrance):
        return State(entrance, frozenset(), frozenset(), frozenset(), 0)

    def moves(self, state):
        return list(dict.fromkeys(after for _, after in self.headed_moves(state)))

    def headed_moves(self, state):
        """Each legal move as its direction (None for a tunnel) and the state that follows."""
        for move, side, target in self._attempts(state):
            after = self._arrive(state, target, slays=move == "slay")
            if move == "sneak" or self.board(after.removed).status[target] == "safe":
                yield side, after

    def _attempts(self, state):
        board, here = self.board(state.removed), state.cell
        for side in SIDES:
            near = self.shift(here, *side)
            if near is None:
                continue
            if board.status[near] == "safe":
                yield "step", side, near
            elif self._can_slay(board, state, near):
                yield "slay", side, near
            elif self._can_sneak(board, here, near):
                yield "sneak", side, near
            if board.tiles[here] == "bridge" and board.status[near] == "deadly":
                behind = self.shift(here, 2 * side[0], 2 * side[1])
                if board.status.get(behind) == "safe":
                    yield "jump", side, behind
        if board.tiles[here] == "tunnel":
            for mouth in board.printed("tunnel"):
                if mouth.page == other_face(here.page) and board.status[mouth] == "safe":
                    yield "tunnel", None, mouth

    def _can_slay(self, board, state, target):
        if board.status[state.cell] != "safe":
            return False
        if target not in board.menaces or board.status[target] == "blocked":
            return False
        if board.living[target] == "dragon":
            return any(abs(page - target.page) <= 1 for page in state.swords)
        return board.living[target] == "boss" and state.kept >= BOSS_WEAPONS

    def _can_sneak(self, board, here, target):
        if target not in board.menaces or board.status[target] == "blocked":
            return False
        if target in board.endangered and self.book.readings["masks"] == "outside-zones":
            return False
        among_kin = here in board.menaces and board.living[here] == board.living[target]
        return board.tiles[here] == "mask" or among_kin

    def _arrive(self, state, target, slays):
        board = self.board(state.removed)
        tile = board.tiles[target]
        swords = frozenset(page for page in state.swords if abs(page - target.page) <= 1)
        kept, gone = state.kept, {target}
        if tile == "sword":
            swords |= {target.page}
        elif tile in self.tile_set.kept:
            kept |= {tile}
        elif tile == "bow":
            gone |= (self._struck(board, target) & board.menaces) - board.alive(*IMMUNE)
        elif tile == "molotov":
            gone |= self._burnt(board, target)
        elif not slays:
            return State(target, state.removed, swords, kept, state.spent)
        return State(target, state.removed | gone, swords, kept, state.spent)

    def _struck(self, board, bow):
        flights = [[self.book.shift(bow, x * far, y * far) for far in range(1, 6)] for x, y in SIDES]
        stopping = board.opaque if self.book.readings["arrows"] == "stopped" else set()
        return {target for *crossed, target in flights if stopping.isdisjoint(crossed)}

    def _burnt(self, board, molotov):
        in_range = self.book.straight(molotov, 1) | self.book.straight(molotov, 2)
        zombies = in_range & board.alive("zombie")
        flammable = board.printed(*self.tile_set.objects) | set(board.bodies)
        blast = zombies.union(*map(self.book.ring, zombies))
        return (blast & flammable) - board.alive(*IMMUNE)
