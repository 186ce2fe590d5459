"""The printed manual and sign: `python -m tests.tools.manual_pictures [FOLDER]`. Needs pdftoppm."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tests.firmware.harness import colocube

IMAGES = Path(__file__).parents[2] / "docs" / "images"
GAP = 8
CONFIG = 'preset = "convention"\n[prop]\noffer = ["lookup", "signal", "full"]'
PICTURES = {
    "manual-lookup": ((1,), ["--level", "lookup"]),
    "manual-signal": ((1, 2), ["--level", "signal"]),
    "manual": ((1, 4, 5), ["--level", "full"]),
    "manual-ja": ((1, 2), ["--lang", "ja", "--level", "signal"]),
    "sign": ((1,), ["--sign", "--wifi-name", "Colocube", "--wifi-password", "play the cube"]),
}


def save_side_by_side(files, path):
    pictures = [Image.open(file) for file in files]
    width, height = pictures[0].size
    sheet = Image.new("RGB", (len(pictures) * (width + GAP) + GAP, height + 2 * GAP), "#9a9ca6")
    for place, picture in enumerate(pictures):
        sheet.paste(picture, (GAP + place * (width + GAP), GAP))
    sheet.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(path, optimize=True)


def main(folder):
    for name, (pages, options) in PICTURES.items():
        with TemporaryDirectory() as scratch:
            pdf = Path(scratch, "print.pdf")
            done = colocube("manual", "--config", "-", "-o", pdf, *options, input=CONFIG)
            assert done.returncode == 0, done.stderr
            subprocess.run(["pdftoppm", "-r", "80", "-png", pdf, Path(scratch, "page")], check=True)
            save_side_by_side([Path(scratch, f"page-{page}.png") for page in pages], folder / f"{name}.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else IMAGES)
