import json

import pytest

from colocube_firmware.model.commands import COMMANDS, Mute, Start
from colocube_firmware.net.room.mqtt import incoming
from tests.firmware.harness import best_move, eventually, solve, state

COMMAND = "colocube/cube/command"
EVERY_COMMAND = [
    ("start", {"status": "running", "remaining": 900}),
    ("PAUSE", {"status": "paused"}),
    ('"resume"', {"status": "running"}),
    ({"command": "add_time", "seconds": 60}, {"remaining": 960}),
    ({"COMMAND": "ADD_TIME", "Seconds": "-120"}, {"remaining": 840}),
    ({"command": "set_time", "seconds": 300}, {"remaining": 300}),
    ({"command": "set_strikes", "count": 2}, {"strikes": 2}),
    (" forgive\r\n", {"strikes": 1}),
    ("hint", {"hints": 1}),
    ({"command": "say", "text": "Look up"}, {"message": "Look up"}),
    ("mute", {"muted": True}),
    ("unmute", {"muted": False}),
    ({"command": "set_ticks", "on": False}, {"ticks": False}),
    ({"command": "set_brightness", "percent": 11}, {"brightness": 11}),
    ({"command": "follow_clock", "seconds": "10:00"}, {"follows_clock": True, "remaining": 600}),
    ("fail", {"status": "failed"}),
    ("revive", {"status": "paused"}),
    ("solve", {"status": "solved", "lock": "released"}),
    ("reset", {"status": "idle", "lock": "locked"}),
    ("start", {"status": "running"}),
    ("solve_module", {"status": "solved"}),
    ("reset", {"status": "idle"}),
    ({"command": "set_next", "seconds": 61}, {"remaining": 61}),
    ("sleep", {"activity": "asleep"}),
    ("wake", {"activity": "idle"}),
    ("unlock", {"lock": "released"}),
    ("new_day", {}),
    ("selftest", {"activity": "selftest"}),
    ("dice", {"activity": "dice"}),
]


def test_every_command_works(online, room):
    rig = online("[lock]\npin = 23")
    day = rig.snapshot.day
    for payload, facts in EVERY_COMMAND:
        room.command(payload)
        room.expect_state(**facts)
    assert rig.snapshot.day == day + 1
    assert room.events("error") == []
    assert all(name in str(EVERY_COMMAND).lower() for name in COMMANDS.keys() - {"take_back"})


def test_take_back_undoes_a_press(online, room):
    rig = online()
    rig.command(Start())
    best_move(rig)
    room.expect_state(phase="judge")
    room.command("take_back")
    room.expect_state(phase="message")


def test_a_latecomer_finds_the_state_and_availability_but_no_old_event(online, broker, room):
    rig = online()
    room.command("start")
    room.expect_state(status="running")
    late = broker.room()
    assert late.expect_state() == state(rig)
    late.expect("colocube/cube/availability", "online")
    assert late.events() == []


def test_a_played_run_is_told_in_order_without_secrets(online, room):
    rig = online('username = "prop"\npassword = "pass-secret"\n[web]\ntoken = "token-secret"')
    rig.command(Start(seed=987654321))
    solve(rig)
    room.expect_state(status="solved")
    assert room.events() == [
        {**entry.json(), "id": "cube", "seq": seq} for seq, entry in enumerate(rig.news, 1)
    ]
    assert room.events("solved")[0]["forced"] is False
    everything = str(room.heard) + str(rig.log)
    for secret in ("secret", "987654321", "seed", "deck", "answer"):
        assert secret not in everything


def test_the_state_is_sent_once_a_second_in_a_run_and_never_when_idle(online, room):
    rig = online("[prop]\nattract = true")
    rig.advance(30)
    rig.command(Mute())
    room.expect_state(muted=True)
    assert len(room.states()) == 2
    rig.command(Start())
    room.expect_state(status="running")
    rig.advance(0.01)
    for remaining in (899, 898, 897):
        rig.advance(1)
        room.expect_state(remaining=remaining)
    assert [s["remaining"] for s in room.states()[2:]] == [900, 899, 898, 897]


BAD_PAYLOADS = [
    ("strat", 'Did you mean "start"?'),
    ("", "empty"),
    (b"\xff\xfe", "not UTF-8"),
    ('{"command": "start", "seed": 987654321', "not a JSON object"),
    ("[" * 1024, "not a JSON object"),
    ("{}", 'one "command"'),
    ({"command": 7}, 'one "command"'),
    ({"command": "solve", "COMMAND": "reset"}, 'one "command"'),
    ("add_time", "seconds: missing"),
    ('{"command": "add_time", "seconds": NaN}', "is not allowed"),
    ({"command": "solve", "force": True}, "unknown key"),
    ("solve" + " " * incoming.MOST_BYTES, "over 1024 bytes"),
]


