"""`couloir routes`: one winning walk for each route."""

import argparse
from dataclasses import replace

from couloir.base.book import addresses
from couloir.base.i18n import _, ngettext
from couloir.checking.routes import DEFAULT_LIMIT, Routes, routes
from couloir.cli.common import Answer, Status, add_book, add_strict, positive_integer, read_book

NOTHING_YET = Routes((), False)


def arguments(parser: argparse.ArgumentParser) -> None:
    add_book(parser)
    add_strict(parser)
    parser.add_argument(
        "--limit",
        metavar="N",
        type=positive_integer,
        default=DEFAULT_LIMIT,
        help=_("list at most N routes (default: %(default)s)"),
    )


def run(args: argparse.Namespace) -> Answer:
    return _answer(args, routes(read_book(args), strict=args.strict, limit=args.limit))


def undecided(args: argparse.Namespace, reason: str, so_far: Routes) -> Answer:
    return _answer(args, replace(so_far, reason=reason))


def _answer(args: argparse.Namespace, result: Routes) -> Answer:
    walks = [addresses(walk) for walk in result.routes]
    count = len(walks)
    if result.complete:
        summary = ngettext("The book has {count} route.", "The book has {count} routes.", count)
    elif result.reason:
        summary = ngettext(
            "Undecided after {count} route: {reason}.", "Undecided after {count} routes: {reason}.", count
        )
    else:
        summary = _("The book has more routes than the {count} listed; raise --limit to see them.")
    lines = [] if args.json else [f"{number}. {' '.join(walk)}" for number, walk in enumerate(walks, 1)]
    return Answer(
        "\n".join([*lines, summary.format(count=count, reason=result.reason)]),
        {"routes": walks, "complete": result.complete, "reason": result.reason or None},
        Status.UNDECIDED if result.reason else Status.DONE,
    )
