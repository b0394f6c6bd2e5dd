import runpy
import sys
from pathlib import Path

import pytest

SCRIPT = Path(__file__).parents[2] / "benchmarks" / "speed.py"


def test_without_the_peers_it_says_how_to_install_them(monkeypatch):
    monkeypatch.setitem(sys.modules, "catanatron", None)
    with pytest.raises(SystemExit, match=r'pip install -e "\.\[peers\]"'):
        runpy.run_path(str(SCRIPT))
