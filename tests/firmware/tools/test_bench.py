import json
import shutil

from tests.firmware.harness import colocube


def test_every_scenario_measures_something():
    done = colocube("bench", "--json", "--seconds", 2)
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    signed = ("tick_drift_ms", "resident_crowded_growth_mib")
    assert report["board"] == "virtual"
    assert len(report["figures"]) == 33 + bool(shutil.which("aplay"))
    assert all(value > 0 for name, value in report["figures"].items() if name not in signed)
