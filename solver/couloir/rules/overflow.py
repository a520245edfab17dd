"""Refusing the numbers that clingo cannot hold. It silently reads 4294967297, or 65536 * 65536 + 1, as 1.

Arithmetic on variables is not followed. proof/checker.py, which must stand alone, has a copy of this test.
"""

import math
import operator
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from itertools import product

from clingo import SymbolType, ast

from couloir.base.errors import InputError, Problem
from couloir.base.i18n import _
from couloir.rules.library import LARGEST_NUMBER, RuleFile
from couloir.rules.syntax import statements_of

_Type = ast.ASTType
_UNARY: dict[str, Callable[[int], int]] = {"Minus": operator.neg, "Negation": operator.invert, "Absolute": abs}
_BINARY: dict[str, Callable[[int, int], float]] = {
    "Plus": operator.add,
    "Minus": operator.sub,
    "Multiplication": operator.mul,
    "Division": operator.truediv,
    "Modulo": math.fmod,
    "Power": math.pow,
    "And": operator.and_,
    "Or": operator.or_,
    "XOr": operator.xor,
}


def refuse_overflow(files: Sequence[RuleFile]) -> None:
    statements = [(file, statement) for file in files for statement in statements_of(file)]
    # A #const holds in every file, wherever it stands.
    terms = _Terms({each.name: (file, each.value) for file, each in statements if each.ast_type == _Type.Definition})
    for file, statement in statements:
        terms.values(file, statement)


def _bottom_up(root: ast.AST) -> list[tuple[ast.AST, int]]:
    """Each node after its children, with their number. A long sum is too deep for recursion."""
    order, pending = [], [root]
    while pending:
        node = pending.pop()
        children: list[ast.AST] = []
        for key in node.child_keys:
            child = getattr(node, key)
            children += [child] if isinstance(child, ast.AST) else child or []
        order.append((node, len(children)))
        pending += children
    return order[::-1]


class _Terms:
    def __init__(self, definitions: dict[str, tuple[RuleFile, ast.AST]]) -> None:
        self._definitions = definitions
        self._constants: dict[str, list[int]] = {}
        self._lines = cache(lambda file: file.text.encode().split(b"\n"))  # clingo counts columns in bytes

    def values(self, file: RuleFile, root: ast.AST) -> list[int]:
        """The least and the most that a constant term comes to. Raises InputError if any part of it overflows."""
        stack: list[list[int]] = []
        for node, children in _bottom_up(root):
            parts = [stack.pop() for _child in range(children)]
            stack.append(self._checked(file, node, parts[::-1]))
        return stack.pop()

    def _checked(self, file: RuleFile, node: ast.AST, parts: list[list[int]]) -> list[int]:
        with suppress(OverflowError, ValueError):  # Python, too, refuses a vast power or thousands of digits
            found = self._combined(file, node, parts)
            if all(abs(value) <= LARGEST_NUMBER for value in found):
                return [min(found), max(found)] if found else []
        message = _("clingo cannot hold this number; keep every number and result between -{most} and {most}")
        raise InputError(Problem(f"{file.name}:{node.location.begin.line}", message.format(most=LARGEST_NUMBER)))

    def _combined(self, file: RuleFile, node: ast.AST, parts: list[list[int]]) -> list[int]:
        kind = node.ast_type
        if kind == _Type.SymbolicTerm and node.symbol.type == SymbolType.Number:
            begin, end = node.location  # the symbol has wrapped round already, so the digits are read again
            return [int(self._lines(file)[begin.line - 1][begin.column - 1 : end.column - 1], 0)]
        if kind == _Type.SymbolicTerm and (name := str(node)) in self._definitions:
            if name not in self._constants:
                self._constants[name] = []  # for a definition that leads back to itself, which clingo will refuse
                self._constants[name] = self.values(*self._definitions[name])
            return self._constants[name]
        if kind in (_Type.Pool, _Type.Interval):
            return [value for part in parts for value in part]
        if kind == _Type.UnaryOperation:
            return [_UNARY[ast.UnaryOperator(node.operator_type).name](value) for value in parts[0]]
        found = []
        if kind == _Type.BinaryOperation:
            operation = _BINARY[ast.BinaryOperator(node.operator_type).name]
            for left, right in product(*parts):
                with suppress(ZeroDivisionError, ValueError):  # clingo gives such a term no value either
                    found.append(int(operation(left, right)))
        return found
