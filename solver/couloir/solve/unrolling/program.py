"""The text of the whole game for some rules: the walk, the rules with an epoch, and what spares the grounder work.

For the book's own rules it is shipped, as encodings/reachability/whole-game.lp. To write that file again:

    python -m couloir.solve.unrolling.program
"""

import zlib
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import chain

from clingo import String, ast

from couloir.base.errors import LimitReached
from couloir.base.i18n import _
from couloir.base.words import printable
from couloir.rules.facts import house_rule_names
from couloir.rules.library import ENCODINGS, RuleFile, shipped, shipped_file
from couloir.rules.rewriting import NOWHERE, ParsedRule, atom, board_statements, literal, upstream
from couloir.rules.rulebook import Rulebook, load_rulebook
from couloir.rules.syntax import Signature
from couloir.solve.unrolling.epochs import Epochs

SHIPPED = ENCODINGS / "reachability" / "whole-game.lp"

_WALK_FOLDER = "reachability/whole-game"
_WALK = ("heading", "walk", "counters", "passages", "moves", "bound", "longer", "missing")
# What those files read of the rules: with an epoch; only as may_ or must_; and as it is.
_BY_EPOCH = (
    *(("move", 3), ("barred", 2), ("blocked", 1), ("deadly", 1), ("room", 2)),
    *(("gains", 2), ("gains", 4), ("loses", 2), ("loses", 4), ("spends", 4), ("refills", 4)),
)
_BY_OUTLOOK = (("fluent", 1), ("threshold", 2), ("counter", 3), ("stealthy", 1))
_AS_IT_IS = (("start", 1), ("goal", 1), ("kind", 2), ("parameter", 2), ("reading_default", 2))


def game_file(rulebook: Rulebook) -> RuleFile:
    """The shipped program serves only for the very rules that it was made from, since a researcher may edit those."""
    text = SHIPPED.read_text(encoding="utf-8")
    if rulebook.house or not text.endswith(_last_line(rulebook.files)):
        text = _cached(rulebook.shipped, rulebook.house)
    return RuleFile(SHIPPED.name, text, SHIPPED.parent)


def program_text(files: tuple[RuleFile, ...], house: tuple[RuleFile, ...] = ()) -> str:
    statements = {file: list(board_statements(file)) for file in (*files, *house)}
    rules = [each for own in statements.values() for each in own if isinstance(each, ParsedRule)]
    needed = upstream(rules, [*_BY_EPOCH, *_BY_OUTLOOK, *_AS_IT_IS])
    epochs = Epochs(rules, _BY_EPOCH, _BY_OUTLOOK)
    walk = [shipped_file(f"{_WALK_FOLDER}/{name}") for name in _WALK]
    _refuse_shared_names(statements, walk)
    main: list[object] = ["% ==== The rules, with an epoch wherever they depend on the fluents."]
    analysis: list[object] = ["% ==== The outlook, and what is live and wanted."]
    for file, own in statements.items():
        wanted = [each for each in own if isinstance(each, ParsedRule) and each.derives & needed]
        if rewritten := list(map(epochs.rewritten, wanted)):
            main += ["", f"% {printable(file.name)}", *(rule for each in rewritten for rule in each.rules)]
            analysis += ["", f"% {printable(file.name)}", *(rule for each in rewritten for rule in each.analysis)]
        # The facts that `convert` writes define an author's constants too, and clingo takes only one default.
        main += [each.update(is_default=file.is_shipped) for each in own if not isinstance(each, ParsedRule)]
    analysis += ["", "% What is wanted and never changes.", *epochs.copies()]
    # A book need not give every fact, nor the rules use every effect. clingo would remark on it.
    underived = needed.difference(*(rule.derives for rule in rules))
    analysis += ["", *(ast.Defined(NOWHERE, *form, True) for each in sorted(underived) for form in epochs.forms(each))]
    analysis += [_fact("unrolled_with", name) for name in house_rule_names(house)]
    written = [file.text for file in walk]
    generated = ["".join(f"{line}\n" for line in section) for section in (main, analysis)]
    return "\n\n".join([*written, *generated, _last_line((*files, *house))])


_cached = lru_cache(maxsize=4)(program_text)


def _last_line(rules: Iterable[RuleFile]) -> str:
    """It has a checksum of all that the program is made from, comment lines aside."""
    lines = (line for file in (*shipped(_WALK_FOLDER), *rules) for line in file.text.splitlines())
    code = "\n".join(line for line in lines if line and not line.startswith("% "))
    return f"% Made from sources whose checksum is {zlib.crc32(code.encode()):08x}.\n"


def _refuse_shared_names(statements: Mapping[RuleFile, list[ParsedRule | ast.AST]], walk: Iterable[RuleFile]) -> None:
    """An author's helpers have private names. A predicate that is only read, or only derived, has not."""
    if all(file.is_shipped for file in statements):
        return
    own, ours = (
        _predicates(*(each for file, each in statements.items() if file.is_shipped == wanted))
        for wanted in (False, True)
    )
    if shared := (own - ours) & _predicates(*map(board_statements, walk)):
        message = _("a house rule names {predicate}, which the whole game has for its own use; rename it")
        raise LimitReached(message.format(predicate="{}/{}".format(*min(shared))))


def _predicates(*files: Iterable[ParsedRule | ast.AST]) -> set[Signature]:
    return {name for each in chain(*files) if isinstance(each, ParsedRule) for name in each.derives | each.reads}


def _fact(name: str, text: str) -> ast.AST:
    return ast.Rule(NOWHERE, literal(atom(name, [ast.SymbolicTerm(NOWHERE, String(text))])), [])


if __name__ == "__main__":
    SHIPPED.write_text(program_text(load_rulebook().shipped), encoding="utf-8", newline="\n")
