"""Work that can be stopped.

Neither clingo's grounder nor a SAT solver can be interrupted from inside, and clingo never gives memory back. So
limited work runs in a process of its own, which is killed when its time is up, when it is cancelled, or on Ctrl-C.
Meanwhile it sends lines of progress, and its result so far, which is what remains if it is stopped.
"""

import multiprocessing
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, Generic, NamedTuple, Self, TypeVar

from couloir.base import processes
from couloir.base.errors import InputError, LimitReached
from couloir.base.i18n import _, language, speaking

Result = TypeVar("Result")

DEFAULT_MEGABYTES = 4096
_TICK = 0.01


@dataclass(frozen=True)
class More:
    """One more item for a tuple of the result so far. Sending a long list whole each time would be quadratic."""

    field: str
    item: object


class SoFar(Generic[Result]):
    """The latest result of a job that may not finish. It is a dataclass, and starts as one that knows nothing."""

    def __init__(self, start: Result, on_change: Callable[[Result], None] | None = None) -> None:
        self._whole: Any = start
        self._added: dict[str, list[object]] = defaultdict(list)
        self._on_change = on_change
        self._changed = False

    @property
    def result(self) -> Result:
        longer = {field: (*getattr(self._whole, field), *items) for field, items in self._added.items()}
        result: Result = replace(self._whole, **longer)
        return result

    def take(self, news: Result | More) -> None:
        self._changed = True
        if isinstance(news, More):
            self._added[news.field].append(news.item)
        else:
            self._whole = news
            self._added.clear()

    def announce(self) -> None:
        if self._changed and self._on_change:
            self._changed = False
            self._on_change(self.result)


class Order(NamedTuple):
    """What a worker is asked to do."""

    work: Callable[[], object]
    awaited: type | None  # the type of the result so far
    tongue: str

    @classmethod
    def of(cls, work: Callable[[], object], so_far: SoFar[Any] | None) -> Self:
        return cls(work, type(so_far.result) if so_far else None, language())


@dataclass
class _Supervisor:
    """What a worker knows of the process that waits for it."""

    pipe: Connection
    awaited: type | None  # the type of result that it follows, until a job has taken that on
    staged: bool = False


_supervisor: _Supervisor | None = None


def report(line: str) -> None:
    """A line of progress, for the person who waits for this work."""
    if _supervisor and not _supervisor.staged:
        _supervisor.pipe.send(("line", line))


def report_stage(line: str) -> None:
    """A line about the work as a whole. From then on, the lines of the many small jobs inside it are left out."""
    if _supervisor:
        _supervisor.staged = True
        _supervisor.pipe.send(("line", line))


def reporter(kind: type[Result]) -> Callable[[Result | More], None]:
    """How a job sends its result so far; it asks before it starts any other job.

    Only the first job of the awaited kind is heard, so a job inside another is never taken for the outer one.
    """
    if not _supervisor or _supervisor.awaited is not kind:
        return lambda _news: None
    _supervisor.awaited, pipe = None, _supervisor.pipe
    return lambda news: pipe.send(("so far", news))


def report_aside(finding: object) -> None:
    """Something that was found on the way, and is of use before the result: see `on_aside` of `follow`."""
    if _supervisor:
        _supervisor.pipe.send(("aside", finding))


def report_settled(result: object) -> None:
    """Replace the result so far, when what is left to do is an extra that a limit may as well cut short."""
    if _supervisor:
        _supervisor.pipe.send(("so far", result))


def run_job(job: Callable[[], Iterable[Result | More]], start: Result, seconds: float | None = None) -> Result:
    """The result that a job's yields add up to. If a limit strikes first, the result's `reason` names it."""
    so_far = SoFar(start)
    try:
        if seconds is not None:
            result: Result = run_limited(partial(run_job, job, start), seconds=seconds, so_far=so_far)
            return result
        send = reporter(type(start))
        for news in job():
            so_far.take(news)
            send(news)
    except LimitReached as limit:
        return replace(so_far.result, reason=str(limit))  # type: ignore[type-var]
    return so_far.result


