"""A book as files that other solvers can read: DIMACS, ASP and PDDL. docs/researchers/comparing.md lists them.

The query is asked of the abstraction that decided the book, so it is unsatisfiable exactly if the book is unique.
An ASP query comes both whole, and as an instance and an encoding apart.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import chain
from pathlib import Path

from couloir.base.book import Book
from couloir.base.errors import LimitReached
from couloir.base.i18n import _
from couloir.base.marks import EXPORT
from couloir.base.outputs import Output, Outputs
from couloir.formats import to_bytes
from couloir.game.game import FREE, Game
from couloir.research.comparison.entrants import unused
from couloir.research.comparison.pddl import Task
from couloir.research.comparison.runs import Limits
from couloir.rules.rulebook import rulebook_of
from couloir.solve.decision import decide
from couloir.solve.encoders import (
    ASP_ENCODINGS,
    SAT_ENCODINGS,
    WHOLE_GAME_ASP,
    WHOLE_GAME_SAT,
    Encoding,
    file_of,
    is_whole_game,
    module_of,
)
from couloir.solve.encoders.answer_sets import files_named, graph_facts, query_facts
from couloir.solve.encoders.formula import build
from couloir.solve.encoders.graph import arcs_of
from couloir.solve.encoders.query import Query
from couloir.solve.search.finder import Finder
from couloir.solve.solvers.exchange import dimacs
from couloir.solve.unrolling.asking import WholeGame
from couloir.solve.unrolling.program import game_file

_LONGEST_STEM = 50  # characters, of up to four bytes each
_WHOLE_PROGRAM, _WHOLE_CNF = f"{WHOLE_GAME_ASP}.encoding.lp", f"{WHOLE_GAME_SAT}.cnf"


@dataclass(frozen=True)
class _Missing:
    reason: str


class Export:
    """The files of some books in one folder. Making it reserves them all, so that a refusal comes before any run."""

    def __init__(self, books: dict[str, Book], encodings: Sequence[Encoding], outputs: Outputs, folder: Path) -> None:
        self._books: dict[str, Book] = {}  # by the stem of their files' names
        for name, book in books.items():
            self._books[unused(Path(name).stem.strip("<>")[:_LONGEST_STEM], self._books, "{name}-{number}")] = book
        # Each group is made in one process. What needs no verdict, or may be large, is apart from the rest.
        self._groups = [[f"{name}.cnf"] for name in SAT_ENCODINGS if name in encodings]
        self._groups += [["instance.lp", "graph.lp"], ["domain.pddl", "problem.pddl"], ["second-route.pddl"]]
        self._groups += [[_WHOLE_CNF]] if WHOLE_GAME_SAT in encodings else []
        self._games: dict[str, Book] = {}  # by the name of the program's file, a book that has its rules
        if any(map(is_whole_game, encodings)):
            self._groups.append(["facts.lp"])
            self._games = {f"{stem}.{_WHOLE_PROGRAM}": book for stem, book in self._books.items()}
            if len({rulebook_of(book).files for book in books.values()}) == 1:
                self._games = {_WHOLE_PROGRAM: next(iter(books.values()))}
        self._programs = {name: _program("question", name) for name in ASP_ENCODINGS if name in encodings}
        self._programs["route"] = _program("route", "recursive")
        self._encodings = {f"{name}.encoding.lp": program for name, program in self._programs.items()}
        if any(file_of(each) and not is_whole_game(each) for each in encodings):
            self._encodings["question.encoding.lp"] = _program("question")
        endings = [*chain(*self._groups), *(f"{name}.lp" for name in self._programs)]
        names = [*(f"{stem}.{ending}" for stem in self._books for ending in endings), *self._encodings, *self._games]
        self._outputs: dict[str, Output] = outputs.reserve_folder(folder, names, EXPORT)

    def write(self, strict: bool, limits: Limits) -> dict[Path, str | None]:
        """Every file that was wanted, with the reason if it was not written."""
        outcomes: dict[Path, str | None] = {}
        for name, text in self._files(strict, limits):
            output = self._outputs[name]
            if isinstance(text, str):
                output.write(text)
            outcomes[output.path] = None if isinstance(text, str) else text.reason
        return outcomes

    def _files(self, strict: bool, limits: Limits) -> Iterator[tuple[str, str | _Missing]]:
        for stem, book in self._books.items():
            texts: dict[str, str | _Missing] = {}
            for group in self._groups:
                try:
                    line = _("preparing {file}").format(file=f"{stem}.{group[0]}")
                    texts |= limits.run(partial(_texts, book, group, strict), line)
                except LimitReached as limit:
                    texts |= dict.fromkeys(group, _Missing(str(limit)))
            for name, program in self._programs.items():
                facts = texts["graph.lp" if name == "route" else "instance.lp"]
                texts[f"{name}.lp"] = program + facts if isinstance(facts, str) else facts
            yield from ((f"{stem}.{ending}", text) for ending, text in texts.items())
        yield from self._encodings.items()
        for name, book in self._games.items():
            try:
                yield name, game_file(rulebook_of(book)).text
            except LimitReached as limit:
                yield name, _Missing(str(limit))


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

    def facts() -> str:
        return to_bytes(book, ".lp").decode() + ("every_passage_counts.\n" if strict else "")

    def whole_game() -> str:
        """It takes a route, but no verdict, which may be the very thing that is too hard."""
        finder = Finder.of_wins(game, strict=strict)
        path = finder.find()
        if not (path and (route := game.trace(finder.shrink(path), strict))):
            raise LimitReached(_("the book is decided without a query"))
        formula = WholeGame(game, strict=strict).formula(one_of=route)
        heading = f"c couloir, encoding {WHOLE_GAME_SAT}: unsatisfiable if the book has exactly one route\n"
        return heading + dimacs(formula.clauses, formula.variables)

    makers: dict[str, Callable[[], str]] = {
        "instance.lp": lambda: query_facts(query()),
        "graph.lp": graph,
        "facts.lp": facts,
        _WHOLE_CNF: whole_game,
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
