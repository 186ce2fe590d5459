"""A run of several modules, under one clock."""

from contextlib import closing

import pytest

from colocube_engine import Cube, Rules, best_presses, start
from colocube_engine.deck import Deck, read_serial
from colocube_firmware.common.errors import BadInput
from colocube_firmware.model.commands import Start
from colocube_firmware.puzzle.scripts.reading import parse_script
from colocube_firmware.puzzle.scripts.writing import script_for
from colocube_firmware.render.cues import Cue
from colocube_firmware.render.reading import read_cue
from colocube_firmware.store.history import History
from colocube_firmware.tools.replay import play
from colocube_hardware.layout import SIZE, offset
from tests.firmware.harness import best_move, do, make_rig, solve, state

THREE = Rules(time=3600, modules=("lookup", "signal", "uncolored"), book=41)
BOX = "[lock]\npin = 22\n"


def begun(toml=BOX, folder=None):
    rig = make_rig(toml, folder)
    rig.command(Start(seed=5, rules=THREE))
    return rig


def solve_one(rig):
    place = rig.snapshot.run.place
    while rig.snapshot.run.place == place and rig.snapshot.status == "running":
        best_move(rig)


def strike(rig):
    rig.advance(4)
    right = best_presses(rig.snapshot.run)[0]
    rig.wait_for(right.second + 1)
    rig.press(right.half)
    rig.advance(1)


def lights_left(rig):
    at = offset("front", SIZE - 1, 0)
    return sum(any(rig.board.picture()[n : n + 3]) for n in range(at, at + 3 * SIZE, 3))


@pytest.mark.parametrize("body", ["panels", "budget"])
def test_modules_come_in_order_and_only_the_last_solve_opens_the_box(body):
    rig, seen = begun(f'{BOX}[cube]\nbody = "{body}"'), []
    while rig.snapshot.status == "running":
        rig.advance(1)
        now = state(rig)
        seen.append(
            (now["module"], [m["solved"] for m in now["modules"]].count(False), lights_left(rig), now["lock"])
        )
        solve_one(rig)
    assert seen == [("lookup", 3, 3, "locked"), ("signal", 2, 2, "locked"), ("uncolored", 1, 1, "locked")]
    assert (state(rig)["module"], state(rig)["lock"], state(rig)["unranked"]) == (None, "released", None)
    assert [(e.type, e.module) for e in rig.news if "solved" in e.type] == [
        ("module_solved", "lookup"),
        ("module_solved", "signal"),
        ("module_solved", "uncolored"),
        ("solved", "uncolored"),
    ]


def test_a_solved_module_is_a_moment_of_its_own_in_which_presses_cost_nothing():
    rig = begun()
    solve_one(rig)
    assert (read_cue(rig.board.tones), rig.cube()) == (Cue.MODULE_SOLVED, None)
    game = rig.snapshot.run.game
    for half in ("front", "back") * 2:
        rig.press(half)
        rig.advance(0.3)
    assert (rig.snapshot.run.game, state(rig)["strikes"]) == (game, 0)
    rig.advance(1)
    assert rig.cube() == game.cube


@pytest.mark.parametrize("cube", ["R3", "W3"])
def test_a_dark_row_parts_the_fronts_letter_from_the_count(cube):
    rig = make_rig()
    rig.command(Start(deal=(Cube.parse(cube),), rules=THREE))
    rig.advance(1)
    picture = rig.board.picture()
    rows = [picture[offset("front", row, 0) :][: 3 * SIZE] for row in range(SIZE)]
    assert [any(row) for row in rows] == [True] * 6 + [False, True]


def test_the_strikes_and_the_speed_are_shared():
    rig = begun()
    strike(rig)
    solve_one(rig)
    assert [state(rig)[name] for name in ("module", "strikes", "speed")] == ["signal", 1, 1.25]


def test_taking_the_solving_press_back_returns_to_that_module():
    rig = begun()
    solve_one(rig)
    seen = do(rig, "take_back")
    assert (seen["module"], seen["streak"], seen["modules"][0]["solved"]) == ("lookup", 2, False)
    solve(rig)
    assert state(rig)["status"] == "solved"


def test_the_game_master_can_solve_one_module_which_unranks_the_run():
    rig = begun()
    seen = do(rig, "solve_module")
    assert [seen[name] for name in ("status", "module", "unranked", "lock")] == [
        "running",
        "signal",
        "adjusted",
        "locked",
    ]
    do(rig, "solve_module")
    assert do(rig, "solve_module")["status"] == "solved"


def test_a_power_cut_resumes_in_the_same_position_and_the_run_replays_and_is_counted(tmp_path):
    with closing(begun(folder=tmp_path)) as rig:
        strike(rig)
        solve_one(rig)
        best_move(rig)
        before = rig.snapshot.run
    with closing(make_rig(BOX, tmp_path)) as rig:
        run = rig.snapshot.run
        assert (run.status, run.place, run.game, run.serial) == ("paused", 1, before.game, before.serial)
        do(rig, "resume")
        do(rig, "solve_module")
        solve(rig)
        happened = [entry.event for entry in rig.snapshot.record.entries if hasattr(entry.event, "half")]
    history = History(tmp_path / "colocube.db")
    row, record = history.run(1)
    assert (row["modules"], row["modules_solved"]) == ("lookup signal uncolored", 3)
    assert (row["strike_causes"], row["wrong_press"]) == ("lookup wrong_press 1", 1)
    modules = history.summary()["modules"]
    assert {name: (m["played"], m["solved"], m["strike_causes"]) for name, m in modules.items()} == {
        "lookup": (1, 1, {"wrong_press": 1}),
        "signal": (1, 0, {}),
        "uncolored": (1, 1, {}),
    }
    again = make_rig()
    assert list(play(parse_script(script_for(row, record), "run"), "run", again))[-1]["phase"] == "solved"
    assert [entry.event for entry in again.news if hasattr(entry.event, "half")] == happened


def test_a_later_module_is_dealt_alike_however_the_earlier_was_played():
    clean, struck = begun(), begun()
    strike(struck)
    for rig in (clean, struck):
        solve_one(rig)
    assert clean.snapshot.run.game == struck.snapshot.run.game


def test_the_serial_number_follows_from_the_seed_unless_a_script_gives_it():
    serials = [Deck(seed).serial for seed in range(500)]
    assert all(read_serial([serial]) == serial for serial in serials)
    assert len(set(serials)) == 500
    assert serials[7] == start(THREE, 7, 0.0)[0].serial == "EB0KI1"
    (instruction,) = parse_script("serial ab3cd7\nstart", "script")
    assert start(THREE, 7, 0.0, given=instruction.what.given)[0].serial == "AB3CD7"


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("serial AB3OD7\nstart", "script:1: serial: give two letters"),
        ("start\nserial AB3CD7", "script:2: this serial is never used"),
        ("modules lookup wires\nstart", "script:1: modules:"),
        ("deal B12\nstart", "from 1 to 10"),
    ],
)
def test_a_wrong_line_for_the_next_start_is_named(script, cause):
    with pytest.raises(BadInput, match=cause):
        parse_script(script, "script")
