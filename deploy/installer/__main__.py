import argparse
import fcntl
import os
import signal
import sys

from colocube_firmware.common.errors import Failure

from .install import install, uninstall
from .system import System


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="deploy/install.sh",
        description="Install the Colocube service. Run again, it upgrades, and keeps config and runs.",
        allow_abbrev=False,
    )
    parser.add_argument("--dry-run", action="store_true", help="print each change, and make none")
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--virtual", action="store_true", help="run on the virtual board, with no hardware")
    action.add_argument("--uninstall", action="store_true", help="remove all but the config and the runs")
    action.add_argument("--purge", action="store_true", help="remove everything, the config and the runs too")
    options = parser.parse_args()

    if not options.dry_run:
        if os.geteuid() != 0:
            raise Failure("The installer needs root. Run it with sudo.")
        _claim()
    os.umask(0o022)
    # A dropped SSH connection rolls back like Ctrl-C.
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    system = System(dry_run=options.dry_run)
    if options.uninstall or options.purge:
        uninstall(system, options.purge)
    else:
        install(system, options.virtual)
    if options.dry_run:
        print("That was a dry run: nothing has changed.")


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
