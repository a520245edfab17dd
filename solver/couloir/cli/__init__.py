"""The command line: a thin shell over the API, with one module for each command."""

import gc
import signal
from collections.abc import Sequence

__all__ = ["main"]


def main(argv: Sequence[str] | None = None) -> int:
    """Run a command and give its exit status.

    Nothing is loaded until Ctrl-C is in hand. One that comes during start-up is noted, and stops the command as soon
    as it can say so properly. This also undoes the deafness with which a shell starts its background jobs.
    """
    pressed: list[int] = []
    before = signal.signal(signal.SIGINT, lambda number, _frame: pressed.append(number))
    if argv is None:
        gc.set_threshold(50_000)  # loading makes that many objects, and none of them is garbage
    try:
        from couloir.cli.shell import run_command

        return run_command(argv, lambda: bool(pressed))
    except ImportError as error:
        # Python's own exit status would be 1, which means "no". The translations may be what is missing.
        import sys

        print(f"couloir: {error}", file=sys.stderr)
        return 2
    finally:
        if argv is None:
            gc.freeze()  # or Python would look for garbage on its way out
        # As a program, all that is left is to exit.
        signal.signal(signal.SIGINT, signal.SIG_IGN if argv is None else before)
