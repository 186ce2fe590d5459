import json

from click.testing import CliRunner

from colocube_engine import CUBES, book_mark, lookup_book, signal_book
from colocube_firmware.cli import colocube

SEED = 918273645


def book(*flags, toml=f"[book]\nseed = {SEED}"):
    return CliRunner().invoke(colocube, ["book", "--config", "-", *flags], toml, catch_exceptions=False)


def test_the_json_is_both_books_by_the_cube_on_show_and_nothing_else():
    codes, answers = lookup_book(SEED), signal_book(SEED)
    assert json.loads(book("--json").output) == {
        "lookup": {str(cube): {"half": codes[cube].half, "digit": codes[cube].digit} for cube in CUBES},
        "signal": {str(cube): str(answers[cube]) for cube in CUBES},
    }


def test_the_tables_hold_the_same_with_the_mark_and_without_the_seed():
    done = book()
    lookup, signal = (line.split()[2:] for line in done.stdout.splitlines() if line.startswith("B blue"))
    blues = [cube for cube in CUBES if cube.color.letter == "B"]
    assert lookup == [str(part) for cube in blues for part in lookup_book(SEED)[cube]]
    assert signal == [str(signal_book(SEED)[cube]) for cube in blues]
    assert book_mark(SEED) in done.stdout
    assert str(SEED) not in done.output
    assert not done.stderr


def test_the_book_that_everyone_has_is_pointed_out():
    assert "book.seed is 0" in book(toml="").stderr
