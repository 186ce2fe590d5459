import pytest

from colocube_engine import NotNow
from colocube_firmware.common.errors import BadInput
from colocube_firmware.model import commands
from colocube_firmware.model.commands import UnknownCommand, parse_command
from tests.firmware.harness import best_move, do, make_rig, state


def test_names_and_arguments_in_any_case_and_as_text():
    assert parse_command("ADD_TIME", {"Seconds": "-60"}) == commands.AddTime(-60)
    assert parse_command("start", {"seed": 7, "level": "Taster"}) == commands.Start(7, "taster")
    assert parse_command("Pause") == commands.Pause() != commands.Resume()


def test_an_unknown_command_suggests_the_nearest():
    with pytest.raises(UnknownCommand, match='Did you mean "reset"'):
        parse_command("rest")


@pytest.mark.parametrize(
    ("name", "arguments", "said"),
    [
        ("add_time", {}, "seconds: missing"),
        ("add_time", {"seconds": float("nan")}, "a number from"),
        ("add_time", {"seconds": 10**400}, "a number from"),
        ("add_time", {"seconds": True}, "a number from"),
        ("add_time", {"seconds": [1]}, "a number from"),
        ("set_strikes", {"count": 1.5}, "a whole number"),
        ("start", {"deal": "B5"}, "unknown key"),
        ("pause", {"for": 5}, "None are taken"),
    ],
)
def test_bad_arguments(name, arguments, said):
    with pytest.raises(BadInput, match=said):
        parse_command(name, arguments)


@pytest.mark.parametrize("name", ["pause", "resume", "fail", "hint", "forgive", "unlock"])
def test_what_an_idle_prop_refuses(name):
    with pytest.raises(NotNow):
        do(make_rig(), name)


@pytest.mark.parametrize("name", ["start", "selftest", "dice", "resume", "forgive"])
def test_a_refusal_leaves_the_run_alone(name):
    rig = make_rig()
    before = do(rig, "start")
    with pytest.raises(NotNow):
        do(rig, name)
    assert state(rig) == before


def test_an_operators_run():
    rig = make_rig()
    assert do(rig, "start")["status"] == "running"
    assert do(rig, "add_time", seconds=60)["remaining"] == 960
    assert do(rig, "set_strikes", count=2)["speed"] == 1.5
    assert do(rig, "forgive")["strikes"] == 1
    assert do(rig, "pause")["status"] == "paused"
    rig.advance(30)
    rig.press("back")
    assert (rig.display(), state(rig)["status"]) == ("16:00", "paused")
    assert do(rig, "resume")["status"] == "running"
    assert do(rig, "fail")["status"] == "failed"
    assert do(rig, "start")["strikes"] == 0
    assert do(rig, "reset")["status"] == "idle"


def test_a_solve_from_idle_is_a_forced_run():
    rig = make_rig()
    assert do(rig, "solve")["status"] == "solved"
    assert rig.news[-1].json()["forced"]


def test_a_master_clock_that_agrees_does_not_jog_the_countdown():
    rig = make_rig()
    do(rig, "start")
    rig.advance(10.4)
    assert do(rig, "set_time", seconds=890)["remaining_ms"] == 889_600
    assert not rig.snapshot.run.adjusted
    assert do(rig, "set_time", seconds=300)["remaining_ms"] == 300_000
    assert do(rig, "set_time", seconds=0)["status"] == "failed"


def test_hints_come_in_three_steps_and_begin_again_with_the_next_cube():
    rig = make_rig()
    do(rig, "start")
    assert [do(rig, "hint")["hints"] for _ in range(4)] == [1, 2, 3, 3]
    best_move(rig)
    assert (do(rig, "hint")["hints"], rig.snapshot.record.hint_step) == (4, 1)


def test_props_started_on_one_seed_deal_alike():
    first, second = make_rig(seed=1), make_rig(seed=2)
    assert do(first, "start", seed=0)["cube"] == do(second, "start", seed=0)["cube"]
    for rig in (first, second):
        best_move(rig)
        best_move(rig)
    assert state(first)["played"] == state(second)["played"]


def test_room_software_that_repeats_itself_cannot_pile_moves_up(monkeypatch):
    monkeypatch.setattr("colocube_firmware.prop.handlers.runs.MOST_MOVES", 5)
    rig = make_rig()
    do(rig, "start")
    for _ in range(10):
        do(rig, "set_strikes", count=0)
        do(rig, "add_time", seconds=0)
    assert rig.snapshot.record.moves == ()
    for _ in range(3):
        best_move(rig)
    for _ in range(5):
        do(rig, "add_time", seconds=1)
    with pytest.raises(NotNow, match="no more adjusting"):
        do(rig, "add_time", seconds=1)
    assert do(rig, "solve")["status"] == "solved"
