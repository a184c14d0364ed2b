import os
import subprocess
import sys
import threading

import pytest
import uvicorn
from playwright.sync_api import Error, expect, sync_playwright

from klondike.server.app import configure
from klondike.server.listening import listen
from tests.browser.driver import Table
from tests.hosting import TIMEOUT, Host
from tests.launching import launch_chromium

# On a busy machine the site takes this long to start Python twice.
expect.set_options(timeout=TIMEOUT)


def pytest_generate_tests(metafunc):
    if metafunc.definition.get_closest_marker("both"):
        places = ["url", pytest.param("site_url", marks=pytest.mark.site)]
        metafunc.parametrize("address", places, ids=["server", "site"], indirect=True)


def give_up(reason):
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="package")
def browser(playwright):
    try:
        chromium = launch_chromium(playwright)
    except Error as error:
        give_up(f"no Chromium (set KLONDIKE_CHROMIUM to one): {error.message[:300]}")
    yield chromium
    chromium.close()


@pytest.fixture(scope="session")
def site_folder(tmp_path_factory):
    from klondike.site.tools import BuildError, require_tools

    try:
        require_tools()
    except BuildError as error:
        give_up(str(error))
    folder = tmp_path_factory.mktemp("site")
    # In this process a test may have changed the defaults, which the site would take in.
    subprocess.run([sys.executable, "-m", "klondike", "site", folder], check=True)
    return folder


@pytest.fixture
def host(site_folder):
    with Host(site_folder) as started:
        yield started


@pytest.fixture
def site_url(host):
    return host.url


@pytest.fixture
def address(request):
    """Where `open_table` goes: the server, and the site too if the test is marked `both`."""
    return request.getfixturevalue(getattr(request, "param", "url"))


@pytest.fixture
def url(session):
    """The address of a server for `session`. It runs in this process, and so starts at once."""
    listener, address = listen(None, 0)
    server = uvicorn.Server(configure(session, address))
    thread = threading.Thread(target=server.run, args=([listener],))
    thread.start()
    yield f"http://{address.authority}"
    server.should_exit = True
    thread.join()


@pytest.fixture
def open_table(browser, address):
    """Opens a page: `open_table("?deal=1", locale="ko")`. Its console must stay clean.

    The question of a first visit is closed, unless the test is about a `newcomer`.
    It asks for `address` up front, so that the pages close before that server stops.
    """
    tables = []

    def open_one(query="", *, server=None, newcomer=False, **options):
        usual = {"viewport": {"width": 1280, "height": 720}, "reduced_motion": "reduce"}
        table = Table(browser.new_context(**usual | {"locale": "en-US"} | options).new_page())
        table.page.set_default_timeout(TIMEOUT)
        tables.append(table)
        table.open(f"{server.url if server else address}/{query}")
        if not newcomer and table.page.locator('[data-dialog="new"]').count():
            table.press("Escape")
        return table

    yield open_one
    for table in tables:
        table.page.context.close()
    assert [problem for table in tables for problem in table.problems] == []
