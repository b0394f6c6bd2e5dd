"""Fetching what the site bundles. Every file is pinned by its hash, and is fetched once."""

import os
import sys
import tarfile
from collections.abc import Callable
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.site.programs import HERE, ROOT, CannotBuild, from_node, run

PYODIDE = "314.0.8"
PYODIDE_SHA256 = "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
ITS_PYTHON = ("--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32")
RUNTIME = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip")
PINS = HERE / "wheels.txt"

_OFFLINE = "Check the internet connection, which only the first build needs, and run this again."


def cached(name: str, key: bytes, fill: Callable[[Path], object]) -> Path:
    """A folder that `fill` makes once for each `key`. An interrupted attempt leaves nothing behind."""
    cache = Path(os.environ.get("SHROOMKIT_SITE_CACHE") or ROOT / ".site_cache").resolve()
    folder = cache / f"{name}-{sha256(key).hexdigest()[:12]}"
    if not folder.is_dir():
        cache.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(dir=cache) as temporary:
            (draft := Path(temporary, name)).mkdir()
            fill(draft)
            if not folder.is_dir():  # Another build may have got there first.
                draft.rename(folder)
    return folder


def runtime() -> Path:
    """The folder that holds Pyodide, the browser's Python."""

    def fetch(folder: Path) -> None:
        command = (from_node("npm"), "pack", f"pyodide@{PYODIDE}", "--loglevel=error")
        run("Fetching Pyodide", *command, cwd=folder, advice=_OFFLINE)
        archive = folder / f"pyodide-{PYODIDE}.tgz"
        if sha256(archive.read_bytes()).hexdigest() != PYODIDE_SHA256:
            raise CannotBuild(f"npm's {archive.name} is not the pinned file. Check which registry npm uses.")
        with tarfile.open(archive) as tar:
            for name in RUNTIME:
                member = tar.extractfile(f"package/{name}")
                assert member is not None
                (folder / name).write_bytes(member.read())
        archive.unlink()

    return cached("pyodide", PYODIDE_SHA256.encode(), fetch)


def wheels() -> dict[str, Path]:
    """Each pinned library's wheel, by name."""

    def fetch(folder: Path) -> None:
        exactly = ("--no-deps", "--only-binary=:all:", "--require-hashes", "--disable-pip-version-check")
        command = (sys.executable, "-m", "pip", "download", *exactly, *ITS_PYTHON)
        run("Fetching the libraries", *command, "-r", PINS, "-d", folder, advice=_OFFLINE)

    folder = cached("wheels", PINS.read_bytes(), fetch)
    return {path.name.partition("-")[0]: path for path in sorted(folder.glob("*.whl"))}


def own_wheel(folder: Path) -> Path:
    """The kit as it stands, built as for any other install."""
    run("Packing the kit", sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", folder, cwd=ROOT)
    return next(folder.glob("shroomkit-*.whl"))
