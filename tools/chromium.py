"""The Chromium that makes the PDFs and runs the browser tests."""

import os
import shutil

BROWSERS = ["chromium", "chromium-browser", "google-chrome", "chrome"]
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]


def find_chromium() -> str | None:
    """The browser named by SHROOMKIT_CHROMIUM, or one on the PATH, or None."""
    names = [os.environ["SHROOMKIT_CHROMIUM"]] if "SHROOMKIT_CHROMIUM" in os.environ else BROWSERS
    return next(filter(None, map(shutil.which, names)), None)
