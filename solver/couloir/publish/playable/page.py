"""Putting the page together. The book goes in as JSON, and the scripts only ever set its words as text."""

import hashlib
import json
from base64 import b64encode
from dataclasses import dataclass
from functools import cache
from html import escape
from pathlib import Path
from string import Template

from couloir.base.book import Book, is_draft
from couloir.base.errors import InputError
from couloir.base.i18n import _, speaking
from couloir.base.limits import report
from couloir.explain.explainer import Explainer
from couloir.game.story import legal_states
from couloir.publish.drawing import svg
from couloir.publish.drawing.art import Artwork
from couloir.publish.drawing.edition import Edition
from couloir.publish.playable import pictures
from couloir.publish.playable.logic import Json, PageProgram
from couloir.publish.playable.reasons import Reasons
from couloir.publish.playable.table import BrowserTable
from couloir.publish.playable.wording import wording
from couloir.review.solution.reader import HastyWiper

_STATIC = Path(__file__).parent / "static"
# They become one script, since a page that is opened as a file may load no module. Each uses only those before it.
_SCRIPTS = (
    *("book", "table", "reasons", "search", "hints", "walk", "keeping"),
    *("elements", "faces", "board", "legend", "panel", "controls"),
)


@dataclass(frozen=True)
class Contents:
    """`data` is for the scripts, and `pictures` is SVG."""

    data: Json
    pictures: str


def contents(book: Book, art: Artwork, legend: bool, language: str) -> Contents:
    """The page's words are in `language`, while errors stay in the current one."""
    if is_draft(book):
        raise InputError(_("a draft with ? cells cannot be played; fill them in first"))
    explainer = Explainer(book, wiper=HastyWiper)
    game = explainer.game
    legal_states(game, game.ends[:1])
    report(_("writing out the moves"))
    edition = Edition(book, art, book.page_numbers, legend, language, game.strip.cell(game.entrance))
    logic = PageProgram(game)
    table = BrowserTable(explainer.index, logic)
    with speaking(language):
        data = {
            "language": language,
            "layout": _layout(book),
            "words": wording(),
            "book": pictures.book_data(edition, game),
            "table": table.data(),
            "reasons": Reasons(explainer, logic).data(table),
        }
        return Contents(data | {"rules": logic.rules()}, pictures.pictures(edition))


def assembled(page: Contents, server: Json | None = None) -> str:
    """The HTML. `server` is what static/walk.js needs to know of the sandbox that serves it, if one does."""
    data = json.dumps(page.data | {"server": server}, ensure_ascii=False, separators=(",", ":"))
    return Template(_static("page.html")).substitute(
        {key: escape(text) for key, text in page.data["words"].items()},
        language=page.data["language"],
        title=escape(page.data["book"]["title"]),
        connect="'self'" if server else "'none'",
        style=svg.font_css() + _static("page.css"),
        pictures=page.pictures,
        data=data.replace("<", "\\u003c"),
        script=_script(),
    )


def script_hash() -> str:
    """What lets a server's content security policy run the page's script, and no other."""
    return f"'sha256-{_digest(_script())}'"


def _layout(book: Book) -> str:
    """What readers' saved walks are filed under, so it must stay the same in every release. It is made of plain tuples
    of the book's own words, and of nothing from the rule files, the ground program or the page."""
    return _digest(repr((book.first_page, book.pages, book.local_rules, book.settings, book.readings)))


@cache
def _script() -> str:
    return '"use strict";\n' + "\n".join(_static(f"{name}.js") for name in _SCRIPTS)


def _static(name: str) -> str:
    return (_STATIC / name).read_text(encoding="utf-8")


def _digest(text: str) -> str:
    return b64encode(hashlib.sha256(text.encode()).digest()).decode()
