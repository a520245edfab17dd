"""`couloir serve` as its users run it, and a real browser."""

import json
import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from urllib.parse import urljoin, urlsplit
from urllib.request import HTTPCookieProcessor, ProxyHandler, Request, build_opener

import pytest

_QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


class Client:
    """Opens the printed address, and then asks what the page would."""

    def __init__(self, url):
        self._url = url
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor())
        self._opener.open(url, timeout=120).close()

    def text(self, path, **fields):
        headers = {"X-Couloir": "1", "Content-Type": "application/json"}
        request = Request(urljoin(self._url, path), json.dumps(fields).encode() if fields else None, headers)
        with self._opener.open(request, timeout=120) as answer:
            return answer.read().decode()


class Server:
    """It runs in the folder that holds `home`, where it keeps its state."""

    def __init__(self, words, home):
        command = [sys.executable, "-m", "couloir", "serve", "--no-browser", *map(str, words)]
        environment = {**os.environ, "XDG_STATE_HOME": str(home)}
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=environment, cwd=home.parent
        )
        line = self.process.stdout.readline().strip()
        self.url = json.loads(line)["url"] if "--json" in words else line
        self.port = urlsplit(self.url).port

    def kill(self):
        self.process.kill()
        self.process.communicate()

    def stop(self):
        if self.process.returncode is None:
            self.process.terminate()
            errors = self.process.communicate()[1]
            assert "Traceback" not in errors, errors


def missing(what):
    if os.environ.get("COULOIR_REQUIRE_BROWSER") == "1":
        pytest.fail(f"COULOIR_REQUIRE_BROWSER is set, but {what}", pytrace=False)
    pytest.skip(f"the browser tests did not run: {what}")


@contextmanager
def chromium():
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if found is None:
        missing("there is no chromium on PATH")
    try:
        from playwright.sync_api import expect, sync_playwright
    except ImportError:
        missing("Playwright is not installed")
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found, args=_QUIET)
