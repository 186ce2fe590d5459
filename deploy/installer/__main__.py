import argparse
import fcntl
import os
import signal
import sys
from pathlib import Path

from colocube_firmware.common.errors import Failure
from colocube_firmware.config.presets import PRESETS

from . import hotspot
from .attempt import recover
from .install import finish_wiring, install, is_virtual, roll_back, uninstall
from .system import System

# A dropped SSH connection is undone like Ctrl-C.
_INTERRUPTIONS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="deploy/install.sh",
        description="Install the Colocube service. Run again, it upgrades, and keeps config and runs.",
        allow_abbrev=False,
    )
    parser.add_argument("--dry-run", action="store_true", help="print each change, and make none")
    start = parser.add_mutually_exclusive_group()
    start.add_argument("--preset", choices=PRESETS, help="what a first install is for")
    start.add_argument(
        "--restore", metavar="FILE", type=Path, help="take the settings, the runs and the theme from a backup"
    )
    parser.add_argument("--driver", choices=("neopixel", "spi"), help="set the LED driver in the config")
    parser.add_argument(
        "--hotspot", metavar="NAME", help="offer a Wi-Fi network of this name, from the next boot"
    )
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--virtual", action="store_true", help="run on the virtual board, with no hardware")
    action.add_argument("--no-hotspot", action="store_true", help="keep the hotspot only as a fall-back")
    action.add_argument(
        "--rollback", action="store_true", help="go back to how things were before the upgrade"
    )
    action.add_argument("--uninstall", action="store_true", help="remove all but the config and the runs")
    action.add_argument("--purge", action="store_true", help="remove everything, the config and the runs too")
    # For the card, the helper and the undo unit. A helper gives --unattended to the next release too.
    for flag, group in (("card", parser), ("unattended", parser), ("wiring", action), ("recover", action)):
        group.add_argument(f"--{flag}", action="store_true", help=argparse.SUPPRESS)
    options = parser.parse_args()
    others = ("no_hotspot", "rollback", "uninstall", "purge", "wiring", "recover")
    installing = not any(getattr(options, name) for name in others)
    if not installing and (
        options.preset or options.restore or options.driver or options.hotspot is not None
    ):
        parser.error("--preset, --restore, --driver and --hotspot go only with an install")

    if not options.dry_run:
        if os.geteuid() != 0:
            raise Failure("The installer needs root. Run it with sudo.")
        _claim()
    os.umask(0o022)
    backup = options.restore and options.restore.absolute()
    os.chdir("/")  # "python -m pip" imports from the working directory
    for number in _INTERRUPTIONS:
        signal.signal(number, _interrupt)
    system = System(dry_run=options.dry_run, unattended=options.unattended or options.card)
    recover(system)
    if installing:
        virtual = options.virtual or (system.unattended and is_virtual(system))
        install(system, virtual, options.preset, options.driver, options.hotspot, backup, options.card)
    elif options.no_hotspot:
        was_on = hotspot.stand_by(system)
        print("After a reboot the Pi joins its usual Wi-Fi: sudo reboot" if was_on else "The hotspot is off.")
    elif options.wiring:
        finish_wiring(system)
    elif options.rollback:
        roll_back(system)
    elif not options.recover:
        uninstall(system, options.purge)
    if options.dry_run:
        print("That was a dry run: nothing has changed.")


def _interrupt(*_: object) -> None:
    """Once only: a second Ctrl-C must not cut short the putting back."""
    for number in _INTERRUPTIONS:
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


def _claim() -> None:
    try:
        fcntl.flock(os.open("/run/colocube-install.lock", os.O_CREAT, 0o600), fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        raise Failure("Another installer is running. Wait for it to finish.") from None


try:
    main()
except Failure as failure:
    print(failure, file=sys.stderr)
    sys.exit(failure.exit_status)
except OSError as error:
    sys.exit(f"The installer failed: {error}")
except KeyboardInterrupt:
    sys.exit("The installer was interrupted.")
