"""`python -m tests.rigs.speaker`: the player and the decoder inside the shipped unit, under a real systemd.

The container has no sound card, so ALSA's `file` plugin stands in for one. Needs root and mmdebstrap.
"""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.rigs.systemd.guest import REPO, bootstrap, furnish, require
from tests.rigs.systemd.host import boot_stage


def main():
    require()
    base = bootstrap("trixie", include=("alsa-utils",), fetch=("passwd", "python3-venv"))
    with TemporaryDirectory(prefix="colocube-rig-") as scratch:
        root = Path(scratch) / "root"
        furnish(base, root, "trixie", "tests.rigs.speaker_checks")
        shutil.copy(REPO / "tests/firmware/render/sounds/tone.mp3", root)
        boot_stage(base, root, "speaker")


if __name__ == "__main__":
    main()
