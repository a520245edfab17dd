"""What a measurement depends on: the software, the machine, and the exact book and encoding."""

import hashlib
import inspect
import os
import platform
from contextlib import suppress
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from couloir.base.book import Book
from couloir.research.comparison.entrants import Entrant
from couloir.rules.facts import book_facts
from couloir.rules.library import ENCODINGS
from couloir.rules.rulebook import rulebook_of
from couloir.solve.encoders import file_of
from couloir.solve.encoders.own import files_of
from couloir.solve.solvers.backends import is_bundled
from couloir.solve.solvers.programs import command_of


def sha256(*parts: bytes | str) -> str:
    data = (part.encode(errors="backslashreplace") if isinstance(part, str) else part for part in parts)
    return hashlib.sha256(b"\0".join(data)).hexdigest()


def versions(entrants: list[Entrant]) -> dict[str, Any]:
    """`source` tells apart two checkouts with one version number. `own` has a hash of what each user brought."""
    found: dict[str, Any] = {"python": platform.python_version()}
    for package in ("couloir", "clingo", "python-sat"):
        found[package] = None
        with suppress(PackageNotFoundError):
            found[package] = version(package)
    files = [*Path(__file__).parents[2].rglob("*.py"), *ENCODINGS.rglob("*.lp")]
    found["source"] = sha256(*sorted(sha256(path.read_bytes()) for path in files))
    own = {name: digest for entrant in entrants for name, digest in _own(entrant).items()}
    for entrant in (entrant for entrant in entrants if entrant.swaps):
        own[entrant.rules] = sha256(*(file.text for swap in entrant.swaps for file in swap.own))
    return found | {"own": own}


def _own(entrant: Entrant) -> dict[str, str | None]:
    if callable(entrant.encoding):
        with suppress(OSError, TypeError):
            return {entrant.name: sha256(inspect.getsource(entrant.encoding))}
        return {entrant.name: None}
    if path := file_of(entrant.encoding):
        return {entrant.name: sha256(*(file.text for file in files_of(path)))}
    if is_bundled(entrant.solvers.backend):
        return {}
    with suppress(OSError):
        files = [Path(word) for word in command_of(entrant.solver) if os.path.isfile(word)]
        return {entrant.solver: sha256(*(file.read_bytes() for file in files))}
    return {entrant.solver: None}


def machine() -> dict[str, Any]:
    processor = platform.machine()
    try:
        lines = Path("/proc/cpuinfo").read_text(encoding="utf-8", errors="replace").splitlines()
        processor = next((line.partition(":")[2].strip() for line in lines if line.startswith("model name")), processor)
    except OSError:
        processor = platform.processor() or processor
    memory = None
    with suppress(AttributeError, ValueError, OSError):
        memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") >> 20
    system = f"{platform.system()} {platform.release()} {platform.machine()}"
    return {"system": system, "processor": processor, "cores": os.cpu_count(), "megabytes": memory}


def load() -> float | None:
    """How many processes wanted a core, on average over the last minute. Windows does not tell."""
    with suppress(AttributeError, OSError):
        return round(os.getloadavg()[0], 2)
    return None


def about(name: str, book: Book) -> dict[str, Any]:
    """`sha256` is of the book's file. `game_sha256` is of what is solved, whatever the format and the comments."""
    rulebook = rulebook_of(book)
    game = sha256(book_facts(book, rulebook), *map(str, book.rooms), *(file.text for file in rulebook.house))
    file = None
    if book.origin.folder and (path := book.origin.folder / Path(book.origin.name).name).is_file():
        with suppress(OSError):
            file = sha256(path.read_bytes())
    return {"book": name, "cells": len(book.pages) * book.rows * book.columns, "sha256": file, "game_sha256": game}
