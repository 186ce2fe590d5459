"""From the last release to this checkout, and back through the helper, in the guest of `make systemd`."""

import json
from pathlib import Path

from tests.rigs.systemd.owner import (
    CONFIG,
    CURRENT,
    INSTALL,
    api,
    command,
    edit_config,
    eventually,
    pid,
    sh,
    state,
)

STATUS = Path("/var/lib/colocube-helper/status.json")

then = {}


def runs():
    return [(run["id"], run["result"]) for run in api("/api/runs")]


def helper_does(action):
    """As the service asks it."""
    eventually(STATUS.exists)
    Path("/run/colocube/draft").write_text(json.dumps({"id": action, "do": action}))
    Path("/run/colocube/draft").rename("/run/colocube/request.json")

    def ended():
        job = json.loads(STATUS.read_text())["job"] or {}
        return job.get("id") == action and job["state"] != "working" and job

    assert (job := eventually(ended))["state"] == "done", job


def the_last_release_has_a_lock_and_a_run():
    sh("/last/deploy/install.sh", "--virtual")
    edit_config("[lock]\n", "[lock]\npin = 22\n")
    sh("systemctl", "restart", "colocube")
    eventually(state)
    for name in ("start", "solve", "reset"):
        command(name)
    then.update(release=CURRENT.resolve(), config=CONFIG.read_text(), runs=runs(), lock=state()["lock"])
    assert len(then["runs"]) == 1


def its_upgrade_keeps_the_config_the_runs_and_the_wiring():
    sh(INSTALL, "--virtual")
    assert CURRENT.resolve() != then["release"]
    assert (CONFIG.read_text(), runs(), state()["lock"]) == (then["config"], then["runs"], then["lock"])
    assert not Path("/var/lib/colocube/unclaimed").exists()


def the_helper_finishes_the_wiring_under_the_running_prop():
    process = pid()
    helper_does("wiring")
    assert pid() == process


def the_helper_goes_back_to_a_release_that_has_none():
    helper_does("go_back")
    assert (CURRENT.resolve(), CONFIG.read_text(), runs()) == (then["release"], then["config"], then["runs"])
    eventually(lambda: sh("systemctl", "is-active", "colocube-helper", status=None).strip() != "active")
    assert not Path("/etc/systemd/system/colocube-helper.service").exists()
    sh(INSTALL, "--purge")


CHECKS = (
    the_last_release_has_a_lock_and_a_run,
    its_upgrade_keeps_the_config_the_runs_and_the_wiring,
    the_helper_finishes_the_wiring_under_the_running_prop,
    the_helper_goes_back_to_a_release_that_has_none,
)
