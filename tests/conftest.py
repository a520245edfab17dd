import math
import os
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from couloir.cli import main, progress

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")

os.environ["LANGUAGE"] = "en"
os.environ["COULOIR_TRACEBACK"] = "1"

# These fixtures start another program, which takes more than a second.
SLOW_FIXTURES = {"browser", "firefox", "libreoffice", "serve", "wine"}


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker(pytest.mark.slow)


@dataclass
class Ran:
    status: int
    out: str
    err: str

    @property
    def data(self):
        import json

        return json.loads(self.out)


@pytest.fixture
def couloir_command(capsys, monkeypatch):
    """Runs the command line: `couloir_command("check", path, "--json").data`."""
    monkeypatch.setattr(progress, "_QUIET_SECONDS", math.inf)  # or a busy machine would add lines to standard error

    def run(*words):
        try:
            status = main([str(word) for word in words])
        except SystemExit as stop:
            status = stop.code
        return Ran(status, *capsys.readouterr())

    return run
