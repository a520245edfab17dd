"""Progress on standard error: one line that is redrawn on a terminal, and a line now and then elsewhere."""

import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Self

from couloir.base.words import printable
from couloir.cli.streams import is_terminal, tell

if TYPE_CHECKING:
    from rich.live import Live

_QUIET_SECONDS = 2.0
_REDRAW_SECONDS = 0.2
_LOG_SECONDS = 5.0


class Progress:
    def __init__(self) -> None:
        self._line = ""
        self._started = time.monotonic()
        self._due = _QUIET_SECONDS
        self._live: Live | None = None
        self._kept: dict[str, bool] = {}  # lines that stay on the screen, and whether each has been shown

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_exception: object) -> None:
        if self._live:
            with suppress(OSError):
                self._live.stop()

    def hear(self, line: str) -> None:
        self._line = printable(line)

    def keep(self, lines: Iterable[str]) -> None:
        """Findings so far. If the work takes long, each is shown once, and stays."""
        for line in lines:
            self._kept.setdefault(printable(line), False)

    def tick(self) -> bool:
        """Show the latest line if it is time to. Never asks for the work to be cancelled."""
        elapsed = time.monotonic() - self._started
        if elapsed >= _QUIET_SECONDS and not all(self._kept.values()):
            self.__exit__()  # or the line that is redrawn would overwrite these
            self._live = None
            tell("\n".join(line for line, is_shown in self._kept.items() if not is_shown))
            self._kept = dict.fromkeys(self._kept, True)
        if self._line and elapsed >= self._due:
            line = f"[{elapsed:.0f} s] {self._line}"
            # rich moves the cursor of a Windows console through standard output.
            if is_terminal(sys.stderr) and (sys.platform != "win32" or is_terminal(sys.stdout)):
                with suppress(OSError):
                    self._redraw(line)
                self._due = elapsed + _REDRAW_SECONDS
            else:
                tell(line)
                self._due = elapsed + _LOG_SECONDS
        return False

    def _redraw(self, line: str) -> None:
        """rich is loaded only here, so a short run never pays for it. It gets no thread, because we may yet fork."""
        from rich.console import Console
        from rich.live import Live
        from rich.text import Text

        if not self._live:
            console = Console(stderr=True)
            self._live = Live(
                console=console, auto_refresh=False, transient=True, redirect_stdout=False, redirect_stderr=False
            )
            self._live.start()
            console.show_cursor()  # or it would stay hidden if we were killed
        self._live.update(Text(line, no_wrap=True, overflow="ellipsis"), refresh=True)
