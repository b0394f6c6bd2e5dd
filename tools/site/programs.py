"""Running the programs that the build needs, and saying what went wrong."""

import shutil
import subprocess
from pathlib import Path

HERE = Path(__file__).resolve().parent
WEB = HERE / "web"
ROOT = HERE.parents[1]


class CannotBuild(Exception):
    """The message names the cause and the fix."""


def from_node(program: str) -> str:
    """Where `node` or `npm` is."""
    if found := shutil.which(program):
        return found
    raise CannotBuild(
        f"Building the site needs {program}, which was not found. Install Node.js 20 or newer from "
        "https://nodejs.org (it includes npm), open a new terminal, and run this again."
    )


def run(doing: str, *command: str | Path, advice: str = "", cwd: Path | None = None) -> None:
    done = subprocess.run(command, cwd=cwd, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode:
        lines = done.stdout.decode(errors="replace").strip().splitlines()
        ending = "\n".join(f"    {line[:200]}" for line in lines[-12:])
        raise CannotBuild(f"{doing} failed. It ended with:\n\n{ending}\n\n{advice}".strip())
