import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from colocube_engine.dice import Roll
from colocube_firmware.model.commands import Dice, Reset
from colocube_firmware.store.writer import FILE_NAME
from tests.engine.dice.test_stored_games import RUMMY_1_0
from tests.firmware.dice.players import (
    Onlooker,
    at_table,
    notices,
    pick,
    play_out,
    sit_down,
    step,
    tap,
    wait_for_turn,
)
from tests.firmware.harness import make_rig, power_cut

# As the first release wrote it. Never edit the file: add another for a new form.
STORED = json.loads((Path(__file__).parent / "stored_game.json").read_text())


def stored_in(folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as database:
        return json.loads(dict(database.execute("SELECT * FROM memory"))["dice"])


def booted_with(folder, stored):
    at_table(state_dir=folder).close()
    with closing(sqlite3.connect(folder / FILE_NAME)) as database, database:
        database.execute("INSERT OR REPLACE INTO memory VALUES ('dice', ?)", (json.dumps(stored),))
    return closing(make_rig(state_dir=folder))


def play_the_fixture(rig):
    sit_down(rig, "ten-dice", computers=1)
    for label in ("d  3", "d 10"):
        wait_for_turn(rig)
        pick(rig, label)
    wait_for_turn(rig)


def test_a_game_is_stored_in_the_promised_form(tmp_path):
    with closing(at_table(state_dir=tmp_path)) as rig:
        play_the_fixture(rig)
    assert stored_in(tmp_path) == STORED


def test_the_promised_form_is_picked_up(tmp_path):
    with booted_with(tmp_path, STORED) as rig:
        onlooker = Onlooker(rig)
        wait_for_turn(rig)
        assert onlooker.rolls == [Roll(1, (4, 5, 4, 2, 4, 4, 3), 26)]
        places = rig.snapshot.view["table"]["players"]
        assert [(place["name"], place["score"], place["seats"]) for place in places] == [
            ("Player 1", 1, [1, 2, 4, 5, 6, 7, 8, 9]),
            ("CPU 2", 0, [1, 2, 3, 5, 8, 9, 10]),
        ]


def test_a_power_cut_in_the_tumble_brings_the_same_roll_and_no_second_choice(tmp_path):
    def told(rig, cut):
        sit_down(rig, "chicken-race", computers=1)
        wait_for_turn(rig)
        rig.press("back")
        assert rig.display() == "----"
        rig = power_cut(rig) if cut else rig
        with closing(rig):
            onlooker = Onlooker(rig)
            play_out(rig)
            return onlooker.rolls, rig.snapshot.view

    assert told(at_table(state_dir=tmp_path), cut=True) == told(at_table(), cut=False)


def test_a_cut_before_the_first_move_keeps_the_game(tmp_path):
    rig = at_table(state_dir=tmp_path)
    sit_down(rig, "rummy", players=3, computers=2)
    wait_for_turn(rig)
    view = rig.snapshot.view
    with closing(power_cut(rig)) as rig:
        wait_for_turn(rig)
        assert rig.snapshot.view == view


def test_a_cut_in_the_last_roll_still_brings_the_result_which_stays_until_a_press(tmp_path):
    rig = at_table(state_dir=tmp_path)
    sit_down(rig, "poker")
    for _ in range(2):
        wait_for_turn(rig)
        tap(rig, "back")
    rig = power_cut(rig)
    wait_for_turn(rig)
    assert step(rig) == "result"
    view = rig.snapshot.view
    rig = power_cut(rig)
    wait_for_turn(rig)
    assert [rig.snapshot.view[part] for part in ("result", "table")] == [view["result"], view["table"]]
    rig.advance(5)
    tap(rig, "back")
    with closing(power_cut(rig)) as rig:
        assert step(rig) == "game"


def test_a_result_that_was_shown_is_not_offered_to_the_next_comers():
    rig = at_table()
    sit_down(rig, "poker")
    play_out(rig)
    rig.command(Reset())
    rig.command(Dice())
    assert step(rig) == "game"


def test_rummy_that_1_0_left_half_played_is_finished_as_1_0_would_have(tmp_path):
    whole = RUMMY_1_0[0]
    with booted_with(tmp_path, {key: whole[key] for key in STORED} | {"moves": whole["moves"][:1]}) as rig:
        wait_for_turn(rig)
        rig.advance(5)
        tap(rig, "back")
        assert step(rig) == "game"
        assert notices(rig)[-1] == f"CPU {whole['winners'][0] + 1} wins!"
        assert len([text for text in notices(rig) if "計" in text]) == str(whole["moves"]).count("dice")


@pytest.mark.parametrize(
    "stored",
    [
        "ten-dice",
        [],
        {},
        *({**STORED, key: value} for key in STORED for value in (None, 2.0)),
        {**STORED, "game": "backgammon"},
        {**STORED, "players": 7},
        {**STORED, "computers": 3},
        {**STORED, "computers": -1},
        {**STORED, "moves": [["dice3"]]},
        {**STORED, "moves": ["dice3", "dice3", "cheat", "dice1"]},
        {**STORED, "moves": [*STORED["moves"], "cheat"]},
    ],
    ids=lambda stored: str(stored)[-60:],
)
def test_an_unusable_game_is_dropped_with_a_word(tmp_path, stored):
    with booted_with(tmp_path, stored) as rig:
        assert step(rig) == "game"
        assert notices(rig)[0].startswith("The saved game can't be used, and is dropped. ")
    assert stored_in(tmp_path) is None
