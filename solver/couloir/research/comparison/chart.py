"""The two charts of a comparison, drawn with matplotlib: processor time against book size, and a cactus plot."""

import io
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from itertools import pairwise
from math import ceil
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, Any

from couloir.base.errors import InputError, Problem
from couloir.base.graphs import grouped
from couloir.base.i18n import _
from couloir.base.marks import MAKER, PICTURE
from couloir.base.outputs import Output, Outputs
from couloir.base.words import printable
from couloir.research.comparison.results import Run, RunSetup, by_entrant, solved_times
from couloir.research.comparison.tables import figure

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis
    from matplotlib.figure import Figure
    from matplotlib.lines import Line2D

# Each format, with the metadata that names its maker and keeps the time of day out of its file.
_FORMATS: dict[str, dict[str, str | None]] = {
    ".svg": {"Date": None},
    ".png": {"Software": MAKER},
    ".pdf": {"Creator": MAKER, "Producer": None, "CreationDate": None},
}
# Okabe and Ito's, for colour blindness, and three more.
COLOURS = ("#cc79a7", "#e69f00", "#d55e00", "#56b4e9", "#009e73", "#0072b2", "#000000", "#882255", "#888888", "#999933")
_MARKERS = "osD^vP<>Xp*h"
_SHORTEST_SECONDS = 1e-4
_LEGEND_COLUMNS = 3
_MOST_TICKS = 8  # so few sizes are each marked, if they lie apart


def reserve_chart(outputs: Outputs, path: Path) -> Output:
    """Refuse what is bound to fail, before the runs."""
    if path.suffix.lower() not in _FORMATS:
        raise InputError(Problem(str(path), _("a chart's file name must end in .svg, .png or .pdf")))
    if not find_spec("matplotlib"):
        raise InputError(_("a chart needs matplotlib; install it with: pip install matplotlib"))
    return outputs.reserve(path, PICTURE)


