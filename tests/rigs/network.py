"""`make network`: the hotspot's profile and the console's announcement, read by the real programs.

The guest has a network of its own, with no radio in it. The checks that run inside are in network_checks.py.
"""

import argparse
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.rigs.systemd.guest import PYTHONS, bootstrap, furnish, require
from tests.rigs.systemd.host import boot_stage

_PACKAGES = ("network-manager", "wpasupplicant", "dnsmasq-base", "avahi-daemon", "avahi-utils", "iproute2")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--suite", choices=PYTHONS, default="trixie")
    suite = parser.parse_args().suite
    require()
    base = bootstrap(suite, _PACKAGES, ("passwd", "python3-venv"))
    with TemporaryDirectory(prefix="colocube-rig-") as scratch:
        root = Path(scratch) / "root"
        furnish(base, root, suite, "tests.rigs.network_checks")
        boot_stage(base, root, "network")


if __name__ == "__main__":
    main()
