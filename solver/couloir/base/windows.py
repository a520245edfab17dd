"""The few calls to Windows for which Python has no function of its own. Import this module only there."""

import ctypes
import locale
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import wintypes

if sys.platform == "win32":
    _kernel = ctypes.WinDLL("kernel32")
else:
    _kernel = ctypes.CDLL(None)  # for the type checker

_EXTENDED_LIMITS = 9
_LIMIT_PROCESS_MEMORY = 0x100
_DIE_ON_UNHANDLED_EXCEPTION = 0x400  # with no dialog to wait on
_KILL_ON_JOB_CLOSE = 0x2000
_THIS_PROCESS = -1

_MEMORY_ERRORS = (8, 14, 1450, 1455, 1816)  # memory, storage, resources, paging file, quota


class _JobLimits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags and `process_memory` are set."""

    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set", ctypes.c_size_t * 2),
        ("processes", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("classes", wintypes.DWORD * 2),
        ("transfers", ctypes.c_uint64 * 6),
        ("process_memory", ctypes.c_size_t),
        ("job_memory_and_peaks", ctypes.c_size_t * 3),
    )


class _MemoryCounters(ctypes.Structure):
    """PROCESS_MEMORY_COUNTERS, of which only PagefileUsage is read."""

    _fields_ = (
        ("size_and_faults", wintypes.DWORD * 2),
        ("working_set_and_pools", ctypes.c_size_t * 6),
        ("committed", ctypes.c_size_t),
        ("peak_committed", ctypes.c_size_t),
    )


def display_language() -> str:
    """The language of the user's menus, such as "fr_CA"."""
    return locale.windows_locale.get(_kernel.GetUserDefaultUILanguage() & 0xFFFF, "")


def short_path(path: str) -> str:
    """An existing path under its old "8.3" name, which has no accent. A disk that keeps none gives the path back."""
    name = ctypes.create_unicode_buffer(32768)
    return name.value if _kernel.GetShortPathNameW(path, name, len(name)) else path


@contextmanager
def ignoring_ctrl_c() -> Iterator[None]:
    """A process that is started inside the block goes on ignoring it."""
    _kernel.SetConsoleCtrlHandler(None, True)
    try:
        yield
    finally:
        _kernel.SetConsoleCtrlHandler(None, False)


@contextmanager
def tied_to_us(process_handle: int) -> Iterator[None]:
    """Windows kills the process, and those that it has started, when the block ends or when we die."""
    job = _put_in_job(process_handle, _JobLimits(flags=_KILL_ON_JOB_CLOSE | _DIE_ON_UNHANDLED_EXCEPTION))
    try:
        yield
    finally:
        _kernel.CloseHandle(job)


def cap_memory(more_bytes: int) -> None:
    """Windows refuses this process any memory beyond what it has committed so far, and so much more.

    Only a worker knows when it has loaded, which with its caller's own imports may take a gigabyte. So it sets the cap
    itself, on a job that nests with that of `tied_to_us`.
    """
    counters = _MemoryCounters()
    _kernel.K32GetProcessMemoryInfo(wintypes.HANDLE(_THIS_PROCESS), ctypes.byref(counters), ctypes.sizeof(counters))
    cap = min(counters.committed + more_bytes, sys.maxsize)
    _put_in_job(_THIS_PROCESS, _JobLimits(flags=_LIMIT_PROCESS_MEMORY, process_memory=cap))


def is_refusal_of_memory(error: BaseException) -> bool:
    """A library that cannot be loaded gives no number, but only Windows's sentence, in the user's language."""
    sentences = (ctypes.FormatError(code).rstrip(". ") for code in _MEMORY_ERRORS)  # type: ignore[attr-defined]
    return isinstance(error, OSError | ImportError) and any(each in str(error) for each in sentences)


def _put_in_job(process_handle: int, limits: _JobLimits) -> wintypes.HANDLE:
    _kernel.CreateJobObjectW.restype = wintypes.HANDLE
    job = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
    _kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits))
    _kernel.AssignProcessToJobObject(job, wintypes.HANDLE(process_handle))
    return job
