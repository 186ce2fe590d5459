"""Cubes wired at random, and an owner who sees only their LEDs and the pictures on offer."""

from colocube_hardware.layout import FACES, offset
from colocube_hardware.wiring import PIXEL_ORDERS, CubeSpec


def any_wiring(chance):
    def flags():
        return [chance.random() < 0.5 for _ in FACES]

    return {
        "chain": chance.sample(FACES, len(FACES)),
        "rotation": chance.choices((0, 90, 180, 270), k=len(FACES)),
        "serpentine": flags(),
        "mirrored": flags(),
        "pixel_order": chance.choice(PIXEL_ORDERS),
    }


def changed(cube, keys):
    lists = {name: tuple(value) if isinstance(value, list) else value for name, value in keys.items()}
    return type(cube)(**vars(cube) | lists)


def any_cube(chance, body="panels"):
    return changed(CubeSpec(body=body), any_wiring(chance))


def eye(pixels):
    """Which colours each LED has, however bright."""
    return [tuple(level > 0 for level in pixels[n : n + 3]) for n in range(0, len(pixels), 3)]


def color_blind_eye(pixels):
    """Red and green are one hue. Green is known only by outshining another patch of that hue."""
    leds = [pixels[n : n + 3] for n in range(0, len(pixels), 3)]
    light = [0 if blue else red + 2 * green for red, green, blue in leds]
    return [
        (bool(led[2]), any(led[:2]), 0 < glow == max(light)) for led, glow in zip(leds, light, strict=True)
    ]


def on_face(board, face, eye=eye):
    return eye(board.picture()[offset(face, 0, 0) :][:192])


def matching(board, face, pictures, eye=eye):
    """The place of the picture that the face shows, or None. With no face: of a plain colour, or the mix."""
    offered = [eye(picture) for picture in pictures]
    if face:
        seen = on_face(board, face, eye)
        assert offered.count(seen) <= 1
        return offered.index(seen) if seen in offered else None
    seen = [led for each in FACES for led in on_face(board, each, eye) if any(led)]
    if len(set(seen)) > 1:
        return next(place for place, picture in enumerate(offered) if len(set(picture)) > 1)
    return offered.index(seen[:1] * 64)
