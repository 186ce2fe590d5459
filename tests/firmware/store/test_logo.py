import random
import struct
import zlib
from io import BytesIO

import pytest
from PIL import Image, ImageCms, PngImagePlugin

from colocube_firmware.store.logo import FORMATS, BadLogo, read_logo, redrawn, save_logo

SVG = b'<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>'
HEIC = b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(99)


def saved(image, format="PNG", **options):
    image.save(file := BytesIO(), format, **options)
    return file.getvalue()


def picture(format="PNG", size=(40, 20), **options):
    return saved(
        Image.frombytes("RGB", size, random.Random(1).randbytes(3 * size[0] * size[1])), format, **options
    )


def kept(tmp_path, upload):
    (tmp_path / "upload").write_bytes(upload)
    save_logo(tmp_path, tmp_path / "upload")
    return Image.open(BytesIO(read_logo(tmp_path)))


def claiming(width, height):
    head = b"IHDR" + struct.pack(">II", width, height) + picture()[24:29]
    return picture()[:12] + head + struct.pack(">I", zlib.crc32(head)) + picture()[33:]


@pytest.mark.parametrize("format", FORMATS)
def test_each_format_is_kept_as_one_small_png(tmp_path, format):
    logo = kept(tmp_path, picture(format, (1200, 30)))
    assert (logo.format, logo.size) == ("PNG", (512, 13))
    assert [path.name for path in (tmp_path / "theme").iterdir()] == ["logo.png"]


@pytest.mark.parametrize(
    ("mode", "value", "format", "rgba"),
    [
        ("RGBA", (9, 8, 7, 100), "PNG", (9, 8, 7, 100)),
        ("LA", (9, 0), "PNG", (9, 9, 9, 0)),
        ("1", 1, "PNG", (255, 255, 255, 255)),
        ("I;16", 100 * 257, "PNG", (100, 100, 100, 255)),
        ("CMYK", (0, 255, 255, 0), "JPEG", (255, 0, 0, 255)),
    ],
)
def test_colours_survive_however_the_file_holds_them(tmp_path, mode, value, format, rgba):
    assert kept(tmp_path, saved(Image.new(mode, (8, 8), value), format)).getpixel((4, 4)) == rgba


def test_a_phones_photo_is_turned_upright(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    assert kept(tmp_path, saved(Image.new("RGB", (5712, 4284)), "JPEG", exif=exif)).size == (384, 512)


def test_colours_are_read_by_the_files_own_profile(tmp_path):
    srgb = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    swapped = srgb.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    logo = kept(tmp_path, saved(Image.new("RGB", (8, 8), "red"), icc_profile=swapped))
    assert logo.getpixel((4, 4)) == pytest.approx((0, 0, 255, 255), abs=2)


def test_nothing_but_the_pixels_is_kept(tmp_path):
    notes = PngImagePlugin.PngInfo()
    notes.add_text("note", SVG)
    kept(tmp_path, picture(pnginfo=notes) + SVG)
    assert b"script" not in read_logo(tmp_path)


@pytest.mark.parametrize(
    ("upload", "reason"),
    [
        (b"", "format"),
        (SVG, "format"),
        (HEIC, "format"),
        (picture("GIF"), "format"),
        (claiming(4097, 4096), "pixels"),
        (claiming(1, 4096**2), "pixels"),
        (saved(Image.new("RGB", (2049, 2048)), "WEBP", method=0), "pixels"),
        (saved(Image.new("L", (2049, 2048)), "JPEG", progressive=True), "pixels"),
        (claiming(10_000, 10_000), "pixels"),
        (claiming(60_000, 60_000), "pixels"),
        (picture()[:200] + b"?" + picture()[201:], "damaged"),
    ],
    ids=range(11),
)
@pytest.mark.filterwarnings("ignore::PIL.Image.DecompressionBombWarning")
def test_a_refusal_has_its_reason_and_leaves_the_old_logo(tmp_path, upload, reason):
    (tmp_path / "theme").mkdir()
    (tmp_path / "theme/logo.png").write_bytes(old := picture())
    with pytest.raises(BadLogo) as refused:
        kept(tmp_path, upload)
    assert (refused.value.reason, read_logo(tmp_path)) == (reason, old)


@pytest.mark.parametrize("format", FORMATS)
def test_a_file_is_refused_wherever_it_is_cut_off(format):
    whole = picture(format)
    for length in [*range(0, len(whole), 23), *range(len(whole) - 16, len(whole))]:
        with pytest.raises(BadLogo):
            redrawn(BytesIO(whole[:length]))
