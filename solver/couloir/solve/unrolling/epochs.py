"""Giving the rules an epoch, as telingo gives a program its time.

The rules describe one board. Each predicate that depends on holds/1 gets one more argument, and the others do not:

    before    lit(Cell) :- present(Torch, torch), sees(Torch, Cell).
    after     lit(Cell, Epoch) :- live_lit_1(Cell, Torch), epoch(Epoch),
                  present(Torch, torch, Epoch), sees(Torch, Cell, Epoch).

Without its first literal that would be right, but would copy every cell of the book for every epoch. So an instance
of a rule is *live* only if its head is wanted, and the outlook (outlook.py) leaves it open. It then wants what it
reads, and a wanted atom that never changes is simply copied. This is the technique of magic sets:

    live_lit_1(Cell, Torch) :- wanted_lit(Cell), not must_lit(Cell), may_present(Torch, torch), may_sees(Torch, Cell).
    wanted_sees(Torch, Cell) :- live_lit_1(Cell, Torch), may_sees(Torch, Cell).
    lit(A1, Epoch) :- wanted_lit(A1), must_lit(A1), epoch(Epoch).

So a wanted atom is true in an epoch exactly if the rules derive it from that epoch's fluents: an instance that is not
live either cannot fire or adds nothing, and one that is live reads only wanted atoms, or atoms that are never true.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import count
from typing import NamedTuple

from clingo import ast

from couloir.rules.rewriting import (
    NOWHERE,
    ParsedRule,
    Renaming,
    atom,
    downstream,
    global_variables,
    is_plain,
    literal,
    predicates_of,
    unused_name,
    upstream,
    variable,
    variables_of,
    with_variables,
)
from couloir.rules.syntax import PRIME, Signature
from couloir.solve.unrolling.outlook import MAY, MUST, Outlook

_HOLDS = ("holds", 1)
_WANTED = "wanted_"


class Rewritten(NamedTuple):
    rules: list[ast.AST]  # with an epoch, or as they were
    analysis: list[ast.AST]  # the outlook, and what is live and wanted


class Epochs:
    """The walk reads `by_epoch` with an epoch, and both those and `by_outlook` as may_ and must_."""

    def __init__(
        self, rules: Sequence[ParsedRule], by_epoch: Collection[Signature], by_outlook: Collection[Signature]
    ) -> None:
        changing = downstream(rules, [_HOLDS, *by_epoch, *by_outlook])
        self._taken = {signature for rule in rules for signature in rule.derives | rule.reads}
        self._names = {signature: self._claim(signature) for signature in sorted(changing)}
        self._wanted = (upstream(rules, by_epoch) & changing) - {_HOLDS}
        self._outlook = Outlook(self._names)
        self._numbers: Counter[str] = Counter()

    def rewritten(self, written: ParsedRule) -> Rewritten:
        if self._names.keys().isdisjoint(written.derives):
            return Rewritten([written.tree], [])
        result = Rewritten([], [])
        for rule in written.unpooled():
            (head,) = rule.derives
            if head not in self._names:
                result.rules.append(rule.tree)
                continue
            bodies = {side: self._outlook.bodies(rule.tree, side) for side in (MAY, MUST)}
            for side, alternatives in bodies.items():
                result.analysis.extend(
                    _rule(self._outlook.literal(rule.tree.head, side), *each) for each in alternatives
                )
            # What any other rule derives, it must derive.
            if head in self._wanted and not self._names.keys().isdisjoint(rule.reads):
                self._add_epoch(rule.tree, head, bodies[MAY], result)
        return result

    def copies(self) -> Iterator[ast.AST]:
        """The rules for what is wanted and never changes."""
        for signature in sorted(self._wanted):
            name, epoch = self._names[signature], variable("Epoch")
            arguments = [variable(f"A{place + 1}") for place in range(signature[1])]
            body = [literal(atom(prefix + name, arguments)) for prefix in (_WANTED, MUST)]
            yield _rule(literal(atom(name, [*arguments, epoch])), *body, literal(atom("epoch", [epoch])))

    def forms(self, signature: Signature) -> list[Signature]:
        """The predicates that stand for this one wherever the epoch plays no part."""
        if signature not in self._names:
            return [signature]
        return [(side + self._names[signature], signature[1]) for side in (MAY, MUST)]

    def _claim(self, signature: Signature) -> str:
        """A name of which no form is another predicate's. p/1 with an epoch must not become the p/2 of a house rule."""
        name, arity = signature
        while True:
            forms = {(name, arity + 1), *((prefix + name, arity) for prefix in (MAY, MUST, _WANTED))}
            if forms.isdisjoint(self._taken):
                self._taken |= forms
                return name
            name += PRIME

    def _add_epoch(self, rule: ast.AST, head: Signature, may_bodies: list[list[ast.AST]], result: Rewritten) -> None:
        self._numbers[self._names[head]] += 1
        name = f"live_{self._names[head]}_{self._numbers[self._names[head]]}"
        live = literal(atom(name, [variable(each) for each in sorted(global_variables(rule))]))
        taken = variables_of(rule.head, *rule.body)
        epoch = variable(unused_name("Epoch", taken))
        with_epoch = Renaming(self._names, extra=[epoch])
        result.rules.append(
            _rule(with_epoch(rule.head), live, literal(atom("epoch", [epoch])), *map(with_epoch, rule.body))
        )
        is_open = [self._want(rule.head), self._outlook.literal(rule.head.update(sign=ast.Sign.Negation), MAY)]
        result.analysis.extend(_rule(live, *is_open, *body) for body in may_bodies)
        for read, context in _readings(rule):
            if not self._wanted.isdisjoint(predicates_of(read)):
                fresh = (unused_name(f"Any{number}", taken) for number in count(1))
                named = with_variables(literal(read.atom), {"_": fresh})
                conditions = dict.fromkeys(self._outlook.literal(each, MAY) for each in (*context, named))
                result.analysis.append(_rule(self._want(named), live, *conditions))

    def _want(self, positive: ast.AST) -> ast.AST:
        return Renaming(self._names, _WANTED)(positive)


def _readings(rule: ast.AST) -> Iterator[tuple[ast.AST, list[ast.AST]]]:
    """Each plain literal of the body, however deep, with the positive ones that bind its local variables."""
    for part in rule.body:
        if is_plain(part):
            yield part, []
            continue
        for element in [part] if part.ast_type == ast.ASTType.ConditionalLiteral else part.atom.elements:
            context = [each for each in element.condition if each.sign == ast.Sign.NoSign]
            own = [element.literal] if element.ast_type == ast.ASTType.ConditionalLiteral else []
            yield from ((each, context) for each in (*own, *element.condition))


def _rule(head: ast.AST, *body: ast.AST) -> ast.AST:
    return ast.Rule(NOWHERE, head, body)
