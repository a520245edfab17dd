"""What the page shows of a book: its tiles as `drawing` draws them, its legend, and the author's words."""

from collections import defaultdict
from functools import cache

from couloir.base.book import column_name, local_rules
from couloir.base.nouns import FORMS
from couloir.base.words import capitalised
from couloir.explain.phrasing import rule_of, rule_title
from couloir.explain.true_atoms import unpack
from couloir.game.game import Game
from couloir.publish.drawing import legend, lettering, svg, tiles
from couloir.publish.drawing.edition import Edition
from couloir.publish.drawing.frame import Frame
from couloir.publish.drawing.scene import CELL
from couloir.publish.playable.logic import Json
from couloir.rules.control import ground
from couloir.rules.facts import printed_tiles
from couloir.rules.library import RuleFile
from couloir.rules.rulebook import Rulebook, word_of

Rule = int | str


def pictures(edition: Edition) -> str:
    """SVG definitions of each tile's picture, by its place in `book_data`'s list, and of the signs that go over it."""
    writer, names = svg.Writer(), enumerate(_names(edition))
    shapes = {f"emblem-{index}": tiles.emblem(edition.art, name, tiles.CENTRE, CELL) for index, name in names}
    shapes["struck"] = tiles.struck_out()
    groups = "".join(f'<g id="{name}">{writer.shapes(each)}</g>' for name, each in shapes.items())
    return f"{writer.definitions()}<defs>{groups}</defs>"


def book_data(edition: Edition, game: Game) -> Json:
    book, art = edition.book, edition.art
    index = {name: number for number, name in enumerate(_names(edition))}
    cells = printed_tiles(book)
    frame = Frame((), book.rows, art.rulebook.hexagonal)
    causes = [(claim, rule_of(rule)) for (claim, rule, _reason), _literal in game.program.atoms("cause")]
    rules, cited = _rules_of_tiles(art.rulebook, cells, causes), [rule for _claim, rule in causes]
    return {
        "title": edition.title,
        "authors": edition.authors,
        "subtitle": edition.subtitle,
        "blurb": edition.blurb,
        "preface": edition.preface,
        "colophon": [*edition.colophon, *legend.credit_lines(art)],
        "firstPage": book.first_page,
        "columns": [column_name(column + 1) for column in range(book.columns)],
        "pages": [
            {
                "chapters": edition.chapters(page),
                "texts": edition.texts(page),
                "localRules": [
                    {"rule": rule, "name": name, "text": text}
                    for rule, (name, text) in zip(
                        local_rules(book, page), legend.local_reminders(edition, page), strict=True
                    )
                ],
            }
            for page in book.page_numbers
        ],
        "cells": [index[name] for name in cells],
        "tiles": [
            {
                "name": name,
                "label": capitalised(art.label(name)),
                "caption": art.label(name),
                "inSentence": {form: format(game.rulebook.noun(name), form) for form in ("", *FORMS)},
                "solid": tiles.is_solid(art, name),
                "nameWidth": round(lettering.width(art.label(name), 1), 2) if tiles.has_name(art, name) else None,
                "rules": sorted(rules[name], key=str) or [name],  # a rule with no cause is often named after its tile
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


def _rules_of_tiles(rulebook: Rulebook, cells: list[str], causes: list[tuple[str, Rule]]) -> dict[str, set[Rule]]:
    """A shipped tile goes by the rule of the file that declares it, whatever befalls it in this book.

    An author's file may hold any number of rules. Its tiles go by those of the author's that are cited about them, and
    by the rule that makes them hostile or harmless.
    """
    shipped = {tile: rule for file in rulebook.files if file.is_shipped for tile, rule in _declared_in(file).items()}
    found = defaultdict(set, {tile: {rule} for tile, rule in shipped.items()})
    not_the_authors = set(shipped.values())
    for claim, rule in causes:
        if rule not in not_the_authors or claim.startswith(("hostile(", "harmless(")):
            about = [cells[int(term)] for term in unpack(claim)[1][:2] if term.isdigit() and int(term) < len(cells)]
            for tile in set(about) - shipped.keys():
                found[tile].add(rule)
    return found


@cache
def _declared_in(file: RuleFile) -> dict[str, Rule]:
    """The tiles of a shipped file, each with the rule to which that file gives a title."""
    control = ground([file], parts=("base", "causes"))
    kinds, keys = (
        [atom.symbol.arguments[0] for atom in control.symbolic_atoms.by_signature(*signature)]
        for signature in (("kind", 2), ("wording", 3))
    )
    return {word_of(kind): rule_of(str(key.arguments[0])) for key in keys if key.match("rule", 1) for kind in kinds}
