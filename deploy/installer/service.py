"""Starting the unit, and telling whether it has really come up."""

import socket

from colocube_firmware.common.errors import Failure
from colocube_firmware.config import Config

from .system import System

STEADY_SECONDS = 5
PATIENCE_SECONDS = 60


def show(system: System, name: str) -> str:
    return system.ask("systemctl", "show", "--value", f"--property={name}", "colocube")


def restart(system: System, config: Config) -> None:
    """READY=1 is not enough: the console starts after it, and a bad config is ready too, to show its code."""
    system.run("systemctl", "daemon-reload")
    system.run("systemctl", "restart", "colocube")
    if system.dry_run:
        return
    process = show(system, "MainPID")
    for waited in range(1, PATIENCE_SECONDS + 1):
        system.sleep(1)
        if process == "0" or show(system, "MainPID") != process:
            raise Failure("The service started, but did not stay up.")
        if (status := show(system, "StatusText")) != "Running":
            raise Failure(f"The service started, but says: {status}")
        if waited >= STEADY_SECONDS and _console_answers(config):
            return
    raise Failure(f"The service started, but its console did not answer in {PATIENCE_SECONDS} s.")


def _console_answers(config: Config) -> bool:
    web = config.web
    if not (web.enabled and web.port):
        return True
    try:
        socket.create_connection(
            ({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(web.host, web.host), web.port), 2
        ).close()
    except OSError:
        return False
    return True
