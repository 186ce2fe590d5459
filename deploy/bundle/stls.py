"""The enclosure's STLs. OpenSCAD takes minutes, so they are kept until the model changes."""

import hashlib
import shutil
import sys
from importlib import import_module
from pathlib import Path

from . import REPO

BUILD = REPO / "hardware/build"


def export(target: Path) -> None:
    sys.path.append(str(BUILD))
    variants = import_module("kit.model").variants
    sources = sorted([*BUILD.glob("enclosure/*.scad"), BUILD / "kit/model.py"])
    digest = hashlib.sha256(b"".join(file.read_bytes() for file in sources)).hexdigest()[:10]
    kept = REPO / "out" / f"stl-{digest}"
    if not kept.exists():
        partial = kept.with_suffix(".partial")
        shutil.rmtree(partial, ignore_errors=True)
        partial.mkdir(parents=True)
        for model in variants(partial):
            for shape in model.prints:
                model.stl(shape)
        partial.rename(kept)
    shutil.copytree(kept, target)