@contextmanager
def chart_file(output: Output, inches: tuple[float, float]) -> Iterator["Figure"]:
    """A figure to draw on, which is then written to the file."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    stream, kind = io.BytesIO(), output.path.suffix.lower()
    with rc_context({"svg.hashsalt": "couloir", "svg.fonttype": "none", "font.size": 10, "text.parse_math": False}):
        chart = Figure(figsize=inches, layout="constrained")
        yield chart
        chart.savefig(stream, format=kind[1:], dpi=150, metadata=_FORMATS[kind])
    output.write(stream.getvalue())


def write_chart(runs: Sequence[Run], output: Output) -> None:
    """A panel for each family, and one for all other books. Each shows whole runs, and the queries alone."""
    setups = list(by_entrant(runs))
    families = grouped((run.family, run) for run in runs)
    legend_rows = ceil(len(setups) / _LEGEND_COLUMNS)
    with chart_file(output, (10, 4.2 * len(families) + 0.3 * legend_rows)) as chart:
        panels: Any = chart.subfigures(len(families), squeeze=False)
        for (panel,), (family, own) in zip(panels, families.items(), strict=True):
            if family or len(families) > 1:
                panel.suptitle(family or _("Other books"), fontweight="bold")
            axes = panel.subplots(2, 2, sharex=True, height_ratios=(1, 4))
            _draw(axes[0, 0], axes[1, 0], setups, own, lambda run: run.cpu_seconds, _("The whole run"))
            _draw(axes[0, 1], axes[1, 1], setups, own, _query_seconds, _("Building and solving the queries"))
        chart.legend(handles=_legend(setups), loc="outside lower center", ncols=_LEGEND_COLUMNS, frameon=False)


def write_cactus(runs: Sequence[Run], output: Output) -> None:
    """A point (n, t) says that n books were each solved in at most t seconds. Lower and further right is better."""
    from matplotlib.ticker import MaxNLocator

    series = by_entrant(runs)
    with chart_file(output, (9, 5)) as chart:
        axes = chart.subplots()
        drawn: list[float] = []
        for index, (setup, own) in enumerate(series.items()):
            times = [max(seconds, _SHORTEST_SECONDS) for seconds in solved_times(own)]
            axes.plot(range(1, len(times) + 1), times, **_style(index, setup))
            drawn += times
        books = len({run.book for run in runs})
        axes.set(xlim=(0, books + 0.5), xlabel=_("books solved, of {count}").format(count=books))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        _time_axis(axes, drawn)
        chart.legend(handles=_legend(list(series)), loc="outside right center", frameon=False)


def _legend(setups: list[RunSetup]) -> list["Line2D"]:
    """A long path keeps its end."""
    from matplotlib.lines import Line2D

    def short(name: str) -> str:
        return printable(name if len(name) <= 36 else "…" + name[-35:])

    labels = [f"{short(setup.encoding)} ({short(setup.variant)})" for setup in setups]
    return [Line2D([], [], label=labels[index], **_style(index, setup)) for index, setup in enumerate(setups)]


def _style(index: int, setup: RunSetup) -> dict[str, Any]:
    colour, marker = COLOURS[index % len(COLOURS)], _MARKERS[index % len(_MARKERS)]
    line = "--" if setup.backend == "clingo" else "-"
    return {"color": colour, "marker": marker, "markersize": 4, "linestyle": line}


def _size(run: Run) -> int:
    return run.size or run.cells


def _query_seconds(run: Run) -> float | None:
    return None if run.build_seconds is None else run.build_seconds + (run.solve_seconds or 0)


def _draw(
    band: "Axes",
    axes: "Axes",
    setups: list[RunSetup],
    runs: list[Run],
    seconds_of: Callable[[Run], float | None],
    title: str,
) -> None:
    """Each run is a point, and a line goes through the median of each size. Undecided runs go in the band above."""
    drawn: list[float] = []
    for setup, own in by_entrant(sorted(runs, key=_size)).items():
        index = setups.index(setup)
        line: dict[str, Any] = _style(index, setup) | {"marker": ""}
        points: dict[str, Any] = _style(index, setup) | {"linestyle": ""}
        timed = [(_size(run), max(time, _SHORTEST_SECONDS)) for run in own if run.solved and (time := seconds_of(run))]
        times = grouped(timed)
        axes.plot(list(times), [median(each) for each in times.values()], **line)
        axes.plot([x for x, _time in timed], [time for _x, time in timed], **points)
        drawn += [time for _x, time in timed]
        undecided = [_size(run) for run in own if not run.solved]
        band.plot(undecided, [-index] * len(undecided), markerfacecolor="none", **points)
    band.set(title=title, facecolor="#f2f2f2", ylim=(-len(setups), 1))
    band.set_yticks([(1 - len(setups)) / 2], [_("undecided")])
    band.tick_params(which="both", length=0)
    band.spines[:].set_visible(False)
    sizes = sorted(set(map(_size, runs)))
    label = _("size") if runs[0].family else _("cells in the book")
    axes.set(xlim=(sizes[0] / 1.5, sizes[-1] * 1.5), xscale="log", xlabel=label)
    _mark(axes.xaxis)
    if len(sizes) <= _MOST_TICKS and all(larger > 1.2 * size for size, larger in pairwise(sizes)):
        axes.set_xticks(sizes)
    _time_axis(axes, drawn)


def _time_axis(axes: "Axes", times: list[float]) -> None:
    axes.set(ylim=(min(times, default=1) / 2, max(times, default=1) * 2), yscale="log", ylabel=_("processor seconds"))
    _mark(axes.yaxis)
    axes.grid(color="#e4e4e4")
    axes.spines[["top", "right"]].set_visible(False)


def _mark(axis: "Axis") -> None:
    """A logarithmic axis is marked 1, 3, 10, 30 and so on."""
    from matplotlib.ticker import LogLocator, NullLocator

    axis.set_major_locator(LogLocator(subs=(1, 3), numticks=20))
    axis.set_minor_locator(NullLocator())
    axis.set_major_formatter(lambda value, _position: figure(value, 6).rstrip("0").rstrip(".,"))
