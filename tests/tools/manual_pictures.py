"""The clue cards: `python -m tests.tools.manual_pictures [FOLDER]`. Needs pdftoppm."""

import shlex
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from tests.firmware.harness import colocube

IMAGES = Path(__file__).parents[2] / "docs" / "images"
GAP = 8
THEMED = """preset = "escape-room"
[prop]
level = "lookup"
[theme]
title = "The Reactor Core"
story = '''
The station has run on batteries since the storm.
Find the restart codes, and wake the core.'''
success = "The core hums, and the lights come back on."
failure = "The batteries are flat."
accent = "#2fe0b0"
reveal = "4721"
"""
# By picture: the config, and then the pages to take from each command.
PICTURES = {
    "manual-cards": (THEMED, {"--cards": (1, 2), "--sheet": (1,)}),
}


def save_side_by_side(files, path):
    pictures = [Image.open(file) for file in files]
    width, height = pictures[0].size
    sheet = Image.new("RGB", (len(pictures) * (width + GAP) + GAP, height + 2 * GAP), "#9a9ca6")
    for place, picture in enumerate(pictures):
        sheet.paste(picture, (GAP + place * (width + GAP), GAP))
    sheet.quantize(256, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(path, optimize=True)


def main(folder):
    for name, (config, commands) in PICTURES.items():
        with TemporaryDirectory() as scratch:
            files = []
            for number, (options, pages) in enumerate(commands.items()):
                pdf, stem = Path(scratch, "print.pdf"), Path(scratch, str(number))
                flags = "--config", "-", "--state-dir", scratch, "-o", pdf, *shlex.split(options)
                done = colocube("manual", *flags, input=config)
                assert done.returncode == 0, done.stderr
                subprocess.run(["pdftoppm", "-r", "80", "-png", pdf, stem], check=True)
                files += [f"{stem}-{page}.png" for page in pages]
            save_side_by_side(files, folder / f"{name}.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else IMAGES)
