"""A book's difficulty from spread to spread, drawn with matplotlib. Each bar shows what its score comes from."""

from typing import TYPE_CHECKING

from couloir.base.i18n import _
from couloir.base.outputs import Output
from couloir.reports.rating import Remark, headline, level_names, part_names, remark, remark_names
from couloir.research.comparison.chart import COLOURS, chart_file
from couloir.review.solution.rating import HARD_FROM, MEDIUM_FROM, Rating

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_TICKS = 15
_MARKERS: dict[Remark, str] = {"spike": "^", "dull": "o", "unvisited": "x"}


def write_curve(rating: Rating, output: Output) -> None:
    with chart_file(output, (10, 4.6)) as chart:
        axes, spreads = chart.subplots(), rating.spreads
        places, floor = range(len(spreads)), [0.0] * len(spreads)
        for (part, name), colour in zip(part_names().items(), reversed(COLOURS), strict=False):
            heights = [spread.parts[part] for spread in spreads]
            axes.bar(places, heights, 0.8, bottom=floor, color=colour, label=name)
            floor = [below + height for below, height in zip(floor, heights, strict=True)]
        top = 1.15 * max(*floor, HARD_FROM)
        _remarks(axes, rating, top)
        for level, score in (("medium", MEDIUM_FROM), ("hard", HARD_FROM)):
            axes.axhline(score, color="#555555", linewidth=0.8, linestyle="--")
            axes.text(1.005, score, level_names()[level], va="center", transform=axes.get_yaxis_transform())
        ticks = places[:: -(-len(spreads) // _MOST_TICKS)]
        axes.set_xticks(ticks, ["–".join(map(str, spreads[tick].pages)) for tick in ticks])
        margin = max(0.6, (6 - len(spreads)) / 2)  # or a short book would be all bar
        axes.set(title=headline(rating), xlabel=_("pages"), ylabel=_("score"))
        axes.set(xlim=(-margin, len(spreads) - 1 + margin), ylim=(0, top))
        axes.spines[["top", "right"]].set_visible(False)
        chart.legend(loc="outside lower center", ncols=4, frameon=False)


def _remarks(axes: "Axes", rating: Rating, top: float) -> None:
    """A sign over each spread that is dull, a spike, or off the route."""
    for kind, marker in _MARKERS.items():
        places = [place for place, spread in enumerate(rating.spreads) if remark(rating, spread) == kind]
        if places:
            heights = [rating.spreads[place].score + 0.035 * top for place in places]
            axes.plot(places, heights, marker, color="black", markerfacecolor="none", label=remark_names()[kind])
