#!/usr/bin/env python3
"""Run a command in this checkout's own environment, which is set up on first use.

python3 run.py couloir check instances/flagship.book
python3 run.py pytest -n auto
"""

import hashlib
import importlib.util
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
EXTRAS = {"couloir": "pdf,plot,scan", "pytest": "test"}  # anything else gets the development tools


def set_up(extra: str) -> None:
    stamp = ENVIRONMENT / f"installed-{extra}"
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    if stamp.is_file() and stamp.read_text() == wanted:
        return
    print(f"Setting up {ENVIRONMENT.name} (only needed once)...", file=sys.stderr, flush=True)
    python = str(PROGRAMS / ("python.exe" if os.name == "nt" else "python"))
    # Debian's Python can't put pip into a new environment without another package, so the outer pip is used if it can.
    outer_pip = importlib.util.find_spec("pip") is not None
    subprocess.run([sys.executable, "-m", "venv", *["--without-pip"] * outer_pip, str(ENVIRONMENT)], check=True)
    pip = [sys.executable, "-m", "pip", "--python", python] if outer_pip else [python, "-m", "pip"]
    install = ["install", "--quiet", "--disable-pip-version-check", "--editable", f".[{extra}]"]
    subprocess.run([*pip, *install], cwd=ROOT, stdout=sys.stderr, check=True)
    # The link to our source is written in UTF-8, but Windows builds before 3.13 misread that. This one has no accent.
    for link in ENVIRONMENT.glob("Lib/site-packages/*couloir.pth"):
        link.write_text(os.path.relpath(ROOT / "solver", link.parent))
    stamp.write_text(wanted)


def main(words: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        print("couloir needs Python 3.11 or later.", file=sys.stderr)
        return 2
    if not words:
        print(__doc__, file=sys.stderr)
        return 2
    try:
        set_up(EXTRAS.get(words[0], "dev"))
        os.environ["PATH"] = f"{PROGRAMS}{os.pathsep}{os.environ.get('PATH', '')}"
        command = [str(PROGRAMS / words[0]), *words[1:]]
        if os.name == "nt":
            signal.signal(signal.SIGINT, lambda *_details: None)  # the command hears Ctrl-C too, and answers it
            return subprocess.call(command)
        os.execv(command[0], command)
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"Could not run {words[0]}: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 3


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
