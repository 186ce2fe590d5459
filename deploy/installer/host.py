"""What a prop's own machine gets beyond the service: a name, a lasting log, a watchdog and a network."""

import re

from . import hotspot, keyfile, wifi
from .system import System

NOTE = "boot/firmware/colocube.txt"
KEEP_NAME = "etc/cloud/cloud.cfg.d/99-colocube.cfg"
FILES = {
    # Trixie's is lost at power-off. The prop logs a few lines a run, and nothing while it waits.
    "etc/systemd/journald.conf.d/90-colocube.conf": "[Journal]\nStorage=persistent\nSystemMaxUse=64M\n",
    # A frozen kernel would hold the lock's pin. The Pi's timer counts to 15 s at most.
    "etc/systemd/system.conf.d/90-colocube.conf": "[Manager]\nRuntimeWatchdogSec=15\n",
}


def set_up(system: System, prop_id: str) -> None:
    for path, text in FILES.items():
        system.put(path, text)
    if system.has(keyfile.NMCLI):
        wifi.keep_a_spare(system)
        hotspot.keep_ready(system, prop_id)


def name(system: System) -> str:
    return (system.read("etc/hostname") or "").strip()


def rename(system: System, new: str) -> None:
    if system.has("etc/cloud"):
        system.put(KEEP_NAME, "preserve_hostname: true\n")
    hosts = re.sub(r"(?m)^127\.0\.1\.1\s.*\n?", "", system.read("etc/hosts") or "")
    system.put("etc/hosts", f"127.0.1.1 {new}\n{hosts}")
    system.put("etc/hostname", f"{new}\n")
    system.run("hostname", new)
    if system.has("usr/sbin/avahi-daemon"):
        system.run("systemctl", "try-restart", "avahi-daemon.service")
