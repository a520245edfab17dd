"""The ways in which a request ends without an answer: bad input, a limit, and a failure of the surroundings."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Problem:
    """One fault in the input. `where` is "file:line", a file or a sheet cell; `message` gives the cause and the fix."""

    where: str
    message: str

    def __str__(self) -> str:
        return f"{self.where}: {self.message}" if self.where else self.message


class InputError(Exception):
    """The input is wrong. `problems` holds every fault that was found."""

    def __init__(self, *problems: Problem | str) -> None:
        super().__init__(*problems)
        self.problems = tuple(each if isinstance(each, Problem) else Problem("", each) for each in problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class LimitReached(Exception):
    """A limit on time, memory or size ended the work. The message names the limit."""


class SurroundingsError(OSError):
    """The machine let the work down: a full disk, say, or a process that would not start.

    It is no InputError, because a search may take one of those to mean that the book it tried is illegal.
    """
