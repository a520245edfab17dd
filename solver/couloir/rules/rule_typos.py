"""Slips in an author's rule file that are valid ASP, but would leave a rule without effect and the verdict wrong."""

from collections.abc import Collection, Iterator, Sequence

from clingo import SymbolType, ast

from couloir.base.errors import Problem
from couloir.base.i18n import _
from couloir.base.words import nearest
from couloir.rules.library import RuleFile
from couloir.rules.syntax import Signature, atoms, derived_and_read, signatures, statements_of

# What the engine reads, and no rule does.
_DECLARATIONS = {
    ("name", 3),
    ("alias", 2),
    ("icon", 2),
    ("wording", 3),
    ("allows", 2),
    ("allows_number", 3),
    ("per_unit", 2),
    ("local_rule", 1),
    ("hexagonal", 0),
    ("replaces_book_rules", 0),
}
_WITH_A_KIND = ("tile", "guise", "present", "creature", "uncrushed", "unpetrified", "standing", "living")
_ASKED_FOR_BY = {("near", 3): (("looks", 2), ("centre", 2)), ("sees", 2): (("watcher", 1),)}
_LIKENESS = 0.8


def slips(own: Sequence[RuleFile], shipped: Collection[Signature], kinds: Collection[str]) -> Iterator[Problem]:
    """`shipped` is the predicates of the other files, and `kinds` the tiles' terms."""
    rules = [(file, rule) for file in own for rule in statements_of(file) if rule.ast_type == ast.ASTType.Rule]
    derived, read = derived_and_read(rule for _file, rule in rules)
    read |= {*shipped, *_DECLARATIONS}
    for file, rule in rules:
        for message in (*_unread(rule, read), *_unknown_kinds(rule, kinds), *_unasked(rule, derived)):
            yield Problem(f"{file.name}:{rule.location.begin.line}", message)


def _unread(rule: ast.AST, read: Collection[Signature]) -> Iterator[str]:
    """A head that nothing reads is harmless, unless it is nearly one that is read."""
    forms = {name: f"{name}/{arity}" for name, arity in sorted(read)}
    for name, arity in signatures(rule.head):
        if (name, arity) not in read and (meant := nearest(name, forms, _LIKENESS)):
            message = _("nothing reads {predicate}").format(predicate=f"{name}/{arity}")
            yield message + _("; did you mean {word!r}?").format(word=forms[meant])


def _unknown_kinds(rule: ast.AST, kinds: Collection[str]) -> Iterator[str]:
    """A tile of a pack that is not loaded is harmless too."""
    for atom in atoms(rule):
        if atom.ast_type == ast.ASTType.Function and atom.name in _WITH_A_KIND and len(atom.arguments) == 2:
            kind = atom.arguments[1]
            constant = kind.ast_type == ast.ASTType.SymbolicTerm and kind.symbol.type == SymbolType.Function
            if constant and str(kind) not in kinds and (meant := nearest(str(kind), kinds, _LIKENESS)):
                message = _("unknown tile {word!r}").format(word=str(kind))
                yield message + _("; did you mean {word!r}?").format(word=meant)


def _unasked(rule: ast.AST, derived: set[Signature]) -> Iterator[str]:
    for signature in dict.fromkeys(signature for literal in rule.body for signature in signatures(literal)):
        if signature in _ASKED_FOR_BY and derived.isdisjoint(_ASKED_FOR_BY[signature]):
            message = _("{predicate} is worked out only where it is asked for; derive {request} too")
            request = "{}/{}".format(*_ASKED_FOR_BY[signature][0])
            yield message.format(predicate="{}/{}".format(*signature), request=request)
