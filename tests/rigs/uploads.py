"""The service's peak memory, with its decoder's, under the worst upload of each kind: make uploads"""

import asyncio
import io
import json
import random
import re
import sqlite3
import struct
import sys
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image, PngImagePlugin

from colocube_firmware.config import Config
from colocube_firmware.render.sounds import LARGEST_UPLOAD as LARGEST_SOUND
from colocube_firmware.store.backup import MANIFEST
from colocube_firmware.store.logo import LARGEST_UPLOAD as LARGEST_LOGO
from colocube_firmware.tools.bench.scenarios import Bench
from colocube_firmware.tools.bench.subject import _OWNER_TOKEN, launch
from tests.firmware.store.backups import members

MOST_MIB = 150
LOGO, SOUND, RESTORE = ("PUT", "/api/theme/logo"), ("PUT", "/api/sounds/loop"), ("POST", "/api/restore")


def picture(mode, size, format, **options):
    """Padded to the largest file that is taken."""
    Image.new(mode, size).save(file := io.BytesIO(), format, **options)
    return file.getvalue().ljust(LARGEST_LOGO if format == "JPEG" else 5 << 20, b"\0")


def wordy_png():
    notes = PngImagePlugin.PngInfo()
    for n in range(60):
        notes.add_text(str(n), "x" * 10**6, zip=True)
    return picture("RGBA", (4096, 4096), "PNG", pnginfo=notes)


def wav(seconds, rate, width):
    size = seconds * rate * 2 * width
    form = struct.pack("<IHHIIHH", 16, 1, 2, rate, rate * 2 * width, 2 * width, 8 * width)
    head = b"RIFF" + struct.pack("<I", size + 36) + b"WAVEfmt " + form + b"data" + struct.pack("<I", size)
    assert size < LARGEST_SOUND
    return head + bytes(size)


def zipped(files):
    with ZipFile(file := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def full_theme(files):
    noise = random.Random(1).randbytes(1 << 20) + bytes(15 << 20)
    return zipped(files | {f"theme/{n}.bin": noise for n in range(16)})


def long_value(files, folder):
    (history := folder / "long.db").write_bytes(files["colocube.db"])
    with closing(sqlite3.connect(history)) as database, database:
        database.execute("INSERT INTO memory VALUES ('long', ?)", [json.dumps("x" * 10**8)])
    return zipped(files | {"colocube.db": history.read_bytes()})


def uploads(files, folder):
    yield "PNG, 1 x 16,777,216", LOGO, picture("L", (1, 4096**2), "PNG"), 400
    yield "PNG with 60 MB of text", LOGO, wordy_png(), 400
    yield "PNG, 4096 x 4096", LOGO, picture("RGBA", (4096, 4096), "PNG"), 200
    yield "PNG, 1024 x 16384", LOGO, picture("RGBA", (1024, 16384), "PNG"), 200
    yield "WebP, 2048 x 2048", LOGO, picture("RGBA", (2048, 2048), "WEBP", lossless=True, method=0), 200
    yield "JPEG, 8192 x 8192", LOGO, picture("RGB", (8192, 8192), "JPEG"), 200
    yield "progressive CMYK JPEG", LOGO, picture("CMYK", (2048, 2048), "JPEG", progressive=True), 200
    yield "WAV, 4 minutes, 48 kHz, 32 bits", SOUND, wav(240, 48_000, 4), 200
    yield "WAV, 100 minutes", SOUND, wav(6000, 8000, 1), 400
    yield "backup with 256 MiB of theme", RESTORE, full_theme(files), 200
    yield "backup with a value of 100 MB", RESTORE, long_value(files, folder), 400
    yield (
        "zip of 50,000 files",
        RESTORE,
        zipped({MANIFEST: "{}"} | dict.fromkeys(map(str, range(50_000)), "")),
        400,
    )


def peak_mib(pid):
    with suppress(OSError, TypeError):  # it has just ended
        return int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())[1]) / 1024
    return 0


def files_mib(pid):
    """How much of each library and program is in its memory."""
    held = Counter()
    with suppress(OSError):
        maps = Path(f"/proc/{pid}/smaps").read_text()
        for path, size in re.findall(r" r[-x]{2}p .* (/\S+)\n(?:.*\n)*?Rss: +(\d+)", maps):
            held[path] += int(size) / 1024
    return held


def decoders(pid):
    found = []
    with suppress(OSError):
        for children in Path(f"/proc/{pid}/task").glob("*/children"):
            found += [
                c for c in children.read_text().split() if "\0-P\0" in Path(f"/proc/{c}/cmdline").read_text()
            ]
    return found


async def measure(folder):
    """One service takes them all, so whatever one leaves behind counts against the next."""
    fine = True
    async with launch(Bench(Config(), folder, False, 0).config(), folder, on_pi=False) as subject:
        pid, http = subject.process.pid, subject.http
        http.headers["Authorization"] = f"Bearer {_OWNER_TOKEN}"
        await (
            await http.post(f"{subject.url}/api/theme/preview", json={})
        ).read()  # as the theme's page does
        files = members(await (await http.get(f"{subject.url}/api/backup")).read())
        print(f"{peak_mib(pid):4.0f} MiB  before any upload")
        for name, (method, path), body, expected in uploads(files, folder):
            Path(f"/proc/{pid}/clear_refs").write_text("5")  # starts the peak afresh
            sending = asyncio.ensure_future(
                http.request(method, subject.url + path, data=io.BytesIO(body), timeout=300)
            )
            decoder, libraries = 0, Counter()
            while not sending.done():
                for child in decoders(pid):
                    decoder, libraries = max(decoder, peak_mib(child)), libraries | files_mib(child)
                await asyncio.sleep(0.005)
            shared = (libraries & files_mib(pid)).total()  # Python and libc are in memory once
            peak, status = peak_mib(pid) + decoder - shared, sending.result().status
            fine &= (ok := peak <= MOST_MIB and status == expected)
            print(f"{peak:4.0f} MiB  {name}: {status}{'' if ok else '  FAILED'}", flush=True)
    return fine


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        sys.exit(not asyncio.run(measure(Path(scratch))))
