"""What a house rule file may say. The board must follow from the book and the fluents, in exactly one way."""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence

from clingo import SymbolType, ast

from couloir.base.errors import InputError, Problem
from couloir.base.graphs import grouped, strong_components
from couloir.base.i18n import _
from couloir.base.words import suggestion
from couloir.rules.library import RuleFile

PARTS = ("base", "causes")
PRIME = "'"  # ends the name of an author's helper

_RESULTS = {("safe", 1), ("deadly", 1), ("blocked", 1)}
_Type = ast.ASTType
Signature = tuple[str, int]


def vet(file: RuleFile) -> None:
    """Refuse the statements that could give no board, several boards, or a side effect."""
    problems = [
        Problem(f"{file.name}:{statement.location.begin.line}", objection)
        for statement in statements_of(file)
        if (objection := _objection(statement))
    ]
    if problems:
        raise InputError(*problems)


def clingo_problems(messages: Sequence[str], names: dict[str, str], predicates: Collection[str] = ()) -> list[Problem]:
    """clingo's error messages in our form. `names` says what to call each file that it read."""
    problems = []
    for message in messages:
        source = next((each for each in names if message.startswith(f"{each}:")), None)
        match = source and re.match(r":(\d+)\S* (?:error|info): (.*)", message[len(source) :])
        if not source or not match:
            continue
        if unsafe := sorted(set(re.findall(r"note: '([^#']+)' is unsafe", message))):
            cause = _("unsafe variable {names}: each variable must appear in a positive literal of the rule's body")
            cause = cause.format(names=", ".join(unsafe))
        elif unknown := re.search(r"does not occur in any rule head:\s*\(?(\w+)", message):
            cause = _("nothing derives {name} with this many arguments").format(name=unknown[1])
            cause += suggestion(unknown[1], [name for name in predicates if name != unknown[1]])
        elif match[2].startswith(("syntax error", "lexer error")):
            cause = _("syntax error ({detail}); check this line, and that the one before ends with a full stop")
            cause = cause.format(detail=match[2].partition(", ")[2])
        else:
            cause = match[2].rstrip(":")
        problems.append(Problem(f"{names[source]}:{match[1]}", cause))
    return problems or [Problem("", " ".join(message.split())) for message in messages]


def loops_through_negation(shipped: Sequence[RuleFile], house: Sequence[RuleFile]) -> list[Problem]:
    """The house rules that lie on a loop through `not`, once the ground program is known to have one."""
    rules = [
        (file, statement, signatures(statement.head), list(_dependencies(statement)))
        for file in (*shipped, *house)
        for written in statements_of(file)
        if written.ast_type == _Type.Rule
        for statement in written.unpool()
    ]
    needs: dict[Signature, list[Signature]] = {}
    for _file, _statement, heads, body in rules:
        for head in heads:
            needs.setdefault(head, []).extend(signature for signature, _negated in body)
    groups = strong_components(list(needs), lambda signature: needs.get(signature, ()))
    group_of = {signature: index for index, group in enumerate(groups) for signature in group}
    links = [
        (file, statement, head, negated)
        for file, statement, heads, body in rules
        for head in heads
        for signature, negated in body
        if group_of[head] == group_of[signature]
    ]
    broken = {group_of[head] for _file, _statement, head, negated in links if negated}
    message = _(
        "{predicate} depends on itself through 'not', so the rules give no board or more than one; "
        "let the rule read an earlier stage"
    )
    problems = [
        Problem(
            f"{file.name}:{statement.location.begin.line}",
            message.format(predicate=f"{name.removesuffix(PRIME)}/{arity}"),
        )
        for file, statement, (name, arity), _negated in links
        if file in house and group_of[name, arity] in broken
    ]
    return list(dict.fromkeys(problems))


def line_naming(files: Sequence[RuleFile], terms: Sequence[str]) -> str:
    """Where the rarest of these terms' names first stands, as "file:line"; failing that, the files."""
    places = grouped(
        (word, f"{file.name}:{line}")
        for file in files
        for statement in statements_of(file)
        for line, word in sorted(words_of(statement))
    )
    names = (term.partition("(")[0].replace("-", "_").removesuffix(PRIME) for term in terms)
    return min(filter(None, map(places.get, names)), key=len, default=[", ".join(file.name for file in files)])[0]


