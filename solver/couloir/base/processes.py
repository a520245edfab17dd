"""A child process that leaves nothing behind, on each operating system.

It is deaf to Ctrl-C, which is its parent's business. It dies when its parent does, even in the middle of a solver's
call. Its temporary files go in a folder that the parent removes, since a process that is killed can't.
"""

import errno
import multiprocessing
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Any

from couloir.base.errors import SurroundingsError
from couloir.base.files import temporary_folder
from couloir.base.i18n import _

# What `kill` sends, what a terminal sends as it closes, and Ctrl-Break on Windows.
ENDING_SIGNALS = [getattr(signal, name) for name in ("SIGTERM", "SIGHUP", "SIGBREAK") if hasattr(signal, name)]

_LONGEST_SOCKET_FOLDER = 70  # bytes

# abort(), a bad access, no memory, a stack that cannot grow, the commit limit, a fast abort, an uncaught C++ exception.
_WINDOWS_STARVED = (3, 0xC0000005, 0xC0000017, 0xC00000FD, 0xC000012D, 0xC0000409, 0xE06D7363)

_daemon_flag = threading.Lock()


def start_method() -> str:
    """Forking is by far the quickest, but is safe only where no other thread may hold a lock."""
    if sys.platform != "linux" or multiprocessing.get_start_method(allow_none=True) == "spawn":
        return "spawn"
    if threading.active_count() == 1:
        return "fork"
    # A process that was itself forked may have inherited a fork server that it can't use.
    if multiprocessing.parent_process():
        return "spawn"
    # A fork server listens on a socket in the temporary folder, and a socket's path can't be long.
    return "spawn" if len(os.fsencode(tempfile.gettempdir())) > _LONGEST_SOCKET_FOLDER else "forkserver"


@contextmanager
def child(task: Callable[[], None], megabytes: int | None) -> Iterator[BaseProcess]:
    """Run `task` in a process, which is killed when the block ends."""
    method = start_method()
    context: Any = multiprocessing.get_context(method)
    with ExitStack() as stack:
        scratch = stack.enter_context(temporary_folder())
        try:
            # Nothing is ever sent down this pipe. The system closes our end when we die, and the child sees that.
            lifeline, our_end = map(stack.enter_context, context.Pipe(duplex=False))
            inherited = our_end if method == "fork" else None
            process = context.Process(target=_live, args=(task, lifeline, inherited, scratch, megabytes), daemon=False)
            with children_deaf_to_ctrl_c(method), _children_allowed():
                process.start()
                stack.callback(process.join)
                stack.callback(process.kill)
        except (OSError, EOFError) as error:
            raise failed_start(getattr(error, "strerror", None) or type(error).__name__) from error
        if sys.platform == "win32":
            from couloir.base.windows import tied_to_us

            stack.enter_context(tied_to_us(process.sentinel))
        yield process


def failed_start(reason: str) -> SurroundingsError:
    return SurroundingsError(_("a worker process could not start ({reason})").format(reason=reason))


def ending_of(process: BaseProcess) -> str:
    """How a process that has just died did so."""
    process.join(1)
    code = process.exitcode or 0
    return _("signal {number}").format(number=-code) if code < 0 else _("exit status {number}").format(number=code)


def died_as_if_out_of_memory(process: BaseProcess) -> bool:
    """The system kills a process that takes too much. A C library that is refused memory aborts, or crashes."""
    if sys.platform == "win32":
        return process.exitcode in _WINDOWS_STARVED
    return process.exitcode in (-signal.SIGKILL, -signal.SIGABRT, -signal.SIGSEGV, 127)


def cap_processor_time(seconds: float) -> None:
    """Have the system end this worker once it has computed for so long, even inside a solver. Windows has no timer."""
    if sys.platform != "win32":
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        signal.setitimer(signal.ITIMER_PROF, min(seconds, 10**8))


def ran_out_of_processor_time(process: BaseProcess) -> bool:
    if sys.platform == "win32":
        return False
    return process.exitcode == -signal.SIGPROF


