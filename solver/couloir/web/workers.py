"""The processes in which the sandbox solves, so that no book can hang the server or fill its memory."""

import gc
import multiprocessing
import os
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from importlib import import_module
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any, TypeVar

from couloir.base.errors import InputError, LimitReached
from couloir.base.i18n import _, language, speaking
from couloir.base.limits import DEFAULT_MEGABYTES, Order, SoFar, follow, run_limited, serve
from couloir.base.processes import child, children_deaf_to_ctrl_c

Result = TypeVar("Result")

_PRELOAD = "couloir.web.preload"
_WATCH_SECONDS = 0.05  # between two looks at whether a process is still wanted


def start_fork_server() -> None:
    """Workers are then copies of one process that has imported the engine and read the rules."""
    if sys.platform == "linux":
        from multiprocessing import forkserver

        forkserver.set_forkserver_preload([_PRELOAD])
        with children_deaf_to_ctrl_c("forkserver"):
            forkserver.ensure_running()


def in_background(task: Callable[[], None]) -> threading.Thread:
    """Not a daemon, as the server's threads are: on exit, a worker must be stopped before its files are removed."""
    thread = threading.Thread(target=task, daemon=False)
    thread.start()
    return thread


def once(
    work: Callable[[], Result],
    seconds: float,
    cancelled: Callable[[], bool] = lambda: False,
    so_far: SoFar[Any] | None = None,
    on_line: Callable[[str], None] = lambda _line: None,
) -> Result:
    """`work()` in a process of its own, which gives way to the ones that the page is waiting for."""
    return run_limited(partial(_politely, work), seconds=seconds, so_far=so_far, cancelled=cancelled, on_line=on_line)


class Worker:
    """A process that stays, and so keeps what it has worked out. It answers one question at a time.

    It starts with the first question. One that runs out of time or memory is replaced, and so is one that has answered
    `lifetime` questions, because clingo never gives memory back.
    """

    def __init__(self, lifetime: int) -> None:
        self._lifetime = lifetime
        self._turn = threading.Lock()
        self._closed = threading.Event()
        self._process: _Process | None = None

    def ask(self, question: Callable[[], Result], seconds: float) -> Result:
        """Return `question()`, or raise what it raises, or raise LimitReached."""
        with self._turn:
            if not (self._process and self._process.is_usable):
                self._process = _Process(self._lifetime, self._closed)
            return self._process.ask(question, seconds)

    def close(self) -> None:
        """A question that is being answered, or that comes later, ends in LimitReached."""
        self._closed.set()


class Crew:
    """Processes for work that the page is waiting for, and that the next edit may cancel. Each piece gets its own.

    A new process is slow: it has to start, which on Windows takes longer than a verdict, and all its memory is fresh.
    So one that has finished is used again, and since cancelling kills one, another always stands by.
    """

    def __init__(self, lifetime: int) -> None:
        self._lifetime = lifetime
        self._choosing = threading.Lock()
        self._closed = threading.Event()
        self._idle: deque[_Process] = deque()

    def ask(
        self, question: Callable[[], Result], seconds: float, cancelled: Callable[[], bool], **listeners: Any
    ) -> Result:
        """As `Worker.ask`. The `listeners` are those of `follow`."""
        with self._choosing:
            self._idle = deque(each for each in self._idle if each.is_usable)
            while len(self._idle) < 2:
                self._idle.append(_Process(self._lifetime, self._closed, preloaded=True))
            process = self._idle.popleft()
        try:
            return process.ask(question, seconds, cancelled, **listeners)
        finally:
            with self._choosing:
                if process.is_usable and len(self._idle) < 2:
                    self._idle.append(process)
                else:
                    process.stop()

    def close(self) -> None:
        self._closed.set()


class _Process:
    """A thread of its own starts it, and tidies up after it, so that nobody waits for either."""

    def __init__(self, lifetime: int, closed: threading.Event, *, preloaded: bool = False) -> None:
        self._questions_left = lifetime
        self._closed, self._stopped = closed, threading.Event()
        self._started: Future[BaseProcess] = Future()
        self._line, theirs = multiprocessing.Pipe()
        in_background(partial(self._keep, theirs, preloaded, language()))

    @property
    def is_usable(self) -> bool:
        if self._is_unwanted():
            return False
        return not self._started.done() or (not self._started.exception() and self._started.result().is_alive())

    def stop(self) -> None:
        self._stopped.set()

    def ask(
        self,
        question: Callable[[], Result],
        seconds: float,
        cancelled: Callable[[], bool] = lambda: False,
        **listeners: Any,
    ) -> Result:
        started = time.monotonic()
        self._questions_left -= 1
        try:
            process = self._started.result()
            with suppress(OSError):  # `follow` says how it has died
                self._line.send(Order.of(question, listeners.get("so_far")))
            answer: Result = follow(
                self._line, process, seconds, started, lambda: cancelled() or self._is_unwanted(), **listeners
            )
            return answer
        except Exception as error:
            if not isinstance(error, InputError):  # it may still be at work, or have filled its memory
                self.stop()
            raise
        finally:
            if not self._questions_left:
                self.stop()

    def _is_unwanted(self) -> bool:
        return self._stopped.is_set() or self._closed.is_set() or not threading.main_thread().is_alive()

    def _keep(self, theirs: Connection, preloaded: bool, tongue: str) -> None:
        try:
            with theirs, speaking(tongue):
                if self._is_unwanted():
                    raise LimitReached(_("the work was cancelled"))
                with child(partial(_answer_questions, theirs, preloaded), DEFAULT_MEGABYTES) as process:
                    theirs.close()
                    self._started.set_result(process)
                    while not self._is_unwanted():
                        self._stopped.wait(_WATCH_SECONDS)
        except Exception as error:
            self._started.set_exception(error)


def _answer_questions(line: Connection, preloaded: bool) -> None:
    if preloaded:
        import_module(_PRELOAD)
    _collect_rarely()
    with suppress(EOFError, OSError):
        while True:
            serve(line, DEFAULT_MEGABYTES, line.recv())
            gc.collect(0)  # what this question has left, while nobody waits


def _politely(work: Callable[[], Result]) -> Result:
    if sys.platform != "win32":
        os.nice(5)
    _collect_rarely()
    return work()


def _collect_rarely() -> None:
    """The engine makes millions of small objects, and hardly any cycles."""
    gc.set_threshold(1_000_000)
