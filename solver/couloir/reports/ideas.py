"""A book's ideas, in words."""

from typing import Any

from couloir.base.i18n import _
from couloir.checking.ideas import Idea
from couloir.explain.phrasing import cause_under, listed, placed, rule_title
from couloir.reports.data import picked
from couloir.rules.rulebook import Rulebook


def idea_name(rulebook: Rulebook, idea: Idea) -> str:
    """A phrase that can stand in a list: "the Bow at 4:D3", "Numbers, involving 3:F1 and 3:F2".

    A pattern is named by its rule, and its cells hold all that the rule looks at, such as what a Number counts.
    """
    if idea.kind == "weapon":
        return placed(rulebook.noun(idea.tile), idea.cells[0])
    title = rule_title(rulebook, idea.rule) or str(idea.rule)
    return _("{pattern}, involving {cells}").format(pattern=title, cells=listed(idea.cells))


def weakening(rulebook: Rulebook, idea: Idea) -> str:
    """The name of a weakened idea, with the cells that it decided and those that it still does."""
    before, after = listed((*idea.opens, *idea.guards)), listed(idea.left)
    message = _("{idea}, which opens or guards only {after}, in place of {before}")
    return message.format(idea=idea_name(rulebook, idea), before=before, after=after)


def idea_clause(rulebook: Rulebook, idea: Idea) -> str:
    """The name, with what the idea does for the walk and its rule."""
    if idea.left:
        return str(cause_under(rulebook, idea.rule, idea.cells, weakening(rulebook, idea)))
    if idea.kind == "weapon":
        message = _("{idea}, needed to reach {opened}")
    elif idea.opens and idea.guards:
        message = _("{idea}, opening {opened} and guarding {guarded}")
    else:
        message = _("{idea}, opening {opened}") if idea.opens else _("{idea}, guarding {guarded}")
    text = message.format(idea=idea_name(rulebook, idea), opened=listed(idea.opens), guarded=listed(idea.guards))
    return str(cause_under(rulebook, idea.rule, idea.cells, text))


def idea_data(rulebook: Rulebook, idea: Idea) -> dict[str, Any]:
    """The form that JSON takes."""
    return picked(idea, "kind", "rule", "cells", "opens", "guards", "left") | {"message": idea_clause(rulebook, idea)}