def base_rules(file: RuleFile) -> Iterator[ast.AST]:
    """The rules that say what happens, without those that give its causes."""
    part = "base"
    for statement in statements_of(file):
        if statement.ast_type == _Type.Program:
            part = statement.name
        elif statement.ast_type == _Type.Rule and part == "base":
            yield statement


def statements_of(file: RuleFile) -> list[ast.AST]:
    statements: list[ast.AST] = []
    messages: list[str] = []
    try:
        ast.parse_string(file.text, statements.append, logger=lambda _code, message: messages.append(message))
    except RuntimeError:
        raise InputError(*clingo_problems(messages, {"<string>": file.name})) from None
    return statements


def _objection(statement: ast.AST) -> str:
    kind = statement.ast_type
    if kind == _Type.Program:
        known = statement.name in PARTS and not statement.parameters
        return "" if known else _("only '#program base.' and '#program causes.' are read")
    if kind in (_Type.Definition, _Type.Defined, _Type.Comment):
        return ""
    if kind != _Type.Rule:
        return _("a rule file holds only rules, #const and #defined; remove this directive")
    if statement.head.ast_type != _Type.Literal:
        return _("a choice or a disjunction gives more than one board; write rules with one plain head")
    if statement.head.atom.ast_type != _Type.SymbolicAtom or statement.head.sign != ast.Sign.NoSign:
        return _("a constraint can leave no board; derive flaw/3 for a bad layout, or barred/2 for a move")
    if statement.head.atom.symbol.ast_type == _Type.UnaryOperation:
        return _("classical negation can leave no board; use 'not', or overruled/2")
    if ("holds", 1) in signatures(statement.head):
        return _("holds/1 is set by the walk; derive gains/2 or loses/2 instead")
    if not _RESULTS.isdisjoint(signatures(statement.head)):
        return _("a status follows from its causes; derive hostile/2, trap/2, solid/2 or sheltered/2 instead")
    for node in nodes(statement):
        if node.ast_type == _Type.TheoryAtom or (node.ast_type == _Type.Function and node.external):
            return _("@functions and theory atoms are refused, because a book must never run code")
    return ""


def nodes(root: ast.AST) -> Iterator[ast.AST]:
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        for key in node.child_keys:
            child = getattr(node, key)
            if child is not None:
                pending.extend([child] if isinstance(child, ast.AST) else child)


def atoms(root: ast.AST) -> Iterator[ast.AST]:
    """The terms that stand as atoms, with pools taken apart."""
    for node in nodes(root):
        if node.ast_type == _Type.SymbolicAtom:
            yield from node.symbol.arguments if node.symbol.ast_type == _Type.Pool else [node.symbol]


def words_of(statement: ast.AST) -> Iterator[tuple[int, str]]:
    """The line and the name of each predicate, function and constant, as the author wrote it."""
    for node in nodes(statement):
        if signature := signature_of(node):
            yield node.location.begin.line, signature[0].removesuffix(PRIME)


def signature_of(atom: ast.AST) -> Signature | None:
    if atom.ast_type == _Type.Function:
        return atom.name, len(atom.arguments)
    if atom.ast_type == _Type.SymbolicTerm and atom.symbol.type == SymbolType.Function:
        return atom.symbol.name, len(atom.symbol.arguments)
    return None


def signatures(root: ast.AST) -> list[Signature]:
    return [signature for atom in atoms(root) if (signature := signature_of(atom))]


def derived_and_read(statements: Iterable[ast.AST]) -> tuple[set[Signature], set[Signature]]:
    """The predicates in the heads of the rules, and those in their bodies."""
    rules = [statement for statement in statements if statement.ast_type == _Type.Rule]
    derived = {signature for rule in rules for signature in signatures(rule.head)}
    return derived, {signature for rule in rules for literal in rule.body for signature in signatures(literal)}


def _dependencies(rule: ast.AST) -> Iterator[tuple[Signature, bool]]:
    """What the body reads, and whether through negation. Aggregates and conditions may hide one."""
    for literal in rule.body:
        plain = literal.ast_type == _Type.Literal and literal.atom.ast_type == _Type.SymbolicAtom
        for signature in signatures(literal):
            yield signature, not plain or literal.sign != ast.Sign.NoSign
