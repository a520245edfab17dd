"""Every cell of a book at which two versions of the rules differ, on the opening board or on any other."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import clingo

from couloir.base.book import Book, Cell
from couloir.base.i18n import N_, _
from couloir.rules.control import ground
from couloir.rules.facts import Strip, book_facts
from couloir.rules.library import RuleFile
from couloir.rules.rulebook import rulebook_of
from couloir.solve.solvers.answers import shown_atoms, solve_once

_STATUSES = {"safe": N_("safe"), "deadly": N_("deadly"), "blocked": N_("blocked")}
_TRAITS = {
    "allowed": N_("is allowed"),
    "stealthy": N_("is stealthy"),
    "in_a_room": N_("lies in a room"),
    "gains": N_("gains {0}"),
    "loses": N_("loses {0}"),
    "spends": N_("spends {1} of {0}"),
    "refills": N_("refills {0} by {1}"),
}


@dataclass(frozen=True)
class RuleDifference:
    """At this cell, or in a move onto it, a rule of your own does something other than the shipped one."""

    book: str
    cell: Cell
    message: str


def differences_in(name: str, book: Book, program: Sequence[RuleFile]) -> list[RuleDifference]:
    """One for each cell. `program` is the twin program of the book's rules."""
    control = ground(program, book_facts(book, rulebook_of(book)), options=["--heuristic=Domain"])
    cell_at = Strip.of(book).cell
    atoms = control.symbolic_atoms.by_signature("differs", 1)
    untold = {atom.symbol.arguments[0].number: atom.literal for atom in atoms}
    found = []
    while untold:
        with control.backend() as backend:
            backend.add_rule([], [-literal for literal in untold.values()])
        answer, _effort = solve_once(control, shown_atoms)
        if answer is None:
            break
        fluents = [_spelled(atom.arguments[0], cell_at) for atom in sorted(answer) if atom.match("holds", 1)]
        for cell, what in (atom.arguments for atom in sorted(answer) if atom.match("difference", 2)):
            if untold.pop(cell.number, None) is not None:
                found.append(RuleDifference(name, cell_at(cell.number), _message(what, fluents, cell_at)))
    return sorted(found, key=lambda difference: difference.cell)


def _message(what: clingo.Symbol, fluents: list[str], cell_at: Callable[[int], Cell]) -> str:
    if what.name == "status":
        ours, yours = (_(_STATUSES[status.name]) for status in what.arguments)
        text = _("{yours} by your rule, and {ours} by couloir's").format(yours=yours, ours=ours)
    else:
        source, trait, side = what.arguments
        message = (
            _("the move from {source} {does} by your rule only")
            if side.name == "yours"
            else _("the move from {source} {does} by couloir's rule only")
        )
        does = _(_TRAITS[trait.name]).format(*(_spelled(each, cell_at) for each in trait.arguments))
        text = message.format(source=cell_at(source.number), does=does)
    return _("{difference}, given {fluents}").format(difference=text, fluents=", ".join(fluents)) if fluents else text


def _spelled(term: clingo.Symbol, cell_at: Callable[[int], Cell]) -> str:
    is_of_a_cell = term.match("removed", 1) and term.arguments[0].type == clingo.SymbolType.Number
    return f"removed({cell_at(term.arguments[0].number)})" if is_of_a_cell else str(term)
