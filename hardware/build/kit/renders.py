"""The guide's pictures of the enclosure, showing the product's real frames."""

import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageChops, ImageOps

from colocube_engine import Cube
from colocube_firmware.kits.parts.marks import cube_picture
from colocube_firmware.render.canvas import Look

from .model import ENCLOSURE, Model, definitions

# File name: body, display, scene, and the camera's centre, angles and distance.
VIEWS = {
    "prop": ("panels", "0.56", "whole", (0, 15, 85, 52, 0, 24, 980)),
    "budget": ("budget", "1.2", "whole", (0, 25, 95, 52, 0, 24, 1100)),
    "parts": ("panels", "0.56", "parts", (285, -110, 30, 42, 0, 0, 1550)),
    "tile": ("panels", "0.56", "tile", (15, 7, 50, 58, 0, 25, 520)),
    "cube": ("panels", "0.56", "cube", (0, 0, 110, 66, 0, 30, 950)),
    "drum": ("budget", "0.56", "drum", (0, 0, 25, 52, 0, -15, 420)),
    "floor": ("panels", "0.56", "floor", (0, -20, 10, 30, 0, 0, 700)),
    "tower": ("panels", "0.56", "tower", (0, 110, 130, 68, 0, 55, 950)),
    "underside": ("panels", "0.56", "underside", (0, 25, -30, 35, 0, 70, 850)),
}
_WIDTH = 1000


def render(name: str, stls: Path, target: Path) -> None:
    body, display, scene, camera = VIEWS[name]
    model = Model(stls, body, display)
    options = definitions(
        part="none",
        body=body,
        display=display,
        scene=scene,
        angles=camera[3:6],
        files=[[shape, str(model.stl(shape))] for shape in model.prints],
        picture=list(cube_picture(Cube.parse("G7"), Look(sides=body == "panels"))),
    )
    screen = ["xvfb-run", "-a"] if shutil.which("xvfb-run") else []
    with TemporaryDirectory() as scratch:
        large = Path(scratch, "large.png")
        view = [f"--camera={','.join(map(str, camera))}", "--imgsize=2800,2400", "--colorscheme=Tomorrow"]
        command = [*screen, "openscad", *options, *view, "-o", str(large), str(ENCLOSURE / "pictures.scad")]
        subprocess.run(command, check=True, capture_output=True, text=True)
        with Image.open(large) as image:
            _trimmed(image.convert("RGB")).quantize(255, dither=Image.Dither.NONE).save(target, optimize=True)


def _trimmed(image: Image.Image) -> Image.Image:
    ground = tuple(image.crop((0, 0, 1, 1)).tobytes())
    drawn = ImageChops.difference(image, Image.new("RGB", image.size, ground)).getbbox()
    framed = ImageOps.expand(image.crop(drawn), 60, ground)
    return ImageOps.contain(framed, (_WIDTH, _WIDTH * 4 // 5), Image.Resampling.LANCZOS)
