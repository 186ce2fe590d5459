"""Which certificates a connection trusts, the same on every version of Python."""

import ssl
from pathlib import Path


def trusting(ca_file: Path | str | None = None) -> ssl.SSLContext:
    """Checks the chain and the host name, against `ca_file` or else the system's authorities."""
    context = ssl.create_default_context(cafile=ca_file)
    # Python 3.13 turned both on. Strictness refuses an authority made as Mosquitto's manual shows.
    context.verify_flags &= ~ssl.VERIFY_X509_STRICT
    context.verify_flags |= ssl.VERIFY_X509_PARTIAL_CHAIN
    return context


def why_unusable(error: OSError) -> str:
    """What is wrong with a `ca_file` that `trusting` raised on."""
    return "it holds no PEM certificate" if isinstance(error, ssl.SSLError) else str(error.strerror)
