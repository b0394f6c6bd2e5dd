"""One JupyterLab for all the browser tests, and a fresh tab and kernel for each."""

import pytest

from tests.browser.lab import chromium, serve, tab
from tools.chromium import find_chromium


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
