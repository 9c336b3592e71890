import subprocess
import sys

import pytest


@pytest.mark.slow
def test_demo_writes_and_names_its_files(tmp_path):
    command = [sys.executable, "-m", "micrograd_de", "demo", "--out", "here"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    names = {path.name for path in (tmp_path / "here").iterdir()}
    assert {
        "neuron.svg",
        "walkthrough.html",
        "moons-boundary.png",
        "iris-cost.png",
    } <= names
    assert all(name in run.stdout for name in names)
