"""One JupyterLab for all the browser tests, and a fresh tab and kernel for each."""

import pytest
from playwright.sync_api import expect

from tests.browser.lab import PATIENCE, chromium, serve, tab
from tools.chromium import find_chromium

expect.set_options(timeout=PATIENCE * 1000 / 3)  # playwright's five seconds would test the machine's speed


@pytest.fixture(scope="module")
def browser():
    """Not kept for the session, since playwright's event loop would stop other tests running their own."""
    if find_chromium() is None:
        pytest.skip("No browser: install Chromium or Chrome, or name one in SHROOMKIT_CHROMIUM.")
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def server():
    with serve() as server:
        yield server


@pytest.fixture
def lab(browser, server):
    """A tab on JupyterLab. The test fails if the page asks for anything beyond this machine."""
    with tab(server, browser) as lab:
        yield lab
    assert lab.outside_requests == []
