"""`colocube irc`: the dice table as an IRC bot."""

import logging
import math
import os
import signal
from contextlib import closing, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import click

from colocube_firmware.cli.dice import language_option, seed_option
from colocube_firmware.common.errors import BadInput, Failure, quoted
from colocube_firmware.net.irc.wire import ENCODINGS

if TYPE_CHECKING:
    from ssl import SSLContext


_FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.option("--server", "host", required=True, metavar="HOST", help="The IRC server. There is no default.")
@click.option("--port", type=click.IntRange(1, 65535), metavar="N", help="6697, or 6667 with --no-tls.")
@click.option(
    "--channel", "channels", required=True, multiple=True, metavar="NAME", help="Repeat it for more tables."
)
@click.option("--nick", default="colocube", show_default=True, metavar="NAME", help="The bot's nickname.")
@click.option("--tls/--no-tls", default=True, show_default=True, help="Encrypt, and check the certificate.")
@click.option("--ca-file", type=_FILE, help="Trust this authority (PEM) instead of the system's.")
@click.option("--password-file", type=_FILE, help="Holds the password, in place of COLOCUBE_IRC_PASSWORD.")
@click.option("--sasl-login", metavar="ACCOUNT", help="Use the password to log in to this account.")
@click.option(
    "--encoding", type=click.Choice(ENCODINGS, case_sensitive=False), default="utf-8", show_default=True
)
@click.option(
    "--pace",
    type=click.FloatRange(0, 10),
    default=1.0,
    show_default=True,
    metavar="SECONDS",
    help="Between lines.",
)
@language_option
@seed_option
def command(
    host: str,
    port: int | None,
    channels: tuple[str, ...],
    nick: str,
    tls: bool,
    ca_file: Path | None,
    password_file: Path | None,
    sasl_login: str | None,
    encoding: str,
    pace: float,
    language: str,
    seed: int | None,
) -> None:
    """Referee dice games in IRC channels.

    Secrets come from the environment: COLOCUBE_IRC_PASSWORD, and COLOCUBE_IRC_KEY for channels with a key.
    """
    if find_spec("irc") is None:
        raise Failure('The IRC bot needs the irc library. In Colocube\'s checkout, run: pip install ".[irc]"')
    from colocube_firmware.net.irc.bot import Bot
    from colocube_firmware.net.irc.server import Server

    if math.isnan(pace):
        raise BadInput("--pace must be a number from 0 to 10.")
    if ca_file and not tls:
        raise BadInput("--ca-file has no use with --no-tls.")
    server = Server(
        host,
        port or (6697 if tls else 6667),
        channels,
        nick,
        encoding,
        tls=_tls_context(ca_file) if tls else None,
        sasl_login=sasl_login,
        password=_password(password_file) if password_file else os.environ.get("COLOCUBE_IRC_PASSWORD"),
        channel_key=os.environ.get("COLOCUBE_IRC_KEY", ""),
    )
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    if server.password and not tls:
        logging.warning("With --no-tls the password travels unencrypted.")
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt), closing(Bot(server, language, pace, seed)) as bot:
        while True:
            bot.step()


def _tls_context(ca_file: Path | None) -> "SSLContext":
    from colocube_firmware.common.tls import trusting, why_unusable

    try:
        return trusting(ca_file)
    except OSError as error:
        raise BadInput(f"Cannot use --ca-file {quoted(ca_file, 200)}: {why_unusable(error)}.") from None


def _password(path: Path) -> str:
    try:
        with path.open(encoding="utf-8") as file:
            password = file.read(1000).rstrip("\n")
    except (OSError, UnicodeError) as error:
        cause = error.strerror if isinstance(error, OSError) else "it is not UTF-8 text"
        raise BadInput(f"Cannot read --password-file {quoted(path, 200)}: {cause}.") from None
    if not password:
        raise BadInput(f"--password-file {quoted(path, 200)} is empty.")
    return password
