"""What the page shows of a book: its tiles as `drawing` draws them, its legend, and the author's words."""

from collections import Counter, defaultdict

from couloir.base.book import column_name
from couloir.base.words import capitalised
from couloir.explain.phrasing import rule_of, rule_title, tile_label
from couloir.explain.true_atoms import unpack
from couloir.game.game import Game
from couloir.publish.drawing import legend, svg, tiles
from couloir.publish.drawing.edition import Edition
from couloir.publish.drawing.frame import Frame
from couloir.publish.playable.logic import Json
from couloir.rules.facts import printed_tiles

_OWN_CLAIMS = ("harmless(", "hostile(", "trap(", "solid(", "copied(", "spared(")  # about a tile, and not its neighbours


def pictures(edition: Edition) -> str:
    """SVG definitions of each tile's face, by its place in `book_data`'s list, and of the signs that go over it."""
    writer = svg.Writer()
    shapes = {f"tile-{index}": tiles.face(edition.art, name) for index, name in enumerate(_names(edition))}
    shapes["struck"] = tiles.struck_out()
    groups = "".join(f'<g id="{name}">{writer.shapes(each)}</g>' for name, each in shapes.items())
    return f"{writer.definitions()}<defs>{groups}</defs>"


def book_data(edition: Edition, game: Game) -> Json:
    book, art = edition.book, edition.art
    index = {name: number for number, name in enumerate(_names(edition))}
    cells = printed_tiles(book)
    frame = Frame((), book.rows, art.rulebook.hexagonal)
    causes = [(claim, rule_of(rule)) for (claim, rule, _reason), _literal in game.program.atoms("cause")]
    rules, cited = _rules_of_tiles(cells, causes), [rule for _claim, rule in causes]
    return {
        "title": edition.title,
        "authors": edition.authors,
        "preface": edition.preface,
        "colophon": [*edition.colophon, *legend.credit_lines(art)],
        "firstPage": book.first_page,
        "columns": [column_name(column + 1) for column in range(book.columns)],
        "pages": [
            {
                "chapters": edition.chapters(page),
                "texts": edition.texts(page),
                "localRules": [f"{name}. {text}".strip() for name, text in legend.local_reminders(edition, page)],
            }
            for page in book.page_numbers
        ],
        "cells": [index[name] for name in cells],
        "tiles": [
            {
                "name": name,
                "label": capitalised(art.label(name)),
                "inSentence": tile_label(game, name),
                "solid": tiles.is_solid(art, name),
                "rule": rules.get(name),
            }
            for name in index
        ],
        "hexagonal": frame.hexagonal,
        "stagger": frame.stagger,
        "rows": [round(frame.middle(row + 1), 1) for row in range(book.rows)],
        "outline": " ".join(f"{x:.1f},{y:.1f}" for x, y in frame.outline(tiles.CENTRE)),
        "instructions": legend.instructions(edition) if edition.legend else [],
        "legend": [
            {"heading": heading, "entries": [{"tiles": [index[n] for n in e.tiles], "text": e.text} for e in entries]}
            for heading, entries in (legend.sections(edition) if edition.legend else ())
        ],
        "ruleTitles": {rule: rule_title(game.rulebook, rule) for rule in sorted(set(cited), key=str)},
    }


def _names(edition: Edition) -> list[str]:
    return sorted(set(edition.tiles))


def _rules_of_tiles(cells: list[str], causes: list[tuple[str, int | str]]) -> dict[str, int | str]:
    """The rule that explains most cells of each tile. Of several, it is the one that explains fewest other tiles."""
    explained: dict[tuple[str, int | str], set[int]] = defaultdict(set)
    for claim, rule in causes:
        if claim.startswith(_OWN_CLAIMS) and (cell := unpack(claim)[1][0]).isdigit() and int(cell) < len(cells):
            explained[cells[int(cell)], rule].add(int(cell))
    breadth = Counter(rule for _tile, rule in explained)
    return dict(sorted(explained, key=lambda pair: (len(explained[pair]), -breadth[pair[1]], str(pair[1]))))
