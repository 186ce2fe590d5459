"""This checkout as a release file, made as `make release` makes it, less the STLs and the printed guide."""

import shutil
import zlib

from deploy.bundle import archive, packages
from deploy.installer.release import version, wheels_for
from tests.rigs.systemd.guest import CACHE, REPO, download

_MACHINES = {"amd64": "x86_64", "arm64": "aarch64"}


def _packages(architecture):
    pins = zlib.crc32((REPO / "constraints.txt").read_bytes())
    kept = CACHE / f"card-packages-{architecture}-{pins:08x}"
    if not kept.exists():
        partial = kept.with_suffix(".partial")
        shutil.rmtree(partial, ignore_errors=True)
        if architecture == "arm64":
            packages.download("3.13", partial / "wheels")
        else:
            download(partial, "trixie", REPO, ["pip"])
        partial.rename(kept)
    return kept / "wheels"


def release(architecture, folder, last_line=""):
    """`last_line` ends the file through which the service first speaks to systemd, after it has migrated."""
    source = folder / f"colocube-{version()}-pi"
    archive.copy_product(source)
    with (source / "firmware/colocube_firmware/service/systemd.py").open("a") as file:
        file.write(last_line)
    wheels = source / wheels_for(_MACHINES[architecture], "3.13")
    shutil.copytree(_packages(architecture), wheels)
    archive.build_wheel(source, wheels)
    archive.pack(source, packed := folder / f"{source.name}.tar.gz", archive.commit_time())
    archive.pack_card(packed, folder / "card.zip")
    return packed
