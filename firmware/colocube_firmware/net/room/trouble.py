"""Why a broker or a receiver is out of reach, in words that hold no secret and don't vary between tries."""

import errno
import os
import socket
import ssl
from collections.abc import Callable

from colocube_firmware.common.words import Text, sentences


class Troubles:
    """Several connections share one fault on the console."""

    def __init__(self, report: Callable[[str, str | None], None], part: str) -> None:
        self._report, self._part = report, part
        self._messages: dict[object, str] = {}

    def note(self, source: object, message: str | None) -> None:
        before = self._fault()
        if message is None:
            self._messages.pop(source, None)
        else:
            self._messages[source] = message
        if self._fault() != before:
            self._report(self._part, self._fault())

    def _fault(self) -> str | None:
        return sentences(*sorted(set(self._messages.values()))) or None


def out_of_reach(who: Text, error: BaseException) -> Text:
    """`who` was called, and is named as a sentence begins."""
    match error:
        case socket.gaierror() | UnicodeError():
            return Text(
                "{who} has a name that can't be found. Check its spelling, or use its IP address.", who=who
            )
        case ssl.SSLCertVerificationError():
            # OpenSSL's own text for a mismatch quotes the host.
            why = (
                Text("it is for another name") if "mismatch" in error.verify_message else error.verify_message
            )
            return Text(
                "{who} has a certificate that is not trusted ({why}). Check it, and the prop's date.",
                who=who,
                why=why,
            )
        case ssl.SSLError() | ConnectionResetError():
            return Text(
                "{who} broke the connection off. Check the port, and whether it expects TLS.", who=who
            )
        case EOFError():
            return Text(
                "{who} hung up without an answer. Check the port, and whether it expects TLS.", who=who
            )
        case ConnectionRefusedError():
            return Text("{who} refuses the connection. Check that it is running, and its port.", who=who)
        case TimeoutError():
            return Text("{who} does not answer in time. Check its address and the network.", who=who)
        case OSError(errno=int(code)) if code in errno.errorcode:
            cause = os.strerror(code)
            return Text(
                "{who} can't be reached ({cause}). Check its address and the network.", who=who, cause=cause
            )
        case OSError():
            return Text(
                "{who} can't be reached. Check that it is running, and its address and port.", who=who
            )
    cause = type(error).__name__
    return Text(
        "{who} gave an answer that can't be used ({cause}). Check its address and port.", who=who, cause=cause
    )
