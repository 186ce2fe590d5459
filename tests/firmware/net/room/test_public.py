"""A secret book, and a solve that is in doubt, reach the room by no way."""

import json
import re

import pytest

from colocube_engine import Cube, events
from colocube_firmware.model.events import Entry
from colocube_firmware.net.room.public import public_event
from colocube_firmware.store.history import History
from tests.firmware.harness import do, eventually, make_rig, solve
from tests.firmware.net.room.mqtt.test_outages import EVERY_PRESET, OUTBOX
from tests.firmware.net.room.webhooks.test_webhooks import hook


def told_of_a_run(online, room, receiver, level, public):
    rig = online(hook(receiver.url, 'events = ["all"]') + f"[book]\nseed = 918273\npublic = {public}")
    do(rig, "start", level=level, seed=3)
    while not rig.snapshot.run.strikes:
        rig.advance(1)
        rig.press("front")
    solve(rig)
    room.expect_state(status="solved")
    eventually(lambda: len(receiver.requests) == len(room.events()) == len(rig.news))
    assert [request.body for request in receiver.requests] == room.events()
    return json.dumps([room.events(), room.states()])


@pytest.mark.parametrize("level", ["lookup", "signal"])
@pytest.mark.parametrize("public", ["false", "true"])
def test_cubes_and_presses_are_told_only_if_the_book_is_public(online, room, receiver, level, public):
    told = told_of_a_run(online, room, receiver, level, public)
    signs = (r'"[A-Z]\d+"', r'"(front|back)"', r'"second": \d')
    assert [bool(re.search(sign, told)) for sign in signs] == [public == "true"] * 3
    assert "918273" not in told


def test_matched_counts_the_right_answers_in_a_row(online, room):
    rig = online()
    do(rig, "start", level="lookup")
    solve(rig)
    wins = room.expect_state(status="solved")["wins_needed"]
    assert [event["count"] for event in room.events("matched")] == list(range(1, wins + 1))


def test_a_press_just_before_a_reset_is_not_told_either():
    entry = Entry(events.Matched("front", 4, Cube.parse("B5"), 1), "gone")
    event = public_event(make_rig().snapshot, entry)
    assert [event[name] for name in ("half", "second", "cube", "count")] == [None, None, None, 1]


def test_a_solve_whose_reset_may_be_lost_waits_for_the_game_master(broker, receiver, plug_in, tmp_path):
    toml, folder = broker.toml + EVERY_PRESET + hook(receiver.url), tmp_path / "prop"
    rig = make_rig("", folder)
    do(rig, "solve")
    rig.close()
    (folder / "colocube.unsaved").touch()
    room = broker.room()
    for faults in (["saved_lock"], []):  # the second boot is from a disk that is trusted again
        rig = plug_in(toml, folder)
        room.expect("colocube/cube/availability", "online")
        eventually(lambda: "solved=0" in str(room.texts(OUTBOX)))
        assert (rig.snapshot.status, list(rig.snapshot.faults)) == ("idle", faults)
        rig.unplug()
        room.expect("colocube/cube/availability", "offline")
    assert {state["status"] for state in room.states()} == {"idle"}
    assert (set(room.texts("cube/solve")), room.texts("door"), receiver.requests) == ({"No"}, [], [])
    assert not re.search("OVER|solved=1", str(room.texts(OUTBOX)))
    assert History(rig.writer.path).run(1)[0]["result"] == "forced"
