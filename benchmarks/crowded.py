"""Time `couloir check` on crowded books of each verdict, as a multiple of a check of the flagship in the same run."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import couloir

FLAGSHIP = Path(__file__).parents[1] / "instances" / "flagship.book"
FAMILIES = {"horde": 30, "keys": 30, "key-maze": 30, "rations": 15}
VERDICTS = ("unique", "several", "none")


def measure(path: Path, verdict: str) -> tuple[float, int]:
    """The processor time of a whole command, and its peak in MB."""
    command = [sys.executable, "-m", "couloir", "check", str(path)]
    process = subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
    assert process.stdout and process.stdout.read().startswith(verdict), path
    usage = os.wait4(process.pid, 0)[2]
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss // 1024


def main() -> None:
    flagship = min(measure(FLAGSHIP, "unique")[0] for _run in range(3))
    print(f"The flagship takes {flagship:.2f} s.\n\n| family | size | {' | '.join(VERDICTS)} | peak (MB) |")
    print("|---|--:|--:|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        for name, size in FAMILIES.items():
            runs = []
            for verdict in VERDICTS:
                couloir.save(
                    couloir.family(name, size, verdict=verdict), path := Path(folder, f"{name}-{verdict}.book")
                )
                runs.append(measure(path, verdict))
            ratios = " | ".join(f"{seconds / flagship:.1f}" for seconds, _peak in runs)
            print(f"| `{name}` | {size} | {ratios} | {max(peak for _seconds, peak in runs)} |")


if __name__ == "__main__":
    main()