def means_out_of_memory(error: BaseException) -> bool:
    if sys.platform == "win32":
        from couloir.base.windows import is_refusal_of_memory

        if is_refusal_of_memory(error):
            return True
    if isinstance(error, ImportError):  # there was no room to load a library
        return "failed to map segment" in str(error) or os.strerror(errno.ENOMEM) in str(error)
    return isinstance(error, MemoryError) or (isinstance(error, OSError) and error.errno == errno.ENOMEM)


@contextmanager
def ending_put_off() -> Iterator[Callable[[], bool]]:
    """A signal that would end us at once does so after the block, which can ask whether one has come and tidy up."""
    heard: list[int] = []
    in_charge = threading.current_thread() is threading.main_thread()
    fatal = [each for each in ENDING_SIGNALS if in_charge and signal.getsignal(each) == signal.SIG_DFL]
    for each in fatal:
        signal.signal(each, lambda number, _frame: heard.append(number))
    try:
        yield lambda: bool(heard)
    finally:
        for each in fatal:
            signal.signal(each, signal.SIG_DFL)
        if heard:
            signal.raise_signal(heard[0])


@contextmanager
def children_deaf_to_ctrl_c(method: str) -> Iterator[None]:
    """For the processes started inside the block, from their first instant: one that is still loading would print a
    traceback. It also keeps out the handler that python-sat installs while it solves."""
    if sys.platform == "win32":
        from couloir.base.windows import ignoring_ctrl_c

        with ExitStack() as stack:
            if signal.getsignal(signal.SIGINT) != signal.SIG_IGN:
                stack.enter_context(ignoring_ctrl_c())
            yield
        return
    if method != "fork":
        from multiprocessing import resource_tracker

        resource_tracker.ensure_running()  # which, started later, would unblock the signal
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _children_allowed() -> Iterator[None]:
    """multiprocessing forbids a pool's workers to have children, for fear of orphans. Ours can't outlive them."""
    us = multiprocessing.current_process()
    with _daemon_flag:
        if us.daemon:
            us.daemon = False
            try:
                yield
            finally:
                us.daemon = True
            return
    yield


def _live(
    task: Callable[[], None], lifeline: Connection, inherited: Connection | None, scratch: str, megabytes: int | None
) -> None:
    """The life of the child. A forked one first sheds what it has inherited."""
    global _daemon_flag
    _daemon_flag = threading.Lock()
    if inherited:
        inherited.close()
    for each in ENDING_SIGNALS:
        if callable(signal.getsignal(each)):
            signal.signal(each, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":  # someone else may have started the fork server
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    tempfile.tempdir = scratch
    _die_with_parent(lifeline)
    if megabytes is not None:
        _cap_memory(megabytes)
    task()


def _die_with_parent(lifeline: Connection) -> None:
    """Linux can be told to kill us when the pipe closes. A thread does less well: no Python runs during a SAT call."""

    def watch(seconds: float | None) -> None:
        with suppress(OSError):
            if not lifeline.poll(seconds):
                return
        os._exit(1)

    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):
            fcntl.fcntl(lifeline, fcntl.F_SETOWN, os.getpid())
            fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
            fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)
            return watch(0)  # it may have closed already
    return threading.Thread(target=watch, args=(None,), daemon=True).start()


def _cap_memory(megabytes: int) -> None:
    """Let this process grow by so much: in address space on Linux, in committed memory on Windows. macOS has no cap."""
    if sys.platform == "win32":
        from couloir.base.windows import cap_memory

        cap_memory(megabytes * 2**20)
    if sys.platform != "linux":
        return
    import resource

    with suppress(OSError, ValueError, OverflowError), open("/proc/self/statm") as sizes:
        cap = int(sizes.read().split()[0]) * resource.getpagesize() + megabytes * 2**20
        soft, hard = resource.getrlimit(resource.RLIMIT_AS)
        if soft == resource.RLIM_INFINITY or cap < soft:
            resource.setrlimit(resource.RLIMIT_AS, (cap, hard))
