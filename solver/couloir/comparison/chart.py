"""Time against book size, drawn with matplotlib: for whole runs, and for the queries alone."""

import io
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from statistics import median
from typing import TYPE_CHECKING, Any

from couloir.comparison.runs import Run
from couloir.comparison.tables import figure
from couloir.encoders import ASP_ENCODINGS, ENCODINGS
from couloir.errors import InputError, Problem
from couloir.files import write_atomically
from couloir.i18n import _

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Each format, with what keeps the time of day out of its file.
_FORMATS: dict[str, dict[str, None]] = {".svg": {"Date": None}, ".png": {}, ".pdf": {"CreationDate": None}}
COLOURS = ("#cc79a7", "#e69f00", "#d55e00", "#56b4e9", "#009e73", "#0072b2")  # Okabe and Ito's, for colour blindness
_MARKERS = "osD^vP<>Xp*h"
_SHORTEST_SECONDS = 1e-4


def check_chart(path: Path) -> None:
    """Refuse what is bound to fail, before the runs."""
    if path.suffix.lower() not in _FORMATS:
        raise InputError(Problem(str(path), _("a chart's file name must end in .svg, .png or .pdf")))
    if not path.parent.is_dir():
        raise InputError(Problem(str(path), _("the chart's folder does not exist; create it first")))
    if not find_spec("matplotlib"):
        raise InputError(_("a chart needs matplotlib; install it with: pip install matplotlib"))


@contextmanager
def chart_file(path: Path, inches: tuple[float, float]) -> Iterator["Figure"]:
    """A figure to draw on, which is then written to the file."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    stream, kind = io.BytesIO(), path.suffix.lower()
    with rc_context({"svg.hashsalt": "couloir", "svg.fonttype": "none", "font.size": 10}):
        chart = Figure(figsize=inches, layout="constrained")
        yield chart
        chart.savefig(stream, format=kind[1:], dpi=150, metadata=_FORMATS[kind])
    write_atomically(path, stream.getvalue())


def write_chart(runs: Sequence[Run], path: Path) -> None:
    series: dict[tuple[str, str], list[Run]] = defaultdict(list)
    for run in runs:
        series[run.encoding, run.backend].append(run)
    with chart_file(path, (10, 5.6)) as chart:
        panels: Any = chart.subplots(2, 2, sharex=True, height_ratios=(1, 5))
        _draw(panels[0, 0], panels[1, 0], series, lambda run: run.seconds, _("The whole run"))
        _draw(panels[0, 1], panels[1, 1], series, _query_seconds, _("Building and solving the queries"))
        handles, labels = panels[1, 0].get_legend_handles_labels()
        chart.legend(handles, labels, loc="outside lower center", ncols=3 if len(series) < 7 else 4, frameon=False)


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
    for index, ((encoding, backend), runs) in enumerate(series.items()):
        style: dict[str, Any] = {
            "color": COLOURS[ENCODINGS.index(encoding) % len(COLOURS)],
            "marker": _MARKERS[index % len(_MARKERS)],
            "markersize": 5,
        }
        times = defaultdict(list)
        for run in sorted(runs, key=lambda run: run.cells):
            if run.verdict != "undecided" and (seconds := seconds_of(run)) is not None:
                times[run.cells].append(max(seconds, _SHORTEST_SECONDS))
        medians = [median(each) for each in times.values()]
        drawn += medians
        dashes = "--" if encoding in ASP_ENCODINGS else "-"
        axes.plot(list(times), medians, linestyle=dashes, label=f"{encoding} ({backend})", **style)
        undecided = [run.cells for run in runs if run.verdict == "undecided"]
        band.plot(undecided, [-index] * len(undecided), linestyle="", markerfacecolor="none", **style)
    band.set(title=title, facecolor="#f2f2f2", ylim=(-len(series), 1))
    band.set_yticks([(1 - len(series)) / 2], [_("undecided")])
    band.tick_params(which="both", length=0)
    band.spines[:].set_visible(False)
    _scale(axes, [run.cells for runs in series.values() for run in runs], drawn)


def _scale(axes: "Axes", sizes: list[int], times: list[float]) -> None:
    """Both axes are logarithmic, and are marked 1, 3, 10, 30 and so on."""
    from matplotlib.ticker import LogLocator, NullLocator

    axes.set(xlim=(min(sizes) / 2, max(sizes) * 2), ylim=(min(times, default=1) / 2, max(times, default=1) * 2))
    axes.set(xscale="log", yscale="log", xlabel=_("cells in the book"), ylabel=_("seconds"))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(LogLocator(subs=(1, 3), numticks=20))
        axis.set_minor_locator(NullLocator())
        axis.set_major_formatter(lambda value, _position: figure(value, 6).rstrip("0").rstrip(".,"))
    axes.grid(color="#e4e4e4")
    axes.spines[["top", "right"]].set_visible(False)
