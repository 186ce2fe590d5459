"""The installer's last words: what to do next, and where to find the prop."""

from colocube_firmware.tools.doctor.needs import REINSTALL, Needs

from . import hotspot, release
from .settings import CONFIG
from .system import System

_QR = "import segno, sys; segno.make_qr(sys.argv[1], error='m').terminal(compact=True)"
# The code is drawn in its light squares, so on a white terminal it would come out inverted.
_WHITE_ON_BLACK = "\x1b[97;40m{}\x1b[0m"


def last_words(system: System, needs: Needs, name: str, reboot: bool, wifi: hotspot.Hotspot | None) -> str:
    web = needs.config.web
    user = "root, which the neopixel driver needs on this Pi" if needs.root else "an unprivileged user"
    steps = [obstacle] if wifi and (obstacle := hotspot.obstacle(system)) else []
    if wifi:
        steps.append("Reboot, and the Pi leaves your Wi-Fi to offer its own: sudo reboot")
        steps.append(f'Join the Wi-Fi "{wifi.ssid}" with the password {wifi.password}')
    elif reboot:
        steps.append("Reboot, for the changes to the boot config: sudo reboot")
    steps.append("Check the machine: sudo colocube doctor")
    if needs.model:
        steps.append("Check the wiring: sudo systemctl stop colocube; sudo colocube selftest")
        steps.append("Start the prop again: sudo systemctl start colocube")
    if web.enabled and web.token:
        steps.append(f"Show the game master's password, for the console: sudo grep ^token /{CONFIG}")
    lines = [
        f"\nColocube {name} is running as {user}, and starts at boot.",
        f"The settings are in /{CONFIG}, and the log in: journalctl -u colocube",
        "Next:",
        *(f"  {number}. {step}" for number, step in enumerate(steps, 1)),
    ]
    if web.enabled and web.port:
        sites = [f"http://{host}:{web.port}" for host in _hosts(system, web.host, bool(wifi))]
        again = REINSTALL if needs.model else f"{REINSTALL} --virtual"
        lines += [
            f"The game master's console: {' or '.join(f'{site}/console' for site in sites)}",
            f"Set the prop up on the owner's pages: {' or '.join(f'{site}/owner' for site in sites)}",
            f"Sign in there with the owner's password: {web.owner_token}",
            f"Write it down. If it is lost, run the installer again: {again}",
        ]
        if not web.loopback:
            code = release.python_says(system, name, _QR, f"{sites[0]}/owner")
            lines += map(_WHITE_ON_BLACK.format, code.splitlines())
    return "\n".join(lines)


def _hosts(system: System, host: str, own_wifi: bool) -> list[str]:
    """The surest first: not every phone looks up a .local name."""
    if host not in ("0.0.0.0", "::"):
        return [f"[{host}]" if ":" in host else host]
    addresses = [address for address in system.ask("hostname", "-I").split() if ":" not in address]
    return [*([hotspot.ADDRESS] if own_wifi else addresses), f"{system.ask('hostname', '-s')}.local"]
