"""Keeping other sites out. The server listens on loopback, but any page that the user visits can send requests there.

A foreign Host is what DNS rebinding looks like, and a foreign Origin is a request from another site's page. A
request that changes anything must also carry a header that only a page of this origin is allowed to set.
"""

import re
from contextlib import suppress

from flask import Response, abort, request

from couloir.base.i18n import _
from couloir.web.fields import Fields

MOST_REQUEST_BYTES = 2_000_000
MOST_UPLOAD_BYTES = 16_000_000
OWN_HEADER = "X-Couloir"

# Any port, so that the sandbox can be reached through an SSH tunnel.
_LOOPBACK = re.compile(r"(localhost|127\.0\.0\.1|\[::1\])(:[0-9]{1,5})?", re.IGNORECASE)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; img-src 'self' data:; "
        "font-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def refuse_strangers() -> None:
    host = request.headers.get("Host", "")
    own_origin = f"http://{host}"
    following_a_link = request.method == "GET" and request.path == "/"
    if (
        not _LOOPBACK.fullmatch(host)
        or request.headers.get("Origin", own_origin) != own_origin
        or (request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none") and not following_a_link)
        or (request.method not in ("GET", "HEAD") and OWN_HEADER not in request.headers)
    ):
        abort(403, _("the sandbox answers only its own page, on this computer"))


def turn_away_earlier_pages() -> None:
    """A tab left open since release ec82c1d has no cookie, and its edits name no version. It would drop them at any
    refusal but 404. So they stay in the browser, until today's page inherits them and asks."""
    fields = sent_fields() if request.endpoint == "api.edit" else Fields(None)
    if fields.has("key") and not fields.has("version"):
        abort(404)


def sent_fields() -> Fields:
    with suppress(RecursionError):
        return Fields(request.get_json(silent=True))
    return Fields(None)


def harden(response: Response) -> Response:
    for name, value in (*_HEADERS.items(), ("Cache-Control", "no-store")):
        response.headers.setdefault(name, value)
    return response
