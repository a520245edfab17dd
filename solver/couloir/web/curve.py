"""The difficulty of each spread: a bar for the strip, and the reasons for its height. `of_walk` runs in a worker."""

from bisect import bisect_right
from dataclasses import dataclass

from couloir.base.book import Book, Cell, Walk, spread_of
from couloir.base.i18n import _, decimal
from couloir.reports.overlay import Mark
from couloir.reports.rating import hardest_steps, headline, level_names, part_names, remark, remark_names
from couloir.review.solution.rating import HARD_FROM, Spread, level_of, rate_walk
from couloir.review.solution.steps import Step
from couloir.rules.facts import Strip

_MOST_PARTS = 3


@dataclass(frozen=True)
class Bar:
    """`height` runs from 0 to 1. `text` has the score, `rank` its place in the book, and `parts` what it comes from."""

    height: float
    remark: str
    text: str
    rank: str
    parts: str
    steps: list[Step]  # the hardest first

    def marks(self, chosen: int) -> list[Mark]:
        """The steps are numbered, and the cells that the chosen one rests on are lit."""
        numbered = [Mark(_place(step), "focus", str(number)) for number, step in enumerate(self.steps, 1)]
        return numbered + [Mark(cell, "cause") for step in self.steps[chosen : chosen + 1] for cell in step.cells]

    def for_the_strip(self) -> dict[str, object]:
        hardest = str(_place(self.steps[0])) if self.steps else None
        return {"height": self.height, "remark": self.remark, "text": self.text, "hardest": hardest}

    def explained(self) -> dict[str, object]:
        steps = [{"cell": str(_place(step)), "text": step.message} for step in self.steps]
        return {"text": self.text, "rank": self.rank, "parts": self.parts, "steps": steps}


@dataclass(frozen=True)
class Curve:
    text: str
    bars: dict[int, Bar]  # by the number of the spread

    def for_the_strip(self) -> dict[str, object]:
        return {"text": self.text, "bars": [bar.for_the_strip() for bar in self.bars.values()]}


def of_walk(book: Book, walk: Walk) -> Curve:
    rating = rate_walk(book, list(map(Strip.of(book).number, walk)))
    scores, hardest = sorted(spread.score for spread in rating.spreads), hardest_steps(rating)
    bars = {}
    for spread in rating.spreads:
        number, kind = spread_of(spread.pages[0]), remark(rating, spread)
        score = _("difficulty {score}").format(score=decimal(spread.score))
        harder = len(scores) - bisect_right(scores, spread.score)
        bars[number] = Bar(
            height=round(spread.score / max(HARD_FROM, scores[-1]), 2),
            remark=kind,
            text=", ".join(filter(None, [score, level_names()[level_of(spread.score)], remark_names()[kind]])),
            rank=_("Rank {rank} of {count}, from the hardest spread.").format(rank=harder + 1, count=len(scores)),
            parts=_parts(spread),
            steps=hardest.get(number, []),
        )
    return Curve(headline(rating), bars)


def _parts(spread: Spread) -> str:
    largest = sorted(spread.parts.items(), key=lambda part: -part[1])[:_MOST_PARTS]
    named = [f"{part_names()[part]} ({decimal(points)})" for part, points in largest if points]
    return _("Most of the score: {parts}.").format(parts=", ".join(named)) if named else ""


def _place(step: Step) -> Cell:
    """A step counts where the walker stands, so one about a cell of another spread is shown there."""
    return step.cell if step.cell.spread == step.at.spread else step.at
