"""The IRC bot: a table in each channel, kept across reconnections."""

import logging
import secrets
import ssl
import time
from collections.abc import Callable
from typing import Any

from irc.client import Reactor, ServerConnectionError
from irc.strings import lower

from colocube_firmware.common.errors import Failure, quoted
from colocube_firmware.dice.referee.referee import Referee, Refusal
from colocube_firmware.net.irc import wire
from colocube_firmware.net.irc.connection import Connection
from colocube_firmware.net.irc.pacing import Outbox, speakers
from colocube_firmware.net.irc.server import Server

FIRST_TRIES = 3
LONGEST_RETRY = 60.0
CHECK_EVERY = 60.0
LONGEST_SILENCE = 150.0

_REFUSED_JOINS = (
    "bannedfromchan", "inviteonlychan", "badchannelkey", "channelisfull", "nosuchchannel", "toomanychannels",
    "nochanmodes", "cannotsendtochan",
)  # fmt: skip

log = logging.getLogger(__name__)


class _Reactor(Reactor):  # type: ignore[misc]
    connection_class = Connection


class Bot:
    def __init__(
        self,
        server: Server,
        language: str = "en",
        pace: float = 1.0,
        seed: int | None = None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """`pace` is the seconds between lines. Without a seed, nobody can foretell the dice."""
        self._server = server
        self._clock = clock
        self._channels = {lower(name): name for name in server.channels}
        self._referees = {
            key: Referee(secrets.randbits(128) if seed is None else seed, language, lower)
            for key in self._channels
        }
        self._joined: set[str] = set()
        self._kicked: set[str] = set()
        self._outbox = Outbox(pace)
        self._speakers = speakers(2 * pace)
        self._reactor = _Reactor()
        self._connection: Connection = self._reactor.server()
        self._connection.speak(server.encoding)
        self._welcomed = self._ever_welcomed = self._closed = False
        self._failures = self._nicks_tried = 0
        self._complaint = ""
        self._retry_at = self._heard_at = self._check_at = clock()
        handlers: dict[str, Callable[[Any], None]] = {
            "all_raw_messages": self._on_anything,
            "welcome": self._on_welcome,
            "nicknameinuse": self._on_nick_taken,
            "unavailresource": self._on_nick_taken,
            "join": self._on_join,
            "part": self._on_part,
            "kick": self._on_kick,
            "invite": self._on_invite,
            "nick": self._on_nick,
            "pubmsg": self._on_message,
            "disconnect": self._on_disconnect,
            **dict.fromkeys(
                ("error", "erroneusnickname", "passwdmismatch", "login_failed"), self._on_turned_away
            ),
            **dict.fromkeys(_REFUSED_JOINS, self._on_refused),
        }
        for name, handler in handlers.items():
            self._reactor.add_global_handler(name, lambda _, event, handler=handler: handler(event))

    def step(self, timeout: float = 1.0) -> None:
        """Does what is due, then waits for the server. Raises Failure if it never lets the bot in."""
        if self._connection.is_connected():
            self._keep_alive()
        elif self._failures >= FIRST_TRIES and not self._ever_welcomed:
            raise Failure(f"Cannot get into {self._server.host} port {self._server.port}: {self._complaint}")
        elif self._clock() >= self._retry_at:
            self._connect()
        while due := self._outbox.take(self._joined, self._clock()):
            self._connection.privmsg(self._channels[due[0]], due[1])
        self._reactor.process_once(min(timeout, self._outbox.wait(self._joined, self._clock())))

    def close(self) -> None:
        self._closed = True
        self._connection.disconnect("The table is closed")

    # Staying connected

    def _connect(self) -> None:
        server = self._server
        self._complaint, self._nicks_tried = "", 0
        try:
            self._connection.connect(
                server.host,
                server.port,
                server.nick,
                server.password,
                username="colocube",
                ircname="Colocube dice table",
                connect_factory=server.dial,
                sasl_login=server.sasl_login,
            )
        except ServerConnectionError as error:
            if isinstance(error.__cause__, ssl.SSLError) and not self._ever_welcomed:
                self._failures = FIRST_TRIES  # a mistake in the options, which waiting will not mend
            self._lost(_explained(error.__cause__ or error))
        self._heard_at = self._clock()

    def _keep_alive(self) -> None:
        now = self._clock()
        if now - self._heard_at > LONGEST_SILENCE:
            self._connection.disconnect("the server has stopped answering")
        elif self._welcomed and now >= self._check_at:
            self._check_at = now + CHECK_EVERY
            for key, name in self._channels.items():
                if key not in self._joined | self._kicked:
                    self._connection.join(name, self._server.channel_key)
            self._connection.ping("colocube")

    def _lost(self, cause: str) -> None:
        self._complaint = self._complaint or cause
        self._welcomed = False
        self._joined.clear()
        delay = min(2.0 ** min(self._failures, 10), LONGEST_RETRY)
        self._failures += 1
        self._retry_at = self._clock() + delay
        if self._ever_welcomed or self._failures < FIRST_TRIES:
            log.warning("Not connected: %s. Trying again in %d s.", self._complaint, delay)

    def _on_disconnect(self, event: Any) -> None:
        if not self._closed:
            self._lost(event.arguments[0])

    def _on_anything(self, _: Any) -> None:
        self._heard_at = self._clock()

    def _on_welcome(self, _: Any) -> None:
        log.info("Connected to %s as %s.", self._server.host, quoted(self._connection.get_nickname()))
        self._welcomed = self._ever_welcomed = True
        self._check_at = self._clock()

    def _on_nick_taken(self, _: Any) -> None:
        if not self._welcomed:
            # Nine characters are all that every server allows.
            self._nicks_tried += 1
            self._connection.nick(f"{self._server.nick[:7]}{self._nicks_tried}")

    def _on_turned_away(self, event: Any) -> None:
        reason = event.arguments or event.target or ""
        reason = reason if isinstance(reason, str) else reason[-1]
        self._complaint = f"the server says {quoted(reason, 120)}"
        self._connection.disconnect()

    # The channels

    def _is_me(self, nick: str) -> bool:
        return bool(lower(nick) == lower(self._connection.get_nickname()))

    def _on_join(self, event: Any) -> None:
        key = lower(event.target)
        if self._is_me(event.source.nick) and key in self._referees:
            log.info("Joined %s.", self._channels[key])
            self._failures = 0
            self._joined.add(key)
            if not self._outbox.is_full(key):
                self._post(key, self._referees[key].status())

    def _on_part(self, event: Any) -> None:
        if self._is_me(event.source.nick):
            self._joined.discard(lower(event.target))

    def _on_kick(self, event: Any) -> None:
        key = lower(event.target)
        if self._is_me(event.arguments[0]) and key in self._joined:
            log.warning("Kicked from %s. Invite the bot to bring it back.", self._channels[key])
            self._joined.remove(key)
            self._kicked.add(key)

    def _on_invite(self, event: Any) -> None:
        key = lower(event.arguments[0])
        if key in self._referees and key not in self._joined:
            self._kicked.discard(key)
            self._connection.join(self._channels[key], self._server.channel_key)

    def _on_refused(self, event: Any) -> None:
        log.warning("The server refuses: %s", quoted(" ".join(event.arguments), 160))

    def _on_nick(self, event: Any) -> None:
        for referee in self._referees.values():
            referee.rename(event.source.nick, event.target)

    def _on_message(self, event: Any) -> None:
        key, nick, now = lower(event.target), event.source.nick, self._clock()
        if key not in self._referees or self._outbox.is_full(key) or self._speakers.wait(now, lower(nick)):
            return
        try:
            lines = self._referees[key].hear(wire.unformatted(event.arguments[0]), nick, now)
        except Refusal as refusal:
            if refusal.maybe_talk:
                return
            lines = [str(refusal)]
        self._speakers.spend(now, lower(nick))
        self._post(key, lines)

    def _post(self, key: str, lines: list[str]) -> None:
        self._outbox.add(key, (piece for line in lines for piece in wire.split(line, self._server.encoding)))


def _explained(error: BaseException) -> str:
    if isinstance(error, ssl.SSLCertVerificationError):
        return f"its certificate is not trusted ({error.verify_message}); for a private one, give --ca-file"
    if isinstance(error, ssl.SSLError):
        return f"TLS failed ({error.reason}); for a port without TLS, give --no-tls"
    return getattr(error, "strerror", None) or str(error)
