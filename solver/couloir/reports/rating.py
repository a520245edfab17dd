"""A rating in words."""

from collections.abc import Iterator
from typing import Literal

from couloir.base.book import spread_of
from couloir.base.graphs import grouped
from couloir.base.i18n import _, decimal
from couloir.explain.phrasing import listed
from couloir.reports.report import pages_named
from couloir.review.solution.rating import HARD_FROM, MEDIUM_FROM, Rating, Spread
from couloir.review.solution.steps import Step

Remark = Literal["", "dull", "spike", "unvisited"]

_MOST_STEPS_NAMED = 3


def level_names() -> dict[str, str]:
    return {"easy": _("easy"), "medium": _("medium"), "hard": _("hard")}


def part_names() -> dict[str, str]:
    return {
        "chains": _("chains of causes"),
        "counting": _("cells to count"),
        "pages": _("causes on other pages"),
        "trails": _("false trails"),
        "memory": _("things to remember"),
        "dependence": _("dependence on earlier steps"),
    }


def remark_names() -> dict[Remark, str]:
    return {"": "", "dull": _("dull"), "spike": _("spike"), "unvisited": _("off the route")}


def headline(rating: Rating) -> str:
    assert rating.level and rating.score is not None
    return _("Difficulty: {level}, with a score of {score}.").format(
        level=level_names()[rating.level], score=decimal(rating.score)
    )


def scale() -> str:
    message = _("Medium starts at {medium:g} and hard at {hard:g}. The score has not been tested on people.")
    return message.format(medium=MEDIUM_FROM, hard=HARD_FROM)


def remark(rating: Rating, spread: Spread) -> Remark:
    if any(spread.pages[0] in pages for pages in rating.dull):
        return "dull"
    return "spike" if spread.pages in rating.spikes else "" if spread.visited else "unvisited"


def hardest_steps(rating: Rating) -> dict[int, list[Step]]:
    """By the number of each spread that has any, its few hardest steps, the hardest first."""
    by_spread = grouped((step.at.spread, step) for step in sorted(rating.steps, key=lambda step: -step.effort))
    return {number: steps[:_MOST_STEPS_NAMED] for number, steps in by_spread.items()}


def advice(rating: Rating) -> Iterator[str]:
    """A sentence for each dull stretch, spike and idle rule."""
    for pages in rating.dull:
        yield _("Dull stretch, {pages}: there is little to work out.").format(pages=pages_named(pages))
    hardest = hardest_steps(rating)
    for spread in rating.spreads:
        if spread.pages in rating.spikes:
            steps = hardest[spread_of(spread.pages[0])]
            message = _("Spike, {pages}: far harder than the spreads nearby. Its hardest steps are at {cells}.")
            yield message.format(pages=pages_named(spread.pages), cells=listed([step.cell for step in steps]))
    for rule, title in rating.idle_rules:
        if isinstance(rule, int):
            yield _("Rule {number} ({title}) never decides anything.").format(number=rule, title=title)
        else:
            yield _("This rule never decides anything: {title}.").format(title=title)
