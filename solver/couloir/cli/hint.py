"""`couloir hint`: can the reader still win, and what should they look at?"""

import argparse

from couloir.base.book import addresses
from couloir.base.i18n import _
from couloir.cli.common import Answer, Status, add_after, add_book, read_book
from couloir.explain.hints import LEVELS, hint
from couloir.reports.data import picked
from couloir.reports.verdicts import labelled


def arguments(parser: argparse.ArgumentParser) -> None:
    add_book(parser)
    add_after(parser)
    parser.add_argument(
        "--level", type=int, choices=LEVELS, default=1, help=_("1 gives the page, 2 the rule, 3 the cell (default: 1)")
    )


def run(args: argparse.Namespace) -> Answer:
    result = hint(read_book(args), args.after, args.level)
    # The mistake's cells would give away what the level holds back.
    mistake = result.cell and result.mistake and {"move": result.mistake_number, "cells": addresses(result.mistake)}
    return Answer(result.hint, picked(result, "can_win", "hint", "page", "rule", "cell") | {"mistake": mistake})


def undecided(_args: argparse.Namespace, reason: str, _so_far: None) -> Answer:
    text = labelled("undecided", reason)
    return Answer(text, {"can_win": None, "hint": text, "verdict": "undecided", "reason": reason}, Status.UNDECIDED)
