"""How soon the sandbox answers.

Each book is copied and served by a real `couloir serve`, and this script makes the requests that the page would make.
An edit paints a random cell with a tile found elsewhere in the book, and is undone before the next. Its times run
from sending the edit to receiving the drawn spread or the verdict; the browser's own drawing is not counted.
The last three columns are processor time, which a busy machine changes less: that of grounding a window of pages, of
grounding the whole book, and of all that a worker does for the verdict.
"""

import gc
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import figures

import couloir
from couloir.web import findings, statuses

BOOKS = [figures.INSTANCES / f"{name}.book" for name in ("flagship", "stress/90-pages-14x10")]


class Page:
    def __init__(self, url: str) -> None:
        address = urlsplit(url)
        self._connection = HTTPConnection(address.netloc)
        self._connection.request("GET", f"/?{address.query}")
        welcome = self._connection.getresponse()
        welcome.read()
        self._cookie = welcome.headers["Set-Cookie"].split(";")[0]
        self.state = self.ask("state")

    def ask(self, path: str, **fields: Any) -> Any:
        headers = {"X-Couloir": "1", "Content-Type": "application/json", "Cookie": self._cookie}
        body = json.dumps(fields).encode() if fields else None
        self._connection.request("POST" if fields else "GET", f"/api/file/{path}", body, headers)
        answer = json.load(self._connection.getresponse())
        if "error" in answer:
            raise SystemExit(answer["error"])
        return answer

    def edit(self, change: str, **fields: Any) -> None:
        self.state = self.ask("edit", change=change, version=self.state["version"], **fields)

    def wait(self, until: Callable[[Any], object]) -> None:
        while not until(self.state["analysis"]):
            self.state = self.ask(f"state?epoch={self.state['epoch']}&stamp={self.state['stamp']}") or self.state

    def statuses(self, page: int) -> str:
        """The drawn spread, with the kind of its statuses."""
        return str(self.ask("picture", page=page, statuses=True, route="mine")["statuses"])


@contextmanager
def served(path: Path) -> Iterator[Page]:
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "couloir", "serve", shutil.copy(path, folder), "--port", "0", "--no-browser"]
        environment = {**os.environ, "XDG_STATE_HOME": folder, "LANGUAGE": "en"}
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment) as server:
            try:
                assert server.stdout
                yield Page(server.stdout.readline().decode().strip())
            finally:
                server.terminate()


def stopwatch(times: dict[str, list[float]]) -> Callable[[str], None]:
    started = time.perf_counter()
    return lambda name: times[name].append(1000 * (time.perf_counter() - started))


def time_edits(page: Page, book: couloir.Book, count: int, times: dict[str, list[float]]) -> None:
    dice, cells = random.Random(0), list(book.cells())
    for _ in range(count):
        cell = dice.choice(cells)
        tile = dice.choice([book.tile(other) for other in cells if book.tile(other) != book.tile(cell)])
        lap = stopwatch(times)
        page.edit("paint", cells=[str(cell)], tile=tile)
        if page.statuses(cell.page) != "none":
            lap("first statuses")
        page.wait(lambda analysis: analysis["letters"])
        page.statuses(cell.page)
        lap("exact statuses")
        page.wait(lambda analysis: analysis["verdict"])
        lap("verdict")
        page.edit("undo")
        page.wait(lambda analysis: analysis["letters"])


def time_grounding(book: couloir.Book, times: dict[str, list[float]]) -> None:
    middle = book.page_numbers[len(book.pages) // 2]
    jobs = {
        "window, CPU": (statuses.glance, statuses.window(book, middle)),
        "whole book, CPU": (statuses.glance, book),
        "verdict, CPU": (findings.judge, book),
    }
    gc.set_threshold(1_000_000)  # as in a worker
    for name, (job, pages) in jobs.items():
        for _ in range(5):
            started = time.process_time()
            job(pages)
            times[name].append(1000 * (time.process_time() - started))


def main() -> None:
    parser = figures.parser(__doc__, books=True)
    parser.add_argument("--edits", metavar="N", type=int, default=8)
    args = parser.parse_args()
    columns = ("first statuses", "exact statuses", "verdict", "window, CPU", "whole book, CPU", "verdict, CPU")
    rows = []
    for path in map(Path, args.named or BOOKS):
        book, times = couloir.load(path), defaultdict[str, list[float]](list)
        with served(path) as page:
            page.statuses(book.first_page)
            time_edits(page, book, args.edits, times)
        time_grounding(book, times)
        cells = (
            f"{statistics.median(each):.0f} ({max(each):.0f})" if (each := times[name]) else "" for name in columns
        )
        rows.append([f"{len(book.pages)} pages of {book.rows} × {book.columns}", *cells])
    figures.publish("sandbox", figures.table(["book", *columns], rows), args)


if __name__ == "__main__":
    main()
