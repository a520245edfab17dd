"""The outlook: what may be true on some board of a book, and what must be true on all of them.

A rule that depends on the fluents is written twice. `not` turns the one question into the other:

    before    lit(Cell) :- present(Torch, torch), not opaque(Cell).
    after     may_lit(Cell) :- may_present(Torch, torch), not must_opaque(Cell).
              must_lit(Cell) :- must_present(Torch, torch), not may_opaque(Cell).

An aggregate is judged at its least or its most, whichever is the more hopeful for `may_`, and the other for `must_`:

    before    #count { Rat : rat_on(Spread, Rat) } >= 10
    after     #count { Rat : may_rat_on(Spread, Rat) } >= 10,   and the same with must_rat_on

If it has to hit a value, it may hit any between the two, and must hit one only if they are equal.

So by induction over the strata, `must_` atoms are true on every board, and every true atom has its `may_`. No fluent is
left open here, so the grounder settles them all.
"""

from collections.abc import Mapping, Sequence
from itertools import chain, product, repeat

from clingo import Infimum, Number, Supremum, ast
from clingo.ast import AggregateFunction, ComparisonOperator, Sign

from couloir.rules.rewriting import (
    NOWHERE,
    Renaming,
    global_variables,
    is_plain,
    literal,
    unused_name,
    variable,
    variables_of,
    with_variables,
)
from couloir.rules.syntax import Signature, signatures

MAY, MUST = "may_", "must_"

_OPPOSITE = {MAY: MUST, MUST: MAY}
_LESS = (ComparisonOperator.LessThan, ComparisonOperator.LessEqual)
_GREATER = (ComparisonOperator.GreaterThan, ComparisonOperator.GreaterEqual)
_OF_NOTHING = {AggregateFunction.Min: Supremum, AggregateFunction.Max: Infimum}

Body = list[ast.AST]


class Outlook:
    """`names` are those of the predicates that depend on the fluents. A `side` is MAY or MUST."""

    def __init__(self, names: Mapping[Signature, str]) -> None:
        self._names = names
        self._renaming = {side: Renaming(names, side) for side in (MAY, MUST)}

    def literal(self, plain: ast.AST, side: str) -> ast.AST:
        return self._renaming[_OPPOSITE[side] if plain.sign == Sign.Negation else side](plain)

    def bodies(self, rule: ast.AST, side: str) -> list[Body]:
        """The rule's body may, or must, hold exactly if one of these does. All but #min and #max give just one."""
        choices = [self._part(part, side, rule, index) for index, part in enumerate(rule.body)]
        return [list(chain(*chosen)) for chosen in product(*choices)]

    def _part(self, part: ast.AST, side: str, rule: ast.AST, index: int) -> list[Body]:
        if is_plain(part):
            return [[self.literal(part, side)]]
        if self._names.keys().isdisjoint(signatures(part)):
            return [[part]]
        if part.ast_type == ast.ASTType.ConditionalLiteral:
            condition = self._all(part.condition, _OPPOSITE[side])
            return [[part.update(literal=self.literal(part.literal, side), condition=condition)]]
        more_is_better = _is_lower_bound(part.atom)
        if more_is_better is None:
            return self._by_value(part, side, rule, index)
        most = more_is_better ^ (part.sign == Sign.Negation) ^ (side == MUST)
        return [[part.update(atom=self._extreme(part.atom, most=most))]]

    def _by_value(self, part: ast.AST, side: str, rule: ast.AST, index: int) -> list[Body]:
        """An aggregate with `=`, `!=` or two bounds."""
        aggregate, taken = part.atom, variables_of(rule)
        least, most, value = (variable(unused_name(f"{name}{index}", taken)) for name in ("Least", "Most", "Value"))
        ends = [
            literal(self._extreme(aggregate, most=end is most).update(left_guard=_equal_to(end), right_guard=None))
            for end in (least, most)
        ]
        common = [*ends, *_guards_on(value, part)]
        if side == MUST:
            return [[*common, _equation(value, least), _equation(value, most)]]
        of_nothing = _OF_NOTHING.get(getattr(aggregate, "function", AggregateFunction.Count))
        if of_nothing is None:
            return [[*common, _equation(value, ast.Interval(NOWHERE, least, most))]]
        # A #min or #max is the weight of one of its elements, which need not be a number.
        between = [ast.Guard(ComparisonOperator.LessEqual, each) for each in (value, most)]
        common.append(literal(ast.Comparison(least, between)))
        bodies = [[*common, _equation(value, ast.SymbolicTerm(NOWHERE, of_nothing))]]
        for element in (element for element in aggregate.elements if element.terms):
            local = variables_of(element) - global_variables(rule)
            apart = with_variables(element, {name: repeat(unused_name(f"{name}_{index}", taken)) for name in local})
            bodies.append([*common, *self._all(apart.condition, MAY), _equation(value, apart.terms[0])])
        return bodies

    def _extreme(self, aggregate: ast.AST, *, most: bool) -> ast.AST:
        """The aggregate with the elements that give it its greatest value, or its least."""
        side = MAY if most else MUST
        if aggregate.ast_type == ast.ASTType.Aggregate:
            elements = [
                each.update(literal=self.literal(each.literal, side), condition=self._all(each.condition, side))
                for each in aggregate.elements
            ]
        elif aggregate.function == AggregateFunction.Sum:
            signs = ((ComparisonOperator.GreaterThan, side), (ComparisonOperator.LessThan, _OPPOSITE[side]))
            elements = [
                each.update(condition=[*self._all(each.condition, wanted), _against_zero(each.terms[0], operator)])
                for each in aggregate.elements
                if each.terms
                for operator, wanted in signs
            ]
        else:
            side = _OPPOSITE[side] if aggregate.function == AggregateFunction.Min else side
            elements = [each.update(condition=self._all(each.condition, side)) for each in aggregate.elements]
        return aggregate.update(elements=elements)

    def _all(self, literals: Sequence[ast.AST], side: str) -> Body:
        return [self.literal(each, side) for each in literals]


def _is_lower_bound(aggregate: ast.AST) -> bool | None:
    """None unless the aggregate has just one bound, from below or from above. The parser puts that on the left."""
    guard = aggregate.left_guard
    if guard is None or aggregate.right_guard is not None or guard.comparison not in (*_LESS, *_GREATER):
        return None
    return guard.comparison in _LESS


def _guards_on(value: ast.AST, part: ast.AST) -> Body:
    """What an aggregate literal demands, put to a term in place of the aggregate."""
    left, right = part.atom.left_guard, part.atom.right_guard
    if left is None:
        return [literal(ast.BooleanConstant(True), part.sign)]
    return [literal(ast.Comparison(left.term, [left.update(term=value), *filter(None, [right])]), part.sign)]


def _equal_to(term: ast.AST) -> ast.AST:
    return ast.Guard(ComparisonOperator.Equal, term)


def _equation(one: ast.AST, other: ast.AST) -> ast.AST:
    return literal(ast.Comparison(one, [_equal_to(other)]))


def _against_zero(weight: ast.AST, operator: ComparisonOperator) -> ast.AST:
    return literal(ast.Comparison(weight, [ast.Guard(operator, ast.SymbolicTerm(NOWHERE, Number(0)))]))
