import shutil
from pathlib import Path

import pytest


@pytest.fixture
def stored(tmp_path, monkeypatch):
    """Work in a copy of what a user of the first release left behind."""
    monkeypatch.chdir(shutil.copytree(Path(__file__).parent / "v1", tmp_path / "v1"))
    return Path.cwd()
