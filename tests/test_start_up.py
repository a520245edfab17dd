"""Loading Python modules is a third of a check, so a plain one must load nothing that it does not use."""

import subprocess
import sys
from pathlib import Path

BOOK = Path(__file__).parents[1] / "instances" / "apprenticeship.book"

# The layers that a check passes through. In those that other commands share, each module is named.
WHOLE_LAYERS = {"asp", "game"}
MODULES = {
    "": "book errors files graphs i18n limits processes words",
    "analysis": "check decision forks requirements shortfall",
    "cli": "check common progress shell streams usage",
    "encoders": "backends circuit formula loops merging query support",
    "explain": "model",
    "formats": "assemble bounds changes decoding entries foreign keywords kinds lines raw_book reading renumbering "
    "revising sheet_labels text",
    "reports": "data verdicts",
    "search": "abstraction bottlenecks core errands finder horn prices refinement short_cuts walk_gaps "
    "zone_finder zones",
}
LIBRARIES = {"_cffi_backend", "_clingo", "clingo", "couloir", "pyformula", "pysat", "pysolvers"}

SCRIPT = """
import sys
before = set(sys.modules)
from couloir import cli, limits
limits.run_limited = lambda work, **_limits: work()  # in this process, so that what the worker loads is seen
status = cli.main(["check", sys.argv[1]])
print(status, *(name for name in set(sys.modules) - before if getattr(sys.modules[name], "__file__", None)))
"""


def test_a_plain_check_loads_no_other_command_and_no_other_library():
    output = subprocess.run([sys.executable, "-c", SCRIPT, BOOK], capture_output=True, text=True, check=True).stdout
    status, *loaded = output.splitlines()[-1].split()
    assert status == "0"
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names - {"__mp_main__"} <= LIBRARIES
    ours = {name.removeprefix("couloir.") for name in loaded if name.startswith("couloir.")}
    allowed = {f"{layer}.{name}".lstrip(".") for layer, names in MODULES.items() for name in names.split()}
    unexpected = {name for name in ours - allowed - set(MODULES) if name.partition(".")[0] not in WHOLE_LAYERS}
    assert unexpected <= {"windows"}, "import it where it is used, or list it here if every check needs it"
