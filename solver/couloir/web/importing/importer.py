"""An import as the server's threads share it. Whenever its pages change, a worker catches up with them."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial

from couloir.base.book import Origin
from couloir.base.errors import InputError, LimitReached, SurroundingsError
from couloir.base.i18n import _, language, speaking
from couloir.formats import to_bytes
from couloir.web.disk import FILE_SECONDS
from couloir.web.drafts import digest
from couloir.web.fields import Fields, unreadable_request
from couloir.web.importing import actions, summary, worker_steps
from couloir.web.importing.folder import ImportFolder
from couloir.web.importing.record import Record, changed_elsewhere
from couloir.web.importing.uploads import Uploads
from couloir.web.summary import Json
from couloir.web.version import Version
from couloir.web.workers import in_background, once

_STEP_SECONDS = 3600  # far more than the largest import takes. The page can stop it sooner


@dataclass
class _Job:
    """One step, on one layout. It is wanted for as long as it is the importer's job."""

    layout: str
    progress: str = ""
    failure: str = ""


class Importer:
    def __init__(self, folder: ImportFolder) -> None:
        self._folder = folder
        self._uploads = Uploads(folder)
        self._lock = threading.RLock()
        self._job: _Job | None = None
        self._closed = False

    def state(self, known: str = "") -> Json:
        """How the work goes; and the record too, unless its stamp is the `known` one."""
        with self._lock:
            content = self._folder.content()
            state: Json = {"stamp": digest(content)[:24]}
            record = self._folder.read(content)
            self._catch_up(record)
            state["work"] = self._job and {"progress": self._job.progress, "failure": self._job.failure}
        return state if state["stamp"] == known else state | summary.told(self._folder, record)

    def change(self, fields: Fields) -> None:
        match fields.text("change"):
            case "add":
                self._add(fields)
            case "place":
                self._place(fields)
            case "stop":
                with self._lock:
                    self._job = self._job and _Job(self._job.layout, failure=_("the work was cancelled"))
            case "retry":
                with self._lock:
                    self._job = None
            case "start-again":
                with self._lock:
                    self._job = None
                    self._folder.empty()
            case _:
                with self._changing() as record:
                    actions.carry_out(record, fields)

    def announce(self, fields: Fields) -> Json:
        with self._lock:
            record = self._folder.read()
            keys = self._uploads.announce(record, fields.texts("names"), fields.numbers("sizes"))
            return {"keys": keys, "earlier": len(record.scans)}

    def take_piece(self, key: str, offset: int, piece: bytes) -> None:
        with self._lock:
            self._uploads.take(key, offset, piece)

    def finish(self, stamp: str) -> Version:
        """The book of the record that the user was shown, which must leave no page in doubt."""
        with self._lock:
            content = self._folder.content()
            record = self._folder.read(content)
            if stamp != digest(content)[:24] or not (record.pages and record.is_compared) or record.open_doubts():
                raise changed_elsewhere()
            rules = tuple((page.number, rule) for rule, page, on in summary.printed_rules(record) if on)
            book = replace(record.book(), local_rules=rules, origin=Origin("imported.book"))
            version = Version.read(to_bytes(book, ".book"), book.origin.name, None)
            self._folder.keep_origins(version, record)
            return version

    def close(self) -> None:
        self._closed = True

    @contextmanager
    def _changing(self) -> Iterator[Record]:
        with self._lock:
            record = self._folder.read()
            yield record
            self._folder.write(record)

    def _add(self, fields: Fields) -> None:
        """One file that cannot be read keeps them all out, so that no page goes missing unseen."""
        keys = fields.texts("keys")
        with self._lock:
            paths = self._uploads.whole(keys)
        scans = once(partial(worker_steps.scans_in, paths), FILE_SECONDS, lambda: self._closed)
        with self._changing() as record:
            self._uploads.whole(keys)  # unless another tab has begun to send its own
            actions.add_scans(record, scans, fields.text("before", ""))
            self._uploads.sweep(record)

    def _place(self, fields: Fields) -> None:
        with self._lock:
            before = self._folder.read()
        scan, numbers = before.scan_at(fields.text("scan")), fields.numbers("corners")
        if len(numbers) != 8 or max(map(abs, numbers)) > 10**6 or not scan.searched:
            raise unreadable_request()
        if not before.size:
            raise InputError(_("Give the rows and columns first, and have grids of that size looked for."))
        corners = [(float(x), float(y)) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]
        work = partial(worker_steps.placed_between, self._folder, scan, corners, before.size)
        grid = once(work, FILE_SECONDS, lambda: self._closed)
        with self._changing() as record:
            if record.size != before.size:
                raise changed_elsewhere()
            actions.place_grid(record, record.scan_at(scan.key), grid, fields.text("grid", ""))

    # ---- The workers

    def _catch_up(self, record: Record) -> None:
        """A step that has failed is not tried again until the pages change, or the user asks."""
        if record.is_compared or self._closed:
            self._job = None
        elif not self._job or self._job.layout != record.layout:
            self._job = _Job(record.layout)
            in_background(partial(self._work, self._job, record, language()))

    def _work(self, job: _Job, record: Record, tongue: str) -> None:
        def is_unwanted() -> bool:
            return self._job is not job or self._closed

        with speaking(tongue):
            try:
                work = partial(worker_steps.next_step, self._folder, record)
                result = once(work, _STEP_SECONDS, is_unwanted, on_line=partial(setattr, job, "progress"))
                with self._lock:
                    if not is_unwanted() and (present := self._folder.read()).layout == job.layout:
                        result.enter(present)
                        self._folder.write(present)
                        self._catch_up(present)
            except (InputError, LimitReached, SurroundingsError) as error:
                job.failure = str(error)
            except Exception:
                job.failure = _("Something went wrong; the terminal has the details.")
                raise
