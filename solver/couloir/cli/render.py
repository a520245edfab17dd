"""`couloir render`: draw a book as PDF, SVG or HTML."""

import argparse

from couloir.cli.common import Answer, add_after, add_book, add_strict, read_book
from couloir.drawing.paper import SIZES
from couloir.i18n import _, ngettext
from couloir.words import printable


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
        help=_("{names}, or millimetres as in 170x240 (default: a4)").format(names=", ".join(SIZES)),
    )
    parser.add_argument("--no-solution", action="store_true", help=_("leave out the solution at the back"))
    parser.add_argument("--no-legend", action="store_true", help=_("leave out the legend"))
    parser.add_argument("--art", metavar="DIR", help=_("a folder of your own pictures, named after their tiles"))
    parser.add_argument("--font", metavar="FILE", help=_("a font for the letters that the PDF's own fonts lack"))
    parser.add_argument("--play", action="store_true", help=_("write an .html file that plays the book, offline"))
    add_strict(parser)


def run(args: argparse.Namespace) -> Answer:
    from couloir.rendering import render

    book = read_book(args, draft=True)
    done = render(
        book,
        args.output,
        overlays=[name.strip() for names in args.overlay for name in names.split(",")],
        after=args.after,
        pages=args.pages,
        paper=args.paper,
        solution=not args.no_solution,
        legend=not args.no_legend,
        art=args.art,
        font=args.font,
        strict=args.strict,
        language=args.lang,
        play=args.play,
    )
    count = len(done.pages)
    if done.solution:
        line = ngettext(
            "Wrote {file}: {count} page, and the solution.", "Wrote {file}: {count} pages, and the solution.", count
        )
    else:
        line = ngettext("Wrote {file}: {count} page.", "Wrote {file}: {count} pages.", count)
    lines = [
        line.format(file=args.output, count=count),
        *(_("Note: {text}").format(text=each) for each in done.warnings),
    ]
    data = {
        "file": args.output,
        "first_page": done.pages[0],
        "last_page": done.pages[-1],
        "solution": done.solution,
        "warnings": list(done.warnings),
    }
    return Answer("\n".join(map(printable, lines)), data)
