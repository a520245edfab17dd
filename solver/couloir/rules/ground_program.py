"""The ground program of one book, read back from clingo.

The fluents are left open as externals. The grounder settles everything that does not depend on them, which is nearly
all, and leaves a small stratified program for the rest. Reading it as aspif text is several times quicker than
through clingo's symbols.
"""

import re
from array import array
from collections import defaultdict, deque
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path
from typing import BinaryIO, NamedTuple

from couloir.base.book import Book
from couloir.base.errors import InputError, Problem
from couloir.base.files import no_room_for_temporary_files, temporary_folder
from couloir.base.graphs import strong_components
from couloir.base.i18n import _
from couloir.rules.control import ground
from couloir.rules.facts import book_facts
from couloir.rules.on_demand import on_demand
from couloir.rules.rulebook import Rulebook

ALWAYS = 0  # in place of the literal of a shown atom that is a fact

_BLOCK = 1 << 16
_EMPTY_BODY = b"0 0"
_FACTS = re.compile(rb"\n((?:1 0 1 \d++ 0 0\r?\n)++)")
_RULE = re.compile(rb"\n1 (?:0 1 (\d+) (.*))?")  # with no group for a choice, a disjunction or a constraint
_SHOWN = re.compile(r"\n4 \d+ (\w+)(?:\((.*)\))? (?:0|1 (-?\d+))\r?$", re.MULTILINE)
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[(),]')


class Body(NamedTuple):
    """True when the weights of its true literals reach `bound`. A plain body has no weights and needs them all."""

    literals: tuple[int, ...]
    weights: tuple[int, ...] = ()
    bound: int = 0


Rules = dict[int, list[Body]]  # by head


class Program(NamedTuple):
    """Atoms are positive numbers, and a negative literal is `not` that atom."""

    rules: Rules
    components: list[list[int]]  # each reads only itself, positively, and those before it
    shown: dict[str, list[tuple[str, int]]]  # by predicate: the arguments as text, and the literal

    def atoms(self, predicate: str) -> list[tuple[list[str], int]]:
        return [(split_terms(arguments), literal) for arguments, literal in self.shown.get(predicate, ())]


def split_terms(text: str) -> list[str]:
    """Split at the commas that are outside all brackets and strings."""
    if "(" not in text and '"' not in text:
        return text.split(",")
    terms, depth, start = [], 0, 0
    for token in _TOKEN.finditer(text):
        depth += (token[0] == "(") - (token[0] == ")")
        if token[0] == "," and depth == 0:
            terms.append(text[start : token.start()])
            start = token.end()
    return [*terms, text[start:]]


def ground_book(
    book: Book,
    rulebook: Rulebook,
    extra: str = "",
    parts: Sequence[str] = ("base",),
    cells: Iterable[int] | None = None,
) -> Program:
    """The program of a book, or of some `cells`, with `extra` ASP text."""
    if "causes" not in parts and cells is None:
        rulebook = on_demand(rulebook, extra)
    return ground_program(rulebook, book_facts(book, rulebook, cells, packed=True) + extra, parts)


def ground_program(rulebook: Rulebook, facts: str, parts: Sequence[str] = ("base",)) -> Program:
    with temporary_folder() as folder:
        path = Path(folder) / "ground.aspif"
        ground(rulebook.files, facts, parts=parts, output=path, options=["--single-shot"])
        with path.open("rb") as stream:
            texts, certain = _read(stream)
    rules, twins = _rules(texts, certain, rulebook)
    shown = defaultdict(list)
    while texts:
        for predicate, arguments, digits in _SHOWN.findall(texts.popleft().decode(errors="replace")):
            shown[predicate].append((arguments, _renamed(int(digits), twins) if digits else ALWAYS))
    return Program(rules, _stratify(rules, rulebook), dict(shown))


def _read(stream: BinaryIO) -> tuple[deque[bytes], Sequence[int]]:
    """The file without its facts, in blocks, and their atoms. Nearly every line is a fact: there may be millions."""
    end = b"\r\n" if stream.readline().endswith(b"\r\n") else b"\n"  # the first on Windows
    texts, facts = deque[bytes](), array("I")
    while block := stream.read(_BLOCK) + stream.readline():
        pieces = _FACTS.split(b"\n" + block)
        texts.append(b"\n".join(pieces[::2]))
        atoms = b"".join(pieces[1::2]).replace(b" 0 0" + end + b"1 0 1 ", b" ").split()[3:-2]
        facts.extend(map(int, atoms))
    if not (texts and texts[-1].endswith(b"\n0" + end)):
        raise no_room_for_temporary_files()
    return texts, facts


def _rules(texts: Iterable[bytes], facts: Sequence[int], rulebook: Rulebook) -> tuple[Rules, dict[int, int]]:
    """The rules, and the atom that stands for each of those that were merged away."""
    written: dict[int, bytearray] = defaultdict(bytearray)  # a line for each body, which takes far less room
    for head, body in chain.from_iterable(map(_RULE.findall, texts)):
        if not head:
            raise _not_stratified(rulebook)
        written[int(head)] += body + b"\n"
    # In a recursive rule, an atom may be derived, or read, before the grounder finds it to be a fact.
    written.update({atom: bytearray(_EMPTY_BODY) for atom in written.keys() & facts})
    rules, twins = _without_twins(written)
    mentioned = {abs(literal) for bodies in rules.values() for body in bodies for literal in body.literals}
    return rules | {atom: [Body(())] for atom in mentioned.intersection(facts)}, twins


def _without_twins(written: dict[int, bytearray]) -> tuple[Rules, dict[int, int]]:
    """Atoms that have the same rules always hold together, so the first stands for all.

    Where every move has a cost, a few conditions then do for all the moves.
    """
    twins: dict[int, int] = {}
    first_with: dict[tuple[Body, ...], int] = {}

    def renamed(body: Body) -> Body:
        return Body(tuple([_renamed(literal, twins) for literal in body.literals]), body.weights, body.bound)

    for atom, lines in written.items():
        bodies = tuple([renamed(body_of(list(map(int, line.split())))) for line in lines.splitlines()])
        if (first := first_with.setdefault(bodies, atom)) != atom:
            twins[atom] = first
    return {atom: list(map(renamed, bodies)) for bodies, atom in first_with.items()}, twins


def _renamed(literal: int, twins: dict[int, int]) -> int:
    return twins.get(literal, literal) if literal > 0 else -twins.get(-literal, -literal)


def body_of(numbers: list[int]) -> Body:
    """The body of an aspif rule: whether it has weights, its bound if so, its length, and its literals."""
    return Body(tuple(numbers[3::2]), tuple(numbers[4::2]), numbers[1]) if numbers[0] else Body(tuple(numbers[2:]))


def _stratify(rules: Rules, rulebook: Rulebook) -> list[list[int]]:
    """A program with no loop through negation has exactly one model for each set of fluents."""
    components = strong_components(
        rules, lambda atom: [abs(literal) for body in rules.get(atom, ()) for literal in body.literals]
    )
    for component in components:
        negated = {-atom for atom in component}
        if any(not negated.isdisjoint(body.literals) for atom in component for body in rules.get(atom, ())):
            raise _not_stratified(rulebook)
    return components


def _not_stratified(rulebook: Rulebook) -> InputError:
    from couloir.rules.syntax import loops_through_negation

    where = ", ".join(file.name for file in rulebook.house)
    unplaced = Problem(where, _("these rules give no board, or more than one; look for a loop through 'not'"))
    return InputError(*loops_through_negation(rulebook.shipped, rulebook.house) or [unplaced])
