"""What `make systemd` checks, from inside its guest."""

import ctypes
import json
import os
import pwd
import signal
import socket
import time
from pathlib import Path

from tests.rigs.systemd import journey, last_release, upgrades
from tests.rigs.systemd.owner import (
    CONFIG,
    CURRENT,
    GAME,
    INSTALL,
    STATE,
    api,
    command,
    edit_config,
    eventually,
    identity,
    journal,
    perform,
    pid,
    restarted,
    same_game,
    sh,
    show,
    state,
    token,
    version,
)

SAVED = Path("/before-the-power-cut.json")

_PTRACE_SEIZE, _PTRACE_INTERRUPT, _ANY_THREAD = 0x4206, 0x4207, 0x40000000


def footprint():
    return {path for folder in ("/etc", "/opt", "/usr/local", "/var/lib") for path in Path(folder).rglob("*")}


def a_dry_run_changes_nothing():
    before = footprint()
    assert "would run apt-get" in sh(INSTALL, "--virtual", "--dry-run")
    assert "--virtual" in sh(INSTALL, status=1)
    assert footprint() == before


def the_installed_service_is_ready():
    said = sh(INSTALL, "--virtual")
    assert "http://prop.local:8080/console" in said
    assert token() not in said
    assert (show("ActiveState"), show("StatusText"), show("UnitFileState")) == (
        "active",
        "Running",
        "enabled",
    )
    assert (state()["status"], state()["faults"]) == ("idle", [])
    assert "network" not in show("After") + show("Wants")
    assert sh("systemd-analyze", "verify", "--man=no", "colocube.service") == ""
    assert list(CURRENT.glob("venv/lib/*/site-packages/colocube_firmware/service/__pycache__/loop.*.pyc"))
    assert "Every check passed" in sh("colocube", "doctor")
    assert "holds the prop" in sh("colocube", "selftest", status=1)
    assert "already running" in sh("colocube", "sim", "--port=0", "--state-dir=/var/lib/colocube", status=1)
    return sh("systemctl", "--version").splitlines()[0]


def it_is_unprivileged_and_sandboxed():
    assert identity() == (pwd.getpwnam("colocube").pw_uid, 0)
    assert os.statvfs(f"/proc/{pid()}/root/etc").f_flag & os.ST_RDONLY
    assert CONFIG.stat().st_mode & 0o777 == 0o640
    return sh("systemd-analyze", "security", "colocube").strip().splitlines()[-1].split(": ")[-1][:6]


def a_game_resumes_after_kill_9():
    command("start?seed=7")
    api("/sim/press/front", "POST")
    command("set_strikes?count=1")
    time.sleep(3)
    old, before = pid(), state()
    os.kill(old, signal.SIGKILL)
    killed = time.monotonic()
    after = restarted(old)
    took = time.monotonic() - killed
    same_game(before, after)
    drift = after["remaining_ms"] - before["remaining_ms"]
    assert abs(drift) <= 2000
    api("/sim/press/back", "POST")
    eventually(lambda: state()["status"] == "running")
    assert [state()[key] for key in GAME] == [before[key] for key in GAME]
    return f"back in {took:.1f} s, the clock {drift:+} ms"


def the_watchdog_restarts_a_hung_loop():
    """Only the main thread is stopped, as a debugger would do it. The other threads live on."""
    old, before = pid(), command("pause")
    time.sleep(12)
    assert pid() == old, "the watchdog bit a healthy loop"
    ptrace = ctypes.CDLL(None).ptrace
    assert ptrace(_PTRACE_SEIZE, old, None, None) == ptrace(_PTRACE_INTERRUPT, old, None, None) == 0
    hung = time.monotonic()
    os.waitpid(old, _ANY_THREAD)
    console = "still answered" if state() else "hung too"
    os.waitpid(old, _ANY_THREAD)  # a traced process's end goes to its tracer first
    same_game(before, restarted(old))
    assert "Watchdog timeout" in journal()
    assert "loop.py" in journal()
    return f"back in {time.monotonic() - hung:.1f} s; meanwhile the console {console}"


def it_never_gives_up():
    for _ in range(8):
        os.kill(old := eventually(pid), signal.SIGKILL)
        eventually(lambda old=old: pid() != old)
    eventually(state)


def a_stop_while_it_waits_to_restart_frees_the_self_test():
    os.kill(pid(), signal.SIGKILL)
    eventually(lambda: show("SubState") == "auto-restart")
    sh("systemctl", "stop", "colocube")
    assert "not a Raspberry Pi" in sh("colocube", "selftest", status=1)
    return "/run/colocube was " + ("left behind" if Path("/run/colocube").exists() else "removed")


def a_database_that_root_copied_in_is_named_and_then_mended():
    os.chown(STATE / "colocube.db", 0, 0)
    assert "no run is saved" in sh("colocube", "doctor", status=1)
    sh("systemctl", "restart", "colocube")
    assert eventually(state)["faults"] == []
    assert (STATE / "colocube.db").owner() == "colocube"


