"""Installing, upgrading, going back and removing. The old version runs until the new one is built."""

import sys
from contextlib import suppress
from pathlib import Path

from colocube_firmware.common.errors import Failure
from colocube_firmware.config import load_config
from colocube_firmware.store import own_book
from colocube_firmware.tools.doctor.needs import (
    AVAHI,
    BOOT_CONFIG,
    CURRENT,
    DROP_IN,
    ENABLED,
    GROUPS,
    SIM,
    UNIT,
    USER,
    Needs,
    unknown_board,
)
from colocube_hardware import probe
from colocube_hardware.errors import NotAPi

from . import boot, copies, host, hotspot, release, restoring, service, settings
from .attempt import or_as_before
from .last_words import last_words
from .settings import CONFIG, STATE, UNCLAIMED
from .system import System

COMMAND = "usr/local/bin/colocube"
RULES = "etc/udev/rules.d/60-colocube.rules"
MODULES = "etc/modules-load.d/colocube.conf"
HELPER = "etc/systemd/system/colocube-helper.service"
HELPER_ENABLED = "etc/systemd/system/multi-user.target.wants/colocube-helper.service"
HELPER_HOME = "var/lib/colocube-helper"


class NeedsRoot(Failure):
    exit_status = 3


def install(
    system: System,
    virtual: bool,
    preset: str | None = None,
    driver: str | None = None,
    hotspot_name: str | None = None,
    backup: Path | None = None,
    card: bool = False,
) -> None:
    """`card` is the first boot's install. Its owner is told no password, and claims the prop instead."""
    _require_lasting_systemd(system)
    model = None if virtual else _supported_model(system)
    if hotspot_name is not None:
        hotspot.check(system, hotspot_name)
    draft = settings.Draft(system, preset, restoring.settings_in(backup) if backup else None)
    if backup:
        restoring.keep_reachable(system, draft)
    # A prop that has settings keeps its own address and book through a restore.
    takes_all = bool(backup) and not restoring.has_own_settings(system)
    had_sample = _complete(system, draft, driver, takes_all) and takes_all
    needs = _allowed(system, Needs(draft.config, model))
    old = release.linked(system)
    untouched = f"Version {old} stays installed." if old else "Colocube is not installed."

    print(f"Installing Colocube for {model.name if model else 'the virtual board'}. This can take minutes.")
    try:
        new = _build(system, needs, hotspot_name is not None)
    except Failure as failure:
        raise Failure(f"{failure} {untouched}") from None
    release.lend_packages(system, new)
    _add_user(system, model)
    if draft.fresh:
        if card:
            system.put(UNCLAIMED, "")
        draft.save()  # for good, since the cure for a failed start may be an edit
    if card and host.name(system) in ("", "raspberrypi"):
        host.rename(system, f"colocube-{draft.config.prop.id.removeprefix('cube-')}")

    with or_as_before(system, new, untouched) as attempt:
        if new != old and (old or system.has(STATE)):
            attempt.has_copied(copies.take(system, old or "uninstalled", theme=bool(backup)))
        elif backup and old:
            attempt.has_copied(copies.take(system, "before-restore", theme=True))
        if old and new != old:
            system.put(release.PREVIOUS, Path("releases", old))
        # Before the config, so that a power cut never leaves new keys to the old version.
        system.put(CURRENT, Path("releases", new))
        if backup:
            restoring.restore(system, new, backup)
        if not system.dry_run:
            # The owner's pages may have changed the config during the build.
            draft = settings.Draft(system, None)
            if takes_all:
                restoring.keep_reachable(system, draft)
            if _complete(system, draft, driver, bool(backup)) or had_sample:
                own_book.mark_unprinted(system.root / STATE)
                print(own_book.NOTICE)
            built_for, needs = needs, _allowed(system, Needs(draft.config, model))
            if needs.backend is not built_for.backend:
                _build(system, needs, False)
        draft.save()
        _set_up(system, needs)
        service.restart(system, needs.config)
        reboot = boot.configure(system, needs)
        wifi = hotspot.set_up(system, hotspot_name) if hotspot_name else None
        if model or card:
            host.set_up(system, needs.config.prop.id)
    system.run("systemctl", "start", "--no-block", "colocube-helper")
    if new != old:
        release.prune(system, [new, old or ""])
        copies.prune(system, old or "uninstalled")
    system.run("sync")
    if not (system.dry_run or system.unattended):
        print(last_words(system, needs, new, reboot, wifi))


def finish_wiring(system: System) -> None:
    """Brings the system in line with the config. The prop plays on, unless its privileges change."""
    model = None if is_virtual(system) else _supported_model(system)
    needs = _allowed(system, Needs(settings.Draft(system, None).config, model))
    if needs.backend:
        _build(system, needs, False)
    changed = set(needs.drop_in().splitlines()) ^ set((system.read(DROP_IN) or "").splitlines())
    system.put(DROP_IN, needs.drop_in())
    system.put(AVAHI, needs.announcement())
    boot.configure(system, needs)
    if changed:
        system.run("systemctl", "daemon-reload")
    if any(not line.startswith("ExecStopPost=") for line in changed):
        system.run("systemctl", "restart", "colocube")


def is_virtual(system: System) -> bool:
    return SIM in (system.read(DROP_IN) or "")


def way_back(system: System) -> str | None:
    """The release that a rollback would lead to."""
    old = release.linked(system, release.PREVIOUS)
    return old if old and old != release.linked(system) and system.has(f"{copies.COPIES}/{old}") else None


