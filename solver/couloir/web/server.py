"""Listening on loopback."""

import logging
import mimetypes
import socket
import sys
from contextlib import suppress
from typing import Any

from waitress.server import create_server

from couloir.base.errors import InputError, Problem
from couloir.base.i18n import _
from couloir.web.admission import Gate
from couloir.web.app import create_app
from couloir.web.guards import MOST_UPLOAD_BYTES
from couloir.web.sandbox import Sandbox

ADDRESS = "127.0.0.1"
USUAL_PORT = 8725
_THREADS = 24  # each open tab keeps one waiting for news


def listen(port: int | None) -> socket.socket:
    """With no port, the usual one if it is free, so that an open tab finds the server again after a restart."""
    if port is None:
        with suppress(InputError):
            return listen(USUAL_PORT)
    try:
        return socket.create_server((ADDRESS, port or 0))
    except OSError as error:
        message = _("cannot listen on port {port} ({reason}); choose another, or 0 for any that is free")
        reason = (error.strerror or "").partition(" (")[0]
        raise InputError(Problem("--port", message.format(port=port, reason=reason))) from None


def server_for(sandbox: Sandbox, gate: Gate, listener: socket.socket) -> Any:
    if sys.platform == "win32":  # whose registry may give scripts a type that browsers refuse for modules
        mimetypes.add_type("text/javascript", ".js")
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    return create_server(
        create_app(sandbox, gate),
        sockets=[listener],
        threads=_THREADS,
        max_request_body_size=MOST_UPLOAD_BYTES + 1,
        ident="",
    )
