import json

import pytest

from tests.firmware.harness import colocube


@pytest.mark.sweep
def test_the_benchmark_measures_presses_and_the_history():
    """The other scenarios only wait and load the machine, which is for `make bench`."""
    done = colocube("bench", "--json", "--seconds", 2, "--only", "presses", "--only", "history")
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    assert (report["board"], len(report["figures"])) == ("virtual", 16)
    assert min(report["figures"].values()) > 0
