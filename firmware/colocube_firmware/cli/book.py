import json
from collections.abc import Callable
from pathlib import Path

import click

from colocube_engine import Color, Cube, book_mark, lookup_book, signal_book
from colocube_engine.cubes import NUMBERS
from colocube_firmware.cli.options import config_option, or_saved, state_dir_option
from colocube_firmware.puzzle.manual import COMMON_BOOK


@click.command()
@config_option()
@state_dir_option()
@click.option("--json", "as_json", is_flag=True, help="Print JSON, by level and by the cube on show.")
def command(config_file: Path | None, state_dir: Path, as_json: bool) -> None:
    """Print the code book of the levels lookup and signal."""
    from colocube_firmware.config import load_config

    seed = load_config(or_saved(config_file, state_dir)).book.seed
    codes, answers = lookup_book(seed), signal_book(seed)
    if as_json:
        books = {
            "lookup": {str(cube): code._asdict() for cube, code in codes.items()},
            "signal": {str(cube): str(answer) for cube, answer in answers.items()},
        }
        click.echo(json.dumps(books))
        return
    click.echo(f"Code book {book_mark(seed)}. Find the cube on show by its colour and its number.")
    click.echo("\nlookup: the button to press, and the countdown's last digit")
    click.echo(_table(lambda cube: f"{codes[cube].half} {codes[cube].digit}"))
    click.echo("\nsignal: the cube to answer with")
    click.echo(_table(lambda cube: str(answers[cube])))
    click.echo("\nFor the players' pages: colocube manual --level lookup, or --level signal.")
    if not seed:
        click.echo(COMMON_BOOK, err=True)


def _table(entry: Callable[[Cube], str]) -> str:
    rows = {"": [str(number) for number in NUMBERS]}
    for color in Color:
        rows[f"{color.letter} {color.name.lower()}"] = [entry(Cube(color, number)) for number in NUMBERS]
    return "\n".join(f"{head:9}" + "".join(f"{cell:>9}" for cell in cells) for head, cells in rows.items())
