from pathlib import Path

import click

from colocube_engine.modules import uses_book
from colocube_firmware.cli.options import config_option, or_saved, state_dir_option
from colocube_firmware.common.errors import BadInput, Failure
from colocube_firmware.common.words import LANGUAGES
from colocube_firmware.model.levels import LEVELS, Level
from colocube_firmware.puzzle.manual import COMMON_BOOK, PAPERS


@click.command()
@click.option("--lang", type=click.Choice(LANGUAGES, case_sensitive=False), help="Without it: prop.language.")
@click.option("--paper", type=click.Choice(PAPERS, case_sensitive=False), default="a4", show_default=True)
@click.option(
    "--level", type=click.Choice(tuple(LEVELS), case_sensitive=False), help="Without it: prop.level."
)
@config_option()
@state_dir_option()
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, dir_okay=False, readable=False, allow_dash=True),
    help="The file to write: HTML, or a PDF (by Chromium) if it ends in .pdf. Without it: standard output.",
)
@click.option("--cards", is_flag=True, help="Write the manual as clue cards, to cut out and hide.")
@click.option("--sheet", is_flag=True, help="Write the game master's sheet that goes with the cards.")
@click.option("--sign", is_flag=True, help="Write the table sign instead.")
@click.option(
    "--url", help="The prop's address, for the sign. Without it: http://10.42.0.1:PORT, a hotspot's."
)
@click.option("--wifi-name", help="Put a code that joins this Wi-Fi network on the sign.")
@click.option("--wifi-password", help="That network's password. It is printed on the sign.")
def command(
    lang: str | None,
    paper: str,
    level: Level | None,
    config_file: Path | None,
    state_dir: Path,
    output: Path | None,
    cards: bool,
    sheet: bool,
    sign: bool,
    url: str | None,
    wifi_name: str | None,
    wifi_password: str | None,
) -> None:
    """Write the players' manual, its clue cards or the table sign, ready to print."""
    from colocube_firmware.config import load_config
    from colocube_firmware.puzzle.manual.codes import checked_wifi, players_url
    from colocube_firmware.puzzle.manual.pages import cards_html, manual_html, sheet_html, sign_html

    if cards + sheet + sign > 1:
        raise BadInput("--cards, --sheet and --sign each write a file of their own: give one at a time.")
    if sign and level:
        raise BadInput("--level doesn't go with --sign: one sign shows every level.")
    if not sign and (url, wifi_name, wifi_password) != (None, None, None):
        raise BadInput("--url, --wifi-name and --wifi-password are for the sign: add --sign.")
    config = load_config(or_saved(config_file, state_dir))
    lang = lang or config.prop.language
    logo = _logo(state_dir)
    if not sign:
        level = level or config.prop.level
        html = cards_html if cards else sheet_html if sheet else manual_html
        _write(html(config, lang, paper, level, logo), output)
        if uses_book(config.rules(level)) and not config.book.seed:
            click.echo(COMMON_BOOK, err=True)
        return
    wifi = checked_wifi(config, wifi_name, wifi_password)
    page = players_url(config, url)
    _write(sign_html(config, lang, paper, page, wifi, logo), output)
    if page and config.web.loopback and url is None:
        click.echo(
            'Phones can reach the prop only once web.host is "0.0.0.0" and web.token is set.', err=True
        )


def _logo(state_dir: Path) -> bytes | None:
    from colocube_firmware.store.logo import read_logo

    try:
        return read_logo(state_dir)
    except OSError as error:
        click.echo(
            f"{state_dir} can't be read ({error.strerror}), so any logo is left out. Try sudo.", err=True
        )
        return None


def _write(html: str, output: Path | None) -> None:
    from colocube_firmware.puzzle.manual.pdf import write_pdf

    if output is None or output == Path("-"):
        click.echo(html.encode())
        return
    try:
        if output.suffix.lower() == ".pdf":
            write_pdf(html, output)
        else:
            output.write_text(html, encoding="utf-8")
    except OSError as error:
        wrong_path = isinstance(error, FileNotFoundError | NotADirectoryError | PermissionError)
        raise (BadInput if wrong_path else Failure)(f"{output} can't be written: {error.strerror}.") from None
