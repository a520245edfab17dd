"""Progress on standard error: one line that is redrawn on a terminal, and a line now and then elsewhere."""

import shutil
import sys
import time
from typing import Self

from couloir.words import printable

_QUIET_SECONDS = 2.0
_LOG_SECONDS = 5.0


class Progress:
    def __init__(self) -> None:
        self._line = ""
        self._started = time.monotonic()
        self._due = _QUIET_SECONDS
        self._drawn = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        if self._drawn:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)

    def hear(self, line: str) -> None:
        self._line = printable(line)

    def tick(self) -> bool:
        """Show the latest line if it is time to. Never asks for the work to be cancelled."""
        elapsed = time.monotonic() - self._started
        if self._line and elapsed >= self._due:
            line = f"[{elapsed:.0f} s] {self._line}"
            if sys.stderr.isatty():
                width = shutil.get_terminal_size().columns - 1
                print(f"\r\x1b[K{line[:width]}", end="", file=sys.stderr, flush=True)
                self._drawn, self._due = True, elapsed + 0.2
            else:
                print(line, file=sys.stderr, flush=True)
                self._due = elapsed + _LOG_SECONDS
        return False
