import json
import shutil

from tests.firmware.harness import colocube


def test_every_scenario_measures_something():
    done = colocube("bench", "--json", "--seconds", 2)
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    # A resting prop may not wake at all in two seconds.
    may_be_none = {"tick_drift_ms", "resident_crowded_growth_mib", "cpu_idle_percent", "cpu_asleep_percent"}
    assert report["board"] == "virtual"
    assert len(report["figures"]) == 33 + bool(shutil.which("aplay"))
    assert {name for name, value in report["figures"].items() if value <= 0} <= may_be_none
