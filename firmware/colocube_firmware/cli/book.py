import json
from collections.abc import Mapping
from pathlib import Path

import click

from colocube_engine import Color, Cube, book_mark
from colocube_engine.cubes import NUMBERS
from colocube_firmware.cli.options import config_option, or_saved, state_dir_option
from colocube_firmware.kits import kit_of
from colocube_firmware.model.levels import MODULES
from colocube_firmware.puzzle.manual import COMMON_BOOK


@click.command()
@config_option()
@state_dir_option()
@click.option("--json", "as_json", is_flag=True, help="Print JSON, by level and by the cube on show.")
def command(config_file: Path | None, state_dir: Path, as_json: bool) -> None:
    """Print the code book of the levels that have one."""
    from colocube_firmware.config import load_config

    seed = load_config(or_saved(config_file, state_dir)).book.seed
    books = {name: book for name in sorted(MODULES) if (book := kit_of(name).pages.code_book(seed))}
    if as_json:
        entries = {name: {str(cube): it for cube, it in book.entries.items()} for name, book in books.items()}
        click.echo(json.dumps(entries))
        return
    click.echo(f"Code book {book_mark(seed)}. Find the cube on show by its colour and its number.")
    for name, book in books.items():
        click.echo(f"\n{name}: {book.caption}\n{_table(book.cells)}")
    levels = ", or ".join(f"--level {name}" for name in books)
    click.echo(f"\nFor the players' pages: colocube manual {levels}.")
    if not seed:
        click.echo(COMMON_BOOK, err=True)


def _table(cells: Mapping[Cube, str]) -> str:
    rows = {"": [str(number) for number in NUMBERS]}
    for color in Color:
        rows[f"{color.letter} {color.name.lower()}"] = [cells[Cube(color, number)] for number in NUMBERS]
    return "\n".join(f"{head:9}" + "".join(f"{cell:>9}" for cell in row) for head, row in rows.items())
