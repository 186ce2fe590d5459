"""`make pi-extra`: do the release file's packages resolve for a Pi, with the pinned versions?"""

import sys

from colocube_firmware.common.errors import Failure
from deploy.bundle.packages import resolve

# The lgpio that has a wheel for Bookworm's Python, and for Trixie's.
LGPIO = {"3.11": "lgpio", "3.13": "adafruit-lgpio"}


def main():
    for python, lgpio in LGPIO.items():
        resolved = resolve(python)
        if missing := {lgpio, "gpiod"} - {pin.split("==")[0] for pin in resolved}:
            sys.exit(f"On Python {python} the pi extra lacks {', '.join(missing)}.")
        print(f"ok  aarch64, Python {python}: {len(resolved)} pinned packages, with {lgpio}")


if __name__ == "__main__":
    try:
        main()
    except Failure as failure:
        sys.exit(str(failure))
