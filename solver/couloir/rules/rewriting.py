"""Tools for changing rules as syntax trees: giving some predicates another name or one more argument."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple, Self

from clingo import ast

from couloir.base.graphs import closure, grouped
from couloir.rules.library import RuleFile
from couloir.rules.syntax import PRIME, Signature, nodes, signature_of, signatures, statements_of

NOWHERE = ast.Location(ast.Position("", 1, 1), ast.Position("", 1, 1))


class ParsedRule(NamedTuple):
    """A rule with the predicates that it derives and reads, since walking a tree is slow."""

    tree: ast.AST
    derives: frozenset[Signature]
    reads: frozenset[Signature]

    @classmethod
    def of(cls, tree: ast.AST) -> Self:
        reads = (signature for part in tree.body for signature in predicates_of(part))
        return cls(tree, frozenset(predicates_of(tree.head)), frozenset(reads))

    def unpooled(self) -> list["ParsedRule"]:
        """Rules with one head each, and no `;` in a term."""
        trees = self.tree.unpool()
        return [self._replace(tree=trees[0])] if len(trees) == 1 else [ParsedRule.of(tree) for tree in trees]


def board_statements(file: RuleFile) -> Iterator[ParsedRule | ast.AST]:
    """The constants, and the rules but for those that give causes."""
    part = "base"
    for statement in statements_of(file):
        if statement.ast_type == ast.ASTType.Program:
            part = statement.name
        elif statement.ast_type == ast.ASTType.Definition:
            yield statement
        elif statement.ast_type == ast.ASTType.Rule and part == "base":
            yield ParsedRule.of(statement)


class _Simple(NamedTuple):
    """A literal of one atom, as most are."""

    sign: ast.Sign
    signature: Signature
    arguments: list[ast.AST]


@lru_cache(maxsize=4096)
def _simple(part: ast.AST) -> _Simple | None:
    """Each look at a tree is a call into clingo, and a literal is looked at many times."""
    if part.ast_type != ast.ASTType.Literal or (of_atom := part.atom).ast_type != ast.ASTType.SymbolicAtom:
        return None
    signature = signature_of(term := of_atom.symbol)
    return signature and _Simple(ast.Sign(part.sign), signature, list(term.arguments) if signature[1] else [])


def predicates_of(part: ast.AST) -> list[Signature]:
    return [simple.signature] if (simple := _simple(part)) else signatures(part)


def upstream(rules: Iterable[ParsedRule], predicates: Iterable[Signature]) -> set[Signature]:
    """The predicates, and all that they depend on."""
    reads = grouped((head, read) for rule in rules for head in rule.derives for read in rule.reads)
    return closure(predicates, reads.__getitem__)


def downstream(rules: Iterable[ParsedRule], predicates: Iterable[Signature]) -> set[Signature]:
    """The predicates, and all that depend on them."""
    readers = grouped((read, head) for rule in rules for head in rule.derives for read in rule.reads)
    return closure(predicates, readers.__getitem__)


class Renaming(ast.Transformer):
    """Called on a tree, it gives each of these predicates its new name, after `prefix`, and the `extra` arguments."""

    def __init__(self, names: Mapping[Signature, str], prefix: str = "", extra: Sequence[ast.AST] = ()) -> None:
        self._names, self._prefix, self._extra = names, prefix, extra

    def visit_Literal(self, node: ast.AST) -> ast.AST:
        simple = _simple(node)
        if simple is None:
            return node.update(**self.visit_children(node))
        if simple.signature not in self._names:
            return node
        name = self._prefix + self._names[simple.signature]
        return literal(atom(name, [*simple.arguments, *self._extra]), simple.sign)


class _Variables(ast.Transformer):
    def __init__(self, names: Mapping[str, Iterable[str]]) -> None:
        self._names = {old: iter(new) for old, new in names.items()}

    def visit_Variable(self, node: ast.AST) -> ast.AST:
        return node.update(name=next(self._names[node.name])) if node.name in self._names else node


def with_variables(tree: ast.AST, names: Mapping[str, Iterable[str]]) -> ast.AST:
    """Each occurrence of one of these variables takes the next of its new names."""
    return tree if _variables_in(tree).isdisjoint(names) else _Variables(names)(tree)


def variables_of(*trees: ast.AST) -> set[str]:
    return set().union(*map(_variables_in, trees)) - {"_"}


@lru_cache(maxsize=4096)
def _variables_in(tree: ast.AST) -> frozenset[str]:
    return frozenset(node.name for node in nodes(tree) if node.ast_type == ast.ASTType.Variable)


def global_variables(rule: ast.AST) -> set[str]:
    """Those that are not local to an aggregate's element or to a conditional literal."""
    outside = [rule.head]
    for each in rule.body:
        if is_plain(each):
            outside.append(each)
        elif each.ast_type == ast.ASTType.Literal:
            outside += filter(None, (each.atom.left_guard, each.atom.right_guard))
    return variables_of(*outside)


def is_plain(part: ast.AST) -> bool:
    """Whether this part of a body is neither an aggregate nor a conditional literal."""
    aggregates = (ast.ASTType.Aggregate, ast.ASTType.BodyAggregate)
    return bool(part.ast_type == ast.ASTType.Literal and part.atom.ast_type not in aggregates)


def unused_name(name: str, taken: Collection[str]) -> str:
    while name in taken:
        name += PRIME
    return name


def variable(name: str) -> ast.AST:
    return ast.Variable(NOWHERE, name)


def atom(name: str, arguments: Sequence[ast.AST]) -> ast.AST:
    return ast.SymbolicAtom(ast.Function(NOWHERE, name, arguments, False))


def literal(of_atom: ast.AST, sign: ast.Sign = ast.Sign.NoSign) -> ast.AST:
    return ast.Literal(NOWHERE, sign, of_atom)
