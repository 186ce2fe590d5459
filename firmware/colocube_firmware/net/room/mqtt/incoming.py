"""Where every MQTT message is let in and every command run, within limits on size and rate."""

from collections.abc import Callable

from colocube_engine import NotNow
from colocube_firmware.common.errors import BadInput, quoted
from colocube_firmware.common.rate_limit import RateLimit
from colocube_firmware.model.command_text import as_json
from colocube_firmware.model.commands import Command, FollowClock, SetTime
from colocube_firmware.net.link import Busy, Link

MOST_BYTES = 1024
MESSAGES_A_SECOND, MESSAGES_AT_ONCE = 20, 100
ERRORS_A_SECOND, ERRORS_AT_ONCE = 2, 30


def as_text(payload: bytes, errors: str = "strict") -> str:
    return payload.decode("utf-8-sig", errors).strip(" \t\r\n\0")


class Incoming:
    def __init__(self, link: Link, publish_event: Callable[[dict[str, object]], None]) -> None:
        self._link, self._publish_event = link, publish_event
        # Both are counted for each topic, so that a runaway clock can't shut the game master out.
        self._messages = RateLimit(MESSAGES_AT_ONCE, 1 / MESSAGES_A_SECOND, one_by_one=True)
        self._errors = RateLimit(ERRORS_AT_ONCE, 1 / ERRORS_A_SECOND, one_by_one=True)
        self._clock_refused = False

    def admit(self, topic: str, payload: bytes) -> str | None:
        """The payload as text, or None if it is to be left alone."""
        if not self._messages.allows(self._link.now(), topic):
            self.refuse(topic, "busy", f"More than {MESSAGES_A_SECOND} messages a second; some are dropped.")
            return None
        if len(payload) > MOST_BYTES:
            self.refuse(topic, "bad_payload", f"The payload is over {MOST_BYTES} bytes.")
            return None
        try:
            text = as_text(payload)
        except UnicodeDecodeError:
            self.refuse(topic, "bad_payload", "The payload is not UTF-8 text.")
            return None
        # A room that feeds events back in would otherwise get an error for each error, for ever.
        data = as_json(text)
        return None if isinstance(data, dict) and data.get("type") == "error" else text

    async def run(self, topic: str, read: Callable[[str], Command], text: str) -> bool:
        try:
            command = read(text)
            await self._link.command(command, wait_for_disk=False)
        except BadInput as error:
            self.refuse(topic, "bad_payload", " ".join(error.mistakes))
        except Busy as error:
            self.refuse(topic, "busy", f"{error}.")
        except NotNow as error:
            # A master clock goes on between runs. Saying so once is enough.
            clock = isinstance(command, SetTime | FollowClock)
            if not (clock and self._clock_refused):
                self.refuse(topic, "not_now", f"{command.name}: {error}.")
            self._clock_refused |= clock
        else:
            self._clock_refused &= not isinstance(command, SetTime | FollowClock)
            return True
        return False

    def refuse(self, topic: str, reason: str, message: str) -> None:
        if self._errors.allows(self._link.now(), topic):
            message = message[:400]
            self._link.log(f"MQTT message on {quoted(topic, 200)} refused: {message}")
            self._publish_event({"type": "error", "reason": reason, "message": message, "topic": topic})
