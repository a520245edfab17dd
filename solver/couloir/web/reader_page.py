"""Serving the reader's screen, which is the page that `render --play` writes. It plays by itself.

The sandbox adds two things. It says when the book has changed, and it keeps a copy of the walk, because a browser
files what a page stores under the server's port, which may differ after a restart.
"""

from contextlib import suppress
from functools import partial
from pathlib import Path
from urllib.parse import urlencode

from flask import Response, render_template

from couloir.base.book import Book
from couloir.base.errors import InputError, LimitReached
from couloir.base.i18n import _, language
from couloir.publish.drawing.art import Artwork
from couloir.publish.playable.page import Contents, assembled, contents, script_hash
from couloir.web.drafts import write_privately
from couloir.web.sandbox import Sandbox
from couloir.web.workers import once

_POLICY = (
    "default-src 'none'; script-src {script}; style-src 'unsafe-inline'; connect-src 'self'; img-src data:; "
    "font-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def screen(sandbox: Sandbox, name: str) -> Response:
    def address(mode: str, tongue: str = language()) -> str:
        return f"/?{urlencode({'mode': mode, 'book': name, 'lang': tongue})}"

    session = sandbox.sessions[name]
    with session.open() as document:
        edition, book, key = session.edition(), document.book, document.key
    try:
        page = session.made_once((edition, language()), partial(once, partial(_contents, book), sandbox.seconds))
    except (InputError, LimitReached) as error:
        words = {"title": _("This book cannot be played yet"), "edit": _("Edit"), "language": language()}
        return Response(render_template("unplayable.html", reason=str(error), editor=address("edit"), **words), 422)
    links = [("English", address("play", "en")) if language() == "fr" else ("Français", address("play", "fr"))]
    links += [] if sandbox.only_plays else [(_("Edit"), address("edit"))]
    server = {"api": f"/api/{name}", "key": key, "edition": edition, "walk": _kept_walk(sandbox, key), "links": links}
    return Response(assembled(page, server), headers={"Content-Security-Policy": _POLICY.format(script=script_hash())})


def keep_walk(sandbox: Sandbox, key: str, walk: str) -> None:
    """The page alone reads what it says."""
    write_privately(_walk_file(sandbox, key), walk.encode(errors="replace"))


def _kept_walk(sandbox: Sandbox, key: str) -> str | None:
    with suppress(OSError):
        return _walk_file(sandbox, key).read_text(encoding="utf-8", errors="replace")
    return None


def _walk_file(sandbox: Sandbox, key: str) -> Path:
    return sandbox.folder / f"{key}.walk"


def _contents(book: Book) -> Contents:
    return contents(book, Artwork.of(book), legend=True, language=language())
