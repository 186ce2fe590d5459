"""What the sign's QR codes hold. Everyone who walks past can read them, so the token is kept out."""

from typing import NamedTuple
from urllib.parse import unquote, urlsplit

import segno
from segno.helpers import make_wifi_data

from colocube_engine.modules import uses_book
from colocube_firmware.common.addresses import HOTSPOT_ADDRESS
from colocube_firmware.common.errors import BadInput
from colocube_firmware.config import Config

LONGEST_URL = 120


class Wifi(NamedTuple):
    name: str
    password: str | None

    def payload(self) -> str:
        return make_wifi_data(self.name, self.password, "WPA" if self.password else None)


def qr_svg(payload: str) -> str:
    code = segno.make_qr(payload, error="q", encoding="utf-8")
    return code.svg_inline(omitsize=True, svgclass="qr", lineclass=None, light="#fff")


def has_open_page(config: Config) -> bool:
    return config.web.expert or config.book.public or not uses_book(config.rules(config.prop.level))


def players_url(config: Config, base: str | None) -> str | None:
    """The expert's page if the prop serves it, else the manual; None if neither is open to players."""
    web = config.web
    if not web.enabled:
        if base is not None:
            raise BadInput("--url: this prop serves no pages, as web.enabled is false.")
        return None
    if not has_open_page(config):
        if base is not None:
            raise BadInput(
                "--url: the sign has no page to point at. The manual holds the code book, which is secret "
                "while book.public is false, and web.expert is false."
            )
        return None
    if base is None:
        if web.port == 0:
            raise BadInput("web.port is 0, so the port changes at every start. Set a port, or give --url.")
        base = f"http://{HOTSPOT_ADDRESS}:{web.port}"
    _check_address(base)
    base = base.rstrip("/").removesuffix("/expert").removesuffix("/manual")
    if web.token in unquote(urlsplit(base).path).split("/"):
        raise BadInput("--url holds the console's token, which the sign would show to everyone.")
    return f"{base}/{'expert' if web.expert else 'manual'}"


def checked_wifi(config: Config, name: str | None, password: str | None) -> Wifi | None:
    if name is None:
        if password is not None:
            raise BadInput("--wifi-password needs --wifi-name.")
        return None
    if not (name.isprintable() and 1 <= len(name.encode()) <= 32):
        raise BadInput("--wifi-name: a network's name is 1 to 32 bytes of printable text.")
    if password is not None and not (
        password.isascii() and password.isprintable() and 8 <= len(password) <= 63
    ):
        raise BadInput("--wifi-password: a WPA password is 8 to 63 printable ASCII characters.")
    if config.web.token and config.web.token in (name, password):
        raise BadInput("The Wi-Fi's name or password is also web.token, and the sign is public. Change one.")
    return Wifi(name, password)


def _check_address(url: str) -> None:
    try:
        parts = urlsplit(url)
        sound = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        sound = False
    # The value is not quoted back: a console link, pasted by mistake, carries the token.
    if not (sound and url.isprintable() and len(url) <= LONGEST_URL) or set(url) & set("?#@ "):
        raise BadInput(
            f"--url: give the prop's plain address, such as http://{HOTSPOT_ADDRESS}:8080, in at most "
            f'{LONGEST_URL} characters and without "?", "#" or "@".'
        )
