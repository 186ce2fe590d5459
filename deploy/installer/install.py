"""Installing, upgrading and removing. The old version is left alone until the new one is built."""

import secrets
import sys
from contextlib import suppress
from pathlib import Path

from colocube_firmware.common.errors import BadInput, Failure
from colocube_firmware.config import Config, load_config, parse_config
from colocube_firmware.tools.doctor.needs import (
    BOOT_CONFIG,
    CURRENT,
    DROP_IN,
    ENABLED,
    GROUPS,
    UNIT,
    USER,
    Needs,
)
from colocube_hardware import probe
from colocube_hardware.errors import NotAPi

from . import boot, release, service
from .system import System

CONFIG = "etc/colocube/config.toml"
STATE = "var/lib/colocube"
COMMAND = "usr/local/bin/colocube"
RULES = "etc/udev/rules.d/60-colocube.rules"
MODULES = "etc/modules-load.d/colocube.conf"

# Easy to type on a phone: no capitals and no look-alikes. Sixteen of them make 79 bits.
_TOKEN_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"


def install(system: System, virtual: bool) -> None:
    _require_lasting_systemd(system)
    model = None if virtual else _supported_model(system)
    fresh_config = None if system.has(CONFIG) else _fresh_config()
    needs = Needs(parse_config(fresh_config) if fresh_config else _owners_config(system), model)
    old = (system.root / CURRENT).resolve().name if system.has(CURRENT) else None
    untouched = f"Version {old} stays installed." if old else "Colocube is not installed."

    print(f"Installing Colocube for {model.name if model else 'the virtual board'}. This can take minutes.")
    try:
        new = release.build(system, model)
    except Failure as failure:
        raise Failure(f"{failure} Check the network, the clock and the free space. {untouched}") from None
    _add_user(system, model)
    if fresh_config:
        system.put(CONFIG, fresh_config, 0o600)
    system.run("chown", f"root:{USER}", system.root / CONFIG)
    system.run("chmod", "640", system.root / CONFIG)
    system.keep_changes()

    was_active = service.show(system, "ActiveState") in ("active", "activating")
    try:
        _switch(system, needs, new)
        reboot = boot.configure(system, needs)
    except (Failure, OSError, KeyboardInterrupt) as error:
        log = system.ask("journalctl", "--unit=colocube", "--lines=20", "--output=cat", "--no-pager")
        _roll_back(system, was_active)
        cause = str(error) or "The installer was interrupted."
        raise Failure(f"The service's log ends:\n{log}\n\n{cause} {untouched}") from None
    if old != Path(new).name:
        release.prune(system, [Path(new).name, old or ""])
    system.run("sync")
    if not system.dry_run:
        print(_next_steps(system, needs, Path(new).name, reboot))


def uninstall(system: System, purge: bool) -> None:
    _require_lasting_systemd(system)
    if system.has(UNIT):
        system.run("systemctl", "stop", "colocube")
    for path in (ENABLED, DROP_IN, UNIT, COMMAND, RULES, MODULES):
        system.put(path, None)
    if not system.dry_run:
        with suppress(OSError):  # the owner's own drop-ins stay
            (system.root / DROP_IN).parent.rmdir()
    system.run("systemctl", "daemon-reload")
    system.remove_tree(release.HOME)
    boot.configure(system, None)
    if purge:
        system.remove_tree(str(Path(CONFIG).parent))
        system.remove_tree(STATE)
        for database, remove in (("passwd", "userdel"), ("group", "groupdel")):
            if system.ask("getent", database, USER):
                system.run(remove, USER)
    if not system.dry_run:
        kept = "" if purge else f" /{CONFIG} and the runs in /{STATE} are kept; --purge removes them."
        print(f"Colocube is removed.{kept}")


def _require_lasting_systemd(system: System) -> None:
    if not system.has("run/systemd/system") and not system.dry_run:
        raise Failure('This machine is not running systemd. "make sim" plays the prop without installing it.')
    if "overlayroot=tmpfs" in (system.read("proc/cmdline") or ""):
        raise Failure(
            "The root is an overlay, so every change would be lost at the next boot. "
            'Turn the overlay off in "sudo raspi-config", and reboot.'
        )


