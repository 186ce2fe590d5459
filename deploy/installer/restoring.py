"""--restore. The prop's first start must already have the backup's pins, so it is a part of the install."""

from pathlib import Path
from tempfile import TemporaryDirectory

from colocube_firmware.common.errors import BadInput
from colocube_firmware.common.textfile import read_text
from colocube_firmware.config import parse_config
from colocube_firmware.config.last_good import whole_or_last_good
from colocube_firmware.config.load import MAX_CONFIG_BYTES
from colocube_firmware.store.unpacking import BadBackup, unpack

from . import release, settings
from .settings import CONFIG, STATE
from .system import System


def settings_in(backup: Path) -> str:
    """Checks the backup whole, before the minutes that an install takes."""
    try:
        source = backup.open("rb")
    except OSError as error:
        raise BadInput(f"{backup}: can't be read: {error.strerror}.", "Nothing has changed.") from None
    # Not in /tmp, which on a Pi may be memory.
    with source, TemporaryDirectory(prefix="colocube-", dir="/var/tmp") as folder:
        unpack(source, Path(folder), release.version())
        text = read_text(Path(folder, Path(CONFIG).name), MAX_CONFIG_BYTES)
    try:
        parse_config(text, Path(CONFIG).name)
    except BadInput as error:
        raise BadBackup("config", *error.mistakes) from None
    return text


def has_own_settings(system: System) -> bool:
    return whole_or_last_good(system.root / CONFIG, system.root / STATE) is not None


def keep_reachable(system: System, draft: settings.Draft) -> None:
    """A new card has no address or sign-in of its own, so it takes the backup's, if they can work here."""
    web = draft.config.web
    if not web.token:  # made in the simulator
        draft.set("web", "token", settings.password(4))
    elif web.loopback or web.host in ("::", *system.ask("hostname", "-I").split()):
        return
    draft.set("web", "host", "0.0.0.0")


def restore(system: System, name: str, backup: Path) -> None:
    """With the service stopped. The address and the sign-in stay those of the config that is there."""
    system.remember(settings.place(system))
    command = system.root / release.RELEASES / name / "venv/bin/colocube"
    system.run(
        command, "restore", backup, "--config", system.root / CONFIG, "--state-dir", system.root / STATE
    )
