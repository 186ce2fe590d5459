"""The owner's logo. It is kept as a PNG drawn afresh from the upload's pixels, with nothing else in it."""

from io import BytesIO
from pathlib import Path

from colocube_firmware.common.disk import write_atomically
from colocube_firmware.common.errors import BadInput

LARGEST_UPLOAD = 5 << 20
# Decoding WebP takes 16 bytes a pixel, and a Pi may have only 512 MB.
MOST_PIXELS = {"PNG": 4096**2, "JPEG": 4096**2, "WEBP": 2048**2}
KEPT_SIZE = 512
FORMATS = {"image/png": "PNG", "image/jpeg": "JPEG", "image/webp": "WEBP"}
_PNG_END = b"IEND\xaeB`\x82"


class BadLogo(BadInput):
    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason


def logo_file(state_dir: Path) -> Path:
    return state_dir / "theme" / "logo.png"


def read_logo(state_dir: Path) -> bytes | None:
    try:
        return logo_file(state_dir).read_bytes()
    except FileNotFoundError:
        return None


def save_logo(state_dir: Path, upload: bytes, claimed_type: str) -> None:
    """The old logo stays unless the new one is whole. Raises BadLogo and OSError."""
    picture, path = _redrawn(upload, claimed_type), logo_file(state_dir)
    path.parent.mkdir(exist_ok=True)
    write_atomically(path, picture)


def _redrawn(upload: bytes, claimed_type: str) -> bytes:
    from PIL import Image, ImageOps, UnidentifiedImageError

    too_large = BadLogo("pixels", "A logo has at most 4096 by 4096 pixels, or 2048 by 2048 as WebP.")
    formats = list(FORMATS.values())
    image: Image.Image
    try:
        with Image.open(BytesIO(upload), formats=formats) as image:
            # Phones' cameras write a JPEG with more pictures behind it.
            found = "JPEG" if image.format == "MPO" else str(image.format)
            if claimed_type.startswith("image/") and FORMATS.get(claimed_type) != found:
                raise BadLogo(
                    "misnamed", f"The file is a {found} picture, but its name or type says otherwise."
                )
            if image.width * image.height > MOST_PIXELS[found]:
                raise too_large
            image.verify()
            if found == "PNG" and _PNG_END not in upload:  # Pillow doesn't read the last checksum
                raise EOFError
        with Image.open(BytesIO(upload), formats=formats) as image:
            if image.mode == "I;16":  # converting would clip all but the darkest greys to white
                image = image.point(lambda grey: grey / 257)
            image.draft(None, (KEPT_SIZE, KEPT_SIZE))
            # A converted copy is large, so it is made before shrinking only if it has to be.
            shrinks_as_it_is = image.mode in ("RGB", "RGBA") and "transparency" not in image.info
            pixels = image if shrinks_as_it_is else image.convert("RGBA")
            pixels.thumbnail((KEPT_SIZE, KEPT_SIZE))
            pixels = ImageOps.exif_transpose(pixels).convert("RGBA")
            pixels.info.clear()
            pixels.save(kept := BytesIO(), "PNG")
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        message = "The file is not a whole PNG, JPEG or WebP picture. SVG is refused: it can hold a script."
        raise BadLogo("format", message) from None
    except (OSError, EOFError, SyntaxError, ValueError, IndexError):
        raise BadLogo("damaged", "The picture is damaged or cut off.") from None
    return kept.getvalue()
