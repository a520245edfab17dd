"""The requests that the page makes. They are not public: the page and the server ship together."""

import json
from dataclasses import replace
from functools import partial
from io import BytesIO
from pathlib import PurePath, PureWindowsPath

from flask import Blueprint, Response, abort, current_app, request, send_file

from couloir.base.book import EMPTY, UNDECIDED_TILE, Book
from couloir.base.errors import InputError
from couloir.base.i18n import _
from couloir.base.words import printable
from couloir.formats.kinds import READABLE
from couloir.web import changed_cells, downloads, pages, picture, reader_page, reasons, selection, summary
from couloir.web.analysis import Analysis
from couloir.web.disk import FILE_SECONDS
from couloir.web.document import Document
from couloir.web.edits import ask_about_losses, edited, shipped_packs
from couloir.web.fields import Fields
from couloir.web.guards import MOST_UPLOAD_BYTES, sent_fields
from couloir.web.sandbox import Sandbox
from couloir.web.session import Session
from couloir.web.summary import Json
from couloir.web.version import Version, mark_of
from couloir.web.wording import wording
from couloir.web.workers import once

WAIT_SECONDS = 3

# These take nothing from the book, or name what they are about in their own way.
_ON_ANY_VERSION = ("save", "take-up-draft", "delete-draft", "apply-fix", "take-route")

routes = Blueprint("api", __name__, url_prefix="/api")


@routes.get("/<name>/state")
def state(name: str) -> Json:
    """Waits a little for something newer than the state that the page has."""
    session = _session(name)
    stamp = request.args.get("stamp", type=int) if request.args.get("epoch") == session.epoch else None
    return summary.state(session) if session.wait(stamp, WAIT_SECONDS) else {}


@routes.get("/<name>/unsaved")
def unsaved(name: str) -> Json:
    with _session(name).open() as document:
        return {"unsaved": document.unsaved}


@routes.get("/<name>/vocabulary")
def vocabulary(name: str) -> Json:
    with (session := _session(name)).open() as document:
        book, rulebook = document.book, session.rulebook()
    return summary.vocabulary(book, rulebook)


@routes.post("/<name>/edit")
def edit(name: str) -> Json | tuple[Json, int]:
    """The page names the `version` on which the author made the edit. If the book is no longer that, nothing is done.

    A request with the `receipt` of one that was carried out is not carried out again.
    """
    session, fields = _session(name), sent_fields()
    change, receipt = fields.text("change", ""), fields.text("receipt", "")[:40]
    with session.open() as document:
        if fields.text("key", document.key) not in document.keys:
            abort(404)  # the port has passed to another book, and the page must keep its edit
        before = document.book
        if not receipt or receipt not in document.receipts:
            if change not in _ON_ANY_VERSION and fields.text("version", document.mark) != document.mark:
                return {"error": wording()["outdated"], "state": summary.state(session)}, 409
            document.receipts.append(receipt)
            try:
                _carry_out(session, document, fields)
            except Exception:
                document.receipts.pop()  # if it comes again, it must not pass for done
                raise
            session.outcomes = {each: told for each, told in session.outcomes.items() if each in document.receipts}
            session.outcomes[receipt] = _outcome(before, document.book, fields)
        outcome = {"outcome": session.outcomes.get(receipt)}
        return summary.state(session) | outcome | changed_cells.told(change, before, document.book)


@routes.post("/<name>/copy")
def copy(name: str) -> Json:
    with (session := _session(name)).open() as document:
        session.rulebook()
        return selection.copy(document.book, sent_fields())


@routes.post("/<name>/generate")
def generate(name: str) -> Json:
    """Fill the ? cells, as one step of the history. The book must be the page's `version` before and after."""
    session, fields = _session(name), sent_fields()

    def draft_in(document: Document) -> Book:
        if fields.text("version") != document.mark:
            raise InputError(_("The book has been changed meanwhile, so it was not filled. Try again."))
        return document.book

    with session.open() as document:
        draft = draft_in(document)
    book, notes = session.generator.fill(draft, fields, current_sandbox().seconds)
    with session.open() as document:
        draft_in(document)
        document.become(document.version.showing(book))
    return {"notes": notes}


@routes.post("/<name>/generator")
def generator(name: str) -> Json:
    """How far it has got. It may be told to `stop`."""
    run = _session(name).generator
    if sent_fields().flag("stop"):
        run.stop()
    return {"progress": run.progress}


@routes.post("/scratch/new")
def new() -> Json:
    fields = sent_fields()
    count, rows, columns = map(fields.number, ("pages", "rows", "columns"))
    tile = UNDECIDED_TILE if fields.flag("draft") else EMPTY
    return start_scratch(pages.blank(count, rows, columns, shipped_packs(fields), tile))


