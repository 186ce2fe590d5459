"""The owner's logo. It is kept as a PNG drawn afresh from the upload's pixels, with nothing else in it.

A process of its own does the drawing, since the service would never give that memory back.
"""

import os
import struct
import subprocess
import sys
from contextlib import suppress
from io import BytesIO
from math import ceil
from pathlib import Path
from typing import IO, TYPE_CHECKING

from colocube_firmware.common.disk import write_atomically
from colocube_firmware.common.errors import BadInput
from colocube_firmware.common.words import Text

if TYPE_CHECKING:
    from PIL.Image import Image

LARGEST_UPLOAD = 16 << 20
_LARGEST_BUT_FOR_JPEG = 5 << 20  # the others' decoders hold the file too
_MOST_SECONDS = 120
KEPT_SIZE = 512
FORMATS = ("PNG", "JPEG", "WEBP")
# A Pi may have only 512 MB, so no picture may take over 64 MiB to decode. A plain JPEG is decoded at an
# eighth of its size and a still PNG takes 4 bytes a pixel. The rest take up to 16.
_MOST_IN_A_JPEG, _MOST_IN_A_PNG, _MOST_PIXELS = 8192**2, 4096**2, 2048**2
_LONGEST_SIDE = 16384
_MOST_PNG_TEXT = 4 << 20
_PNG_END = b"IEND\xaeB`\x82"
_REASONS = {
    "bytes": Text("A JPEG may have 16 MiB at most, and another picture 5 MiB."),
    "pixels": Text("The picture has too many pixels. Make it 2048 by 2048 or smaller."),
    "format": Text("The file is not a whole PNG, JPEG or WebP picture. Save it as one of those."),
    "damaged": Text("The picture is damaged or cut off."),
}


class BadLogo(BadInput):
    def __init__(self, reason: str) -> None:
        super().__init__(_REASONS[reason])
        self.reason = reason


def logo_file(state_dir: Path) -> Path:
    return state_dir / "theme" / "logo.png"


def read_logo(state_dir: Path) -> bytes | None:
    try:
        return logo_file(state_dir).read_bytes()
    except FileNotFoundError:
        return None


def save_logo(state_dir: Path, upload: Path) -> None:
    """The old logo stays unless the new one is whole. Raises BadLogo and OSError."""
    command = [sys.executable, "-P", "-m", __name__, str(upload)]
    env = os.environ | {"MALLOC_MMAP_THRESHOLD_": "131072"}  # or glibc keeps what checking the file took
    try:
        drawn = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, env=env, timeout=_MOST_SECONDS
        )
    except subprocess.TimeoutExpired:
        raise BadLogo("damaged") from None
    if drawn.returncode:
        reason = drawn.stdout.decode(errors="replace")
        raise BadLogo(reason if reason in _REASONS else "damaged")
    logo_file(state_dir).parent.mkdir(exist_ok=True)
    write_atomically(logo_file(state_dir), drawn.stdout)


def redrawn(file: IO[bytes]) -> bytes:
    from PIL import ExifTags, Image, ImageOps, PngImagePlugin, UnidentifiedImageError

    PngImagePlugin.MAX_TEXT_MEMORY = _MOST_PNG_TEXT
    try:
        _check(file)
        with Image.open(file, formats=FORMATS) as image:
            scale = min(1, KEPT_SIZE / max(image.size))
            size = (max(1, round(image.width * scale)), max(1, round(image.height * scale)))
            image.draft(None, size)
            turn = image.getexif().get(ExifTags.Base.Orientation, 1)
            pixels = _shrunk(image, size)
        pixels.getexif()[ExifTags.Base.Orientation] = turn
        pixels = ImageOps.exif_transpose(pixels)
        pixels.info.clear()
        pixels.save(kept := BytesIO(), "PNG")
    except Image.DecompressionBombError:
        raise BadLogo("pixels") from None
    except UnidentifiedImageError:
        raise BadLogo("format") from None
    except (OSError, EOFError, SyntaxError, ValueError, IndexError, struct.error):
        raise BadLogo("damaged") from None
    return kept.getvalue()


def _check(source: IO[bytes]) -> None:
    from PIL import Image

    upload = source.read()
    if upload.startswith(b"\x89PNG") and upload.find(b"acTL", 0, upload.find(b"IDAT")) > 0:
        width, height = struct.unpack_from(">II", upload, 16)  # merely opening an animation fills a frame
        if width * height > _MOST_PIXELS:
            raise BadLogo("pixels")
    with Image.open(file := BytesIO(upload), formats=FORMATS) as image:
        is_jpeg = image.format in ("JPEG", "MPO")  # a phone puts more pictures behind its JPEG
        if len(upload) > _LARGEST_BUT_FOR_JPEG and not is_jpeg:
            raise BadLogo("bytes")
        most = _MOST_IN_A_PNG if image.format == "PNG" else _MOST_PIXELS
        if is_jpeg and "progressive" not in image.info:
            # Pillow has just read the first scan's header. Unless that has every colour, all scans are held.
            one_scan = upload.startswith(b"\xff\xda", file.tell() - 8 - 2 * len(image.getbands()))
            most = _MOST_IN_A_JPEG if one_scan else most
        if image.width * image.height > most or max(image.size) > _LONGEST_SIDE:
            raise BadLogo("pixels")
        image.verify()
        if image.format == "PNG" and _PNG_END not in upload:  # Pillow doesn't read the last checksum
            raise EOFError


def _shrunk(image: "Image", size: tuple[int, int]) -> "Image":
    """Strip by strip, since each converted copy of the whole would be as large again."""
    from PIL import Image

    to_screen = None
    if (profile := image.info.get("icc_profile")) and image.mode in ("CMYK", "RGB", "RGBA"):
        from PIL import ImageCms

        with suppress(ImageCms.PyCMSError):  # browsers also pass over a profile that doesn't fit
            mode = "RGBA" if image.mode == "RGBA" else "RGB"
            to_screen = ImageCms.buildTransform(
                BytesIO(profile), ImageCms.createProfile("sRGB"), image.mode, mode
            )
    factor = max(1, max(image.size) // KEPT_SIZE)
    reduced = Image.new("RGBA", (ceil(image.width / factor), ceil(image.height / factor)))
    rows = 8 * factor
    for top in range(0, image.height, rows):
        strip = image.crop((0, top, image.width, min(top + rows, image.height)))
        if strip.mode == "I;16":  # converting would clip all but the darkest greys to white
            strip = strip.point(lambda grey: grey / 257)
        elif to_screen and "transparency" not in image.info:
            strip = to_screen.apply(strip)
        reduced.paste(strip.convert("RGBA").reduce(factor), (0, top // factor))
    image.close()
    return reduced.resize(size)


if __name__ == "__main__":
    try:
        with open(sys.argv[1], "rb") as source:
            sys.stdout.buffer.write(redrawn(source))
    except BadLogo as bad:
        sys.stdout.write(bad.reason)
        sys.exit(1)
