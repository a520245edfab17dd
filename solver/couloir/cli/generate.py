"""couloir generate: make a book that is proved unique, from nothing or from a draft."""

import argparse
import re
from dataclasses import replace
from functools import partial
from pathlib import Path

from couloir.base.book import Book, addresses
from couloir.base.errors import InputError, Problem
from couloir.base.i18n import _, ngettext, speaking
from couloir.base.words import printable
from couloir.cli.common import Answer, add_force, add_readings, grid_size, outputs_of, positive_integer, read_book
from couloir.cli.convert import advice_on_rule_files, missing_rule_files
from couloir.formats import bounds, load, to_bytes
from couloir.generator.build import generation
from couloir.generator.request import DIFFICULTIES, blank_draft
from couloir.generator.titles import titled
from couloir.publish.saving import fills, reserve_book, save_changed, write_book
from couloir.reports.data import picked
from couloir.reports.generation import generation_notes, rated
from couloir.rules.rulebook import rulebook_of

_USUAL_PAGES = 6
_USUAL_SIZE = (7, 7)


def arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--pages", metavar="N", type=positive_integer, help=_("how many pages (default: 6)"))
    add("--size", metavar="ROWSxCOLUMNS", type=grid_size, help=_("the size of a page (default: 7x7)"))
    add("--seed", metavar="K", type=_seed, default=0, help=_("the same seed gives the same book (default: 0)"))
    add("-o", "--output", metavar="BOOK", help=_("the file to write (default: standard output)"))
    add("--difficulty", choices=DIFFICULTIES, default="medium", help=_("how hard the book is (default: medium)"))
    lists = {"metavar": "RULE,...", "type": _words, "action": "extend"}
    add("--rules", help=_("use these rules, and otherwise only the basic ones"), **lists)  # type: ignore[arg-type]
    add("--without", help=_("leave these rules out"), **lists)  # type: ignore[arg-type]
    add("--gradual", action="store_true", help=_("bring the rules in one by one"))
    add("--title", help=_("the title of the book"))
    add("--from", dest="draft", metavar="DRAFT", help=_("fill the cells marked ? in this book, and keep the rest"))
    add("--after", metavar="BOOK", help=_("make a chapter that join can put after this book"))
    add_readings(parser)
    add_force(parser)


def _seed(text: str) -> int:
    if not re.fullmatch(r"-?[0-9]{1,100}", text):
        raise argparse.ArgumentTypeError(_("{text!r} is not a seed; write a whole number").format(text=text))
    return int(text)


def _words(text: str) -> list[str]:
    return text.replace(",", " ").split()


def run(args: argparse.Namespace) -> Answer:
    with speaking(args.lang):
        after = None if args.after is None else load(args.after)
        draft, output = _draft(args, after), None
        if args.output not in (None, "-"):
            outputs = outputs_of(args, draft, *filter(None, [after]), changes=args.draft)
            output = reserve_book(outputs, Path(args.output), partial(fills, draft))
        made = generation(
            draft,
            seed=args.seed,
            difficulty=args.difficulty,
            rules=args.rules,
            without=args.without or (),
            gradual=args.gradual,
            after=after,
        )
        book, notes = made.book, generation_notes(made)
        if made.lost_traps and output and output.is_in_place:
            message = _("these trap: lines could not be made true: {cells}; take them out, or write to another file")
            raise InputError(Problem(args.draft, message.format(cells=", ".join(addresses(made.lost_traps)))))
        if output and not args.draft:
            write_book(book, output)
            notes += advice_on_rule_files(book, output.path, missing_rule_files(book, output.path))
        losses = save_changed(book, Path(args.draft), output) if output and args.draft else ()
    data = {
        "output": output and args.output,
        "title": book.title,
        "pages": len(book.pages),
        **picked(book, "rows", "columns"),
        "seed": args.seed,
        "verdict": "unique",
        **picked(book, "required", "traps"),
        "difficulty": made.difficulty,
        **picked(made.rating, "level", "score"),
        **picked(made, "idle_tiles", "idle_rules", "lost_traps", "hinging_readings"),
        "notes": notes,
    }
    if output:
        return Answer(
            "\n".join(map(printable, [_summary(book, args.output), rated(made), *notes, *losses])),
            data | ({"losses": list(losses)} if losses else {}),
        )
    text = to_bytes(book, ".book").decode()
    comments = "".join(f"// {printable(note)}\n" for note in notes)
    return Answer((comments + text).rstrip("\n"), data | {"book": text})


def _draft(args: argparse.Namespace, after: Book | None) -> Book:
    if after and args.size not in (None, (after.rows, after.columns)):
        raise InputError(Problem(args.after, _("a chapter has the size of the book that it follows; leave out --size")))
    if args.draft is None:
        rows, columns = args.size or _USUAL_SIZE
        blank = blank_draft(args.pages or _USUAL_PAGES, rows, columns, after)
        choices = [choice.partition("=") for choice in args.reading]
        readings = [rulebook_of(blank).reading(name.strip(), value.strip()) for name, _equals, value in choices]
        draft = titled(blank, args.seed).with_readings(dict(readings))
    else:
        draft = read_book(args, args.draft, draft=True)
        if args.pages not in (None, len(draft.pages)) or args.size not in (None, (draft.rows, draft.columns)):
            raise InputError(Problem(args.draft, _("a draft keeps its own pages; leave out --pages and --size")))
    if args.title is None:
        return draft
    bounds.TITLE_LETTERS.check(len(args.title), "--title")
    if "//" in args.title or printable(args.title) != args.title:
        raise InputError(Problem("--title", _("a title is one line of text, without two slashes in a row")))
    return replace(draft, title=args.title.strip())


def _summary(book: Book, name: str) -> str:
    message = ngettext(
        "Wrote {file}: {count} page of {rows} × {columns}, proved to have exactly one route.",
        "Wrote {file}: {count} pages of {rows} × {columns}, proved to have exactly one route.",
        len(book.pages),
    )
    return message.format(file=name, count=len(book.pages), rows=book.rows, columns=book.columns)
