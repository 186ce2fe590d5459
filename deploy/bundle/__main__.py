import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from colocube_firmware.common.errors import Failure
from colocube_firmware.puzzle.manual.pdf import write_pdf

from ..installer.release import version, wheels_for
from . import REPO, archive, guide, packages, stls


def main() -> None:
    if not shutil.which("openscad"):
        raise Failure("A release needs OpenSCAD and Chromium. On Debian: sudo apt install openscad chromium")
    name = f"colocube-{version()}-pi"
    target = REPO / "dist" / f"{name}.tar.gz"
    (REPO / "out").mkdir(exist_ok=True)
    with TemporaryDirectory(dir=REPO / "out") as scratch:
        folder = Path(scratch, name)
        archive.copy_product(folder)
        print("Printing the build guide", flush=True)
        write_pdf(guide.page(), folder / "build-guide.pdf")
        for python in packages.GLIBC:
            print(f"Fetching the packages for Python {python}", flush=True)
            wheels = folder / wheels_for("aarch64", python)
            packages.download(python, wheels)
            archive.build_wheel(folder, wheels)
        print("Exporting the STLs", flush=True)
        stls.export(folder / "stl")
        archive.pack(folder, target, archive.commit_time())
    card = target.with_name(f"colocube-{version()}-card.zip")
    archive.pack_card(target, card)
    for file in (target, card):
        print(f"{file.relative_to(REPO)}, {file.stat().st_size / 1e6:.0f} MB")


try:
    main()
except (Failure, subprocess.CalledProcessError) as error:
    sys.exit(str(error))
