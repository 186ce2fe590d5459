"""The wheel holds all that the product needs outside the checkout."""

import os
import subprocess
import sys
import urllib.request
import zipfile
from pathlib import Path

from tests.firmware.harness import Sim
from tests.patience import PATIENCE

ROOT = Path(__file__).parents[1]


def test_sim_and_its_pages_run_from_the_wheel_alone(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
        packed = set(archive.namelist())
    sources = (file for package in ROOT.glob("*/colocube_*") for file in package.rglob("*.*"))
    assert {
        Path(*file.relative_to(ROOT).parts[1:]).as_posix() for file in sources if file.suffix != ".pyc"
    } <= packed

    options = {"cwd": tmp_path, "env": {**os.environ, "PYTHONPATH": str(tmp_path / "site")}}
    where = [sys.executable, "-c", "import colocube_firmware as f; print(f.__file__)"]
    assert subprocess.check_output(where, text=True, **options).startswith(str(tmp_path))
    with Sim(tmp_path / "prop", 'preset = "convention"', **options) as sim:
        for path in ("/", "/console", "/manual", "/expert", "/spectator"):
            with urllib.request.urlopen(sim.url + path, timeout=PATIENCE) as response:
                assert b"</html>" in response.read()
