"""The lines that say what a finished book's ideas are: `route:`, `require:` and `trap:`, and comments on new rules."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice

from couloir.base.book import Book, Comment
from couloir.base.i18n import _
from couloir.game.game import Game
from couloir.generator.dice import Dice
from couloir.generator.drafts.own_tiles import Mattering
from couloir.generator.layout import Layout, Piece
from couloir.generator.named_rules import NamedRule

_MOST_REQUIREMENTS = 12
_MOST_TRAPS = 6
_TRIES_FOR_A_TRAP = 3


def with_lines(book: Book, draft: Book, layout: Layout, dice: Dice) -> Book:
    """The book with the draft's `require:` lines, and with those of its `trap:` lines and a few more that are true."""
    game, walk = Game(book), layout.walk()
    keys = _key_cells(layout, dice)[: max(0, _MOST_REQUIREMENTS - len(draft.required))]
    room = max(0, _MOST_TRAPS - len(draft.traps))
    guards = _guard_cells(layout, dice)[: _TRIES_FOR_A_TRAP * room]
    judge = Mattering(game, walk, [*keys, *guards, *game.path(draft.traps)])
    required = sorted(game.walk(filter(judge.is_needed, keys)))
    traps = sorted(game.walk(islice(filter(judge.guards, guards), room)))
    own_traps = game.walk(filter(judge.guards, game.path(draft.traps)))
    return replace(
        book,
        route=draft.route or game.walk(walk),
        required=(*draft.required, *(cell for cell in required if cell not in draft.required)),
        traps=(*own_traps, *(cell for cell in traps if cell not in draft.traps)),
    )


def _in_turns(pieces: Iterable[Piece]) -> list[tuple[int, Piece]]:
    """Each piece of a recipe, with how many of its rule came before it."""
    seen: dict[str, int] = {}
    turns = []
    for piece in pieces:
        assert piece.recipe
        seen[piece.recipe.rule] = seen.get(piece.recipe.rule, -1) + 1
        turns.append((seen[piece.recipe.rule], piece))
    return turns


def _key_cells(layout: Layout, dice: Dice) -> list[int]:
    """The tiles to offer as `require:` lines: the Boss's weapons, then one for each other rule, then the rest."""
    ranks = {"boss": 0, "weapon": 1, "leap": 2, "bluff": 3, "mirror": 3}
    pieces = (piece for piece in layout.pieces if piece.recipe and piece.recipe.use in ranks and piece.keys)
    ranked = []
    for repeats, piece in _in_turns(dice.shuffled(piece for piece in pieces if piece.mark in layout.order)):
        rank = ranks[piece.recipe.use] if piece.recipe else 0
        ranked += [(repeats + (rank == ranks["bluff"]), rank, key) for key in piece.keys]
    return [key for *_ranks, key in sorted(ranked)]


def _guard_cells(layout: Layout, dice: Dice) -> list[int]:
    """The tiles to offer as `trap:` lines: of each lure that bars a short cut, the cause, with the rules in turn."""
    junctions = layout.junctions()

    def bars_a_short_cut(piece: Piece) -> bool:
        beside = filter(layout.is_joined, layout.grid.touching[piece.mark])
        return len({junctions.get(cell) for cell in beside}) > 1

    lures = [piece for piece in layout.pieces if piece.recipe and piece.recipe.use == "lure" and piece.tiles]
    lures = sorted(dice.shuffled(filter(bars_a_short_cut, lures)), key=lambda piece: not _is_learnt(piece))
    return [
        max(piece.tiles, key=lambda cell: (cell != piece.mark, -layout.grid.distance(cell, piece.mark)))
        for _repeats, piece in sorted(_in_turns(lures), key=lambda turn: turn[0])
    ]


def _is_learnt(piece: Piece) -> bool:
    return piece.recipe is not None and piece.recipe.learnt


def with_rule_comments(book: Book, rules: Mapping[str, NamedRule]) -> Book:
    """The book with a comment above each page on which the tiles of a rule first appear."""
    unseen = [rule for rule in rules.values() if not rule.basic]
    comments = []
    for number, page in zip(book.page_numbers, book.pages, strict=True):
        tiles = {tile for row in page for tile in row}
        if new := [rule for rule in unseen if not tiles.isdisjoint(rule.tiles)]:
            text = _("New from here: {rules}").format(rules=", ".join(rule.name for rule in new))
            comments.append(Comment(text, f"page {number}"))
            unseen = [rule for rule in unseen if rule not in new]
    return replace(book, origin=replace(book.origin, comments=tuple(dict.fromkeys((*book.origin.comments, *comments)))))
