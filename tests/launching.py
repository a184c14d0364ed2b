"""Starts `klondike play` as a user does. The tests and the table's benchmark share it."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Error

PLAY = [sys.executable, "-c", "from klondike.cli import main; main()", "play", "--no-browser"]
# The first draws no window of its own, and so needs 40% less of the processor.
BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")


class Server:
    """A real server process with its own folder of saves. It comes back on the same port."""

    def __init__(self, home, *flags, port=0):
        self.home, self.flags, self.port = Path(home), flags, port
        self.start()

    def start(self):
        self.process = subprocess.Popen(
            [*PLAY, "--port", str(self.port), *self.flags],
            env=os.environ | {"KLONDIKE_HOME": str(self.home)},
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        first_line = self.process.stdout.readline()
        assert "http://" in first_line, "the server did not start"
        self.link = first_line.split()[-1]
        self.port = urlsplit(self.link).port
        self.url = f"http://127.0.0.1:{self.port}"

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()


def launch_chromium(playwright):
    """$KLONDIKE_CHROMIUM, else one on PATH, else Playwright's own, fetched if it is missing."""
    on_path = next(filter(None, map(shutil.which, BROWSERS)), None)
    if named := os.environ.get("KLONDIKE_CHROMIUM") or on_path:
        return playwright.chromium.launch(executable_path=named)
    try:
        return playwright.chromium.launch()
    except Error:
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=False)
        return playwright.chromium.launch()
