"""Grounding the geometry only where the book's rules read it, when nothing else will: see engine/on-demand.lp."""

from dataclasses import replace

from couloir.rules.library import ENCODINGS, RuleFile, shipped
from couloir.rules.rulebook import Rulebook


def on_demand(rulebook: Rulebook, extra: str) -> Rulebook:
    """The same game from fewer atoms; or the rules as they are, if a house rule or `extra` may read the rest."""
    if rulebook.house or (extra and not _only_declares_fluents(extra)):
        return rulebook
    others = (file for file in rulebook.shipped if file.name != "core/everywhere.lp")
    return replace(rulebook, shipped=(*others, *shipped("engine")))


def _only_declares_fluents(text: str) -> bool:
    from clingo import ast

    from couloir.rules.syntax import signatures, statements_of  # most books add nothing

    _program_base, *statements = statements_of(RuleFile("", text, ENCODINGS))
    return all(
        each.ast_type == ast.ASTType.Rule and not each.body and set(signatures(each.head)) == {("fluent", 1)}
        for each in statements
    )
