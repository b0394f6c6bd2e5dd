"""How long the web site keeps a class waiting: python -m benchmarks.site [BUILT_FOLDER]

The site is served on loopback, gzipped, to Chromium. A load is timed from the click on the front page
to the screen that answers the first move. A cold load has a new browser profile, and a warm one
follows it in the same profile. The what-if panel is timed from the click on Run.
"""

import os
import sys
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import sync_playwright

from benchmarks.what_if import STOPWATCH
from tests.browser.lab import LAPTOP, OFFLINE, QUIET, find_chromium
from tests.browser.site import button, loaded
from tests.browser.table import CLICKABLE, act
from tools.site import build
from tools.site.serving import serve

PROFILES = 3
STOPS = 3
LONGEST_FRAME = """milliseconds => new Promise((done) => {
    const began = performance.now();
    let last = began, longest = 0;
    const frame = () => {
        const now = performance.now();
        [longest, last] = [Math.max(longest, now - last), now];
        now - began < milliseconds ? requestAnimationFrame(frame) : done(longest);
    };
    frame();
})"""


@contextmanager
def new_profile(playwright):
    """On disk, as a student's is: a private window's cache has no room for Python."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        browser = playwright.chromium.launch_persistent_context(
            profile, executable_path=find_chromium(), args=[*QUIET, OFFLINE], viewport=LAPTOP
        )
        try:
            yield browser.pages[0]
        finally:
            browser.close()


def choose(page, host, choice):
    page.goto(host.address)
    began = perf_counter()
    page.get_by_role("link", name=choice).click()
    loaded(page)
    return began


def megabytes(host):
    return sum(size for _, size in host.sent) / 1e6


def first_move(page, host, heat):
    host.sent.clear()
    began = choose(page, host, "Play Shroomopoly")
    figures = {f"{heat}: to the start screen, s": perf_counter() - began}
    button(page, "Play as teams").click()  # so that no bot moves first
    act(page, page.locator(CLICKABLE).first.click)
    figures[f"{heat}: to the first move, s"] = perf_counter() - began
    figures[f"{heat}: fetched by the first move, MB"] = megabytes(host)
    while not page.locator(".sk-table .js-plotly-plot:visible").count():  # It is drawn in a lull.
        act(page, page.locator(CLICKABLE).first.click)
        page.wait_for_timeout(2000)
    return figures | {f"{heat}: fetched by the first chart, MB": megabytes(host)}


def what_if(page, host):
    def seconds(name, until):
        return page.evaluate(STOPWATCH, [button(page, name).element_handle(), until]) / 1000

    choose(page, host, "Test a reform")
    seconds("Run", "Predict first")
    first, began = seconds("Run", "Change:"), perf_counter()
    longest = page.evaluate(LONGEST_FRAME, 2000) / 1000
    games = page.locator(".sk-panel progress").evaluate("bar => bar.value")
    pace, stops = games / (perf_counter() - began + first), []
    for _ in range(STOPS):
        stops.append(seconds("Stop", "Stopped after"))
        seconds("Keep going", "Playing:")
    return {
        "what-if: to the first estimate, s": first,
        "what-if: slowest answer to Stop, s": max(stops),
        "what-if: longest freeze of the page, s": longest,
        "what-if: games a second": pace,
    }


def measure(folder):
    runs = []
    with serve(folder) as host, sync_playwright() as playwright:
        for _ in range(PROFILES):
            with new_profile(playwright) as page:
                runs.append(
                    first_move(page, host, "cold") | first_move(page, host, "warm") | what_if(page, host)
                )
    print(f"Median (least to most) of {PROFILES} new profiles. Load average: {os.getloadavg()[0]:.1f}.")
    for name in runs[0]:
        found = [run[name] for run in runs]
        print(f"{name:42} {median(found):7.2f}  ({min(found):.2f} to {max(found):.2f})")


if __name__ == "__main__":
    with TemporaryDirectory() as temporary:
        if not sys.argv[1:]:
            build(Path(temporary, "site"))
        measure(Path(sys.argv[1]) if sys.argv[1:] else Path(temporary, "site"))
