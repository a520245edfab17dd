"""The web application: the page, its guards, and how a failure is told."""

from collections.abc import Callable, Iterable
from typing import Any
from urllib.parse import parse_qs

from flask import Flask, Response, render_template, request
from werkzeug.datastructures import LanguageAccept
from werkzeug.exceptions import HTTPException
from werkzeug.http import parse_accept_header

from couloir.base.errors import InputError, LimitReached, SurroundingsError
from couloir.base.i18n import LANGUAGES, _, language, speaking
from couloir.formats import NeedsNewFile
from couloir.publish.drawing import font_css
from couloir.publish.drawing.paper import SIZES
from couloir.publish.drawing.printers import printers
from couloir.reports.rating import level_names
from couloir.reports.verdicts import labelled
from couloir.web import api, guards, reader_page, summary
from couloir.web.admission import Gate
from couloir.web.document import ChangedOnDisk
from couloir.web.downloads import KINDS
from couloir.web.importing.api import routes as import_routes
from couloir.web.importing.wording import import_wording
from couloir.web.losses import NeedsConsent
from couloir.web.sandbox import Sandbox
from couloir.web.wording import wording

Failure = tuple[dict[str, str], int]


def create_app(sandbox: Sandbox, gate: Gate) -> Flask:
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = guards.MOST_REQUEST_BYTES
    app.extensions["couloir"] = sandbox
    app.wsgi_app = _in_their_language(app.wsgi_app)  # type: ignore[method-assign]
    app.before_request(guards.refuse_strangers)
    app.before_request(guards.turn_away_earlier_pages)
    app.before_request(gate.admit)
    app.after_request(gate.give_cookie)
    app.after_request(guards.harden)
    app.register_blueprint(api.routes)
    app.register_blueprint(import_routes)
    app.register_error_handler(InputError, lambda error: _failure(str(error), 422))
    app.register_error_handler(LimitReached, lambda limit: _failure(labelled("undecided", str(limit)), 503))
    app.register_error_handler(SurroundingsError, lambda error: _failure(str(error), 503))
    app.register_error_handler(ChangedOnDisk, lambda _error: _failure(wording()["changedOnDisk"], 409))
    app.register_error_handler(NeedsConsent, lambda asked: ({"error": str(asked), "losses": asked.losses}, 409))
    app.register_error_handler(NeedsNewFile, lambda error: ({"error": str(error), "needsNewFile": True}, 409))
    app.register_error_handler(HTTPException, _refusal)

    @app.get("/")
    def page() -> str | Response:
        session = request.args.get("book", "")
        session = session if session in sandbox.sessions else next(iter(sandbox.sessions))
        mode = request.args.get("mode", "play" if sandbox.only_plays else "edit")
        if mode == "play":
            return reader_page.screen(sandbox, session)
        setup = {"session": session, "language": language(), "words": wording(), "mostUpload": guards.MOST_UPLOAD_BYTES}
        setup["packs"] = summary.packs()
        if mode == "import":
            words = wording() | import_wording()
            return render_template(
                "import.html", t=words, setup=setup | {"session": "import", "words": words}, book=session
            )
        choices = {"kinds": KINDS, "papers": SIZES, "printers": printers(), "levels": level_names()}
        return render_template("page.html", t=wording(), setup=setup, given=sandbox.name, **choices)

    @app.get("/fonts.css")
    def fonts() -> Response:
        return Response(font_css(), mimetype="text/css")

    return app


def _in_their_language(inner: Callable[..., Iterable[bytes]]) -> Any:
    """The language is the `lang` of the address, or else the browser's."""

    def answer(environ: dict[str, Any], start_response: object) -> Iterable[bytes]:
        asked = parse_qs(environ.get("QUERY_STRING", "")).get("lang", [""])[0]
        accepted = parse_accept_header(environ.get("HTTP_ACCEPT_LANGUAGE"), LanguageAccept)
        wished = (asked, *(tag[:2].lower() for tag in accepted.values()))
        with speaking(next((code for code in wished if code in LANGUAGES), LANGUAGES[0])):
            return inner(environ, start_response)

    return answer


def _failure(message: str, status: int) -> Failure:
    return {"error": message}, status


def _refusal(error: HTTPException) -> Failure:
    said = {413: wording()["tooLarge"], 500: _("Something went wrong; the terminal has the details.")}
    return _failure(said.get(error.code or 0) or error.description or error.name, error.code or 500)
