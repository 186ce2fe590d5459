"""`make card`: from the card's zip to an update and back, in a Debian Trixie guest under QEMU."""

import argparse
import time
from contextlib import nullcontext
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.rigs.card import checks, debian, image, releases
from tests.rigs.card.machine import PATIENCE_SECONDS, QEMU, Machine
from tests.rigs.card.prop import Prop
from tests.rigs.phone import phone
from tests.rigs.systemd.guest import require


class Rig:
    def __init__(self, architecture, folder):
        self.architecture, self.folder = architecture, folder
        base, disk = debian.base(architecture), folder / "disk"
        self.first = self.release("first")
        self.fresh = not disk.exists()
        if self.fresh:
            image.write_card(base, disk)
        self.machine = Machine(architecture, base, disk)
        self.prop = Prop(self.machine)

    def release(self, name, last_line=""):
        made = next(self.folder.glob(f"{name}/*.tar.gz"), None)
        return made or releases.release(self.architecture, self.folder / name, last_line)

    def phone(self):
        return phone("chromium", self.prop.site, self.folder, PATIENCE_SECONDS / 2)


def perform(rig, steps):
    if steps[0] > 4:
        rig.machine.switch_on()
        rig.prop.comes_up()
    elif steps[0] > 1 and rig.fresh:
        image.unzip_to_boot_drive(rig.machine.disk, rig.first.with_name("card.zip"))
    for number in steps:
        check, began = checks.CHECKS[number - 1], time.monotonic()
        note = check(rig)
        words = check.__name__.replace("_", " ")
        print(
            f"ok {number:2} {time.monotonic() - began:5.0f} s  {words}{f': {note}' if note else ''}",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--architecture", choices=QEMU, default="amd64")
    parser.add_argument(
        "--folder", type=Path, help="keep the card here, so that a later run can go on with it"
    )
    parser.add_argument("steps", type=int, nargs="*", default=range(1, len(checks.CHECKS) + 1))
    options = parser.parse_args()
    require(QEMU[options.architecture], "mcopy", "mkfs.vfat", "mke2fs")
    with (
        nullcontext(options.folder)
        if options.folder
        else TemporaryDirectory(prefix="colocube-rig-") as folder
    ):
        Path(folder).mkdir(exist_ok=True)
        rig = Rig(options.architecture, Path(folder).resolve())
        try:
            perform(rig, options.steps)
        finally:
            if rig.machine.is_on:
                log = rig.machine.attempt("sync; journalctl --boot --lines=300")
                (rig.folder / "journal").write_text(log[1] if log else "")
            rig.machine.cut_the_power()


main()