def _supported_model(system: System) -> probe.Model:
    try:
        model = probe.model(system.root)
    except NotAPi:
        raise Failure("This machine is not a Raspberry Pi. Add --virtual to use the virtual board.") from None
    if model.processor < probe.BCM2837 or sys.maxsize < 2**32:
        raise Failure("Colocube needs 64-bit Raspberry Pi OS on a Pi 3, 4, 5 or Zero 2 W.")
    if not system.has(BOOT_CONFIG):
        raise Failure(f"/{BOOT_CONFIG} is missing. Colocube needs Raspberry Pi OS Bookworm or Trixie.")
    return model


def _fresh_config() -> str:
    token = "-".join("".join(secrets.choice(_TOKEN_LETTERS) for _ in range(4)) for _ in range(4))
    return _shipped("config.toml.in").replace("@TOKEN@", token)


def _owners_config(system: System) -> Config:
    try:
        return load_config(system.root / CONFIG)
    except BadInput as error:
        raise BadInput(
            *error.mistakes, "Nothing has changed. Put that right, and run the installer again."
        ) from None


def _shipped(name: str) -> str:
    return (release.SOURCE / "deploy" / name).read_text()


def _add_user(system: System, model: probe.Model | None) -> None:
    for group in (USER, *(GROUPS if model else ())):
        if not system.ask("getent", "group", group):
            system.run("groupadd", "--system", group)
    if not system.ask("getent", "passwd", USER):
        no_login = ("--no-create-home", "--home-dir=/nonexistent", "--shell=/usr/sbin/nologin")
        system.run("useradd", "--system", f"--gid={USER}", *no_login, USER)


def _switch(system: System, needs: Needs, new: str) -> None:
    if needs.model:
        system.put(MODULES, "i2c-dev\n")
        if system.put(RULES, _shipped("colocube.rules")):
            system.run("udevadm", "control", "--reload")
            buses = (f"--subsystem-match={bus}" for bus in ("gpio", "i2c-dev", "spidev", "*-pio"))
            system.run("udevadm", "trigger", "--settle", *buses)
    # Stopped under its own unit, the old version sets its own pins low.
    if system.has(UNIT):
        system.run("systemctl", "stop", "colocube")
    system.put(CURRENT, Path(new).relative_to(release.HOME))
    system.put(COMMAND, Path(f"/{CURRENT}/venv/bin/colocube"))
    system.put(UNIT, _shipped("colocube.service"))
    system.put(DROP_IN, needs.drop_in())
    system.put(ENABLED, Path(f"/{UNIT}"))
    service.restart(system, needs.config)


def _roll_back(system: System, was_active: bool) -> None:
    with suppress(Failure):
        system.run("systemctl", "stop", "colocube")
    system.undo_changes()
    system.run("systemctl", "daemon-reload")
    if was_active:
        system.run("systemctl", "start", "colocube")


def _next_steps(system: System, needs: Needs, name: str, reboot: bool) -> str:
    web = needs.config.web
    user = "root, which the neopixel driver needs on this Pi" if needs.root else f"the user {USER}"
    steps = ["Reboot, for the changes to the boot config: sudo reboot"] if reboot else []
    steps.append("Check the machine: sudo colocube doctor")
    if needs.model:
        steps.append("Check the wiring: sudo systemctl stop colocube; sudo colocube selftest")
        steps.append("Start the prop again: sudo systemctl start colocube")
    if web.enabled and web.port:
        hosts = [f"[{web.host}]" if ":" in web.host else web.host]
        if web.host in ("0.0.0.0", "::"):
            addresses = [address for address in system.ask("hostname", "-I").split() if ":" not in address]
            hosts = [f"{system.ask('hostname', '-s')}.local", *addresses]
        steps.append(
            "Open the console: " + " or ".join(f"http://{host}:{web.port}/console" for host in hosts)
        )
    if web.enabled and web.token:
        steps.append(f"Log in with the token that this shows: sudo grep ^token /{CONFIG}")
    return "\n".join(
        [
            f"\nColocube {name} is running as {user}, and starts at boot. Next:",
            *(f"  {number}. {step}" for number, step in enumerate(steps, 1)),
            f"The settings are in /{CONFIG}, and the log in: journalctl -u colocube",
        ]
    )
