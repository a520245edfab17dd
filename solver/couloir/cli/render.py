"""`couloir render`: draw a book as PDF, SVG or HTML."""

import argparse
from collections.abc import Iterator
from typing import TYPE_CHECKING

from couloir.base.i18n import _, decimal, ngettext
from couloir.base.words import printable
from couloir.cli.common import Answer, add_after, add_book, add_force, add_strict, read_book, wrote
from couloir.publish.drawing.paper import SIZES

if TYPE_CHECKING:
    from couloir.publish.rendering import Rendering


# The options that `render` takes under the same name.
_PASSED_ON = ("after", "pages", "paper", "art", "font", "strict", "play", "gradual", "force", "bare")
_FOR_A_PDF = ("printer", "bleed", "gutter", "grey", "cover")


def arguments(parser: argparse.ArgumentParser) -> None:
    add_book(parser)
    parser.add_argument("-o", "--output", metavar="FILE", required=True, help=_("a .pdf, .svg or .html file to write"))
    parser.add_argument(
        "--overlay",
        metavar="NAME",
        action="append",
        default=[],
        help=_("draw statuses, route, fork or diagnosis over the pages; statuses goes with any other"),
    )
    add_after(parser)
    parser.add_argument("--pages", metavar="FIRST-LAST", help=_("draw only these pages"))
    parser.add_argument(
        "--paper",
        metavar="SIZE",
        default="a4",
        help=_("{names}, or two sides, as in 170x240 or 6x9in (default: a4)").format(names=", ".join(SIZES)),
    )
    add = parser.add_argument
    add("--printer", metavar="NAME", help=_("kdp or lulu: keep to that service's limits, and write a cover too"))
    add("--cover", metavar="FILE", help=_("where to write that cover (default: beside the book, as NAME-cover.pdf)"))
    add("--bleed", metavar="LENGTH", help=_("extra paper to be trimmed off, as in 3mm or 0.125in"))
    add("--gutter", metavar="LENGTH", help=_("how far to keep all ink from the spine"))
    add("--grey", "--gray", action="store_true", help=_("print the pages with black ink alone"))
    add("--gradual", action="store_true", help=_("explain each tile on the page where it first appears"))
    add("--no-hints", action="store_true", help=_("leave out the hints before the solution"))
    add(
        "--solution",
        metavar="KIND",
        help=_("maps: the route alone; key: with its key steps (default); full: every note"),
    )
    add("--bare", action="store_true", help=_("write the grids alone: a .png or .svg for each page, or one .pdf"))
    add("--no-labels", action="store_true", help=_("print no tile names in the cells, and let your art fill them"))
    parser.add_argument("--no-solution", action="store_true", help=_("leave out the hints and the solution"))
    parser.add_argument("--no-legend", action="store_true", help=_("leave out the legend"))
    parser.add_argument("--art", metavar="DIR", help=_("a folder of your own pictures, named after their tiles"))
    parser.add_argument("--font", metavar="FILE", help=_("a font for the letters that the PDF's own fonts lack"))
    parser.add_argument("--play", action="store_true", help=_("write an .html file that plays the book, offline"))
    add_strict(parser)
    add_force(parser)


def run(args: argparse.Namespace) -> Answer:
    from couloir.publish.rendering import render

    done = render(
        read_book(args, draft=True),
        args.output,
        overlays=[name.strip() for names in args.overlay for name in names.split(",")],
        solution=not args.no_solution and (args.solution or True),
        labels=not args.no_labels,
        legend=not args.no_legend,
        hints=not args.no_hints,
        language=args.lang,
        **{name: getattr(args, name) for name in (*_PASSED_ON, *_FOR_A_PDF)},
    )
    count = len(done.pages)
    if done.solution:
        line = ngettext(
            "Wrote {file}: {count} page, and the solution.", "Wrote {file}: {count} pages, and the solution.", count
        ).format(file=args.output, count=count)
    else:
        first, last = done.files[0], done.files[-1]
        line = wrote(args.output if not args.bare else str(first) if first == last else f"{first} … {last}", count)
    lines = [line, *_for_the_printer(done), *(_("Note: {text}").format(text=each) for each in done.warnings)]
    data = {
        "file": args.output,
        "files": list(map(str, done.files)),
        "first_page": done.pages[0],
        "last_page": done.pages[-1],
        "solution": done.solution,
        "warnings": list(done.warnings),
        "pdf_pages": done.sides,
        "cover": str(done.cover) if done.cover else None,
        "spine_inches": done.spine and round(done.spine, 4),
        "broken_limits": list(done.broken_limits),
    }
    return Answer("\n".join(map(printable, lines)), data)


def _for_the_printer(done: "Rendering") -> Iterator[str]:
    if done.cover:
        yield _("Wrote {file}: the cover.").format(file=done.cover)
    if done.spine:
        message = _("The {count} pages of the PDF make a spine of {spine} in.")
        yield message.format(spine=decimal(round(done.spine, 3)), count=done.sides)
        if not done.broken_limits:
            yield _("They break no limit that couloir knows of. Look at the service's own preview before you order.")
