"""Both versions of the rules in one program, on one board, as in the miter of a hardware equivalence check.

All that depends on the swapped rule is stated a second time, under other names. The rest is shared:

    before    is_hostile(Cell) :- hostile(Cell, Rule), not overruled(Cell, Rule).
    added     yours_is_hostile(Cell) :- yours_hostile(Cell, Rule), not overruled(Cell, Rule).
"""

from collections.abc import Iterable, Sequence

from couloir.rules.library import RuleFile, shipped_file
from couloir.rules.rewriting import ParsedRule, Renaming, board_statements, downstream, upstream
from couloir.rules.rulebook import Rulebook
from couloir.rules.swapping import Swap, swapped
from couloir.rules.syntax import Signature

_YOURS = "yours_"
# What any-board.lp reads of the shipped rules.
_FOR_DRAWING = (
    *(("flaw", 3), ("cell_count", 1), ("page_number", 1)),
    *(("kind", 2), ("local_rule", 1), ("reading_default", 2), ("reading_alternative", 2)),
)


def twin_program(rulebook: Rulebook, swaps: Sequence[Swap]) -> list[RuleFile]:
    """With a book's facts, it derives difference/2."""
    seen = shipped_file("differences/seen")
    our_files, your_files = (*rulebook.files, seen), (*swapped(rulebook, swaps).files, seen)
    statements = {file: list(board_statements(file)) for file in dict.fromkeys((*our_files, *your_files))}
    constants = [each for own in statements.values() for each in own if not isinstance(each, ParsedRule)]
    rules = {
        file: [rule for each in own if isinstance(each, ParsedRule) for rule in each.unpooled()]
        for file, own in statements.items()
    }

    def rules_of(files: Iterable[RuleFile]) -> list[ParsedRule]:
        return [rule for file in files for rule in rules[file]]

    def derived_in(files: Iterable[RuleFile]) -> set[Signature]:
        return {signature for rule in rules_of(files) for signature in rule.derives}

    ours, yours, compared = rules_of(our_files), rules_of(your_files), derived_in([seen])
    words = {str(rule.tree) for rule in rules_of(swap.words for swap in swaps)}
    changed = rules_of(file for swap in swaps for file in (swap.original, *swap.own))
    roots = {signature for rule in changed if str(rule.tree) not in words for signature in rule.derives}
    twins = downstream([*ours, *yours], roots | compared)
    your_needs = upstream(yours, compared)
    our_needs = upstream(ours, [*compared, *_FOR_DRAWING, *(your_needs - twins)])
    renamed = Renaming({signature: signature[0] for signature in twins}, _YOURS)
    trees = [rule.tree for rule in ours if rule.derives & our_needs]
    trees += [renamed(rule.tree) for rule in yours if rule.derives & your_needs & twins]
    return [seen._replace(text="\n".join(map(str, [*constants, *trees]))), shipped_file("differences/compared")]
