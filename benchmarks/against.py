"""Time `check`, `diagnose` and `generate` of this checkout beside another, in one run. Linux or macOS.

The other is a folder or a git revision. Both get this checkout's books and libraries. It only prints.
"""

import argparse
import subprocess
import tempfile
from pathlib import Path

from figures import INSTANCES, ROOT, table
from timing import COULOIR, precompile, quickest

JOBS = {
    "check, 90 pages of 7 × 7": ("check", INSTANCES / "flagship.book"),
    "check, 90 pages of 14 × 10": ("check", INSTANCES / "stress" / "90-pages-14x10.book"),
    "diagnose, four mistakes": ("diagnose", INSTANCES / "drafts" / "four-mistakes.book", "--limit", 1),
    "generate, 12 pages": ("generate", "--pages", 12, "--seed", 1),
}


def checkout(other: str, scratch: Path) -> Path:
    if Path(other, "solver", "couloir").is_dir():
        return Path(other).resolve()
    archived = subprocess.run(["git", "-C", ROOT, "archive", other], stdout=subprocess.PIPE, check=False)
    if archived.returncode:
        raise SystemExit(f"{other} is neither a checkout of couloir nor a git revision")
    subprocess.run(["tar", "-x", "-C", scratch], input=archived.stdout, check=True)
    return scratch


def row(name: str, checkouts: tuple[Path, Path], runs: int) -> list[object]:
    commands = [("env", f"PYTHONPATH={each / 'solver'}", *COULOIR, *JOBS[name]) for each in checkouts]
    here, there = quickest(commands, runs)
    times = [f"{here.seconds:.2f}", f"{there.seconds:.2f}", f"{here.seconds / there.seconds:.2f}"]
    return [name, *times, here.megabytes, there.megabytes]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", metavar="FOLDER|REVISION")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", action="append", choices=("check", "diagnose", "generate"))
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        checkouts = ROOT, checkout(args.other, Path(scratch))
        for each in checkouts:
            precompile(each)
        names = [name for name, words in JOBS.items() if not args.only or words[0] in args.only]
        heading = ["command", "here (s)", "there (s)", "here ÷ there", "peak here (MB)", "peak there (MB)"]
        print(table(heading, (row(name, checkouts, args.runs) for name in names)))


if __name__ == "__main__":
    main()