def a_bad_config_waits_and_names_its_key():
    edit_config("#strikes = 3", "strikes = 0")
    sh("systemctl", "restart", "colocube")
    waiting = pid()
    time.sleep(12)
    assert pid() == waiting
    assert show("StatusText").startswith("E-01")
    assert journal().count("game.strikes") == 1
    assert "game.strikes" in sh("colocube", "doctor", status=1)
    edit_config("strikes = 0", "strikes = 4")
    eventually(state)
    assert (pid(), show("StatusText")) == (waiting, "Running")


def installing_twice_keeps_config_and_data():
    config, before, release = CONFIG.read_text(), state(), CURRENT.resolve()
    assert "pip install" not in sh(f"{CURRENT}/source/deploy/install.sh", "--virtual")
    assert (CONFIG.read_text(), CURRENT.resolve()) == (config, release)
    same_game(before, state())


def an_upgrade_that_does_not_install_leaves_the_old_version_running():
    old, releases = pid(), os.listdir("/opt/colocube/releases")
    assert "stays installed" in sh(version("pins", "constraints.txt", "click==0.0"), "--virtual", status=1)
    assert (pid(), os.listdir("/opt/colocube/releases")) == (old, releases)


def an_upgrade_that_rejects_the_config_leaves_the_old_version_running():
    old = pid()
    stricter = "Config.mistakes = lambda self: iter([Mistake('no longer a key.', 'game.strikes')])"
    installer = version("strict", "firmware/colocube_firmware/config/settings.py", stricter)
    assert "game.strikes" in sh(installer, "--virtual", status=2)
    assert pid() == old


def a_service_that_is_ready_and_then_fails_is_noticed():
    with socket.create_server(("0.0.0.0", 8081)):
        edit_config("#port = 8080", "port = 8081")
        assert "did not stay up" in sh(INSTALL, "--virtual", status=1)
    edit_config("port = 8081", "#port = 8080")
    sh("systemctl", "restart", "colocube")
    eventually(state)


def port_80_takes_the_installer_again():
    edit_config("#port = 8080", "port = 80")
    assert "web.port" in sh("colocube", "doctor", status=1)
    sh(f"{CURRENT}/source/deploy/install.sh", "--virtual")
    assert state(port=80)
    edit_config("port = 80\n", "#port = 8080\n")
    sh(f"{CURRENT}/source/deploy/install.sh", "--virtual")


def the_token_is_in_no_log_and_no_open_file():
    assert token() not in journal()
    holders = sh("grep", "-rlF", token(), "/etc", "/opt", "/var/lib", "/var/log").split()
    assert holders == [str(CONFIG), str(STATE / "config-last-good.toml")], holders
    assert not any(os.stat(file).st_mode & 0o007 for file in holders)


def the_power_goes_mid_game():
    SAVED.write_text(json.dumps(command("resume")))
    sh("systemctl", "kill", "--signal=KILL", "colocube")  # so that nothing is tidied away


def it_boots_into_the_same_game_on_a_read_only_root():
    assert os.statvfs("/etc").f_flag & os.ST_RDONLY
    same_game(json.loads(SAVED.read_text()), eventually(state))
    assert command("solve")["status"] == "solved"
    assert "Every check passed" in sh("colocube", "doctor")


def a_solved_prop_boots_solved():
    assert eventually(state)["status"] == "solved"


def uninstalling_keeps_only_config_and_data():
    before = footprint()
    sh(INSTALL, "--uninstall", "--dry-run")
    assert footprint() == before
    sh(f"{CURRENT}/source/deploy/install.sh", "--uninstall")
    assert (show("LoadState"), state()) == ("not-found", None)
    left = {path for path in footprint() if "colocube" in path.name and STATE not in path.parents}
    assert left == {CONFIG.parent, STATE}, left
    assert CONFIG.exists()
    assert Path("/var/lib/colocube/colocube.db").exists()


def purging_leaves_nothing():
    for _ in range(2):
        sh(INSTALL, "--purge")
    assert not [path for path in footprint() if "colocube" in str(path)]
    assert not upgrades.COPIES.exists()
    assert "colocube" not in Path("/etc/passwd").read_text() + Path("/etc/group").read_text()


STAGES = {
    "install": (
        a_dry_run_changes_nothing,
        the_installed_service_is_ready,
        it_is_unprivileged_and_sandboxed,
        a_game_resumes_after_kill_9,
        the_watchdog_restarts_a_hung_loop,
        it_never_gives_up,
        a_stop_while_it_waits_to_restart_frees_the_self_test,
        a_database_that_root_copied_in_is_named_and_then_mended,
        a_bad_config_waits_and_names_its_key,
        installing_twice_keeps_config_and_data,
        an_upgrade_that_does_not_install_leaves_the_old_version_running,
        an_upgrade_that_rejects_the_config_leaves_the_old_version_running,
        a_service_that_is_ready_and_then_fails_is_noticed,
        port_80_takes_the_installer_again,
        the_token_is_in_no_log_and_no_open_file,
        *upgrades.CHECKS,
        the_power_goes_mid_game,
    ),
    "read-only": (it_boots_into_the_same_game_on_a_read_only_root,),
    "uninstall": (
        a_solved_prop_boots_solved,
        uninstalling_keeps_only_config_and_data,
        purging_leaves_nothing,
    ),
    "last release": last_release.CHECKS,
    "owner": journey.CHECKS,
}

if __name__ == "__main__":
    perform(*STAGES[Path("/stage").read_text()])
