"""`couloir serve`: the sandbox, until Ctrl-C."""

import argparse
import json
import signal
import sys
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from urllib.parse import urlencode

from couloir.base.errors import InputError
from couloir.base.files import temporary_folder
from couloir.base.i18n import _, locale_language, speaking
from couloir.base.processes import ENDING_SIGNALS
from couloir.cli.common import Answer, Status, add_readings, positive_number, read_book
from couloir.cli.streams import say, tell

SUPERVISED = False
DEFAULT_SECONDS = 60.0

_FORWARDING_PAGE = '<!doctype html><meta http-equiv="refresh" content="0; url={url}"><a href="{url}">couloir</a>'


def arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("book", metavar="BOOK", nargs="?", help=_("the book to edit; without one, a blank book"))
    parser.add_argument("--port", metavar="N", type=_port, help=_("the port to listen on; 0 picks a free one"))
    parser.add_argument("--no-browser", action="store_true", help=_("only print the address"))
    parser.add_argument("--play", action="store_true", help=_("open in play mode, which gives nothing away"))
    parser.add_argument(
        "--time-limit",
        metavar="S",
        type=positive_number,
        default=DEFAULT_SECONDS,
        help=_("give up each search after S seconds (default: %(default)g)"),
    )
    add_readings(parser)


def run(args: argparse.Namespace) -> Answer:
    from couloir.web.admission import Gate
    from couloir.web.drafts import state_folder
    from couloir.web.sandbox import Sandbox
    from couloir.web.server import ADDRESS, listen, server_for

    if args.book == "-":
        raise InputError(_("the sandbox needs a file to save to, not standard input"))
    book = read_book(args, draft=True) if args.book else None
    # Without room for temporary files, the page would open and then fail at everything.
    with speaking(args.lang), temporary_folder() as private, closing(listen(args.port)) as listener:
        sandbox = Sandbox(Path(args.book) if book else None, seconds=args.time_limit, only_plays=args.play)
        with closing(sandbox), suppress(KeyboardInterrupt):
            sandbox.choose_readings(args.reading)
            port = listener.getsockname()[1]
            gate = Gate(state_folder() / "secret", port)
            server = server_for(sandbox, gate, listener)
            _stop_on_signals(sandbox.close)
            _announce(f"http://{ADDRESS}:{port}/?{_query(args, gate.token)}", args, Path(private))
            server.run()
    # The answer was printed at the start, and --json allows no second one.
    sys.exit(Status.DONE)


def _stop_on_signals(close: Callable[[], None]) -> None:
    """The server waits for its requests to end, so the work that they wait for is ended first."""

    def stop(*_details: object) -> None:
        close()
        raise KeyboardInterrupt

    for each in (signal.SIGINT, *ENDING_SIGNALS):
        if signal.getsignal(each) != signal.SIG_IGN:  # as under `nohup`
            signal.signal(each, stop)


def _port(text: str) -> int:
    if not (text.isascii() and text.isdigit() and len(text) < 6 and int(text) < 65536):
        raise argparse.ArgumentTypeError(_("{text!r} is not a port from 0 to 65535").format(text=text))
    return int(text)


def _query(args: argparse.Namespace, token: str) -> str:
    """The browser's language decides, unless the terminal speaks something other than the default."""
    choices = {"lang": args.lang} if {args.lang, locale_language()} != {"en"} else {}
    choices |= {"mode": "play"} if args.play else {}
    return urlencode({"token": token} | choices)


def _announce(url: str, args: argparse.Namespace, private: Path) -> None:
    say(json.dumps({"url": url}) if args.json else url)
    tell(_("The sandbox is at this address. Press Ctrl-C to stop it; unsaved edits are kept."))
    if not args.no_browser:
        _open_browser(url, private)


def _open_browser(url: str, private: Path) -> None:
    """Every account can read a command line. So the browser is given a private file, which leads to the address."""
    import webbrowser
    from html import escape

    from couloir.web.drafts import write_privately

    page = private / "couloir.html"
    write_privately(page, _FORWARDING_PAGE.format(url=escape(url)))
    threading.Thread(target=webbrowser.open, args=(page.as_uri(),), daemon=True).start()
