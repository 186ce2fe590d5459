import json
from pathlib import Path

import pytest

from colocube_engine import Cube, Rules, actions
from colocube_firmware.common.errors import BadInput
from colocube_firmware.model.run_record import Move, Opening, RunRecord
from colocube_firmware.puzzle.scripts import writing
from colocube_firmware.puzzle.scripts.reading import parse_script
from colocube_firmware.tools.replay import play
from tests.firmware.harness import colocube, make_rig
from tests.sweeps import sampled

GAMES = (Path(__file__).parents[2] / "vectors/games.txt").read_text()


def replay(text, rig=None):
    return list(play(parse_script(text, "s.txt"), "s.txt", rig))


@sampled(
    "toml",
    ["", "[cube]\nbody = 'budget'\ndriver = 'spi'\n[display]\nsize = '1.2'\n[buzzer]\nkind = 'active'"],
)
def test_the_observed_games_through_mock_pins_and_decoded_bytes(toml):
    presses = [line.split() for line in GAMES.splitlines() if line.startswith(("front", "back"))]
    assert len(presses) > 300
    for (half, second, _, cube, phase, strikes, score, *new_game), seen in zip(
        presses, replay(GAMES, make_rig(toml)), strict=True
    ):
        assert (seen["half"], seen["t"], seen["cube"] or "-", seen["phase"]) == (
            half,
            int(second[1:]),
            cube,
            phase,
        )
        assert (seen["strikes"], f"{seen['player_wins']}-{seen['opponent_wins']}") == (int(strikes), score)
        assert (seen["sound"] == "new_game") == bool(new_game)


def test_a_script_takes_a_press_back():
    wrong, right = replay("deal B5\nstart\nback :20\nfront\ntake_back\nback")[1:]
    assert (wrong["strikes"], right["strikes"], right["player_wins"]) == (1, 0, 1)


def test_each_run_of_a_script_follows_its_own_rooms_clock():
    first, second = replay("seed 1\nstart\nfollow_clock 130\nback\n" * 2)
    assert first == second
    assert first["t"] == 10


def test_the_command_reads_standard_input_and_prints_a_line_a_press():
    done = colocube("replay", "-", input="\ufeffDEAL b5\r\nStart\r\nBACK :20  # names M7\r\n")
    assert (done.returncode, json.loads(done.stdout)) == (
        0,
        {
            "half": "back",
            "t": 20,
            "cube": "M7",
            "phase": "judge",
            "strikes": 0,
            "player_wins": 0,
            "opponent_wins": 0,
            "sound": "press",
        },
    )


def test_strikes_and_the_end_of_a_run_are_heard():
    seen = replay("strikes 2\ndeal R1 R1\nstart\nfront :00\nfront :00\nfront :00")
    assert [(s["sound"], s["phase"], s["cube"] is None) for s in seen] == [
        ("strike", "message", False),
        ("failed", "failed", True),
        (None, "failed", True),
    ]


def test_a_second_that_never_comes_does_not_hang():
    (seen,) = replay("time 10s\nstart\nback :30")
    assert (seen["t"], seen["phase"]) == (0, "failed")


def test_waiting_and_pressing_now():
    first, second = replay("deal B5\nstart\nwait 40.5\nback\nwait 86400\nback")
    assert (first["t"], first["cube"], second["phase"]) == (20, "M7", "failed")


def test_every_mistake_is_listed_with_its_line():
    script = "time 15\nfrnot :20\nback\ndeal B5 X9 B11\nstart\nback :60\n"
    script += "back 20\nwait -1\ntime 100:00\nadd_time\ndeal R1"
    with pytest.raises(BadInput) as caught:
        parse_script(script, "s.txt")
    expected = [
        (1, "ambiguous"), (2, 'Did you mean "front"'), (3, 'put "start" before'), (4, '"X9"'), (4, '"B11"'),
        (6, '":00" to ":59"'), (7, 'Did you mean ":20"'), (8, "from 0 to"), (9, "99:59"),
        (10, "seconds: missing"), (11, "never used"),
    ]  # fmt: skip
    for mistake, (line, said) in zip(caught.value.mistakes, expected, strict=True):
        assert mistake.startswith(f"s.txt:{line}: ")
        assert said in mistake


def test_a_bad_script_plays_nothing_and_exits_2():
    done = colocube("replay", "-", input="start\nback\njump\n")
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr.startswith("standard input:3:")


@pytest.mark.parametrize(
    ("piece", "times", "said"),
    [("#", 17_000_000, "16 MiB"), ("wait 0\n", 500_001, "500000"), ("x", 100_001, ":1: longer than")],
)
def test_the_size_limits(piece, times, said):
    done = colocube("replay", "-", input=piece * times)
    assert (done.returncode, said in done.stderr) == (2, True)


def test_a_command_that_does_not_fit_names_its_line():
    with pytest.raises(BadInput, match=r"s\.txt:2: resume is not possible here"):
        replay("start\nresume")


def exported(moves, **rules):
    opening = Opening("id", 0, 1, "full", Rules(**rules), 0, (Cube.parse("B5"),))
    return writing.script_for({"number": 1, "result": None}, RunRecord.replayed(opening, moves))


def test_a_run_replays_however_many_moves_it_has(monkeypatch):
    monkeypatch.setattr("colocube_firmware.prop.handlers.runs.MOST_MOVES", 50)
    presses = [Move(n / 10, actions.Press("front", 59)) for n in range(60)]
    power_cut = [Move(6, actions.Pause("power")), Move(6, actions.Resume())]
    seen = replay(exported([*presses, *power_cut, Move(7, actions.Press("back", 20))], strikes=99))
    assert (len(seen), seen[-1]["cube"]) == (61, "M7")


def test_a_run_that_lasted_more_than_a_day_is_read():
    moves = [Move(20_000 * n, actions.AddTime(5000)) for n in range(1, 6)]
    assert parse_script(exported(moves, time=5999, speeds=(0.25,)), "s")[-1].at == 100_000


def test_an_export_too_large_to_replay_does_without_its_comments(monkeypatch):
    moves = [Move(n, actions.Press("front", 59)) for n in range(10)]
    whole = exported(moves, strikes=99)
    monkeypatch.setattr(writing, "MAX_SCRIPT_BYTES", 500)
    short = exported(moves, strikes=99)
    assert len(short) <= 500 < len(whole)
    assert replay(short) == replay(whole)