def run_limited(
    work: Callable[[], Result],
    *,
    seconds: float | None = None,
    megabytes: int | None = DEFAULT_MEGABYTES,
    on_line: Callable[[str], None] = report,
    so_far: SoFar[Any] | None = None,
    cancelled: Callable[[], bool] = lambda: False,
    started: float | None = None,
) -> Result:
    """Return `work()`, or raise what it raises, or raise LimitReached. `work` and its result must be picklable.

    `cancelled` is polled a hundred times a second. A worker that can't start raises SurroundingsError.
    The seconds count from `started`, a reading of `time.monotonic`, or else from now.
    """
    ours, theirs = multiprocessing.Pipe(duplex=False)
    task = partial(serve, theirs, megabytes, Order.of(work, so_far))
    started = started or time.monotonic()
    with ours, theirs, processes.ending_put_off() as told_to_end, processes.child(task, megabytes) as worker:
        theirs.close()
        result: Result = follow(
            ours, worker, seconds, started, lambda: cancelled() or told_to_end(), so_far=so_far, on_line=on_line
        )
        return result


def follow(
    pipe: Connection,
    worker: BaseProcess,
    seconds: float | None,
    started: float,
    cancelled: Callable[[], bool],
    *,
    so_far: SoFar[Any] | None = None,
    on_line: Callable[[str], None] = report,
    on_aside: Callable[[Any], None] = lambda _finding: None,
) -> Any:
    """Listen to a worker that runs `serve`, up to its result. After LimitReached, the caller must kill it."""
    running = False
    try:
        while True:
            if seconds is not None and time.monotonic() - started >= seconds:
                raise LimitReached(_("the time limit of {seconds:g} s ran out").format(seconds=seconds))
            if cancelled():
                raise LimitReached(_("the work was cancelled"))
            kind, value = _receive(pipe, 0)
            if kind == "nothing":
                if so_far:
                    so_far.announce()
                kind, value = _receive(pipe, _TICK)
            match kind:
                case "running":
                    running = True
                case "line":
                    on_line(value)
                case "aside":
                    on_aside(value)
                case "so far" if so_far:
                    so_far.take(value)
                case "result":
                    return value
                case "error":
                    raise value
                case "dead" if not cancelled():
                    raise _death(worker, running)
    finally:
        if so_far:
            so_far.announce()


def _receive(pipe: Connection, seconds: float) -> tuple[str, Any]:
    try:
        return pipe.recv() if pipe.poll(seconds) else ("nothing", None)
    except (EOFError, OSError):
        return "dead", None


def _death(worker: BaseProcess, was_running: bool) -> Exception:
    ending = processes.ending_of(worker)
    if not was_running:
        return processes.failed_start(ending)
    if processes.ran_out_of_processor_time(worker):
        return LimitReached(_("the limit on processor time ran out"))
    if processes.died_as_if_out_of_memory(worker):
        return LimitReached(_("the solver stopped, probably for lack of memory"))
    return LimitReached(_("the solver stopped unexpectedly ({reason})").format(reason=ending))


def serve(pipe: Connection, megabytes: int | None, order: Order) -> None:
    """In a worker: carry out the order, and tell `follow` how it goes."""
    global _supervisor
    _supervisor = _Supervisor(pipe, order.awaited)
    pipe.send(("running", None))
    with speaking(order.tongue):
        out_of_memory = LimitReached(_("the memory limit of {megabytes} MB was reached").format(megabytes=megabytes))
        try:
            pipe.send(("result", order.work()))
            return
        except Exception as error:
            failure = out_of_memory if processes.means_out_of_memory(error) else _portable(error)
    pipe.send(("error", failure))


def _portable(error: Exception) -> Exception:
    """The error in a form that can go to another process. An unforeseen one takes its traceback along."""
    if isinstance(error, InputError | LimitReached):
        return error
    import pickle
    import traceback

    trace = "".join(traceback.format_exception(error))
    try:
        copy: Exception = pickle.loads(pickle.dumps(error))
    except Exception:
        copy = RuntimeError(f"{type(error).__name__}: {error}")
    copy.add_note(trace)
    return copy
