"""Draw docs/images/cubes*.png from decoded LED bytes: python -m tests.tools.contact_sheet"""

from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from colocube_engine import Cube
from colocube_firmware.kits.parts.marks import Marks, Progress, cube_picture
from colocube_firmware.kits.uncolored.pictures import MARKS
from colocube_firmware.render.canvas import Look
from colocube_firmware.tools.gallery import animations, stills
from colocube_hardware.layout import SIZE, offset
from tests.firmware.render.rig import AMPLE_AMPS, Leds

IMAGES = Path(__file__).parents[2] / "docs" / "images"
PITCH, GAP, LABEL = 8, 14, 18
FACE = SIZE * PITCH
GROUND, UNLIT, TEXT = (38, 40, 46), (0, 0, 0), (225, 225, 225)
FONT = ImageFont.load_default(12)
# The top face, with the sides beneath it as someone at the front sees them.
TOP_AND_FRONT = {"top": (0, 0), "front": (0, 1)}
UNFOLDED = {"top": (1, 0), "left": (0, 1), "front": (1, 1), "right": (2, 1)}


def sheet(pictures, look, columns, places):
    """The budget body is drawn as its top face and one side's stretch of strip."""
    places = places if look.sides else TOP_AND_FRONT
    side_rows = range(SIZE) if look.sides else [SIZE - 1]
    width = (max(across for across, _ in places.values()) + 1) * (FACE + 3) + GAP
    height = LABEL + FACE + 3 + len(side_rows) * PITCH + GAP
    image = Image.new("RGB", (columns * width + GAP, -(-len(pictures) // columns) * height + GAP), GROUND)
    draw = ImageDraw.Draw(image)
    leds = Leds(look, supply_amps=AMPLE_AMPS)
    for index, (name, picture) in enumerate(pictures):
        left, top = GAP + index % columns * width, GAP + index // columns * height
        draw.text((left, top), name, TEXT, FONT)
        seen = leds.show(picture)
        for face, (across, down) in places.items():
            corner = left + across * (FACE + 3), top + LABEL + down * (FACE + 3)
            draw_face(draw, corner, seen, face, side_rows if down else range(SIZE))
    return image


def draw_face(draw, corner, picture, face, rows):
    left, top = corner
    draw.rectangle((left - 1, top - 1, left + FACE - 1, top + len(rows) * PITCH - 1), UNLIT)
    for line, row in enumerate(rows):
        for col in range(SIZE):
            x, y, start = left + col * PITCH, top + line * PITCH, offset(face, row, col)
            draw.rectangle((x, y, x + PITCH - 2, y + PITCH - 2), tuple(picture[start : start + 3]))


def marks(look):
    examples = ["R4", "K10", "Y6", "M9", "C7", "B5", "M7", "R10", "G3", "B8", "W6"]
    *first, last = MARKS.items()
    by_the_book = [("progress", Marks(own=Progress(1, 3))), ("judging", Marks(1, own=Progress(1, 2, True)))]
    pictures = [
        (name, cube_picture(Cube.parse(cube), look, marks))
        for cube, (name, marks) in zip(examples, [*first, *by_the_book, last], strict=True)
    ]
    return sheet(pictures, look, 4 if look.sides else len(pictures), UNFOLDED)


def signals(look):
    still, moving = dict(stills(look)), dict(animations(look))
    pictures = {
        "attract": moving["attract"][0][1],
        "idle": still["idle"],
        "press": moving["press on B8"][0][1],
        "new game": moving["new_game on B8"][0][1],
        "strike": moving["strike on B8"][0][1],
        "solving": moving["solved"][0][1],
        "solved": still["solved"],
        "failing": moving["failed"][0][1],
        "failed": still["failed"],
        "a sign": still["sign 2 in cyan"],
        "wiring test": still["orientation top"],
    }
    return sheet(list(pictures.items()), look, len(pictures), TOP_AND_FRONT)


def stack(*images):
    size = max(image.width for image in images), sum(image.height for image in images)
    stacked, top = Image.new("RGB", size, GROUND), 0
    for image in images:
        stacked.paste(image, (0, top))
        top += image.height
    return stacked


def sheets():
    panels, budget = Look(sides=True), Look(sides=False)
    return {
        "cubes-marks": stack(marks(panels), marks(budget)),
        "cubes-signals": stack(signals(panels), signals(budget)),
    }


if __name__ == "__main__":
    for name, image in sheets().items():
        image.save(IMAGES / f"{name}.png", optimize=True)
