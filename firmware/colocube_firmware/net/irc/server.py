"""Where the bot connects, and as whom."""

import re
import socket
import ssl
from dataclasses import dataclass, field

from colocube_firmware.common.errors import BadInput, quoted
from colocube_firmware.net.irc import wire

MAX_CHANNELS = 10
MAX_PASSWORD = 200
TIMEOUT = 30.0

_NICK = re.compile(r"[A-Za-z\[\]\\`_^{|}][A-Za-z0-9\[\]\\`_^{|}-]{0,29}")
_CHANNEL = re.compile(rb"[#&+!][^ ,\x07]{1,49}")


@dataclass(frozen=True)
class Server:
    host: str
    port: int
    channels: tuple[str, ...]
    nick: str = "colocube"
    encoding: str = "utf-8"
    tls: ssl.SSLContext | None = None
    sasl_login: str | None = None
    password: str | None = field(default=None, repr=False)
    channel_key: str = field(default="", repr=False)

    def __post_init__(self) -> None:
        if mistakes := self._mistakes():
            raise BadInput(*mistakes)

    def _mistakes(self) -> list[str]:
        mistakes = [
            f"{quoted(name)} is not a channel: a name starts with #, has no space or comma, "
            f"and can be written in at most 50 bytes of {self.encoding}."
            for name in self.channels
            if not (self._is_sendable(name) and _CHANNEL.fullmatch(wire.encode(name, self.encoding)))
        ]
        if not re.fullmatch(r"[\w.:%-]{1,253}", self.host):
            mistakes.append(f"{quoted(self.host)} is not a host name or an address.")
        if not 1 <= len(self.channels) <= MAX_CHANNELS:
            mistakes.append(f"The bot sits in 1 to {MAX_CHANNELS} channels, not {len(self.channels)}.")
        if not _NICK.fullmatch(self.nick):
            mistakes.append(
                f"{quoted(self.nick)} is not a nickname: use a letter, then up to 29 letters or digits."
            )
        if self.password and not (
            self._is_sendable(self.password) and len(self.password.encode()) <= MAX_PASSWORD
        ):
            mistakes.append(f"The password must be one line of at most {MAX_PASSWORD} bytes.")
        if not re.fullmatch(r"[!-+\--9;-~]{0,50}", self.channel_key):
            mistakes.append(
                "The channel key must be at most 50 ASCII characters, with no space, comma or colon."
            )
        if self.sasl_login and not re.fullmatch(r"[!-~]{1,40}", self.sasl_login):
            mistakes.append(f"{quoted(self.sasl_login)} is not an account name.")
        if self.sasl_login and not self.password:
            mistakes.append(
                "--sasl-login needs a password: set COLOCUBE_IRC_PASSWORD or give --password-file."
            )
        return mistakes

    def _is_sendable(self, text: str) -> bool:
        return text.isprintable() and wire.decode(wire.encode(text, self.encoding), self.encoding) == text

    def dial(self, address: tuple[str, int]) -> socket.socket:
        try:
            plain = socket.create_connection(address, TIMEOUT)
        except UnicodeError as error:
            raise OSError("the host name is malformed") from error
        return self.tls.wrap_socket(plain, server_hostname=self.host) if self.tls else plain
