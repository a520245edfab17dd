"""The ground program of one book, read back from clingo.

The fluents are left open as externals. The grounder settles everything that does not depend on them, which is nearly
all, and leaves a small stratified program for the rest. Reading it as aspif text is several times quicker than
through clingo's symbols.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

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

_BLOCK = 1 << 20
_FACTS = re.compile(rb"\n(?:1 0 1 \d++ (?:1 )?0 0\r?\n)++")
_RULE = re.compile(rb"\n(1 .*)")
_SHOWN = re.compile(r"\n4 \d+ (\w+)(?:\((.*)\))? (?:0|1 (-?\d+))\r?$", re.MULTILINE)
_TOKEN = re.compile(r'"(?:[^"\\]|\\.)*"|[(),]')


class Body(NamedTuple):
    """True when the weights of its true literals reach `bound`. A plain body has no weights and needs them all."""

    literals: tuple[int, ...]
    weights: tuple[int, ...] = ()
    bound: int = 0


class Program(NamedTuple):
    """Atoms are positive numbers, and a negative literal is `not` that atom."""

    rules: dict[int, list[Body]]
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
        ground(rulebook.files, facts, parts=parts, output=path)
        with path.open("rb") as stream:
            end = b"\r\n" if stream.readline().endswith(b"\r\n") else b"\n"  # the first on Windows
            # Nearly every line is a fact, and a long book has millions, so they go a large block at a time.
            blocks = iter(lambda: stream.read(_BLOCK) + stream.readline(), b"")
            text = b"\n" + b"".join(_FACTS.sub(b"\n", b"\n" + block)[1:] for block in blocks)
            if not text.endswith(b"\n0" + end):
                raise no_room_for_temporary_files()
            rules = _rules(_RULE.findall(text), rulebook)
            # In a recursive rule, an atom may be read before the grounder finds it to be a fact.
            mentioned = {abs(each) for bodies in rules.values() for body in bodies for each in body.literals}
            endings = (b" 0 0" + end, b" 1 0 0" + end)
            as_facts = {b"1 0 1 %d%s" % (atom, ending) for atom in mentioned | set(rules) for ending in endings}
            stream.seek(0)
            rules.update({int(line.split()[3]): [Body(())] for line in as_facts.intersection(stream)})
    shown = defaultdict(list)
    for predicate, arguments, literal in _SHOWN.findall(text.decode(errors="replace")):
        shown[predicate].append((arguments, int(literal) if literal else ALWAYS))
    return Program(rules, _stratify(rules, rulebook), dict(shown))


def _rules(lines: list[bytes], rulebook: Rulebook) -> dict[int, list[Body]]:
    rules: dict[int, list[Body]] = {}
    for line in lines:
        if not line.startswith(b"1 0 1 "):
            raise _not_stratified(rulebook)
        head, *body = map(int, line[6:].split())
        rules.setdefault(head, []).append(body_of(body))
    return rules


def body_of(numbers: list[int]) -> Body:
    """The body of an aspif rule: whether it has weights, its bound if so, its length, and its literals."""
    return Body(tuple(numbers[3::2]), tuple(numbers[4::2]), numbers[1]) if numbers[0] else Body(tuple(numbers[2:]))


def _stratify(rules: dict[int, list[Body]], rulebook: Rulebook) -> list[list[int]]:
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
