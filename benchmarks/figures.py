"""docs/figures.md, as the benchmarks write it.

A section of that page runs from a line `<!-- NAME -->` to the next `<!-- end -->`. A benchmark replaces it with a
table, and with the command, the machine and the versions that gave it. The prose between sections is left alone.
"""

import argparse
import json
import shlex
import subprocess
import sys
from collections.abc import Iterable, Sequence
from importlib.metadata import version
from pathlib import Path
from platform import python_version, system

ROOT = Path(__file__).resolve().parent.parent
PAGE = ROOT / "docs" / "figures.md"
INSTANCES = ROOT / "instances"
END = "<!-- end -->"

_MACHINE = """
import json
from couloir.research.comparison.circumstances import machine
print(json.dumps(machine()))
"""


def parser(description: str | None, sections: Sequence[str] = (), *, books: bool = False) -> argparse.ArgumentParser:
    """The options that every benchmark has. One with a single section needs no `--only`."""
    made = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    made.add_argument("--no-write", action="store_true", help="print the figures, and leave docs/figures.md alone")
    if sections:
        made.add_argument("--only", action="append", choices=sections, help="run just this section; may repeat")
    if books:
        made.add_argument("named", metavar="BOOK", nargs="*", help="measure these instead, and only print the figures")
    return made


def table(heading: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    first, *others = (f"| {' | '.join(map(str, row))} |" for row in (heading, *rows))
    return "\n".join([first, "|---|" + "--:|" * (len(heading) - 1), *others])


def writes(args: argparse.Namespace) -> bool:
    """The page speaks of the sample books, so the figures of any others stay off it."""
    return not args.no_write and not getattr(args, "named", None)


def publish(section: str, text: str, args: argparse.Namespace) -> None:
    text = f"{text}\n\n{_circumstances()}\n"
    print(text, flush=True)
    if writes(args):
        page = with_section(PAGE.read_text(encoding="utf-8"), section, text)
        PAGE.write_text(page, encoding="utf-8", newline="\n")


def with_section(page: str, section: str, text: str) -> str:
    before, start, rest = page.partition(f"<!-- {section} -->\n")
    old, end, after = rest.partition(END)
    if not end or "<!--" in old:
        raise ValueError(f"docs/figures.md has no section {section!r} that ends in {END}")
    return before + start + text + end + after


def _circumstances() -> str:
    # Asked in a process of its own, since Linux counts a parent's memory in the peak of each later child.
    machine = json.loads(subprocess.check_output([sys.executable, "-c", _MACHINE]))
    command = shlex.join(["python", f"benchmarks/{Path(sys.argv[0]).name}", *sys.argv[1:]])
    software = f"Python {python_version()}, clingo {version('clingo')}, python-sat {version('python-sat')}"
    return f"`{command}`: {machine['processor']}, {machine['cores']} cores, {system()}; {software}."
