"""Why a broker or a receiver is out of reach, in words that hold no secret and don't vary between tries."""

import errno
import os
import socket
import ssl
from collections.abc import Callable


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
        return " ".join(sorted(set(self._messages.values()))) or None


def out_of_reach(error: BaseException) -> str:
    """The rest of a sentence that begins with who was called."""
    match error:
        case socket.gaierror() | UnicodeError():
            return "has a name that can't be found. Check its spelling, or use its IP address."
        case ssl.SSLCertVerificationError():
            # OpenSSL's own text for a mismatch quotes the host.
            why = "it is for another name" if "mismatch" in error.verify_message else error.verify_message
            return f"has a certificate that is not trusted ({why}). Check it, and the prop's date."
        case ssl.SSLError() | ConnectionResetError():
            return "broke the connection off. Check the port, and whether it expects TLS."
        case EOFError():
            return "hung up without an answer. Check the port, and whether it expects TLS."
        case ConnectionRefusedError():
            return "refuses the connection. Check that it is running, and its port."
        case TimeoutError():
            return "does not answer in time. Check its address and the network."
        case OSError(errno=int(code)) if code in errno.errorcode:
            return f"can't be reached ({os.strerror(code)}). Check its address and the network."
        case OSError():
            return "can't be reached. Check that it is running, and its address and port."
    return f"gave an answer that can't be used ({type(error).__name__}). Check its address and port."
