import shutil
import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(not shutil.which("make"), reason="needs make")
def test_an_old_python_is_named_and_leaves_nothing_in_a_newer_ones_way(tmp_path):
    (tmp_path / "sitecustomize.py").write_text("import sys; sys.version_info = (3, 9, 2)")
    venv = tmp_path / "venv"

    def make(python):
        command = ["make", f"{venv}/bin/pip", f"VENV={venv}", f"PYTHON={python}"]
        return subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True)

    refused = make(f"PYTHONPATH={tmp_path} {sys.executable}")
    assert refused.stderr.startswith(b"Python 3.11 or newer is needed, not 3.9.")
    assert not venv.exists()
    assert make(sys.executable).returncode == 0
