import json

from tests.firmware.harness import colocube
from tests.sweeps import sampled


@sampled(("scenario", "figures"), [("presses", 12), ("history", 4)])
def test_the_benchmark_measures_a_scenario(scenario, figures):
    """The other scenarios only wait and load the machine, which is for `make bench`."""
    done = colocube("bench", "--json", "--seconds", 2, "--only", scenario)
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    assert (report["board"], len(report["figures"])) == ("virtual", figures)
    assert min(report["figures"].values()) > 0
