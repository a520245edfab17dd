"""The words and small pictures that explain a book. What is said of the rules comes from their own `wording` facts."""

from collections.abc import Iterator
from typing import NamedTuple

from couloir.asp.rulebook import CLASSES, term_of
from couloir.drawing import marks, tiles, walks
from couloir.drawing.art import Artwork
from couloir.drawing.edition import Edition
from couloir.drawing.findings import Annotations
from couloir.drawing.frame import Frame
from couloir.drawing.grid import STATUSES, local_rules, rule_name
from couloir.drawing.scene import CELL, RED, RULED, Group, Image, Line, Pen, Point, Polygon, Scene, Shape
from couloir.i18n import N_, _, ngettext
from couloir.reports.overlay import MarkKind
from couloir.words import capitalised, fold

_CLASSES = dict(
    zip(CLASSES, (N_("Villains"), N_("Weaklings"), N_("Other creatures"), N_("Terrain"), N_("Objects")), strict=True)
)
_MARKS: dict[MarkKind, str] = {
    "turning": N_("a false turning"),
    "event": N_("something happens"),
    "fork": N_("the routes part or meet"),
    "obstacle": N_("in the way"),
    "cause": N_("what causes it"),
    "fix": N_("fix 1: change to the small tile"),
}


class Entry(NamedTuple):
    tiles: tuple[str, ...]
    text: str


def sections(edition: Edition) -> list[tuple[str, list[Entry]]]:
    """The tiles that are drawn, by class. Those of which the rules say the same thing share an entry."""
    rulebook, used = edition.art.rulebook, set(edition.tiles)
    found = []
    for category, heading in _CLASSES.items():
        groups: dict[str, list[str]] = {}
        members = [tile for tile in rulebook.tiles.values() if tile.category == category and tile.name in used]
        for tile in sorted(members, key=lambda tile: (tile.label.isdigit(), fold(tile.label))):
            text = rulebook.wording(f"legend({tile.term})") or rulebook.wording(f"legend_class({category})")
            groups.setdefault(text, []).append(tile.name)
        entries = [Entry(tuple(names), text) for text, names in groups.items()]
        if entries:
            found.append((_(heading), sorted(entries, key=lambda entry: -len(entry.tiles))))
    return found


def subtitle(edition: Edition) -> str:
    count = len(edition.book.pages)
    return ngettext("A maze in {count} page", "A maze in {count} pages", count).format(count=count)


def instructions(edition: Edition) -> list[str]:
    book, rulebook = edition.book, edition.art.rulebook
    lines = [rulebook.wording("legend_opening")]
    if len(book.pages) > 1:
        lines.append(
            _(
                "The pages make one long strip: each row carries on across the spine, and round the outer edge onto "
                "the back of the leaf."
            )
        )
    if edition.start:
        lines.append(_("A cell goes by its page, column and row. You start at {cell}.").format(cell=edition.start))
    for name, value in book.readings:
        if value not in rulebook.readings.get(name, ())[:1]:
            lines.append(rulebook.wording(f"legend_reading({term_of(name)},{term_of(value)})") or f"{name} = {value}")
    for name, value in book.settings:
        lines.append(rulebook.wording(f"legend_setting({term_of(name)})", value=value) or f"{name} = {value}")
    return list(filter(None, lines))


def local_reminders(edition: Edition, page: int) -> list[tuple[str, str]]:
    """The name and the wording of each local rule of this page's spread."""
    return [
        (rule_name(edition.art, rule), edition.art.rulebook.wording(f"legend_local({term_of(rule)})"))
        for rule in local_rules(edition.book, page)
    ]


def credit_lines(art: Artwork) -> list[str]:
    own = any(isinstance(picture, Image) for picture in art.pictures.values())
    return [
        _("Icons by Lorc, Delapouite and the other contributors to game-icons.net, recoloured.")
        + " CC BY 3.0, creativecommons.org/licenses/by/3.0",
        *([_("Other pictures came with the book.")] if own else []),
        _("Set in Alegreya and Alegreya Sans, by Juan Pablo del Peral (SIL Open Font License). Drawn by couloir."),
    ]


def key(edition: Edition, findings: Annotations) -> list[tuple[Scene, str]]:
    """A sample of each sign that the overlay uses, with its meaning."""
    frame = Frame((), 1, edition.art.rulebook.hexagonal)
    outline = Polygon(frame.outline(tiles.CENTRE), Pen(stroke=RULED, width=2))
    return [
        (Scene(CELL, CELL, (Group((outline, *shapes), Point(CELL / 2, CELL / 2), 0.86),)), capitalised(meaning))
        for shapes, meaning in _signs(frame, findings)
    ]


def _signs(frame: Frame, findings: Annotations) -> Iterator[tuple[list[Shape], str]]:
    overlay = findings.overlay
    left, right = Point(-42, 0), Point(42, 0)
    for status, name in STATUSES.items() if overlay.statuses else ():
        ground = Polygon(frame.outline(tiles.CENTRE), Pen(tiles.GROUNDS[status], RULED, 2))
        yield [ground, Group(tuple(tiles.status_sign(status, tiles.CENTRE)), scale=3)], _(name)
    two_routes = len(overlay.walks) > 1 and not findings.other_walks
    names = (_("first route"), _("second route")) if two_routes else (_("the way"), findings.other_walks)
    for look, name, _walk in zip((walks.FIRST, walks.OTHER), names, overlay.walks, strict=False):
        reach = 2 if look == walks.FIRST else 34
        band = Line((Point(-reach, 0), Point(reach, 0)), look.band)
        yield [*walks.cased([band]), Group(tuple(walks.step(left, right, look)), scale=2)], name
    if overlay.effects:
        yield [Line((left, right), Pen(stroke=RED, width=7, dash=(14, 14)))], _("what a weapon hits")
    if overlay.removed:
        yield [Group(tuple(tiles.struck_out()), Point(0, 13), 1.3)], _("removed")
    if overlay.rooms:
        yield [Polygon(frame.outline(tiles.CENTRE), marks.ROOM)], _("a room: cross it any way you like")
    for kind in dict.fromkeys(mark.kind for mark in overlay.marks if mark.kind in _MARKS):
        yield list(marks.sample(frame, kind)), _(_MARKS[kind])
