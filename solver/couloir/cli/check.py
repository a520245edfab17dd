"""`couloir check`: the verdict in one line, then only what the author must look at."""

import argparse
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from couloir.analysis.check import Check, check_with, cut_short, intended_path
from couloir.analysis.forks import Fork, forks
from couloir.book import Book, Walk, addresses
from couloir.cli.common import Answer, Status, add_book, add_strict, read_book
from couloir.cli.fork_text import describe_forks
from couloir.cli.picture import Mark, Picture, short_walk
from couloir.encoders import DEFAULT_BACKEND, DEFAULT_ENCODING, ENCODINGS
from couloir.errors import InputError
from couloir.game.board import board_in
from couloir.game.game import Game
from couloir.i18n import _, ngettext
from couloir.search.finder import Finder
from couloir.words import printable

NOTHING_YET = Check("undecided")


def arguments(parser: argparse.ArgumentParser) -> None:
    add_book(parser)
    add_strict(parser)
    parser.add_argument("--proof", metavar="DIR", type=Path, help=_("write a proof that `couloir verify` can check"))
    parser.add_argument("--write-route", action="store_true", help=_("write the one route into the book's file"))
    parser.add_argument(
        "--encoding",
        choices=ENCODINGS,
        default=DEFAULT_ENCODING,
        help=_("how to put the uniqueness query (default: %(default)s)"),
    )
    parser.add_argument(
        "--backend",
        metavar="SOLVER",
        default=DEFAULT_BACKEND,
        help=_("the python-sat solver (default: %(default)s)"),
    )


def run(args: argparse.Namespace) -> Answer:
    if args.write_route and args.book == "-":
        raise InputError(_("--write-route needs a file to write to, not standard input"))
    book = read_book(args)
    game = Game.to_win(book)
    finder = Finder.of_wins(game, strict=args.strict)
    result = check_with(finder, encoding=args.encoding, backend=args.backend)
    notes = []
    if args.proof and result.verdict == "unique":
        from couloir.proof.writing import write_proof

        write_proof(finder, game.path(result.routes[0]), args.proof)
        notes.append(_("The proof is in {folder}.").format(folder=printable(str(args.proof))))
    if args.write_route and result.verdict == "unique":
        _write_route(args.book, result.routes[0])
        result = replace(result, intended="confirmed")
        notes.append(_("The route is now written in {file}.").format(file=printable(args.book)))
    if (args.proof or args.write_route) and result.verdict != "unique":
        notes.append(_("Nothing was written, because the book is not unique."))
    found = _forks(game, result, args.strict)
    told, faults = _route_faults(book, result, args.color)
    if args.json:
        return Answer("", _data(result, found, faults), _status(result))
    paragraphs = [_headline(result), *told, *_details(game, result, found, args.strict, args.color), *notes]
    return Answer("\n\n".join(paragraphs), status=_status(result))


def undecided(_args: argparse.Namespace, reason: str, so_far: Check) -> Answer:
    result = cut_short(reason, so_far)
    return Answer(_headline(result), _data(result, [], []), _status(result))


def _write_route(path: str, walk: Walk) -> None:
    """The file is read again, so that --reading choices don't end up in it."""
    from couloir.formats import load
    from couloir.saving import save_changed

    save_changed(replace(load(path), route=walk), Path(path), Path(path))


def _status(result: Check) -> Status:
    return Status.DONE if result.ok else Status.UNDECIDED if result.verdict == "undecided" else Status.NO


def _forks(game: Game, result: Check, strict: bool) -> list[Fork]:
    return forks(result.routes[0], result.routes[1], game.frees(strict)) if result.verdict == "several" else []


def _route_faults(book: Book, result: Check, color: bool) -> tuple[list[str], list[dict[str, Any]]]:
    if result.intended != "illegal":
        return [], []
    from couloir.cli.route_text import describe_route

    return describe_route(book, color)


def _data(result: Check, found: list[Fork], faults: list[dict[str, Any]]) -> dict[str, Any]:
    return {
        "verdict": result.verdict,
        "routes": [addresses(walk) for walk in result.routes],
        "intended": result.intended,
        "route_faults": faults,
        "broken_requirements": addresses(result.broken_requirements),
        "forks": [{"parts": str(fork.parts), "rejoins": str(fork.rejoins)} for fork in found],
        "furthest": addresses(result.furthest),
        "shortfalls": [asdict(shortfall) for shortfall in result.shortfalls],
        "reason": result.reason or None,
    }


def _headline(result: Check) -> str:
    if result.verdict == "unique":
        moves = len(result.routes[0]) - 1
        verdict = ngettext(
            "unique: the book has exactly one route, of {count} move.",
            "unique: the book has exactly one route, of {count} moves.",
            moves,
        ).format(count=moves)
    elif result.verdict == "several":
        verdict = _("several: the book has more than one route.")
    elif result.verdict == "none":
        verdict = _("none: no walk reaches the Exit.")
    else:
        verdict = _("undecided: {reason}.").format(reason=result.reason)
    intended = {
        "confirmed": _("Your route is confirmed."),
        "one-of-several": _("Your route is one of them."),
        "detour": _("Your route wins, but by a detour."),
        "illegal": _("Your route is illegal."),
    }
    return f"{verdict} {intended[result.intended]}" if result.intended else verdict


def _details(game: Game, result: Check, found: list[Fork], strict: bool, color: bool) -> list[str]:
    paragraphs = [_("Too dear: {shortfall}.").format(shortfall=result.reason)] if result.reason else []
    if found:
        paragraphs += describe_forks(game, found, result.routes[0], color)
    if result.intended == "detour":
        paragraphs.append(_detour(game, result.routes[0], strict))
    if result.verdict == "none":
        # The faults of a route have been drawn already.
        paragraphs += _how_far(game, result.furthest, color, drawn=not result.intended)
    for cell in result.broken_requirements:
        message = _("require: {cell} is broken, because a walk wins without that tile ({tile}).")
        paragraphs.append(message.format(cell=cell, tile=game.rulebook.tiles[game.book.tile(cell)].label))
    if result.verdict != "unique":
        paragraphs.append(_("`couloir diagnose` suggests how to mend it."))
    return paragraphs


def _detour(game: Game, route: Walk, strict: bool) -> str:
    extra = forks(game.walk(intended_path(game) or ()), route, game.frees(strict))
    lines = [_("Your route can do without:"), *(f"  {short_walk(fork.first)}" for fork in extra if fork.first)]
    return "\n".join(lines)


def _how_far(game: Game, walk: Walk, color: bool, *, drawn: bool) -> list[str]:
    entrance, exit_cell = game.walk(game.ends)
    if not game.is_safe(game.ends[0], game.opening):
        return [_("The Entrance at {cell} is not safe, so no walk can start.").format(cell=entrance)]
    if not walk:
        return []
    line = _("The walker gets as far as {cell}; the Exit is at {exit}.").format(cell=walk[-1], exit=exit_cell)
    if not drawn:
        return [line]
    board = board_in(game, game.replay(game.path(walk))[-1])
    marks = dict.fromkeys(walk, Mark.WALK) | {walk[-1]: Mark.WALKER}
    picture = Picture(game.book, board.cells, color, marks, frozenset(board.removed))
    return [
        line,
        picture.spreads([walk[-1].page]),
        picture.key({Mark.WALK: _("the walk"), Mark.WALKER: _("the walker")}),
    ]
