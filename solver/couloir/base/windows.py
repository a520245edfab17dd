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
_KILL_ON_JOB_CLOSE = 0x2000


class _JobLimits(ctypes.Structure):
    """JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only the flags are set."""

    _fields_ = (
        ("times", ctypes.c_int64 * 2),
        ("flags", wintypes.DWORD),
        ("working_set", ctypes.c_size_t * 2),
        ("processes", wintypes.DWORD),
        ("affinity", ctypes.c_size_t),
        ("classes", wintypes.DWORD * 2),
        ("transfers", ctypes.c_uint64 * 6),
        ("memory", ctypes.c_size_t * 4),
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
    _kernel.CreateJobObjectW.restype = wintypes.HANDLE
    job = wintypes.HANDLE(_kernel.CreateJobObjectW(None, None))
    limits = _JobLimits(flags=_KILL_ON_JOB_CLOSE)
    _kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, ctypes.byref(limits), ctypes.sizeof(limits))
    _kernel.AssignProcessToJobObject(job, wintypes.HANDLE(process_handle))
    try:
        yield
    finally:
        _kernel.CloseHandle(job)
