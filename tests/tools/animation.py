"""Draws the README's animation from the virtual board's bytes: python -m tests.tools.animation"""

from PIL import Image, ImageDraw, ImageFont

from colocube_engine import soonest
from colocube_firmware.model.commands import Start
from colocube_firmware.tools.rig import Rig
from colocube_hardware.layout import SIZE, offset
from tests.tools.contact_sheet import GROUND, IMAGES, TEXT

WIDTH, HEIGHT, SMOOTHING = 720, 340, 3
SEED = 36
FONT = ImageFont.load_default(19 * SMOOTHING)
# Each face's top left corner, and the steps along a row and down a column.
FACES = {
    "top": ((130, 26), (20, 2), (-8, 9)),
    "front": ((66, 98), (20, 2), (0, 20)),
    "right": ((226, 114), (8, -9), (0, 20)),
}
# Left, top, right and bottom, in the order of the display's bits.
SEGMENTS = [
    (8, 0, 36, 8), (36, 8, 44, 36), (36, 44, 44, 72), (8, 72, 36, 80),
    (0, 44, 8, 72), (0, 8, 8, 36), (8, 36, 36, 44),
]  # fmt: skip
LIT, UNLIT, AMBER = (255, 70, 50), (44, 22, 22), (255, 210, 63)


def scaled(*numbers):
    return [number * SMOOTHING for number in numbers]


def draw_cube(draw, picture):
    for face, (corner, along, down) in FACES.items():
        for row in range(SIZE):
            for col in range(SIZE):
                points = [
                    corner[axis] + (col + right) * along[axis] + (row + lower) * down[axis]
                    for right, lower in ((0, 0), (1, 0), (1, 1), (0, 1))
                    for axis in (0, 1)
                ]
                start = offset(face, row, col)
                draw.polygon(scaled(*points), tuple(picture[start : start + 3]), (18, 18, 20), SMOOTHING)


def draw_clock(draw, digits):
    draw.rounded_rectangle(scaled(380, 36, 670, 152), 10 * SMOOTHING, "black")
    for x, shape in zip((400, 458, 548, 606), digits.segments, strict=True):
        for bit, (left, top, right, bottom) in enumerate(SEGMENTS):
            box = scaled(x + left, 54 + top, x + right, 54 + bottom)
            draw.rounded_rectangle(box, 4 * SMOOTHING, LIT if shape >> bit & 1 else UNLIT)
    for y in (74, 106):
        draw.ellipse(scaled(521, y, 529, y + 8), LIT if digits.colon else UNLIT)


def frame(rig, caption, held=None):
    image = Image.new("RGB", scaled(WIDTH, HEIGHT), GROUND)
    draw = ImageDraw.Draw(image)
    draw_cube(draw, rig.board.picture())
    draw_clock(draw, rig.board.digits())
    for half, x in (("front", 455), ("back", 595)):
        draw.circle(scaled(x, 224), 46 * SMOOTHING, AMBER if half == held else (84, 88, 100))
        draw.text(scaled(x, 224), half.upper(), "black" if half == held else TEXT, FONT, "mm")
    draw.text(scaled(WIDTH / 2, 312), caption, TEXT, FONT, "mm")
    return image.reduce(SMOOTHING)


def caption_for(game, option):
    if game.phase == "judge":
        return f"{option.half.upper()} says who won the round."
    return f"The opponent plays {game.cube}. The manual says {option.half.upper()} at :{option.second:02}."


def frames():
    """Each with its milliseconds. The waits for a second are cut to their last two."""
    rig = Rig()
    rig.command(Start(level="full", seed=SEED))
    while rig.snapshot.status == "running":
        rig.advance(1.6)
        advice = soonest(rig.snapshot.run, rig.now, lead=3)
        option, caption = advice.option, caption_for(rig.snapshot.run.game, advice.option)
        if rig.snapshot.run.game.timed:
            for early in (2, 1):
                rig.wait_for((option.second + early) % 60)
                yield frame(rig, caption), 700
            rig.wait_for(option.second)
        yield frame(rig, caption), 300 if rig.snapshot.run.game.timed else 1300
        rig.press(option.half)
        yield frame(rig, caption, option.half), 400
    for _ in range(8):
        yield frame(rig, "Three wins, not all in a row: solved."), 300
        rig.advance(0.3)
    yield frame(rig, "Three wins, not all in a row: solved."), 2000
    rig.close()


def main():
    (first, *rest), durations = zip(*frames(), strict=True)
    first.save(IMAGES / "play.gif", save_all=True, append_images=rest, duration=list(durations), loop=0)


if __name__ == "__main__":
    main()
