"""Keeping an author's helper predicates and constants apart from ours.

clingo has one namespace, so a helper called `lit/1` would light the book's Shadows, and `#const step=2` would reach
into every rule. Each such name gets a prime, which no name in a shipped file has. All the author's files are renamed
together, and lines keep their numbers.
"""

from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate

from clingo import SymbolType, ast

from couloir.rules.library import RuleFile
from couloir.rules.syntax import PRIME, Signature, atoms, derived_and_read, nodes, signature_of, statements_of

# The tables of docs/reference/predicates.md and docs/reference/causes.md. A name added here is taken from any file that
# has it as a helper.
_PUBLIC = """
    kind/2 name/3 alias/2 icon/2 immune/1 pickup/1 local_rule/1 parameter/2 allows/2 allows_number/3 per_unit/2
    flips_to/3 wording/3 hexagonal/0 replaces_book_rules/0

    tile/2 guise/2 setting/2 reading/2 local/2 page/2 spread/2 place/3 other_face/2 direction/3 opposite/2 touches/2
    near/3 sees/2 looks/2 centre/2 offset/3 watcher/1 opaque/1 parted/2

    present/2 creature/2 copies/2 uncrushed/2 crushed/1 unpetrified/2 petrified/1 standing/2 becomes/2 living/2
    fallen/1 is_hostile/1 is_endangered/1 is_trap/1 hostile/2 endangered/2 trap/2 is_solid/1 is_sheltered/1 solid/2
    sheltered/2 safe/1 deadly/1 blocked/1 menace/1 overruled/2 room/2 flaw/3

    move/3 leap/3 barred/2 stealthy/1 fluent/1 holds/1 gains/2 loses/2 gains/4 loses/4 counter/3 spends/4 refills/4
    threshold/2

    cause/3 cites/2 needs/2 counter_rule/2
"""
PUBLIC = frozenset((name, int(arity)) for name, arity in (each.split("/") for each in _PUBLIC.split()))
# Facts that a book.lp has, and the engine's own program has not. A rule that named one would play two different games.
_ONLY_IN_FILES = frozenset({("declared_room", 2), ("every_passage_counts", 0)})


def with_private_names(
    house: Sequence[RuleFile], public: Collection[Signature] = (), prime: str = PRIME
) -> tuple[RuleFile, ...]:
    """A helper is a predicate that is not public, and that the author's files both derive and read."""
    own = {file: statements_of(file) for file in house if not file.is_shipped}
    statements = [statement for found in own.values() for statement in found]
    derived, read = derived_and_read(statements)
    helpers = (derived & read).difference(PUBLIC, public) | _ONLY_IN_FILES
    constants = {statement.name for statement in statements if statement.ast_type == ast.ASTType.Definition}
    return tuple(
        _primed(file, _mentions(own[file], helpers, constants), prime) if file in own else file for file in house
    )


def _mentions(
    statements: Sequence[ast.AST], helpers: Collection[Signature], constants: Collection[str]
) -> Iterator[tuple[ast.Position, str]]:
    """Each private name, with a position from which it is the next word."""
    for statement in statements:
        if statement.ast_type == ast.ASTType.Definition:
            begin = statement.location.begin
            yield begin._replace(column=begin.column + len("#const")), statement.name
        for atom in atoms(statement):
            if (signature := signature_of(atom)) and signature in helpers:
                yield atom.location.begin, signature[0]
        for node in nodes(statement) if constants else ():
            is_word = node.ast_type == ast.ASTType.SymbolicTerm and node.symbol.type == SymbolType.Function
            if is_word and node.symbol.name in constants:
                yield node.location.begin, node.symbol.name


def _primed(file: RuleFile, mentions: Iterator[tuple[ast.Position, str]], prime: str) -> RuleFile:
    """The primes go into the text, since a printed syntax tree would lose the lines. clingo counts columns in bytes."""
    text = file.text.encode()
    lines = [0, *accumulate(len(line) + 1 for line in text.split(b"\n"))]
    cuts = sorted({text.index(name.encode(), lines[at.line - 1] + at.column - 1) + len(name) for at, name in mentions})
    pieces = (text[start:end].decode() for start, end in zip([0, *cuts], [*cuts, len(text)], strict=True))
    return file._replace(text=prime.join(pieces))
