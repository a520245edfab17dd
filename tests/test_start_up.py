"""Loading Python modules is a third of a check, so a plain one must load no library that it does not use."""

import subprocess
import sys
from pathlib import Path

BOOK = Path(__file__).parents[1] / "instances" / "apprenticeship.book"
OTHER_COMMANDS_LIBRARIES = {"cv2", "defusedxml", "dratify", "flask", "fpdf", "matplotlib", "numpy", "polib", "rich"}
OTHER_FORMATS_LIBRARIES = {"filetype", "openpyxl", "python_calamine", "xlrd"}

SCRIPT = """
import sys
from couloir import cli
from couloir.base import limits
limits.run_limited = lambda work, **_limits: work()  # in this process, so that what the worker loads is seen
print(cli.main(["check", sys.argv[1]]), *{name.partition(".")[0] for name in sys.modules})
"""


def test_a_plain_check_loads_no_library_of_another_command():
    output = subprocess.run([sys.executable, "-c", SCRIPT, BOOK], capture_output=True, text=True, check=True).stdout
    status, *loaded = output.splitlines()[-1].split()
    assert status == "0"
    assert {"clingo", "pysat"} <= set(loaded)
    assert (OTHER_COMMANDS_LIBRARIES | OTHER_FORMATS_LIBRARIES) & set(loaded) == set()
