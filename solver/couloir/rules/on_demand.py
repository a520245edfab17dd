"""Grounding the geometry only where the book's rules read it, when nothing else will: see engine/on-demand.lp."""

from dataclasses import replace

from couloir.rules.library import ENCODINGS, RuleFile, shipped
from couloir.rules.rulebook import Rulebook

# What declares a fluent, or hangs a reading on one as lint/switches.lp does.
_CELL_FREE = {
    *("fluent", "holds", "reading", "chosen_reading", "reading_default", "reading_alternative", "replaces_book_rules"),
    *("lint_switched", "lint_unswitched", "lint_switches_wanted"),
}


def on_demand(rulebook: Rulebook, extra: str) -> Rulebook:
    """The same game from fewer atoms; or the rules as they are, if a house rule or `extra` may read the rest."""
    if rulebook.house or (extra and not _ignores_cells(extra)):
        return rulebook
    others = (file for file in rulebook.shipped if file.name != "core/everywhere.lp")
    return replace(rulebook, shipped=(*others, *shipped("engine")))


def _ignores_cells(text: str) -> bool:
    from couloir.rules.syntax import signatures, statements_of  # most books add nothing

    statements = statements_of(RuleFile("", text, ENCODINGS))
    return all(name in _CELL_FREE for each in statements for name, _arity in signatures(each))
