"""The cube's faces as this prop draws them, paled so that red and blue survive in grey."""

from colocube_hardware.layout import FACES, SIZE, offset

Faces = dict[str, list[tuple[int, int, str]]]
"""By face: the row, column and colour of each lit pixel."""


def paled(picture: bytes) -> Faces:
    faces: Faces = {}
    for face in FACES:
        for row, column in (divmod(index, SIZE) for index in range(SIZE * SIZE)):
            at = offset(face, row, column)
            if any(rgb := picture[at : at + 3]):
                pale = bytes(channel + (255 - channel) * max(rgb) // 500 for channel in rgb)
                faces.setdefault(face, []).append((row, column, f"#{pale.hex()}"))
    return faces
