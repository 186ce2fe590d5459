"""Every check, in the order in which a builder should put things right."""

import os
import shutil
import stat
from collections.abc import Generator, Iterator
from contextlib import suppress
from pathlib import Path

from colocube_firmware.common.errors import BadInput
from colocube_firmware.common.words import Text, listed, message_of
from colocube_firmware.config import BadConfig, Config
from colocube_firmware.config.last_good import load_whole
from colocube_firmware.config.load import INSTALLED_CONFIG
from colocube_firmware.net.room.probe import probe as probe_room
from colocube_firmware.store.database import FILE_NAME, INSTALLED_STATE
from colocube_firmware.tools.doctor.board import check_board
from colocube_firmware.tools.doctor.finding import Check, Finding, fail
from colocube_firmware.tools.doctor.machine import Machine
from colocube_firmware.tools.doctor.needs import (
    AVAHI,
    DROP_IN,
    ENABLED,
    REINSTALL,
    SIM,
    UNIT,
    Needs,
    reinstall,
)
from colocube_hardware import probe
from colocube_hardware.errors import NotAPi

LEAST_FREE_MB = 50


def examine(machine: Machine, config_file: Path | None, state_dir: Path) -> Iterator[Finding]:
    virtual = SIM in machine.text(DROP_IN)
    model = None
    try:
        model = None if virtual else probe.model(machine.root)
    except NotAPi as error:
        yield fail(Check.MODEL, message_of(error))
    else:
        yield _model(model)
    if machine.bits == 64:
        yield Finding(Check.SYSTEM, "64-bit")
    else:
        yield fail(
            Check.SYSTEM, Text("This system is {bits}-bit. Flash 64-bit Raspberry Pi OS.", bits=machine.bits)
        )

    config = yield from _config(machine, config_file, state_dir)
    if config is not None and model is not None:
        yield from check_board(machine, Needs(config, model), model)
        if config.sound.speaker:
            from colocube_firmware.tools.doctor.speaker import check_speaker

            yield check_speaker(machine, config.sound)
    if config is not None and (model or virtual):
        yield _service(machine, Needs(config, model))
    yield _state(machine, state_dir)
    if config is not None:
        yield from _links(config)


def _model(model: probe.Model | None) -> Finding:
    if model and model.processor < probe.BCM2837:
        return fail(Check.MODEL, Text("A {name} is too old. Use a Pi 3, 4, 5 or Zero 2 W.", name=model.name))
    return Finding(Check.MODEL, model.name if model else Text("the virtual board"))


def _config(machine: Machine, path: Path | None, state_dir: Path) -> Generator[Finding, None, Config | None]:
    try:
        config = load_whole(path, machine.path(state_dir))
    except BadConfig as error:
        yield from (fail(Check.CONFIG, mistake) for mistake in error.mistakes)
        return error.salvaged
    except BadInput as error:
        denied = path is not None and os.path.exists(path) and not os.access(path, os.R_OK)
        yield fail(
            Check.CONFIG,
            Text("{error} Run the doctor with sudo.", error=error) if denied else message_of(error),
        )
        return None
    fix = f"sudo chown root:colocube {path} && sudo chmod 640 {path}"
    installed = path if path == machine.path(INSTALLED_CONFIG) and machine.has(UNIT) else None
    if installed and not machine.service_may(os.R_OK, installed):
        yield fail(Check.CONFIG, Text('The service can\'t read {path}. Run "{fix}".', path=path, fix=fix))
    elif installed and config.web.token and installed.stat().st_mode & stat.S_IROTH:
        yield fail(
            Check.CONFIG, Text('Every user can read the token in {path}. Run "{fix}".', path=path, fix=fix)
        )
    else:
        yield Finding(Check.CONFIG, str(path) if path else Text("the defaults"))
    return config


def _service(machine: Machine, needs: Needs) -> Finding:
    if not machine.has(UNIT):
        return fail(
            Check.SERVICE,
            Text('It is not installed, so nothing starts at boot. Run "sudo deploy/install.sh".'),
        )
    fix = reinstall(REINSTALL if needs.model else f"{REINSTALL} --virtual")
    if machine.text(DROP_IN) != needs.drop_in():
        return fail(
            Check.SERVICE,
            Text(
                "It was installed for another Pi, cube.driver, buzzer.pin, lock.pin or web.port, so its "
                "privileges or its safe pin levels are wrong. {reinstall}",
                reinstall=fix,
            ),
        )
    if machine.has(AVAHI) and needs.announcement() not in (None, machine.text(AVAHI)):
        return fail(
            Check.SERVICE,
            Text(
                "It is announced on the network with another web.port or web.host. {reinstall}",
                reinstall=fix,
            ),
        )
    if not machine.has(ENABLED):
        return fail(
            Check.SERVICE, Text('It does not start at boot. Run "sudo systemctl enable --now colocube".')
        )
    state = Text("enabled and running") if machine.service_running() else Text("enabled and stopped")
    return Finding(Check.SERVICE, listed([state, Text("as root") if needs.root else Text("unprivileged")]))


def _state(machine: Machine, directory: Path) -> Finding:
    kind, options = machine.mount_of(directory)
    fix = Text("Mount a writable partition there; docs/install.md shows how.")
    if "ro" in options:
        return fail(
            Check.STATE,
            Text("{directory} is read-only, so no run is saved. {fix}", directory=directory, fix=fix),
        )
    if kind in ("overlay", "tmpfs"):
        return fail(
            Check.STATE,
            Text(
                "{directory} is on {kind}, so a power cut loses every run. {fix}",
                directory=directory,
                kind=kind,
                fix=fix,
            ),
        )
    place = machine.path(directory)
    nearest = next(folder for folder in (place, *place.parents) if os.path.exists(folder))
    # systemd hands the unit's directory to its user at every start.
    if not machine.has(UNIT) and not os.access(nearest, os.W_OK):
        return fail(
            Check.STATE,
            Text(
                "No permission to write in {directory}. Change its owner, or use another.",
                directory=directory,
            ),
        )
    if problem := _closed_database(machine, directory):
        return fail(Check.STATE, problem)
    if (free := shutil.disk_usage(nearest).free // 10**6) < LEAST_FREE_MB:
        return fail(
            Check.STATE,
            Text("Only {free} MB is free for {directory}. Free some space.", free=free, directory=directory),
        )
    return Finding(Check.STATE, Text("{directory}, {free} MB free", directory=directory, free=free))


def _closed_database(machine: Machine, directory: Path) -> str | None:
    """As "sudo cp" leaves it. The unit mends the owner at its next start, but not the mode."""
    installed = machine.has(UNIT) and directory == INSTALLED_STATE
    access = os.R_OK | os.W_OK
    for name in (directory / f"{FILE_NAME}{suffix}" for suffix in ("", "-wal", "-shm")):
        file = machine.path(name)
        # SQLite's own files come and go, and without sudo the directory may be closed.
        with suppress(OSError):
            if installed and not machine.service_may(access, file):
                fix = f"sudo chmod u+rw {name} && sudo systemctl restart colocube"
                return Text(
                    'The service may not write to {name}, so no run is saved. Run "{fix}".',
                    name=name,
                    fix=fix,
                )
            if not installed and file.exists() and not os.access(file, access):
                return Text(
                    "No permission to write to {name}, so no run is saved. Change its owner.", name=name
                )
    return None


def _links(config: Config) -> Iterator[Finding]:
    for what, problem in probe_room(config):
        yield (
            fail(Check.ROOM, Text("{what}: {problem}", what=what, problem=problem))
            if problem
            else Finding(Check.ROOM, what)
        )
