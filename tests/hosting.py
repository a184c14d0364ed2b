"""The static site on a plain host, and in a browser that can be killed."""

import json
import re
import threading
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import psutil

from tests.launching import launch_chromium

TIMEOUT = 90_000
"""Milliseconds."""
SUB_FOLDER = "/games/my cards"

RUN_PYTHON = """async ([root, release, code]) => {
    const script = `
        import { startPython } from "${root}/releases/${release.id}/web/workers/python.js";
        onmessage = ({ data: [packs, code] }) => startPython({ packs })
            .then((python) => postMessage(python.runPython(code))).catch(reportError);`;
    const address = URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
    const worker = new Worker(address, { type: "module" });
    const get = async ({ path }) => (await fetch(`${root}/${path}`)).blob();
    worker.postMessage([await Promise.all([...release.table, ...release.coach].map(get)), code]);
    return new Promise((resolve, reject) => {
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = ({ message }) => reject(new Error(message));
    }).finally(() => worker.terminate());
}"""


class Handler(SimpleHTTPRequestHandler):
    def translate_path(self, path):
        inside = path.partition(SUB_FOLDER.replace(" ", "%20"))[2]
        return super().translate_path(inside or "/outside-the-site")

    def copyfile(self, source, output):
        self.server.served.append(path := Path(source.name))
        content = source.read()
        for part, faults in self.server.faults.items():
            if part in path.name and faults:
                content = faults.pop(0)(content)
        with suppress(ConnectionError):
            output.write(content)

    def send_header(self, name, value):
        # A rebuild in the same second would pass for unchanged, and a fault may change a length.
        if name != "Last-Modified" and not (name == "Content-Length" and self.server.faults):
            super().send_header(name, value)

    def log_message(self, *_):
        pass


class Host(ThreadingHTTPServer):
    """Serves a folder from a sub-folder, with no header beyond a file's type and length.

    `faults` maps part of a file's name to functions, each of which alters one download of it.
    """

    request_queue_size = 128

    def __init__(self, folder, handler=Handler):
        super().__init__(("127.0.0.1", 0), partial(handler, directory=folder))
        self.folder, self.served, self.faults = Path(folder), [], {}
        self.url = f"http://127.0.0.1:{self.server_port}{SUB_FOLDER.replace(' ', '%20')}"
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    @property
    def release(self):
        index = (self.folder / "index.html").read_text(encoding="utf-8")
        return json.loads(re.search(r'id="release">(.*?)</script>', index)[1])

    def stop(self):
        self.shutdown()
        self.server_close()

    def __exit__(self, *_):
        self.stop()


def run_in_browser(page, host, source, call):
    """The value of `call`, through JSON, after `source` has run as the coach's Python would."""
    page.goto(f"{host.url}/licences.txt")
    code = f"import json, klondike.site.in_browser.coach\n{source}\njson.dumps({call})"
    return json.loads(page.evaluate(RUN_PYTHON, [host.url, host.release, code]))


def launch_with_profile(playwright, profile, **options):
    """A browser that keeps its storage in that folder, as a person's does."""
    options = {"locale": "en-US", "reduced_motion": "reduce"} | options
    launch = partial(playwright.chromium.launch_persistent_context, profile, **options)
    return launch_chromium(SimpleNamespace(chromium=SimpleNamespace(launch=launch)))


def browser_processes(profile):
    """The browser that this process started on that profile, and all that it started."""
    found = []
    for child in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if f"--user-data-dir={profile}" in child.cmdline():
                found += [child, *child.children(recursive=True)]
    return list(dict.fromkeys(found))


def kill(processes):
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
