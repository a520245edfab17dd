"""A book's query as files that other solvers can read: DIMACS for a SAT encoding, a whole program for an ASP one.

The query is asked of the abstraction that decided the book, so it is unsatisfiable exactly if the book is unique.
"""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from couloir.analysis.decision import decide
from couloir.book import Book
from couloir.comparison.runs import Limits, unused
from couloir.encoders import ASP_ENCODINGS, module_of
from couloir.encoders.answer_sets import files_named, graph_facts, query_facts
from couloir.encoders.formula import build
from couloir.encoders.graph import arcs_of
from couloir.encoders.query import Query
from couloir.errors import InputError, LimitReached, Problem
from couloir.files import write_atomically
from couloir.game.game import FREE, Game
from couloir.i18n import _
from couloir.search.finder import Finder

_ROUTE = "route"
_LONGEST_STEM = 50  # characters, of up to four bytes each


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        message = _("cannot be used as a folder ({reason}); give another name")
        raise InputError(Problem(str(folder), message.format(reason=error.strerror))) from error


def export(
    books: dict[str, Book], encodings: Sequence[str], strict: bool, folder: Path, limits: Limits
) -> dict[Path, str | None]:
    """Every file that was wanted, with the reason if it was not written."""
    outcomes: dict[Path, str | None] = {}
    stems: list[str] = []
    for name, book in books.items():
        stems.append(unused(Path(name).stem.strip("<>")[:_LONGEST_STEM], stems, "{name}-{number}"))
        for kind in (*(each for each in encodings if each != "landmarks"), _ROUTE):
            path = folder / f"{stems[-1]}.{kind}.{'lp' if kind in (*ASP_ENCODINGS, _ROUTE) else 'cnf'}"
            try:
                text = limits.run(partial(_text, book, kind, strict), _("preparing {file}").format(file=path))
            except LimitReached as limit:
                outcomes[path] = str(limit)
            else:
                write_atomically(path, text)
                outcomes[path] = None
    return outcomes


def _text(book: Book, kind: str, strict: bool) -> str:
    finder = Finder.of_wins(Game(book), strict=strict)
    paths = decide(finder).paths
    if kind == _ROUTE:
        arcs = arcs_of(finder.abstraction, finder.horn.by_passage.keys() - {FREE})
        return _program(_ROUTE, "recursive") + graph_facts(finder.game, arcs)
    trace = tuple(finder.passages(paths[0])) if paths else ()
    if not trace:
        raise LimitReached(_("the book is decided without a query"))
    query = Query(finder.abstraction, trace)
    return _program("question", kind) + query_facts(query) if kind in ASP_ENCODINGS else _dimacs(query, kind)


def _program(*names: str) -> str:
    return "".join(f"{file.text}\n" for file in files_named(*names))


def _dimacs(query: Query, encoding: str) -> str:
    formula = build(query, module_of(encoding).reachability)
    game = query.abstraction.core.game
    lines = [f"c couloir, encoding {encoding}: unsatisfiable if every winning walk uses every passage below"]
    for passage, variable in formula.is_open.items():
        lines.append("c {} is true if {} {} is open".format(variable, *game.walk(game.passage_cells(passage))))
    return "\n".join([*lines, formula.dimacs()])
