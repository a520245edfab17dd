"""The words and small pictures that explain a book. What is said of the rules comes from their own `wording` facts."""

from collections.abc import Iterator
from typing import NamedTuple

from couloir.base.book import Book, local_rules
from couloir.base.i18n import LANGUAGES, N_, _, ngettext, speaking
from couloir.base.words import capitalised, fold
from couloir.explain.phrasing import listed
from couloir.publish.drawing import markers, tiles, walks
from couloir.publish.drawing.art import Artwork
from couloir.publish.drawing.edition import Edition
from couloir.publish.drawing.findings import Annotations
from couloir.publish.drawing.frame import Frame
from couloir.publish.drawing.grid import example_overlay, rule_name
from couloir.publish.drawing.scene import CELL, RED, RULED, Group, Icon, Image, Line, Pen, Point, Polygon, Scene, Shape
from couloir.reports.overlay import MarkKind, Overlay
from couloir.reports.verdicts import status_word
from couloir.review.solution.examples import Example
from couloir.rules.rulebook import CLASSES, Rulebook, term_of

_MARKS: dict[MarkKind, str] = {
    "turning": N_("a false turning"),
    "event": N_("something happens"),
    "fork": N_("the routes part or meet"),
    "obstacle": N_("in the way"),
    "cause": N_("what causes it"),
    "fix": N_("fix 1: change to the small tile"),
}


class LegendEntry(NamedTuple):
    tiles: tuple[str, ...]
    text: str


def sections(edition: Edition) -> list[tuple[str, list[LegendEntry]]]:
    """The tiles that are drawn, by class. Those of which the rules say the same thing share an entry."""
    rulebook, used = edition.art.rulebook, set(edition.tiles)
    found = []
    for category, heading in CLASSES.items():
        groups: dict[str, list[str]] = {}
        members = [tile for tile in rulebook.tiles.values() if tile.category == category and tile.name in used]
        for tile in sorted(members, key=lambda tile: (tile.label.isdigit(), fold(tile.label))):
            key = rulebook.legend_key(tile, edition.book.readings)
            text = _in_any_language(rulebook, key) or rulebook.wording(f"legend_class({category})")
            groups.setdefault(text, []).append(tile.name)
        entries = [LegendEntry(tuple(names), text) for text, names in groups.items()]
        if entries:
            found.append((_(heading), sorted(entries, key=lambda entry: -len(entry.tiles))))
    return found


def _in_any_language(rulebook: Rulebook, key: str) -> str:
    """A rule in the wrong language is better than none."""
    return rulebook.wording(key) or next(filter(None, (rulebook.wordings.get((key, each)) for each in LANGUAGES)), "")


def gaps(edition: Edition) -> Iterator[str]:
    """A warning for each tile and local rule of which the printed book would say nothing, or too little."""
    rulebook, used = edition.art.rulebook, set(edition.tiles)
    surprising = {tile for example in edition.examples if example.surprise for tile in example.tiles}
    wanted = {}
    for tile in rulebook.tiles.values() if edition.legend else ():
        names = tile.name if tile.french == tile.name else f"{tile.name} ({tile.french})"
        key, has_class_text = f"legend({tile.term})", rulebook.wording(f"legend_class({tile.category})")
        if tile.name in used and (tile.name in surprising or not has_class_text or _in_any_language(rulebook, key)):
            wanted[key] = _("the tile {name}").format(name=names)
    for rule in (rule for page in edition.pages for rule in local_rules(edition.book, page)):
        wanted[f"legend_local({term_of(rule)})"] = _("the local rule {name}").format(name=rule)
    for key, name in wanted.items():
        with speaking(edition.language):
            worded = rulebook.wording(key)
        if not worded:
            message = _("{name} has no legend text in this language; add {fact} to its rule file")
            yield message.format(name=name, fact=f'wording({key}, {edition.language}, "...").')


def left_to_the_author(edition: Edition) -> Iterator[str]:
    """What a book made of bare grids must print, and the grids do not show."""
    if pages := [page for page in edition.pages if local_rules(edition.book, page)]:
        yield _("a bare grid does not show its local rule; print it yourself (pages: {pages})").format(
            pages=listed(pages)
        )
    if any(isinstance(edition.art.pictures.get(tile), Icon) for tile in set(edition.tiles)):
        yield _("print this credit with the grids: {credit}").format(credit=credit_lines(edition.art)[0])


