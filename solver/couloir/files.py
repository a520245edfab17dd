"""Writing a file so that it is either replaced whole or left as it was, and the error for one that can't be read."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from couloir.errors import InputError, Problem
from couloir.i18n import _


def write_atomically(path: Path, content: bytes | str) -> None:
    """Write beside `path`, then rename over it. Text is written as UTF-8, with its line ends untouched."""
    data = content.encode() if isinstance(content, str) else content
    target = Path(os.path.realpath(path))
    draft = target.parent / f".couloir-{os.urandom(6).hex()}.tmp"
    try:
        if target.exists() and not target.is_file():
            raise InputError(Problem(str(path), _("cannot be written: it is not a plain file; give another name")))
        with draft.open("xb") as stream:
            stream.write(data)
            stream.flush()
            os.fsync(stream.fileno())
        if target.exists():
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    except OSError as error:
        message = _("cannot be written ({reason}); check that its folder exists and that you may write there")
        raise InputError(Problem(str(path), message.format(reason=error.strerror))) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def unreadable(name: Path | str, error: OSError) -> InputError:
    return InputError(Problem(str(name), _("cannot be read ({reason})").format(reason=error.strerror)))
