"""Two servers, a text editor and crashes, at random, against a model in which nothing is lost unasked.

The author paints and changes the pages. The editor adds comments and changes the title, and may damage or move the
file. So the model can tell whose each part of the file is, without knowing how a Document keeps track.
"""

import random
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, field

import pytest

from couloir import InputError, load
from couloir.web import disk, document
from couloir.web.document import ChangedOnDisk, Document
from couloir.web.drafts import Drawer
from couloir.web.edits import ask_about_losses, edited
from couloir.web.fields import Fields
from couloir.web.losses import NeedsConsent

TEXT = "title: T0\n// note 0.\n\npage 2\nrule: medusa\nentrance rat\nwall wall\n\npage 3\ngold exit\nwall .\n"


def tiles(book):
    return Counter(book.tile(cell) for cell in book.cells() if book.tile(cell) != ".")


@dataclass
class Server:
    """A document, and the books that Undo and Redo should give."""

    document: Document
    undos: list = field(default_factory=list)
    redos: list = field(default_factory=list)

    def moved_on_from(self, book):
        if self.document.book != book:
            self.undos, self.redos = [*self.undos, book], []


class World:
    def __init__(self, folder, seed):
        self.random, self.folder, self.path = random.Random(seed), folder, folder / "a.book"
        self.path.write_text(TEXT)
        self.notes, self.title, self.count = {"// note 0."}, "T0", 0  # what the editor wrote, and the file must keep
        self.owed = {}  # the unsaved books of servers that crashed, each with its lists for Undo and Redo
        self.broken = None  # the file's text, while it is damaged or away
        self.servers = [Server(self.open()), Server(self.open())]

    def open(self):
        return Document(Drawer(self.folder / "drafts", "file", "a"), self.path)

    def drafts(self):
        drawer = Drawer(self.folder / "drafts", "file", "a")
        return [drawer.read(path, self.folder).history.present.version.book for path in drawer.others()]

    # ---- The author

    def edit(self, server):
        pick, old = self.random.choice, server.document.book
        paint = {"change": "paint", "cells": [str(pick(list(old.cells())))], "tile": pick(["rat", "gold", "3", "ogre"])}
        request = pick(
            [
                *[paint] * 4,
                {"change": pick(["insert-pages", "remove-pages"]), "page": pick(old.page_numbers)},
                {"change": "resize", "rows": pick([1, 2, 3]), "columns": pick([2, 3])},
            ]
        )
        with suppress(InputError):
            version = edited(server.document.version, Fields(request))
            try:
                ask_about_losses(old, version.book, Fields(request))
                if request is not paint:
                    assert tiles(version.book) == tiles(old)
                    assert bool(version.book.local_rules) == bool(old.local_rules)
            except NeedsConsent:
                if pick([True, False]):
                    return
            if version.book != old:
                server.document.become(version)
                server.moved_on_from(old)

    def undo(self, server):
        self.travel(server.document, server.document.undo, server.undos, server.redos)

    def redo(self, server):
        self.travel(server.document, server.document.redo, server.redos, server.undos)

    def travel(self, mine, move, ahead, behind):
        if ahead:
            behind.append(mine.book)
            move()
            assert mine.book == ahead.pop()

    def save(self, server):
        mine = server.document
        self.look(server)
        try:
            mine.save()
        except ChangedOnDisk:
            if self.random.random() < 0.6:
                return
            mine.save(overwrite=mine.file.digest)
            self.broken = self.path.read_text()
        if self.broken:  # the author has agreed to lose the editor's version, or there was no file to lose
            self.notes = {note for note in self.notes if note in self.path.read_text()}
            self.title, self.broken = mine.book.title, None
        assert load(self.path) == mine.book

    def discard(self, server):
        self.look(server)
        old = server.document.book
        with suppress(InputError):
            server.document.revert()
            assert server.document.book == load(self.path)
        server.moved_on_from(old)

    def switch(self, server):
        mine = server.document
        self.look(server)
        if mine.offered:
            self.leave(server)
            mine.take_up(self.random.choice(list(mine.offered)).name)
            self.resume(server)

    # ---- The surroundings

    def look(self, server):
        mine, old, unsaved = server.document, server.document.book, server.document.edited
        mine.look_at_disk()
        assert mine.book == old or not unsaved
        server.moved_on_from(old)
        assert mine.unsaved == bool(self.broken or mine.book != load(self.path))
        assert bool(mine.file.fault) == bool(self.broken)

    def restart(self, server):
        if not self.broken:
            self.look(server)
            self.leave(server)
            server.document = self.open()
            self.resume(server)
            assert server.document.restored or set(self.owed) <= {server.document.book}

    def leave(self, server):
        if server.document.edited:
            self.owed[server.document.book] = (server.undos, server.redos)

    def resume(self, server):
        """Work that the author has before them again is theirs to change. Its history must have come back with it."""
        mine = server.document
        lists = tuple([step.version.book for step in steps] for steps in (mine.history.undos, mine.history.redos))
        if (left := self.owed.pop(mine.book, None)) and mine.edited and self.drafts().count(mine.book) == 1:
            assert lists == left
        server.undos, server.redos = lists

    def outside(self, _server):
        if self.broken:
            self.path.write_text(self.broken)
            self.broken = None
            return
        self.count += 1
        text, deed = self.path.read_text(), self.random.choice(["comment"] * 3 + ["title"] * 2 + ["damage", "move"])
        if deed in ("comment", "title"):
            self.notes.add(note := f"// note {self.count}.")
            if deed == "title":
                text, self.title = text.replace(f"title: {self.title}", f"title: T{self.count}"), f"T{self.count}"
            self.path.write_text(f"{text}{note}\n")
        else:
            self.broken = text
            self.path.unlink()
            if deed == "damage":
                self.path.write_text(text + "xyzzy\n")

    def check(self):
        if not self.broken:
            book, text = load(self.path), self.path.read_text()
            assert (book.title, [note for note in self.notes if note not in text]) == (self.title, [])
            self.owed.pop(book, None)
        shown = [server.document.book for server in self.servers]
        self.owed = {book: lists for book, lists in self.owed.items() if book not in shown}
        assert set(self.owed) <= set(self.drafts())


@pytest.mark.parametrize("seed", range(12))
def test_nothing_is_lost_unasked(tmp_path, monkeypatch, seed):
    for module in (disk, document):
        monkeypatch.setattr(module, "once", lambda work, _seconds: work())
    world = World(tmp_path, seed)
    weights = {"edit": 8, "undo": 4, "redo": 1, "save": 3, "discard": 1, "switch": 1, "look": 3, "restart": 2}
    for action in world.random.choices([*weights, "outside"], [*weights.values(), 3], k=120):
        server = world.random.choices(world.servers, [3, 1])[0]
        print(world.servers.index(server), action)
        getattr(world, action)(server)
        world.check()
