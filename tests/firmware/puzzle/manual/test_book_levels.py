"""The manuals of lookup and signal, read as a player reads them."""

import re
from contextlib import closing

import pytest

from colocube_engine import CUBES, Cube, Rules, book_mark, judge, signal_book, start, step
from colocube_engine.actions import Press
from colocube_engine.message import within_reach
from colocube_firmware.common.words import LANGUAGES, Text, say
from colocube_firmware.config import parse_config
from colocube_firmware.model.commands import Start
from colocube_firmware.puzzle.manual.pages import sign_html
from tests.firmware.harness import make_rig
from tests.firmware.puzzle.manual.paper import CONVENTION, Reader, manual, rounds, section, table, words

BOOK_LEVELS = ("lookup", "signal")


def seeded(seed):
    return f"[book]\nseed = {seed}\n"


def printed_book(html):
    heads, *rows = table(html, "book")
    return {row[0][0] + number: box for row in rows for number, box in zip(heads[1:], row[1:], strict=True)}


def player(html):
    """From the cube on show to the presses of its round, by the page's own tables."""
    book = printed_book(html)
    reader = Reader(html) if 'class="seconds"' in html else None

    def presses(theirs):
        if not reader:
            half, digit = book[theirs].lower().split()
            return [(half, 30 + int(digit))]
        ours = book[theirs]
        won = reader.value(ours, theirs) > reader.value(theirs, ours)
        return [reader.press(ours, theirs), ("back" if won else "front", None)]

    return presses


def played(rules, cube, presses):
    run, _ = start(rules, 0, 0.0, (cube,))
    for half, second in presses:
        run, _ = step(run, Press(half, second or 0), 0.0)
    return run.game.streak, run.strikes


@pytest.mark.parametrize("level", BOOK_LEVELS)
@pytest.mark.parametrize(("lang", "seed"), [("en", 0), ("ja", 41), ("en", 918273645)])
def test_the_pages_tables_answer_all_eighty_cubes(level, lang, seed):
    presses, rules = player(manual(seeded(seed), lang, level=level)), parse_config(seeded(seed)).rules(level)
    assert {played(rules, cube, presses(str(cube))) for cube in CUBES} == {(1, 0)}


@pytest.mark.parametrize("level", BOOK_LEVELS)
def test_the_page_alone_solves_the_prop_in_as_many_rounds_as_it_says(level):
    toml = CONVENTION + seeded(41)
    html = manual(toml, level=level)
    presses, needed = player(html), int(re.search(r"(\d) \w+ in a row", words(html))[1])
    for seed in range(2):
        with closing(make_rig(toml)) as rig:
            rig.command(Start(level=level, seed=seed))
            for _ in range(needed):
                rig.advance(1)
                for half, second in presses(str(rig.cube())):
                    if second is not None:
                        rig.wait_for(second)
                    rig.press(half)
                    rig.advance(1)
            assert (rig.snapshot.status, rig.snapshot.run.strikes) == ("solved", 0)


@pytest.mark.parametrize("seed", range(8))
def test_the_examples_are_right_for_this_book(seed):
    text = words(manual(seeded(seed), level="lookup"))
    said = re.search(r"Example: (\w+) (\d+),.*Press (\w+) at 00:(\d\d) or 00:(\d\d)", text)
    cube = Cube.parse({"black": "K"}.get(said[1], said[1][0].upper()) + said[2])
    for second in said.groups()[3:]:
        assert played(Rules(modules=("lookup",), book=seed), cube, [(said[3].lower(), int(second))]) == (1, 0)

    text = words(manual(seeded(seed), level="signal"))
    said = re.search(r"Example: for their (\w+), the book gives (\w+)\..*?Press (\w+) at :(\d\d)", text)
    run, _ = start(Rules(modules=("signal",), book=seed), 0, 0.0, (Cube.parse(said[1]),))
    run, _ = step(run, Press(said[3].lower(), int(said[4])), 0.0)
    assert str(run.game.player) == said[2]


def test_signals_second_page_judges_rightly_and_tells_nothing_of_the_book():
    one, other = (
        section(manual(seeded(seed), level="signal"), "judging").replace(book_mark(seed), "")
        for seed in (1, 2)
    )
    assert signal_book(1) != signal_book(2)
    assert one == other
    (theirs, ours, _, half, *sums), *empty = rounds(one)
    verdict = judge(Cube.parse(ours), Cube.parse(theirs))
    assert verdict.player not in within_reach(verdict.opponent)
    assert (int(sums[9]), int(sums[19])) == (verdict.player_value, verdict.opponent_value)
    assert (verdict.winner, half) == ("opponent", "FRONT")
    assert f"It is higher, so press {half}" in words(one)
    assert [any(boxes) for boxes in empty] == [False, False]


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(("level", "pages"), [("lookup", 1), ("signal", 2)])
def test_each_page_has_the_mark_and_the_credit_and_none_has_the_seed(lang, level, pages):
    html = manual(seeded(918273645), lang, level=level)
    assert "918273645" not in html
    assert re.findall(r'(?:src|href)="([^"]*)"', html) == ["data:,"]
    ours = say(Text("The levels Lookup and Signal are Colocube’s own, and not part of the original."), lang)
    assert [words(html).count(said) for said in (book_mark(918273645), "_Play_", ours)] == [pages] * 3


def test_nothing_else_that_is_printed_depends_on_the_book():
    one, other = (f'{CONVENTION}[prop]\noffer = ["lookup", "signal", "full"]\n{seeded(n)}' for n in (1, 2))
    assert manual(one) == manual(other)
    assert len({sign_html(parse_config(toml), "en", "a4", None, None) for toml in (one, other)}) == 1


def test_lookup_is_a_minutes_reading():
    html = re.sub(r"<(table|footer|title).*?</\1>", "", manual(level="lookup"), flags=re.S)
    assert len(words(html).split()) <= 200


@pytest.mark.parametrize(
    ("toml", "faces", "said", "unsaid"),
    [
        ("", 2, "Side: letter B", "its colour’s letter"),
        ('[cube]\nbody = "budget"', 1, "its colour’s letter", "Side"),
        ("[cube]\nletters = false", 2, "Side", "letter"),
    ],
)
def test_the_picture_is_of_this_props_body(toml, faces, said, unsaid):
    html = manual(toml, level="lookup")
    assert html.count('<figure class="face">') == faces
    assert said in words(html)
    assert unsaid not in words(html)
