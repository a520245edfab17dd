"""The two charts of a comparison, drawn with matplotlib: processor time against book size, and a cactus plot."""

import io
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, Any

from couloir.base.errors import InputError, Problem
from couloir.base.i18n import _
from couloir.base.marks import MAKER, PICTURE
from couloir.base.outputs import Output, Outputs
from couloir.base.words import printable
from couloir.research.comparison.results import Run, by_entrant, solved_times
from couloir.research.comparison.tables import figure

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis
    from matplotlib.figure import Figure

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
    """For whole runs, and for the queries alone."""
    series = by_entrant(runs)
    with chart_file(output, (10, 5.6)) as chart:
        panels: Any = chart.subplots(2, 2, sharex=True, height_ratios=(1, 5))
        _draw(panels[0, 0], panels[1, 0], series, lambda run: run.cpu_seconds, _("The whole run"))
        _draw(panels[0, 1], panels[1, 1], series, _query_seconds, _("Building and solving the queries"))
        lines = panels[1, 0].get_lines()
        chart.legend(
            lines, _labels(series), loc="outside lower center", ncols=3 if len(series) < 7 else 4, frameon=False
        )


def write_cactus(runs: Sequence[Run], output: Output) -> None:
    """A point (n, t) says that n books were each solved in at most t seconds. Lower and further right is better."""
    from matplotlib.ticker import MaxNLocator

    series = by_entrant(runs)
    with chart_file(output, (9, 5)) as chart:
        axes = chart.subplots()
        drawn: list[float] = []
        for index, ((_encoding, backend), own) in enumerate(series.items()):
            times = [max(seconds, _SHORTEST_SECONDS) for seconds in solved_times(own)]
            axes.plot(range(1, len(times) + 1), times, **_style(index, backend))
            drawn += times
        books = len({run.book for run in runs})
        axes.set(xlim=(0, books + 0.5), xlabel=_("books solved, of {count}").format(count=books))
        axes.xaxis.set_major_locator(MaxNLocator(integer=True))
        _time_axis(axes, drawn)
        chart.legend(axes.get_lines(), _labels(series), loc="outside right center", frameon=False)


def _labels(series: dict[tuple[str, str], list[Run]]) -> list[str]:
    """A long path keeps its end."""

    def short(name: str) -> str:
        return printable(name if len(name) <= 30 else "…" + name[-29:])

    return [f"{short(encoding)} ({short(backend)})" for encoding, backend in series]


def _style(index: int, backend: str) -> dict[str, Any]:
    colour, marker = COLOURS[index % len(COLOURS)], _MARKERS[index % len(_MARKERS)]
    return {"color": colour, "marker": marker, "markersize": 4, "linestyle": "--" if backend == "clingo" else "-"}


def _query_seconds(run: Run) -> float | None:
    return None if run.build_seconds is None else run.build_seconds + (run.solve_seconds or 0)


def _draw(
    band: "Axes",
    axes: "Axes",
    series: dict[tuple[str, str], list[Run]],
    seconds_of: Callable[[Run], float | None],
    title: str,
) -> None:
    """A line goes through the median of the books of each size. Undecided runs go in the band above."""
    drawn: list[float] = []
    for index, ((_encoding, backend), runs) in enumerate(series.items()):
        style = _style(index, backend)
        times = defaultdict(list)
        for run in sorted(runs, key=lambda run: run.cells):
            if run.solved and (seconds := seconds_of(run)) is not None:
                times[run.cells].append(max(seconds, _SHORTEST_SECONDS))
        medians = [median(each) for each in times.values()]
        drawn += medians
        axes.plot(list(times), medians, **style)
        undecided = [run.cells for run in runs if not run.solved]
        style |= {"linestyle": "", "markerfacecolor": "none"}
        band.plot(undecided, [-index] * len(undecided), **style)
    band.set(title=title, facecolor="#f2f2f2", ylim=(-len(series), 1))
    band.set_yticks([(1 - len(series)) / 2], [_("undecided")])
    band.tick_params(which="both", length=0)
    band.spines[:].set_visible(False)
    sizes = [run.cells for runs in series.values() for run in runs]
    axes.set(xlim=(min(sizes) / 2, max(sizes) * 2), xscale="log", xlabel=_("cells in the book"))
    _mark(axes.xaxis)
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
