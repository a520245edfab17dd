"""The command line: a thin shell over the API, with one module for each command."""

from couloir.cli.shell import main

__all__ = ["main"]
