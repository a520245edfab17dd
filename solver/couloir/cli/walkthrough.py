"""`couloir walkthrough`: the solution, spread by spread, as a reader would work it out."""

import argparse
import re
import shutil
import textwrap
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby
from typing import Any

from couloir.base.book import Walk, addresses
from couloir.base.i18n import _
from couloir.base.words import capitalised
from couloir.cli.common import Answer, Status, add_book, add_pages, add_strict, pages_asked, read_book
from couloir.reports.data import picked
from couloir.reports.report import pages_named
from couloir.reports.verdicts import clause, labelled
from couloir.reports.walkthrough import Stay, no_solution, stays
from couloir.review.solution.steps import Step
from couloir.review.solution.walkthrough import walkthrough

_WIDEST = 120


def arguments(parser: argparse.ArgumentParser) -> None:
    add_book(parser)
    add_pages(parser)
    add_strict(parser)
    parser.add_argument("--route-only", action="store_true", help=_("leave out the false turnings"))


def run(args: argparse.Namespace) -> Answer:
    book = read_book(args)
    pages = pages_asked(args, book)
    result = walkthrough(book, strict=args.strict)
    if result.verdict != "unique":
        return Answer(no_solution(result.verdict), {"verdict": result.verdict, "walk": [], "steps": []}, Status.NO)
    kept = [
        index
        for index, step in enumerate(result.steps)
        if step.at.page in pages and (step.on_route or not args.route_only)
    ]
    place = {index: new for new, index in enumerate(kept)}
    steps = [result.steps[index] for index in kept]
    steps = [replace(step, needs=tuple(place[each] for each in step.needs if each in place)) for step in steps]
    if args.json:
        return Answer(data={"verdict": "unique", "walk": addresses(result.walk), "steps": list(map(_step_data, steps))})
    lines = [labelled("unique", clause("unique", [result.walk]))]
    lines += [_("+ is on the route, and x is a false turning.")] if steps and not args.route_only else []
    for stay in stays(book, result.walk, steps):
        if any(cell.page in pages for cell in stay.walk):
            lines += ["", *_told(stay)]
    return Answer("\n".join(lines))


def undecided(_args: argparse.Namespace, reason: str, _so_far: None) -> Answer:
    data = {"verdict": "undecided", "reason": reason, "walk": [], "steps": []}
    return Answer(labelled("undecided", reason), data, Status.UNDECIDED)


def _told(stay: Stay) -> Iterator[str]:
    pages = pages_named(stay.pages)
    yield _("Back on {pages}").format(pages=pages) if stay.again else capitalised(pages)
    yield _wrapped(_("Walk: {cells}").format(cells=_compact(stay.walk)), "  ")
    for entry in stay.entries:
        yield _wrapped(entry.text, "  + " if entry.step.on_route else "  x ")


def _compact(walk: Walk) -> str:
    """The page is given only where it changes."""
    runs = (addresses(cells) for _page, cells in groupby(walk, lambda cell: cell.page))
    return " ".join(" ".join([first, *(cell.partition(":")[2] for cell in rest)]) for first, *rest in runs)


def _wrapped(text: str, sign: str) -> str:
    width = max(40, min(shutil.get_terminal_size((_WIDEST, 0)).columns, _WIDEST))
    # French sets a space before some signs, and no line should break there, or inside "(rule 4)".
    glued = re.sub(r" (?=[:;»]|\d+\))|(?<=«) ", "\0", text)
    lines = textwrap.fill(glued, width, initial_indent=sign, subsequent_indent="    ", break_on_hyphens=False)
    return lines.replace("\0", " ")


def _step_data(step: Step) -> dict[str, Any]:
    keys = ("cell", "on_route", "rules", "message", "kind", "at", "move", "cells", "causes", "needs", "trail", "load")
    return picked(step, *keys) | {"effort": round(step.effort, 2)}
