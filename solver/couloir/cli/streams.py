"""Standard output and standard error, which may be a terminal, a pipe, a full disk or nothing at all."""

import errno
import io
import os
import sys
from contextlib import suppress
from typing import TextIO

from couloir.base.errors import SurroundingsError
from couloir.base.i18n import _


def prepare() -> None:
    """Make both streams able to take any text."""
    # The number of a closed stream would go to the next file that is opened, and with it a library's stray output.
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(spare, True)
    os.close(spare)
    if sys.stderr is None:
        sys.stderr = io.StringIO()
    # Windows would give files and pipes a code page that lacks most letters.
    encoding = "utf-8" if sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING") else None
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def require_output() -> None:
    if sys.stdout is None:
        raise SurroundingsError(_("standard output is closed"))


def is_terminal(stream: TextIO | None) -> bool:
    """Whether someone watches the stream, on a screen that can take colours and redraw a line."""
    if stream is None or not stream.isatty() or os.environ.get("TERM") == "dumb":
        return False
    if sys.platform == "win32":  # where NUL passes for a terminal, but has no size
        try:
            os.get_terminal_size(stream.fileno())
        except (OSError, ValueError):
            return False
    return True


def say(text: str) -> None:
    """Print on standard output. A reader that has seen enough, as `head` does, is no failure."""
    require_output()
    try:
        if sys.platform == "win32" and "\x1b" in text and is_terminal(sys.stdout):
            _say_in_colour(text)
        else:
            print(text, flush=True)
    except OSError as error:
        _abandon(sys.stdout)
        if error.errno != errno.EPIPE and (sys.platform, error.errno) != ("win32", errno.EINVAL):
            message = _("standard output cannot be written ({reason})").format(reason=error.strerror)
            raise SurroundingsError(message) from error


def tell(text: str) -> None:
    """Print on standard error. If that fails there is nowhere left to say so, and the exit status still holds."""
    try:
        print(text, file=sys.stderr, flush=True)
    except OSError:
        _abandon(sys.stderr)


def _say_in_colour(text: str) -> None:
    """Some Windows consoles would show the escape codes. rich knows which, and sets their colours by other means."""
    from rich.console import Console
    from rich.text import Text

    Console(no_color=False).print(Text.from_ansi(text), soft_wrap=True)


def _abandon(stream: TextIO) -> None:
    """Python would try the unwritten text again on exit, and change the exit status when that failed."""
    with suppress(OSError), open(os.devnull, "wb") as nowhere:
        os.dup2(nowhere.fileno(), stream.fileno())