@routes.post("/scratch/upload")
def upload() -> Json:
    """The book gets no folder, so it can name no file on this computer."""
    request.max_content_length = MOST_UPLOAD_BYTES
    name = printable(PureWindowsPath(request.args.get("name", "")).name)[-120:] or "untitled"
    return start_scratch(once(partial(Version.read, request.get_data(), name, None), FILE_SECONDS))


@routes.post("/<name>/download")
def download(name: str) -> Response:
    session, fields = _session(name), sent_fields()
    kind, printing = fields.one_of("kind", downloads.KINDS), downloads.Printing.asked(fields)
    with session.open() as document:
        version = document.version
    work = partial(downloads.download, version, kind, printing)
    kind, content, notes = once(work, FILE_SECONDS + 2 * current_sandbox().seconds)
    if kind in READABLE:
        with session.open() as document:
            document.downloaded(version)
    file_name = printable(PurePath(version.book.origin.name).stem) + kind
    response = send_file(BytesIO(content), "application/octet-stream", as_attachment=True, download_name=file_name)
    response.headers.update({"X-Kind": kind, "X-Notes": json.dumps(notes)})
    return response


@routes.post("/<name>/picture")
def draw(name: str) -> Json:
    session, fields = _session(name), sent_fields()
    session.rulebook()
    with session.open() as document:
        analysis, version, mark = session.analysis(), document.version, document.mark
    drawn = picture.for_author(analysis, current_sandbox().glancer, fields)
    scan = current_sandbox().import_folder.origin(version, fields.number("page"))
    return {"analysis": analysis.name, "version": mark, "scan": scan, **drawn}


@routes.post("/<name>/why")
def why(name: str) -> Json:
    analysis, fields = _session(name).analysis(), sent_fields()
    shown = picture.on_show(analysis, fields)
    cell, verdict = fields.cell("cell", shown.book), shown.known.verdict
    route = verdict.routes[0] if verdict and verdict.routes else ()
    fix = None if shown is analysis else fields.number("finding")
    return {"analysis": analysis.name, "fix": fix, **shown.ask(reasons.why, cell, route)}


@routes.get("/<name>/edition")
def edition(name: str) -> Json:
    return {"edition": _session(name).edition()}


@routes.post("/<name>/walk")
def walk(name: str) -> Json:
    fields = sent_fields()
    with _session(name).open() as document:
        if fields.text("key") != document.key:
            abort(404)  # the port has passed to another book
        reader_page.keep_walk(current_sandbox(), document.key, fields.text("walk"))
    return {}


def _carry_out(session: Session, document: Document, fields: Fields) -> None:
    match fields.text("change"):
        case "undo":
            document.undo()
        case "redo":
            document.redo()
        case "save":
            document.save(overwrite=_to_overwrite(document, fields), agreed=fields.texts("agreed"))
        case "take-up-draft":
            document.take_up(fields.text("name"))
        case "delete-draft":
            document.throw_away(fields.text("name"))
        case "revert":
            document.revert()
        case "apply-fix" | "take-route" as change:
            _take_advice(document, session.analysis(), change, fields)
        case _:
            session.rulebook()
            version = edited(document.version, fields)
            if fields.has("agreed"):  # the page always says what the author has agreed to, if only nothing
                ask_about_losses(document.book, version.book, fields)
            document.become(version, fields.text("stroke", ""))


def _outcome(before: Book, after: Book, fields: Fields) -> dict[str, object]:
    """What the page needs to carry its later edits over to the new version. It may not, if that is another's work."""
    change = fields.text("change")
    if change in ("revert", "take-up-draft") and before != after:
        return {}
    appended = change == "insert-pages" and fields.number("page") > before.last_page
    pages_moved = before.page_numbers != after.page_numbers and not appended
    return {"before": mark_of(before), "after": mark_of(after), "pagesMoved": pages_moved}


def _to_overwrite(document: Document, fields: Fields) -> str:
    """The page names the version that the author was told of, since the file may have changed again."""
    if not (document.file and fields.flag("overwrite")):
        return ""
    return fields.text("onDisk", "") or document.file.digest_now() or ""


def _take_advice(document: Document, analysis: Analysis, change: str, fields: Fields) -> None:
    fix, verdict = picture.chosen_finding(analysis, fields), analysis.known.verdict
    if change == "apply-fix" and fix and fix.kind == "fix":
        book = fix.applied(document.book)
    elif change == "take-route" and verdict and verdict.routes and fields.text("analysis") == analysis.name:
        book = replace(document.book, route=verdict.routes[0])
    else:
        raise InputError(_("the book has changed since that advice was given; wait for the new check"))
    document.become(document.version.showing(book))


def start_scratch(version: Version) -> Json:
    with (session := _session("scratch")).open() as document:
        document.start_from(version)
        return summary.state(session)


def current_sandbox() -> Sandbox:
    sandbox: Sandbox = current_app.extensions["couloir"]
    return sandbox


def _session(name: str) -> Session:
    return current_sandbox().sessions.get(name) or abort(404)