def test_a_bad_payload_gets_an_error_event_and_changes_nothing(online, room):
    rig = online()
    rig.command(Start())
    before = state(rig)
    for n, (payload, cause) in enumerate(BAD_PAYLOADS):
        room.command(payload)
        (error,) = eventually(lambda n=n: room.events("error")[n:])
        assert cause in error["message"]
        assert (error["reason"], error["topic"]) == ("bad_payload", COMMAND)
    assert state(rig) == before
    assert "987654321" not in str(room.events()) + str(rig.log)


def test_a_command_that_does_not_fit_says_why(online, room):
    online()
    room.command("pause")
    (error,) = eventually(room.events)
    assert (error["reason"], error["message"]) == ("not_now", "pause: no run has started.")


def test_a_master_clock_between_runs_is_refused_once_each_time(online, room):
    online()
    tick = {"command": "set_time", "seconds": 100}
    for payload in (tick, tick, tick, "start", tick, "reset", tick, tick, "mute"):
        room.command(payload)
    room.expect_state(muted=True)
    assert [e["type"] for e in room.events() if e["type"] in ("error", "time_added")] == [
        "error", "time_added", "error",
    ]  # fmt: skip


def test_an_error_fed_back_as_a_command_gets_no_other(online, room):
    online()
    room.command("nonsense")
    room.command(json.dumps(eventually(room.events)[0]))
    room.command("mute")
    room.expect_state(muted=True)
    assert len(room.events("error")) == 1


def test_a_flood_is_cut_short_and_leaves_other_topics_open(online, room):
    rig = online('group = "hall"')
    rig.command(Start())
    for _ in range(incoming.MESSAGES_AT_ONCE + 60):
        room.send("colocube/group/hall/command", {"command": "add_time", "seconds": 1})
    room.command("pause")
    room.expect_state(status="paused", remaining=900 + incoming.MESSAGES_AT_ONCE)
    assert [error["reason"] for error in room.events("error")] == ["busy"] * incoming.ERRORS_AT_ONCE
    rig.advance(1)
    room.send("colocube/group/hall/command", "resume")
    room.expect_state(status="running")


def test_a_flood_on_a_mapped_topic_costs_no_other_its_commands_or_its_errors(online, broker, room):
    rig = online('[[mqtt.receive]]\ntopic = "clock"\ncommand = "set_time:{payload}"')
    room.close()
    rig.command(Start())
    one_round = [*[("clock", "600")] * 500, (COMMAND, '{"command": "add_time", "seconds": 7}')]
    broker.flood([*one_round * 6, (COMMAND, "nonsense"), (COMMAND, "pause")])
    eventually(lambda: rig.snapshot.status == "paused")
    assert sum(entry.json().get("seconds") == 7 for entry in rig.news) == 6
    assert "nonsense" in str(rig.log)


@pytest.mark.parametrize(
    "topic", [COMMAND, "colocube/group/hall/command", "cube/go", "Room/R/Props/cube/inbox"]
)
def test_a_retained_start_is_ignored(online, room, topic):
    room.send(topic, "start", retain=True)
    rig = online('group = "hall"\nxcape.room = "R"\n[[mqtt.receive]]\ntopic = "{id}/go"\ncommand = "start"')
    eventually(lambda: f'A retained MQTT message on "{topic}" is ignored.' in rig.log)
    room.command("mute")
    room.expect_state(muted=True, status="idle")


def test_a_group_races_on_one_deal_and_leaves_others_alone(broker, room, plug_in):
    groups = {"red": "race", "blue": "race", "green": "other"}
    rigs = {name: plug_in(f'{broker.toml}group = "{g}"\n[prop]\nid = "{name}"') for name, g in groups.items()}
    for name in rigs:
        room.expect_state(name, status="idle")
    for payload, status in [({"command": "start", "seed": 7}, "running"), ("pause", "paused")]:
        room.send("colocube/group/race/command", payload)
        for name in ("red", "blue"):
            room.expect_state(name, status=status)
    assert rigs["red"].snapshot.record.opening.seed == rigs["blue"].snapshot.record.opening.seed == 7
    assert room.events("dealt", "red")[0]["cube"] == room.events("dealt", "blue")[0]["cube"]
    room.command("resume", "red")
    room.expect_state("red", status="running")
    assert rigs["blue"].snapshot.status == "paused"
    room.send("colocube/group/race/command", "reset")
    for name in ("red", "blue"):
        room.expect_state(name, status="idle")
    assert rigs["green"].news == []
