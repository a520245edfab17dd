"""Usage errors and help that follow --lang and --json like every other message."""

import argparse
import io
import json
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import NoReturn

from couloir.base.i18n import N_, _
from couloir.cli.streams import say, tell

# argparse's own sentences, for the catalogue.
_SENTENCES = (
    N_("usage: "),
    N_("positional arguments"),
    N_("show this help message and exit"),
    N_("show program's version number and exit"),
    N_("%(prog)s: error: %(message)s\n"),
    N_("the following arguments are required: %s"),
    N_("unrecognized arguments: %s"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
    N_("invalid %(type)s value: %(value)r"),
    N_("expected one argument"),
    N_("expected at least one argument"),
)


def parser_class(as_json: bool) -> type[argparse.ArgumentParser]:
    class Parser(argparse.ArgumentParser):
        def error(self, message: str) -> NoReturn:
            if as_json:
                print(json.dumps({"errors": [{"where": self.prog, "message": message}]}))
            super().error(message)

    return Parser


def parse(parser: argparse.ArgumentParser, words: list[str]) -> argparse.Namespace:
    """argparse hides a failure to print, so what it has to say is caught and printed here."""
    out, err = io.StringIO(), io.StringIO()
    try:
        with redirect_stdout(out), redirect_stderr(err):
            return parser.parse_args(words)
    finally:
        for caught, show in ((err, tell), (out, say)):
            if text := caught.getvalue():
                show(text.removesuffix("\n"))


@contextmanager
def translated_argparse() -> Iterator[None]:
    """argparse looks its sentences up in gettext's global domain, which can't follow our language, so lend it ours."""
    original = vars(argparse)["_"]
    vars(argparse)["_"] = lambda message: _(message) if message in _SENTENCES else message
    try:
        yield
    finally:
        vars(argparse)["_"] = original