def is_gradual(book: Book) -> bool:
    """`generate --gradual` leaves a comment above each page that brings in a rule."""
    openings = []
    for tongue in LANGUAGES:
        with speaking(tongue):
            openings.append(_("New from here: {rules}").partition("{")[0])
    return any(comment.text.strip().startswith(tuple(openings)) for comment in book.origin.comments)


def arrivals(edition: Edition) -> dict[int, frozenset[str]]:
    """By page, the tiles of the legend's entries that first appear there. The first page's plain tiles go unsaid."""
    book, first, found = edition.book, dict[str, int](), dict[int, frozenset[str]]()
    for number, page in zip(book.page_numbers, book.pages, strict=True):
        first |= {tile: number for row in page for tile in row if tile not in first}
    special = {tile for example in edition.examples if not example.is_plain for tile in example.tiles}
    for entry in (entry for _heading, entries in sections(edition) for entry in entries):
        number = min(first[tile] for tile in entry.tiles)
        if entry.text and (number > book.first_page or special.intersection(entry.tiles)):
            found[number] = found.get(number, frozenset()).union(entry.tiles)
    return found


def news(edition: Edition, page: int) -> tuple[list[LegendEntry], list[Example]]:
    """The entries that a gradual book introduces on this page, and their examples."""
    new = edition.arrivals.get(page)
    if not new:
        return [], []
    entries = [entry for _heading, entries in sections(edition) for entry in entries if entry.tiles[0] in new]
    return entries, [example for example in edition.examples if example.tiles & new and not example.is_plain]


def examples_opening(edition: Edition) -> tuple[str, Annotations]:
    """What to say before the examples, and an overlay with every sign that they use, for their key."""
    overlays = [example_overlay(example) for example in edition.examples]
    signs = Overlay(
        overlays[0].statuses,
        tuple(walk for overlay in overlays for walk in overlay.walks)[:1],
        removed=[cell for overlay in overlays for cell in overlay.removed],
        effects=tuple(effect for overlay in overlays for effect in overlay.effects),
    )
    return _("These small boards are no part of the maze."), Annotations(overlay=signs)


def subtitle(edition: Edition) -> str:
    count = len(edition.book.pages)
    return edition.subtitle or ngettext("A maze in {count} page", "A maze in {count} pages", count).format(count=count)


def instructions(edition: Edition) -> list[str]:
    book, rulebook = edition.book, edition.art.rulebook
    lines = [rulebook.wording("legend_opening")]
    if len(book.pages) > 1:
        strip = _(
            "The pages make one long strip: each row carries on across the spine, and round the outer edge onto "
            "the back of the leaf."
        )
        lines.append(strip)
        if rulebook.readings_of(book).get("edges", "sides") == "sides":
            lines.append(_("Nothing crosses the top or bottom edge of a page: neither you nor the effect of a tile."))
    if edition.start:
        lines.append(_("A cell goes by its page, column and row. You start at {cell}.").format(cell=edition.start))
    for name, value in book.readings:
        if value not in rulebook.readings.get(name, ())[:1]:
            lines.append(rulebook.wording(f"legend_reading({term_of(name)},{term_of(value)})") or f"{name} = {value}")
    for name, value in book.settings:
        lines.append(rulebook.wording(f"legend_setting({term_of(name)})", value=value) or f"{name} = {value}")
    if edition.arrivals:
        lines.append(_("You need not learn it all now: each special tile is explained again where it first appears."))
    return list(filter(None, lines))


def local_reminders(edition: Edition, page: int) -> list[tuple[str, str]]:
    """The name and the wording of each local rule of this page's spread."""
    return [
        (rule_name(edition.art, rule), _in_any_language(edition.art.rulebook, f"legend_local({term_of(rule)})"))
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
    for status, colour in tiles.GROUNDS.items() if overlay.statuses else ():
        ground = Polygon(frame.outline(tiles.CENTRE), Pen(colour, RULED, 2))
        yield [ground, Group(tuple(tiles.status_sign(status, tiles.CENTRE)), scale=3)], status_word(status)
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
        yield [Polygon(frame.outline(tiles.CENTRE), markers.ROOM)], _("a room: cross it any way you like")
    for kind in dict.fromkeys(mark.kind for mark in overlay.marks if mark.kind in _MARKS):
        yield list(markers.sample(frame, kind)), _(_MARKS[kind])
