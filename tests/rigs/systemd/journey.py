"""From a new card to the next, inside the guest of `make systemd`. The browser is outside: see host.py."""

import os
import re
import subprocess
import tomllib
from pathlib import Path

from tests.rigs.systemd.guest import PHONE, VISIT
from tests.rigs.systemd.owner import (
    CONFIG,
    CURRENT,
    INSTALL,
    STATE,
    api,
    command,
    edit_config,
    eventually,
    journal,
    pid,
    sh,
    show,
    state,
)

FOLDER = Path("/", PHONE)


def in_the_browser(*visits):
    print(VISIT, *visits)
    eventually((FOLDER / "outcome").exists, timeout=600)
    assert eventually((FOLDER / "outcome").read_text) == "0", f"{visits} failed"
    (FOLDER / "outcome").unlink()


def password_in(said):
    return re.search(r"owner's password: (\S+)", said)[1]


def time_limit():
    return tomllib.loads(CONFIG.read_text())["game"]["time"]


def the_installer_shows_the_owners_password():
    password = password_in(sh(INSTALL, "--virtual"))
    FOLDER.mkdir()
    (FOLDER / "password").write_text(password)
    edit_config("[lock]\n", "[lock]\npin = 22\n")
    assert password_in(sh(f"{CURRENT}/source/deploy/install.sh", "--virtual")) == password
    assert password not in journal()


def the_service_can_write_to_its_config_and_its_state_alone():
    mounts = [line.split() for line in Path(f"/proc/{pid()}/mounts").read_text().splitlines()]
    writable = {
        place for _, place, *_ in mounts if not os.statvfs(f"/proc/{pid()}/root{place}").f_flag & os.ST_RDONLY
    }
    lasting = {place for place in writable if not re.match("/(dev|proc|sys|run|tmp|var/tmp)", place)}
    assert lasting == {str(CONFIG.parent), str(STATE)}, lasting
    assert not {"symlink", "symlinkat"} & set(show("SystemCallFilter").split())


def setting_up_in_a_browser_leaves_the_process_and_the_lock_alone():
    process, before = pid(), state()
    in_the_browser("first_visit", "change_a_setting")
    assert (pid(), state()["status"], time_limit()) == (process, "running", "21:00")
    assert state()["lock"] == before["lock"]
    assert (CONFIG.group(), CONFIG.stat().st_mode & 0o777) == ("colocube", 0o640)
    assert "# Pins are BCM numbers." in CONFIG.read_text()
    assert command("solve")["lock"] != before["lock"]


def a_broken_config_is_put_right_from_the_page():
    edit_config('time = "21:00"', 'time = "soon"')
    sh("systemctl", "restart", "colocube")
    process = pid()
    assert show("StatusText").startswith("E-01")
    assert (FOLDER / "password").read_text() in sh(INSTALL, "--virtual", status=2)
    in_the_browser("put_the_config_right", "back_up")
    assert (pid(), show("StatusText"), time_limit()) == (process, "Running", "21:00")


def a_new_card_gets_the_same_settings_and_runs():
    config, runs = CONFIG.read_text(), api("/api/runs")
    assert [run["result"] for run in runs] == ["forced"], runs
    sh(INSTALL, "--purge")
    (backup,) = FOLDER.glob("*.zip")
    said = subprocess.check_output([INSTALL, "--virtual", "--restore", backup.name], cwd=FOLDER, text=True)
    assert password_in(said) == (FOLDER / "password").read_text()
    assert (CONFIG.read_text(), api("/api/runs")) == (config, runs)
    assert (state()["status"], state()["faults"]) == ("idle", [])
    assert "Every check passed" in sh("colocube", "doctor")


def the_page_restores_inside_the_sandbox_too():
    process = pid()
    in_the_browser("change_it_again", "restore")
    assert (pid(), time_limit()) == (process, "21:00")


CHECKS = (
    the_installer_shows_the_owners_password,
    the_service_can_write_to_its_config_and_its_state_alone,
    setting_up_in_a_browser_leaves_the_process_and_the_lock_alone,
    a_broken_config_is_put_right_from_the_page,
    a_new_card_gets_the_same_settings_and_runs,
    the_page_restores_inside_the_sandbox_too,
)
