"""Work that can be stopped.

Neither clingo's grounder nor a SAT solver can be interrupted from inside, and clingo never gives memory back. So
limited work runs in a process of its own, which is killed when its time is up, when it is cancelled, or on Ctrl-C.
"""

import multiprocessing
import os
import signal
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from couloir.errors import InputError, LimitReached
from couloir.i18n import _, language, speaking

Result = TypeVar("Result")

DEFAULT_MEGABYTES = 4096
_TICK = 0.05
_WATCHER = "couloir-watcher"
_supervisor: Connection | None = None


def report(news: object) -> None:
    """Tell whoever waits for this work how it is going. A string is a line of progress for a person."""
    if _supervisor is not None:
        _supervisor.send(("news", news))


def run_limited(
    work: Callable[[], Result],
    *,
    seconds: float | None = None,
    megabytes: int | None = DEFAULT_MEGABYTES,
    on_news: Callable[[Any], None] = report,
    cancelled: Callable[[], bool] = lambda: False,
) -> Result:
    """Return `work()`, or raise what it raises, or raise LimitReached. `work` and its result must be picklable.

    `cancelled` is polled twenty times a second.
    """
    context: Any = multiprocessing.get_context(_start_method())
    ours, theirs = context.Pipe(duplex=False)
    # A worker that is killed can't remove its own temporary files.
    scratch = tempfile.TemporaryDirectory(prefix="couloir-", ignore_cleanup_errors=True)
    worker = context.Process(target=_serve, args=(work, theirs, megabytes, language(), scratch.name))
    started = time.monotonic()
    worker.start()
    theirs.close()
    try:
        while True:
            if seconds is not None and time.monotonic() - started >= seconds:
                raise LimitReached(_("the time limit of {seconds:g} s ran out").format(seconds=seconds))
            if cancelled():
                raise LimitReached(_("the work was cancelled"))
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
            on_news(value)
    finally:
        worker.kill()
        worker.join()
        ours.close()
        scratch.cleanup()


def collect(findings: Callable[[], Iterable[object]], seconds: float | None = None) -> tuple[list[object], str]:
    """What `findings` yields until a limit strikes, and that limit, or "". The list may hold lines of progress too."""
    news: list[object] = []
    try:
        if seconds is not None:
            return run_limited(partial(collect, findings), seconds=seconds, on_news=news.append)
        for finding in findings():
            news.append(finding)
            report(finding)
    except LimitReached as limit:
        return news, str(limit)
    return news, ""


def _start_method() -> str:
    """Forking is by far the quickest, but is safe only where no other thread may hold a lock."""
    if sys.platform != "linux":
        return "spawn"
    others = [thread for thread in threading.enumerate() if thread.name != _WATCHER]
    return "fork" if len(others) == 1 else "forkserver"


def _serve(
    work: Callable[[], object], supervisor: Connection, megabytes: int | None, tongue: str, scratch: str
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
    supervisor.send(answer)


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
