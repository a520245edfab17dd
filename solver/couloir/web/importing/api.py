"""The requests of the import's page. Like the editor's, they are not public."""

from flask import Blueprint, Response, abort, request

from couloir.rules.rulebook import rulebook_of
from couloir.web import pages, summary
from couloir.web.api import current_sandbox, start_scratch
from couloir.web.edits import shipped_packs
from couloir.web.guards import MOST_UPLOAD_BYTES, sent_fields
from couloir.web.summary import Json

routes = Blueprint("importing", __name__, url_prefix="/api/import")


@routes.get("/state")
def state() -> Json:
    return current_sandbox().importer().state(request.args.get("stamp", ""))


@routes.post("/vocabulary")
def vocabulary() -> Json:
    book = pages.blank(packs=shipped_packs(sent_fields())).book
    return {"groups": summary.palette(book, rulebook_of(book))}


@routes.post("/announce")
def announce() -> Json:
    return current_sandbox().importer().announce(sent_fields())


@routes.post("/piece")
def piece() -> Json:
    request.max_content_length = MOST_UPLOAD_BYTES
    key, offset = request.args.get("key", ""), request.args.get("offset", 0, type=int)
    current_sandbox().importer().take_piece(key, offset, request.get_data())
    return {}


@routes.post("/change")
def change() -> Json:
    importer = current_sandbox().importer()
    importer.change(sent_fields())
    return importer.state()


@routes.post("/finish")
def finish() -> Json:
    return start_scratch(current_sandbox().importer().finish(sent_fields().text("stamp")))


@routes.get("/scans/<key>.jpg")
def scan(key: str) -> Response:
    return _picture(current_sandbox().import_folder.scan(key))


@routes.get("/cells/<key>.jpg")
def cell(key: str) -> Response:
    return _picture(current_sandbox().import_folder.cell(key))


def _picture(content: bytes | None) -> Response:
    """A key never gets another picture, so the browser may keep it."""
    return Response(content or abort(404), mimetype="image/jpeg", headers={"Cache-Control": "private, max-age=3600"})
