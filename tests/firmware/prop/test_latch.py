from itertools import pairwise

import pytest

from colocube_firmware.puzzle.coach.timeline import timeline
from colocube_firmware.store.history import History
from tests.firmware.harness import do, make_rig, state

HOLD = "[lock]\npin = 22\n"
PULSE = HOLD + "mode = 'pulse'\npulse = '2s'"


def changes(rig):
    """When the lock was released and closed, by turns."""
    return [round(at, 3) for at, _ in rig.board.lock_levels][1:]


def test_unlock_every_second_gives_whole_pulses_and_whole_rests():
    rig = make_rig(PULSE)
    for _ in range(30):
        do(rig, "unlock")
        rig.advance(1)
    assert {later - earlier for earlier, later in pairwise(changes(rig))} == {2}


@pytest.mark.parametrize("at", [0.05, 1.95, 2.5, 3.95])
@pytest.mark.parametrize(("reset", "after"), [(False, [4, 6]), (True, [])])
def test_a_solve_during_a_pulse_or_its_rest_gets_one_whole_pulse_unless_reset(at, reset, after):
    rig = make_rig(PULSE)
    do(rig, "unlock")
    rig.advance(at)
    do(rig, "solve")
    if reset:
        do(rig, "reset")
    rig.advance(20)
    assert changes(rig)[2:] == after


@pytest.mark.parametrize(
    ("choice", "lock"), [("solve", "released"), ("unlock", "released"), ("reset", "locked")]
)
@pytest.mark.parametrize("opened_by", ["solve", "unlock"])
def test_a_save_that_may_be_stale_does_not_open_the_lock(tmp_path, opened_by, choice, lock):
    rig = make_rig(HOLD, tmp_path)
    do(rig, opened_by)
    assert rig.writer.flush()
    rig.close()
    (tmp_path / "colocube.unsaved").touch()
    rig = make_rig(HOLD, tmp_path)
    assert (changes(rig), state(rig)["lock"]) == ([], "locked")
    assert "The lock stays closed" in rig.snapshot.faults["saved_lock"]
    after = do(rig, choice)
    assert (after["lock"], after["faults"]) == (lock, [])


def test_unlock_is_in_the_runs_timeline_once_and_leaves_its_result_alone(tmp_path):
    rig = make_rig(PULSE, tmp_path)
    for name in ("start", "unlock", "fail", "unlock", "unlock", "reset"):
        do(rig, name)
        rig.advance(5)
    assert rig.writer.flush()
    row, record = History(rig.writer.path).run(1)
    assert [item["type"] for item in timeline(record, "en")["items"]][2:] == [
        "unlocked",
        "failed",
        "unlocked",
    ]
    assert (row["result"], [entry.type for entry in rig.news].count("lock")) == ("failed", 6)
