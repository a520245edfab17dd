"""Having the solver draw a small book on which two versions of the rules differ.

Finding one is quick, and showing that there is none is not. So each size gets a number of conflicts, and no more.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

import clingo

from couloir.base.book import Book, Origin
from couloir.game.grounding import Grounding
from couloir.rules.control import ground
from couloir.rules.facts import Strip
from couloir.rules.library import RuleFile, shipped_file
from couloir.rules.rulebook import load_rulebook, term_of, word_of
from couloir.rules.swapping import Swap
from couloir.rules.syntax import base_rules, words_of
from couloir.solve.solvers.answers import shown_atoms

SMALL_BOOK = "<small book>"

_FIRST_PAGE = 2  # so that three pages have both a spread and a leaf
_CONFLICTS, _CONFLICTS_WITH_ANY_TILE = 10_000, 2_000


@dataclass(frozen=True)
class Boards:
    """All the books of one size: with any tile, or with those that the rule names and a few plain ones."""

    pages: int
    rows: int
    columns: int
    any_tile: bool
    outcome: Literal["same", "different", "undecided"] = "undecided"


SIZES = (
    Boards(1, 3, 4, any_tile=False),
    Boards(3, 2, 2, any_tile=False),  # through a leaf
    Boards(4, 1, 3, any_tile=False),  # far along a row
    Boards(1, 7, 2, any_tile=False),  # far down a column
    Boards(1, 2, 3, any_tile=True),
)


def search(boards: Boards, program: Sequence[RuleFile], swaps: Sequence[Swap]) -> tuple[Boards, Book | None]:
    """`program` is the twin program of the shipped rules."""
    facts = f"size({boards.rows},{boards.columns}). pages({_FIRST_PAGE},{_FIRST_PAGE + boards.pages - 1})."
    facts += "".join(f"offered({word})." for word in _offered(boards, swaps))
    conflicts = _CONFLICTS_WITH_ANY_TILE if boards.any_tile else _CONFLICTS
    files = [*program, shipped_file("differences/any-board")]
    control = ground(files, facts, options=[f"--solve-limit={conflicts}"])
    answers: list[list[clingo.Symbol]] = []
    result = control.solve(on_model=lambda model: answers.append(shown_atoms(model)))
    # The solver saw no flaw on the board that differs. The opening board may still have one.
    if answers and not Grounding(book := _book(boards, answers[-1])).flaws:
        return replace(boards, outcome="different"), book
    return replace(boards, outcome="same" if result.unsatisfiable else "undecided"), None


def _offered(boards: Boards, swaps: Sequence[Swap]) -> Iterator[str]:
    rulebook = load_rulebook()
    words = [
        *(tile.term for tile in rulebook.tiles.values()),
        *map(term_of, (*rulebook.readings, *rulebook.local_rules)),
    ]
    files = [file for swap in swaps for file in (swap.original, *swap.own)]
    named = {word for file in files for rule in base_rules(file) for _line, word in words_of(rule)}
    return (word for word in words if boards.any_tile or word.partition("(")[0] in named)


def _book(boards: Boards, answer: list[clingo.Symbol]) -> Book:
    def pairs(name: str) -> list[list[clingo.Symbol]]:
        return [list(atom.arguments) for atom in sorted(answer) if atom.match(name, 2)]

    names = {tile.term: tile.name for tile in load_rulebook().tiles.values()}
    blank = Book(
        _FIRST_PAGE,
        (((names["empty"],) * boards.columns,) * boards.rows,) * boards.pages,
        readings=tuple((word_of(name), word_of(value)) for name, value in pairs("chosen_reading")),
        local_rules=tuple((page.number, word_of(name)) for name, page in pairs("rule_on_page")),
        origin=Origin(SMALL_BOOK),
    )
    cell_at = Strip.of(blank).cell
    return blank.with_tiles({cell_at(cell.number): names[str(kind)] for cell, kind in pairs("tile")})
