"""Files: replacing one whole or not at all, a folder for temporary ones, and the errors of both."""

import os
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from couloir.base.errors import InputError, Problem, SurroundingsError
from couloir.base.i18n import _


def write_atomically(path: Path, content: bytes | str, *, even_read_only: bool = False) -> None:
    """Write beside `path`, then rename over it. Text is written as UTF-8, with its line ends untouched.

    This spares only a read-only file. A command writes through outputs.py, which knows what may be replaced.
    """
    data = content.encode() if isinstance(content, str) else content
    target = Path(os.path.realpath(path))
    draft = target.parent / f".couloir-{os.urandom(6).hex()}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise InputError(Problem(str(path), _("cannot be written: it is not a plain file; give another name")))
        if target.exists() and is_read_only(target) and not even_read_only:
            raise InputError(Problem(str(path), _("this file is read-only; make it writable, and try again")))
        check_not_open(path)
        with draft.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
            if even_read_only and sys.platform == "win32":
                target.chmod(stat.S_IWRITE)  # or Windows won't rename over it
        _replace(draft, target)
    except OSError as error:
        check_not_open(path, error)
        raise unwritable(path, error) from error
    finally:
        with suppress(OSError):
            draft.chmod(stat.S_IWRITE)  # Windows won't remove a read-only file
        with suppress(OSError):
            draft.unlink()


def inside(root: Path, wanted: Path) -> Path | None:
    """Where a name from a book really leads, links followed; or None, if that is not within the folder `root`."""
    # On Windows, merely looking up a name such as //host/share would log in to that host.
    if "\0" in str(wanted) or wanted.drive.lower() != root.drive.lower():
        return None
    path = Path(os.path.realpath(wanted))
    return path if path.is_relative_to(root) else None


def is_read_only(path: Path) -> bool:
    """An administrator has access to any file, so its mode is looked at too."""
    return not (path.stat().st_mode & stat.S_IWUSR and os.access(path, os.W_OK))


def make_folder(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        message = _("cannot be made into a folder ({reason}); give another name").format(reason=error.strerror)
        raise InputError(Problem(str(folder), message)) from error


def check_not_open(path: Path, error: OSError | None = None) -> None:
    """Refuse a file that a spreadsheet has open: it would deny us the file, or later save over what we wrote.

    Excel and LibreOffice keep a lock file beside it. Without one, an `error` may still show that the file is held.
    """
    for lock in (f"~${path.name}", f".~lock.{path.name}#"):
        if os.path.isfile(path.parent / lock) and os.path.isfile(path):
            message = _("locked, because it is open in a spreadsheet; close it there, or remove {lock} if it is closed")
            raise InputError(Problem(str(path), message.format(lock=lock)))
    is_sheet = path.suffix.lower() in (".xlsx", ".xls", ".ods", ".csv", ".tsv")
    if isinstance(error, PermissionError) and is_sheet and os.path.isfile(path):
        message = _("access is denied; if it is locked because it is open in a spreadsheet, close it and try again")
        raise InputError(Problem(str(path), message))


def _replace(draft: Path, target: Path) -> None:
    """Windows refuses while anyone has either file open, as a virus scanner or an indexer does for a moment."""
    for pause in (0.02, 0.05, 0.1, 0.3) if sys.platform == "win32" else ():
        with suppress(PermissionError):
            return os.replace(draft, target)
        time.sleep(pause)
    return os.replace(draft, target)


@contextmanager
def temporary_folder() -> Iterator[str]:
    import tempfile

    try:
        folder = tempfile.TemporaryDirectory(prefix="couloir-", ignore_cleanup_errors=True)
    except OSError as error:
        raise no_room_for_temporary_files() from error
    with folder as name:
        yield name


def no_room_for_temporary_files() -> SurroundingsError:
    message = _("a temporary file could not be written; free some disk space, or set {variable} to a writable folder")
    return SurroundingsError(message.format(variable="TEMP" if sys.platform == "win32" else "TMPDIR"))


def unreadable(name: Path | str, error: OSError) -> InputError:
    return InputError(Problem(str(name), _("cannot be read ({reason})").format(reason=error.strerror)))


def unwritable(path: Path, error: OSError) -> InputError:
    message = _("cannot be written ({reason}); check that its folder exists and that you may write there")
    return InputError(Problem(str(path), message.format(reason=error.strerror)))
