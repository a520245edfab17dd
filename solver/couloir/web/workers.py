"""The processes in which the sandbox solves, so that no book can hang the server or fill its memory."""

import gc
import multiprocessing
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from couloir.errors import LimitReached
from couloir.i18n import _, language, speaking
from couloir.limits import SoFar, portable, run_limited
from couloir.processes import children_deaf_to_ctrl_c, means_out_of_memory

Result = TypeVar("Result")


def start_fork_server() -> None:
    """Workers are then copies of one process that has imported the engine and read the rules."""
    if sys.platform == "linux":
        from multiprocessing import forkserver

        forkserver.set_forkserver_preload(["couloir.web.preload"])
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
) -> Result:
    """`work()` in a process of its own, which gives way to the ones that the page is waiting for."""
    return run_limited(partial(_politely, work), seconds=seconds, so_far=so_far, cancelled=cancelled)


def at_once(
    work: Callable[[], Result],
    seconds: float,
    cancelled: Callable[[], bool],
    so_far: SoFar[Any],
    on_aside: Callable[[Any], None],
) -> Result:
    """The same for work that the page is waiting for."""
    return run_limited(partial(_briskly, work), seconds=seconds, so_far=so_far, cancelled=cancelled, on_aside=on_aside)


class Worker:
    """A process that stays, and so keeps what it has worked out. It answers one question at a time.

    It starts with the first question. One that runs out of time or memory is replaced, and so is one that has answered
    `lifetime` questions, because clingo never gives memory back.
    """

    def __init__(self, lifetime: int | None = None) -> None:
        self._lifetime = lifetime
        self._turn = threading.Lock()
        self._closed = False
        self._process: _Process | None = None

    def ask(self, question: Callable[[], Result], seconds: float) -> Result:
        """Return `question()`, or raise what it raises, or raise LimitReached."""
        with self._turn:
            if self._process is None or self._process.stopped.is_set():
                self._process = _Process(lambda: self._closed)
            process = self._process
            try:
                answer: Result = process.ask(question, seconds)
                return answer
            finally:
                if process.asked == self._lifetime:
                    process.stopped.set()
                    self._process = _Process(lambda: self._closed)

    def close(self) -> None:
        """A question that is being answered, or that comes later, ends in LimitReached."""
        self._closed = True


class _Process:
    def __init__(self, closed: Callable[[], bool]) -> None:
        self.stopped = threading.Event()
        self.asked = 0
        self._ending: Exception = LimitReached(_("the work was cancelled"))
        self._line, theirs = multiprocessing.Pipe()
        in_background(partial(self._supervise, theirs, closed, language()))

    def _supervise(self, theirs: Connection, closed: Callable[[], bool], tongue: str) -> None:
        def cancelled() -> bool:
            return self.stopped.is_set() or closed() or not threading.main_thread().is_alive()

        try:
            with speaking(tongue):
                if not cancelled():
                    run_limited(partial(_answer_questions, theirs), cancelled=cancelled)
        except (LimitReached, OSError) as error:
            self._ending = error
        finally:
            self.stopped.set()
            theirs.close()

    def ask(self, question: Callable[[], object], seconds: float) -> Any:
        self.asked += 1
        try:
            self._line.send((question, language()))
            if not self._line.poll(seconds):
                self.stopped.set()
                raise LimitReached(_("the time limit of {seconds:g} s ran out").format(seconds=seconds))
            answer, error = self._line.recv()
        except (EOFError, OSError):
            raise self._ending from None
        if error:
            raise error
        return answer


def _answer_questions(line: Connection) -> None:
    _collect_rarely()
    with suppress(EOFError, OSError):
        while True:
            question, tongue = line.recv()
            with speaking(tongue):
                line.send(_attempt(question))


def _attempt(question: Callable[[], object]) -> tuple[object, Exception | None]:
    try:
        return question(), None
    except Exception as error:
        if means_out_of_memory(error):
            raise MemoryError from None
        return None, portable(error)


def _politely(work: Callable[[], Result]) -> Result:
    if sys.platform != "win32":
        os.nice(5)
    return _briskly(work)


def _briskly(work: Callable[[], Result]) -> Result:
    _collect_rarely()
    return work()


def _collect_rarely() -> None:
    """The engine makes millions of small objects, and hardly any cycles."""
    gc.set_threshold(1_000_000)