def roll_back(system: System) -> None:
    _require_lasting_systemd(system)
    new, old = release.linked(system), way_back(system)
    copy = f"{copies.COPIES}/{old}"
    if not (new and old):
        raise Failure("There is no upgrade to go back from. Nothing has changed.")
    config_file = system.root / copy / Path(CONFIG).name
    unit, drop_in = (system.read(f"{copy}/{Path(path).name}") or "" for path in (UNIT, DROP_IN))
    needs = Needs(load_config(config_file), None if SIM in drop_in else _supported_model(system))

    with or_as_before(system, new, f"Version {new} stays installed.") as attempt:
        attempt.has_copied(copies.keep_newer(system))
        # The version goes last, so that a power cut leaves one that can read all the files.
        settings.write(system, config_file.read_bytes())
        copies.put_back_database(system, copy)
        system.put(UNIT, unit)
        system.put(DROP_IN, drop_in)
        if not system.has(f"{release.RELEASES}/{old}/source/deploy/helper"):
            system.put(HELPER_ENABLED, None)
            system.put(HELPER, None)
        system.put(CURRENT, Path("releases", old))
        system.put(release.PREVIOUS, None)
        system.put(AVAHI, needs.announcement())
        service.restart(system, needs.config)
        reboot = boot.configure(system, needs)
    system.run("sync")
    if not system.dry_run:
        print(f"\nColocube {old} is running, with the config and the runs that it had before the upgrade.")
        print(f"The newer config and runs are kept in /{attempt.copy}.")
        if reboot:
            print("Reboot, for the changes to the boot config: sudo reboot")


def uninstall(system: System, purge: bool) -> None:
    _require_lasting_systemd(system)
    for unit in (HELPER, UNIT):
        if system.has(unit):
            system.run("systemctl", "stop", Path(unit).stem)
    # The Wi-Fi and the name stay, or the Pi could not be reached.
    units = (HELPER_ENABLED, HELPER, ENABLED, DROP_IN, UNIT)
    for path in (*units, COMMAND, RULES, MODULES, AVAHI, hotspot.PROFILE, host.NOTE, *host.FILES):
        system.put(path, None)
    if not system.dry_run:
        with suppress(OSError):  # the owner's own drop-ins stay
            (system.root / DROP_IN).parent.rmdir()
    system.run("systemctl", "daemon-reload")
    system.remove_tree(release.HOME)
    system.remove_tree(HELPER_HOME)
    boot.configure(system, None)
    if purge:
        system.remove_tree(str(Path(CONFIG).parent))
        system.remove_tree(STATE)
        system.remove_tree(copies.COPIES)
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


def _allowed(system: System, needs: Needs) -> Needs:
    """The service writes the config, so only a person at the terminal may be the first to give it root."""
    had_root = "User=root" in (system.read(DROP_IN) or "") or system.has(
        f"{CURRENT}/has-{probe.WS281X.package}"
    )
    if needs.root and system.unattended and not had_root:
        raise NeedsRoot("On this Pi the neopixel driver needs root. Use the spi driver, on header pin 19.")
    return needs


def _complete(system: System, draft: settings.Draft, driver: str | None, restored: bool) -> bool:
    """Returns whether that ends the sample code book, from which pages may have been printed."""
    if driver:
        draft.set("cube", "driver", driver)
    earlier = copies.earlier_seed(system)
    # The owner's password came with the code book, so a config without one is from before both.
    had_sample = not (draft.config.book.seed or earlier) and (restored or bool(draft.config.web.owner_token))
    draft.seed_the_book(earlier)
    draft.give_the_owner_a_password()
    return had_sample


def _build(system: System, needs: Needs, for_hotspot: bool) -> str:
    installer = f"sudo {release.SOURCE}/deploy/install.sh"
    try:
        name = release.build(system, needs.model, needs.backend)
        if for_hotspot:
            system.install_packages("dnsmasq-base")  # NetworkManager hands out addresses with it
    except Failure as failure:
        advice = "Check the network, the clock and the free space."
        if needs.root and (release.SOURCE / release.WHEELS).is_dir():
            advice += (
                f' With the LED data on GPIO10 (header pin 19), "{installer} --driver spi" needs no network.'
            )
        raise Failure(f"{failure} {advice}") from None
    if needs.model and needs.backend is probe.WS281X and release.refuses_board(system, name):
        raise Failure(unknown_board(needs.model, installer))
    return name


def _add_user(system: System, model: probe.Model | None) -> None:
    for group in (USER, *(GROUPS if model else ())):
        if not system.ask("getent", "group", group):
            system.run("groupadd", "--system", group)
    if not system.ask("getent", "passwd", USER):
        no_login = ("--no-create-home", "--home-dir=/nonexistent", "--shell=/usr/sbin/nologin")
        system.run("useradd", "--system", f"--gid={USER}", *no_login, USER)


def _set_up(system: System, needs: Needs) -> None:
    # The owner's pages replace the file, which takes the right to write to its folder.
    for path, mode in ((system.root / CONFIG, "640"), ((system.root / CONFIG).parent, "775")):
        system.run("chown", f"root:{USER}", path)
        system.run("chmod", mode, path)
    if needs.model:
        system.put(MODULES, "i2c-dev\n")
        if system.put(RULES, release.shipped("colocube.rules")):
            system.run("udevadm", "control", "--reload")
            buses = (f"--subsystem-match={bus}" for bus in ("gpio", "i2c-dev", "spidev", "*-pio"))
            system.run("udevadm", "trigger", "--settle", *buses)
    system.put(COMMAND, Path(f"/{CURRENT}/venv/bin/colocube"))
    system.put(UNIT, release.shipped("colocube.service"))
    system.put(DROP_IN, needs.drop_in())
    system.put(ENABLED, Path(f"/{UNIT}"))
    system.put(HELPER, release.shipped("colocube-helper.service"))
    system.put(HELPER_ENABLED, Path(f"/{HELPER}"))
    system.put(AVAHI, needs.announcement())
