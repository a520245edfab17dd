"""Work that can be stopped.

Neither clingo's grounder nor a SAT solver can be interrupted from inside, and clingo never gives memory back. So
limited work runs in a process of its own, which is killed when its time is up, when it is cancelled, or on Ctrl-C.
Meanwhile it sends lines of progress, and its result so far, which is what remains if it is stopped.
"""

import multiprocessing
import os
import signal
import sys
import tempfile
import threading
import time
from collections import defaultdict
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, Generic, TypeVar

from couloir.errors import InputError, LimitReached
from couloir.i18n import _, language, speaking

Result = TypeVar("Result")

DEFAULT_MEGABYTES = 4096
_TICK = 0.05
_WATCHER = "couloir-watcher"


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
) -> Result:
    """Return `work()`, or raise what it raises, or raise LimitReached. `work` and its result must be picklable.

    `cancelled` is polled twenty times a second.
    """
    context: Any = multiprocessing.get_context(_start_method())
    ours, theirs = context.Pipe(duplex=False)
    # A worker that is killed can't remove its own temporary files.
    scratch = tempfile.TemporaryDirectory(prefix="couloir-", ignore_cleanup_errors=True)
    supervisor = _Supervisor(theirs, type(so_far.result) if so_far else None)
    worker = context.Process(target=_serve, args=(work, supervisor, megabytes, language(), scratch.name))
    started = time.monotonic()
    worker.start()
    theirs.close()
    try:
        while True:
            if seconds is not None and time.monotonic() - started >= seconds:
                raise LimitReached(_("the time limit of {seconds:g} s ran out").format(seconds=seconds))
            if cancelled():
                raise LimitReached(_("the work was cancelled"))
            if so_far and not ours.poll():
                so_far.announce()
            if not ours.poll(_TICK):
                continue
            try:
                kind, value = ours.recv()
            except (EOFError, OSError):
                raise LimitReached(_("the solver stopped, probably for lack of memory")) from None
            if kind == "error":
                raise value
            if kind == "result":
                result: Result = value
                return result
            if kind == "line":
                on_line(value)
            elif so_far:
                so_far.take(value)
    finally:
        worker.kill()
        worker.join()
        ours.close()
        scratch.cleanup()
        if so_far:
            so_far.announce()


def _start_method() -> str:
    """Forking is by far the quickest, but is safe only where no other thread may hold a lock."""
    if sys.platform != "linux":
        return "spawn"
    others = [thread for thread in threading.enumerate() if thread.name != _WATCHER]
    return "fork" if len(others) == 1 else "forkserver"


def _serve(
    work: Callable[[], object], supervisor: _Supervisor, megabytes: int | None, tongue: str, scratch: str
) -> None:
    global _supervisor
    tempfile.tempdir = scratch
    _supervisor = supervisor
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        # python-sat installs its own Ctrl-C handler while it solves.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    _die_with_parent()
    _cap_memory(megabytes)
    with speaking(tongue):
        out_of_memory = LimitReached(_("the memory limit of {megabytes} MB was reached").format(megabytes=megabytes))
        try:
            answer: tuple[str, object] = ("result", work())
        except MemoryError:
            answer = ("error", out_of_memory)
        except (InputError, LimitReached) as error:
            answer = ("error", error)
        except Exception as error:
            import traceback

            error.add_note(traceback.format_exc())
            answer = ("error", error)
    supervisor.pipe.send(answer)


def _die_with_parent() -> None:
    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, name=_WATCHER, daemon=True).start()


def _cap_memory(megabytes: int | None) -> None:
    """Let the address space grow by so much. Only Linux enforces such a cap."""
    if megabytes is None or sys.platform != "linux":
        return
    import resource

    with suppress(OSError, ValueError, OverflowError), open("/proc/self/statm") as sizes:
        cap = int(sizes.read().split()[0]) * resource.getpagesize() + megabytes * 2**20
        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        if soft == resource.RLIM_INFINITY or cap < soft:
            resource.setrlimit(resource.RLIMIT_AS, (cap, hard))
