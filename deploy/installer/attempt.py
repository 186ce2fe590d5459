"""A change to the installed prop, which happens whole or not at all.

What it replaces is listed on the disk first. After a power cut, a unit that exists only during the attempt
puts that back before the prop starts.
"""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from colocube_firmware.common.disk import sync, write_atomically
from colocube_firmware.common.errors import Failure
from colocube_firmware.tools.doctor.needs import ENABLED, UNIT

from . import copies, release, service, settings
from .system import System

UNFINISHED = "var/backups/colocube-unfinished.json"

_UNDO_UNIT = "etc/systemd/system/colocube-undo.service"
_UNDO_ENABLED = str(Path(ENABLED).with_name(Path(_UNDO_UNIT).name))


class Attempt:
    def __init__(self, system: System) -> None:
        self._system = system
        self.copy: str | None = None

    def has_copied(self, copy: str) -> None:
        """Names the folder where the database waits."""
        self.copy = copy
        self.record()

    def record(self) -> None:
        if not self._system.dry_run:
            before = self._system.before.items()
            files = [(path, isinstance(old, Path), old and str(old)) for path, old in before]
            file = self._system.root / UNFINISHED
            file.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(file, json.dumps({"copy": self.copy, "files": files}).encode())


@contextmanager
def or_as_before(system: System, installer: str, untouched: str) -> Iterator[Attempt]:
    """Stops the service for a change. If that fails, the files, the database and the service are put back.

    `installer` is the release whose installer can read the list.
    """
    was_active = service.show(system, "ActiveState") in ("active", "activating")
    unit = release.shipped("colocube-undo.service").replace("@RELEASE@", f"/{release.RELEASES}/{installer}")
    system.put(_UNDO_UNIT, unit)
    system.put(_UNDO_ENABLED, Path(f"/{_UNDO_UNIT}"))
    system.keep_changes()
    attempt = Attempt(system)
    system.on_remember = attempt.record
    try:
        attempt.record()
        # Stopped under its own unit, the old version sets its own pins low.
        if system.has(UNIT):
            system.run("systemctl", "stop", "colocube")
        settings.place(system)  # now that the service can't change it
        yield attempt
    except (Failure, OSError, KeyboardInterrupt) as error:
        log = system.ask("journalctl", "--unit=colocube", "--lines=20", "--output=cat", "--no-pager")
        untouched += _put_back(system, attempt.copy)
        if was_active:
            system.run("systemctl", "start", "colocube")
        cause = str(error) or "The installer was interrupted."
        raise Failure(f"The service's log ends:\n{log}\n\n{cause} {untouched}") from None
    _close(system)


def recover(system: System) -> None:
    """Undoes an attempt that a power cut or a kill has ended."""
    if not (listed := system.read(UNFINISHED)):
        return
    unfinished = json.loads(listed)
    system.before = {path: Path(old) if link else old for path, link, old in unfinished["files"]}
    if unfinished["copy"]:
        _stop(system)
        with suppress(OSError):  # after a kill, the new version may have been played
            copies.keep_newer(system)
    print(f"An unfinished install is undone.{_put_back(system, unfinished['copy'])}")
    if system.has(UNIT):
        system.run("systemctl", "start", "--no-block", "colocube")


def _put_back(system: System, copy: str | None) -> str:
    """Returns what the owner must hear."""
    _stop(system)
    trouble = ""
    try:
        if copy:
            copies.put_back_database(system, copy)
    except OSError as error:
        trouble = f" Its runs could not be put back ({error.strerror}). They are in /{copy}."
    system.undo_changes()
    _close(system)
    system.run("systemctl", "daemon-reload")
    return trouble


def _stop(system: System) -> None:
    with suppress(Failure):  # there may be no unit
        system.run("systemctl", "stop", "colocube")


def _close(system: System) -> None:
    system.on_remember = None
    if not system.dry_run:
        (system.root / UNFINISHED).unlink(missing_ok=True)
        with suppress(OSError):
            sync((system.root / UNFINISHED).parent)
    system.put(_UNDO_ENABLED, None)
    system.put(_UNDO_UNIT, None)
    system.keep_changes()
