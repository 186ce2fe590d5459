"""HTML to PDF, by a browser's own print engine."""

import os
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from colocube_firmware.common.errors import Failure, quoted

BROWSERS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
TIMEOUT_SECONDS = 180
_FLAGS = (
    "--headless",
    "--no-pdf-header-footer",
    # Without these Chromium calls home.
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
)


def write_pdf(html: str, path: Path) -> None:
    """An older file at `path` stays as it is unless the new one is complete."""
    browser = next(filter(None, map(shutil.which, BROWSERS)), None)
    if browser is None:
        raise Failure(
            "A PDF needs Chromium or Chrome on PATH, and there is none. Install one, or write HTML "
            "(-o manual.html) and print that from any browser."
        )
    # Beside the output, since a snap's Chromium can't see /tmp.
    with TemporaryDirectory(prefix="colocube-", dir=path.absolute().parent) as name:
        source, printed, profile = (Path(name, leaf) for leaf in ("page.html", "page.pdf", "profile"))
        source.write_text(html, encoding="utf-8")
        command = [browser, *_FLAGS, f"--user-data-dir={profile}", f"--print-to-pdf={printed}"]
        if os.name == "posix" and os.geteuid() == 0:
            command.append("--no-sandbox")  # Chromium won't start as root without it
        try:
            done = subprocess.run([*command, source.as_uri()], capture_output=True, timeout=TIMEOUT_SECONDS)
        except subprocess.TimeoutExpired:
            raise Failure(f"{browser} made no PDF in {TIMEOUT_SECONDS} s.") from None
        if done.returncode or not printed.exists():
            said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise Failure(f"{browser} made no PDF (exit status {done.returncode}): {quoted(said, 200)}")
        printed.replace(path)
