"""Certificates as owners make them, by the commands of the mosquitto-tls manual page."""

import shutil
import subprocess

import pytest


def homemade_authority(folder, name):
    """An authority with no key usage, and a key and certificate that has `name` only as its common name."""
    if not shutil.which("openssl"):
        pytest.skip("needs openssl")
    key = "-nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256"  # quicker to make than the manual's RSA
    for command in (
        f"req -new -x509 -days 2 -extensions v3_ca -keyout ca.key -out ca.crt -subj /CN=Room {key}",
        f"req -new -keyout server.key -out server.csr -subj /CN={name} {key}",
        "x509 -req -in server.csr -CA ca.crt -CAkey ca.key -CAcreateserial -out server.crt -days 2",
    ):
        subprocess.run(["openssl", *command.split()], cwd=folder, check=True, capture_output=True)
    both = folder / "both.pem"
    both.write_text((folder / "server.key").read_text() + (folder / "server.crt").read_text())
    return folder / "ca.crt", both
