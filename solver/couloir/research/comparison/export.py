"""A book as files that other solvers can read: DIMACS, ASP and PDDL. docs/researchers/comparing.md lists them.

The query is asked of the abstraction that decided the book, so it is unsatisfiable exactly if the book is unique.
An ASP query comes both whole, and as an instance and an encoding apart.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from couloir.base.book import Book
from couloir.base.errors import LimitReached
from couloir.base.files import write_atomically
from couloir.base.i18n import _
from couloir.formats import to_bytes
from couloir.game.game import FREE, Game
from couloir.research.comparison.entrants import unused
from couloir.research.comparison.pddl import Task
from couloir.research.comparison.runs import Limits
from couloir.solve.decision import decide
from couloir.solve.encoders import ASP_ENCODINGS, SAT_ENCODINGS, WHOLE_GAME, Encoding, file_of, module_of
from couloir.solve.encoders.answer_sets import files_named, graph_facts, query_facts
from couloir.solve.encoders.formula import build
from couloir.solve.encoders.graph import arcs_of
from couloir.solve.encoders.query import Query
from couloir.solve.search.finder import Finder

_LONGEST_STEM = 50  # characters, of up to four bytes each


@dataclass(frozen=True)
class _Missing:
    reason: str


def export(
    books: dict[str, Book], encodings: Sequence[Encoding], strict: bool, folder: Path, limits: Limits
) -> dict[Path, str | None]:
    """Every file that was wanted, with the reason if it was not written."""
    outcomes: dict[Path, str | None] = {}
    for name, text in _files(books, encodings, strict, limits):
        if isinstance(text, str):
            write_atomically(folder / name, text)
        outcomes[folder / name] = None if isinstance(text, str) else text.reason
    return outcomes


def _files(
    books: dict[str, Book], encodings: Sequence[Encoding], strict: bool, limits: Limits
) -> Iterator[tuple[str, str | _Missing]]:
    programs = {name: _program("question", name) for name in ASP_ENCODINGS if name in encodings}
    # Each group is made in one process. What needs no verdict, or may be large, is apart from the rest.
    groups = [[f"{name}.cnf"] for name in SAT_ENCODINGS if name in encodings]
    groups += [["instance.lp", "graph.lp"], ["domain.pddl", "problem.pddl"], ["second-route.pddl"]]
    groups += [["facts.lp"]] if any(name in encodings for name in WHOLE_GAME) else []
    route = _program("route", "recursive")
    stems: list[str] = []
    for name, book in books.items():
        stems.append(stem := unused(Path(name).stem.strip("<>")[:_LONGEST_STEM], stems, "{name}-{number}"))
        texts: dict[str, str | _Missing] = {}
        for group in groups:
            try:
                line = _("preparing {file}").format(file=f"{stem}.{group[0]}")
                texts |= limits.run(partial(_texts, book, group, strict), line)
            except LimitReached as limit:
                texts |= dict.fromkeys(group, _Missing(str(limit)))
        wholes = {
            **{kind: (program, "instance.lp") for kind, program in programs.items()},
            "route": (route, "graph.lp"),
        }
        for kind, (program, part) in wholes.items():
            facts = texts[part]
            texts[f"{kind}.lp"] = program + facts if isinstance(facts, str) else facts
        yield from ((f"{stem}.{ending}", text) for ending, text in texts.items())
    programs |= {"route": route} | ({"question": _program("question")} if any(map(file_of, encodings)) else {})
    yield from ((f"{name}.encoding.lp", program) for name, program in programs.items())


def _texts(book: Book, endings: list[str], strict: bool) -> dict[str, str | _Missing]:
    game = Game(book)

    @cache
    def decided(insist: bool) -> tuple[Finder, tuple[int, ...]]:
        finder = Finder.of_wins(game, strict=strict)
        paths = decide(finder, insist=insist).paths
        return finder, tuple(finder.passages(paths[0])) if paths else ()

    def trace(insist: bool) -> tuple[int, ...]:
        if not decided(insist)[1]:
            raise LimitReached(_("the book is decided without a query"))
        return decided(insist)[1]

    def query() -> Query:
        return Query(trace=trace(True), abstraction=decided(True)[0].abstraction)

    def graph() -> str:
        abstraction = decided(True)[0].abstraction
        return graph_facts(game, arcs_of(abstraction, abstraction.horn.by_passage.keys() - {FREE}))

    makers: dict[str, Callable[[], str]] = {
        "instance.lp": lambda: query_facts(query()),
        "graph.lp": graph,
        "facts.lp": lambda: to_bytes(book, ".lp").decode(),
        "domain.pddl": lambda: Task(game).domain(),
        "problem.pddl": lambda: Task(game).problem(),
        "second-route.pddl": lambda: Task(game).problem(one_of=trace(False)),
    }
    texts: dict[str, str | _Missing] = {}
    for ending in endings:
        try:
            texts[ending] = makers[ending]() if ending in makers else _dimacs(query(), ending.removesuffix(".cnf"))
        except LimitReached as limit:
            texts[ending] = _Missing(str(limit))
    return texts


def _program(*names: str) -> str:
    return "".join(f"{file.text}\n" for file in files_named(*names))


def _dimacs(query: Query, encoding: str) -> str:
    formula = build(query, module_of(encoding).reachability)
    game = query.abstraction.core.game
    lines = [f"c couloir, encoding {encoding}: unsatisfiable if every winning walk uses every passage below"]
    for passage, variable in formula.is_open.items():
        lines.append("c {} is true if {} {} is open".format(variable, *game.walk(game.passage_cells(passage))))
    return "\n".join([*lines, formula.dimacs()])
