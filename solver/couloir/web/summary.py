"""What the page is told about a document, as JSON."""

from pathlib import PurePath
from typing import Any
from zlib import crc32

from couloir.base.book import EMPTY, UNDECIDED_TILE, Book, addresses, column_name
from couloir.base.errors import InputError
from couloir.base.i18n import _
from couloir.base.words import fold
from couloir.formats.keywords import KEYWORDS
from couloir.formats.lines import values_of
from couloir.publish.drawing import icon_svg
from couloir.reports.report import Finding
from couloir.rules.library import pack_names
from couloir.rules.rulebook import CLASSES, Parameter, Rulebook, Tile, load_rulebook, term_of
from couloir.web.analysis import Analysis
from couloir.web.drafts import digest
from couloir.web.session import Session, status

Json = dict[str, Any]

_PALETTE_ORDER = ("terrain", "object", "villain", "weakling", "creature")


def state(session: Session) -> Json:
    with session.open() as document:
        # The stamp comes first: news that arrives while this is written then gives a later one.
        stamp, book = session.stamp(), document.book
        try:
            rules, fault = digest(repr(session.rulebook().house).encode())[:12], ""
        except InputError as error:
            rules, fault = "", str(error)
        return {
            "epoch": session.epoch,
            "stamp": stamp,
            "key": document.key,
            "keys": document.keys,
            "version": document.mark,
            "name": PurePath(book.origin.name).name,
            **status(document),
            "rules": rules,
            "rulesFault": fault,
            "book": _book(book),
            "analysis": _analysis(session.analysis()),
        }


def vocabulary(book: Book, rulebook: Rulebook) -> Json:
    """What the rules in force offer. It changes only with them."""
    return {
        "groups": [*palette(book, rulebook), {"heading": _("Draft"), "tiles": [_undecided(book)]}],
        "eraser": EMPTY,
        "hexagonal": rulebook.hexagonal,
        "readings": [_reading(rulebook, name) for name in rulebook.readings],
        "localRules": [
            {
                "name": name,
                "label": rulebook.tile_label(name),
                "help": rulebook.wording(f"legend_local({name.replace('-', '_')})"),
            }
            for name in rulebook.local_rules
        ],
        "parameters": [_parameter(rulebook, parameter) for parameter in rulebook.parameters.values()],
    }


def palette(book: Book, rulebook: Rulebook) -> list[Json]:
    return [
        {"heading": _(CLASSES[category]), "tiles": [_tile(book, rulebook, tile) for tile in tiles]}
        for category in _PALETTE_ORDER
        if (tiles := sorted((tile for tile in rulebook.tiles.values() if tile.category == category), key=_place))
    ]


def packs() -> list[Json]:
    """The shipped ones, each in its own words."""
    return [
        {"name": name, **{key: load_rulebook((name,)).wording(f"{key}(pack({name}))") for key in ("label", "help")}}
        for name in pack_names()
    ]


def _book(book: Book) -> Json:
    return {
        "title": book.title,
        "first": book.first_page,
        "last": book.last_page,
        "pages": [crc32(ascii(page).encode()) for page in book.pages],  # to tell when another has taken a number
        "rows": book.rows,
        "columns": [column_name(column + 1) for column in range(book.columns)],
        "packs": book.house_rules,
        "readings": dict(book.readings),
        "settings": dict(book.settings),
        "localRules": book.local_rules,
        "rooms": list(map(str, book.rooms)),
        "locks": list(map(str, book.locks)),
        "required": list(map(str, book.required)),
        "traps": addresses(book.traps),
        "words": {key: values_of(book, key) for key, keyword in KEYWORDS.items() if keyword.is_paragraph},
        "route": addresses(filter(None, book.route)),
    }


def _analysis(analysis: Analysis) -> Json:
    known = analysis.known
    verdict = known.verdict
    return {
        "name": analysis.name,
        "stage": known.stage,
        "previewed": known.previewed,
        "letters": known.statuses and known.statuses.letters,
        "intended": known.intended and addresses(known.intended),
        "verdict": verdict
        and {
            "word": verdict.word,
            "ok": verdict.ok,
            "details": verdict.details,
            "route": addresses(verdict.routes[0]) if verdict.routes else [],
            "intended": verdict.intended,
            "fires": bool(verdict.weapons.effects),
        },
        "curve": known.curve and known.curve.for_the_strip(),
        "findings": list(map(_finding, known.findings)),
    }


def _finding(finding: Finding) -> Json:
    """A fix's details stay apart, so that the page can fold them away."""
    text, details = (finding.text, finding.details) if finding.kind == "fix" else (finding.paragraph, ())
    return {"kind": finding.kind, "text": text, "details": details, "cells": addresses(finding.cells)}


def _place(tile: Tile) -> tuple[object, ...]:
    return tile.name != EMPTY, tile.label.isdigit(), fold(tile.label)


def _tile(book: Book, rulebook: Rulebook, tile: Tile) -> Json:
    own_help = rulebook.wording(rulebook.legend_key(tile, book.readings))
    return {
        "name": tile.name,
        "label": _("empty") if tile.name == EMPTY else tile.label,
        "words": [tile.name, tile.french, *tile.aliases],
        "icon": icon_svg(book, tile.name),
        "help": own_help or rulebook.wording(f"legend_class({tile.category})"),
    }


def _undecided(book: Book) -> Json:
    return {
        "name": UNDECIDED_TILE,
        "label": _("to generate"),
        "words": [UNDECIDED_TILE],
        "icon": icon_svg(book, UNDECIDED_TILE),
        "help": _("The generator will choose this cell's tile."),
    }


def _reading(rulebook: Rulebook, name: str) -> Json:
    term, values = term_of(name), rulebook.readings[name]
    return {
        "name": name,
        "label": rulebook.wording(f"label(reading({term}))") or name,
        "values": values,
        "labels": [rulebook.wording(f"label(reading({term},{term_of(value)}))") or value for value in values],
        "help": [rulebook.wording(f"legend_reading({term},{term_of(value)})") for value in values],
    }


def _parameter(rulebook: Rulebook, parameter: Parameter) -> Json:
    term, default, words = term_of(parameter.name), parameter.default, parameter.words
    if default.lstrip("-").isdigit():
        default = f"{int(default) / parameter.per_unit:g}"
    return {
        "name": parameter.name,
        "label": rulebook.wording(f"label(setting({term}))") or rulebook.counter_label(parameter.name),
        "help": rulebook.wording(f"help(setting({term}))"),
        "default": default,
        "words": words,
        "labels": [rulebook.wording(f"label(setting({term},{term_of(word)}))") or word for word in words],
        "numeric": bool(parameter.numbers),
    }
