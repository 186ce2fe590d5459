"""Keeps the machine's speed out of the tests' results.

A test waits for a condition, and gives up only after PATIENCE. The product's own time limits are raised to
match, and a test that is about one of them sets it itself. As a program, this is `colocube` so raised.
"""

from importlib import import_module

PATIENCE = 120

_LIMITS = {
    "colocube_firmware.net.link": ["DISK_SECONDS"],
    "colocube_firmware.net.web.access": ["WRONG_TOKEN_SECONDS"],
    "colocube_firmware.net.web.api.runs": ["STALLED_SECONDS"],
    "colocube_firmware.net.web.arguments": ["BODY_SECONDS"],
    "colocube_firmware.net.web.connections": ["IDLE_SECONDS"],
    "colocube_firmware.net.web.feed": ["PING_SECONDS"],
    "colocube_firmware.net.web.owner.settings.routes": ["BODY_SECONDS"],
    "colocube_firmware.net.web.owner.system.jobs": ["TAKE_SECONDS"],
    "colocube_firmware.net.web.sign_ins": ["DISK_SECONDS"],
    "colocube_firmware.net.web.spectator.best_times": ["KEPT_SECONDS"],
    "colocube_firmware.service.network": ["CLOSING_SECONDS"],
    "colocube_firmware.service.speaker": ["FIRST_WORD_SECONDS", "SILENT_SECONDS"],
    "colocube_firmware.store.writer": ["WAIT_SECONDS"],
    "colocube_hardware.speaker": ["STALL_SECONDS"],
}


def raise_limits():
    # All are imported first, as some take a limit from another.
    modules = {import_module(module): names for module, names in _LIMITS.items()}
    for module, names in modules.items():
        for name in names:
            setattr(module, name, max(getattr(module, name), PATIENCE))


if __name__ == "__main__":
    from colocube_firmware.cli import main

    raise_limits()
    main()
