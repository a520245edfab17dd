"""Keeping other accounts out. Any program on this computer can reach the port, so a request must show a secret.

As in Jupyter, the printed address holds a token, which is exchanged for a cookie. The token ends with the run. The
cookie comes from a secret in the user's state folder, so an open tab is still let in after a restart.

A browser sends a cookie to every port of a host. So the cookie is named for its port, lest two sandboxes replace each
other's, and is worth nothing at any other port.
"""

import hmac
import os
import secrets
import stat
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlencode

from flask import Response, abort, request
from werkzeug.utils import redirect
from werkzeug.wrappers import Response as AnyResponse

from couloir.base.errors import InputError
from couloir.web.drafts import write_privately
from couloir.web.wording import wording

_SECRET_BYTES = 32


class Gate:
    def __init__(self, secret_file: Path, port: int) -> None:
        self.token = secrets.token_hex(24)
        self._cookie = hmac.new(_secret(secret_file), str(port).encode(), "sha256").hexdigest()

    def admit(self) -> AnyResponse | None:
        """Before each request. None lets it through."""
        if not (self._has_token() or _same(request.cookies.get(_cookie_name(), ""), self._cookie)):
            if request.path == "/":
                return Response(wording()["lockedOut"], 403, mimetype="text/plain")
            abort(403, wording()["lockedOut"])
        is_browser = "text/html" in request.accept_mimetypes.values()
        if "token" in request.args and request.path == "/" and is_browser:
            # The token leaves the address bar, and so stays out of bookmarks and screenshots.
            choices = urlencode({name: value for name, value in request.args.items() if name != "token"})
            return redirect(f"/?{choices}" if choices else "/")
        return None

    def give_cookie(self, response: Response) -> Response:
        """After each request. Lax, since a Strict cookie is held back when a link or a file leads to the address."""
        if self._has_token():
            response.set_cookie(_cookie_name(), self._cookie, httponly=True, samesite="Lax")
        return response

    def _has_token(self) -> bool:
        return _same(request.args.get("token", ""), self.token)


def _cookie_name() -> str:
    """With the port that the browser sees, which through a tunnel is not the server's."""
    return f"couloir-{request.host.rpartition(':')[2]}"


def _same(shown: str, secret: str) -> bool:
    return hmac.compare_digest(shown.encode(errors="replace"), secret.encode())


def _secret(path: Path) -> bytes:
    """A new one replaces one that is damaged, or that others may have read."""
    with suppress(OSError):
        kept = path.read_bytes()
        exposed = sys.platform != "win32" and path.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO)
        if len(kept) == _SECRET_BYTES and not exposed:
            return kept
    secret = os.urandom(_SECRET_BYTES)
    with suppress(InputError):  # then, after a restart, the author has to open the new address
        write_privately(path, secret)
    return secret
