import json
from pathlib import Path

import jinja2
import pytest

from colocube_firmware.model.command_text import read_command, read_short_command
from colocube_firmware.model.commands import AddTime, FollowClock, Revive, SetNext, SetStrikes, Solve, Start
from colocube_firmware.model.templates import fill_body, fill_url
from colocube_firmware.net.room.mqtt.matching import matches
from colocube_firmware.prop.requests import Report
from tests.firmware.harness import eventually, solve, state

EXAMPLES = Path(__file__).parents[5] / "deploy" / "examples"
DISCOVERY = "homeassistant/device/cube/config"
INBOX, OUTBOX = "Room/My room/Props/Big cube/inbox", "Room/My room/Props/Big cube/outbox"


def test_home_assistant_discovery_is_retained_and_whole(online, broker):
    online("home_assistant = true\n[lock]\npin = 23")
    late = broker.room()
    device = json.loads(eventually(lambda: late.last(DISCOVERY)))
    assert device["dev"]["ids"] == "colocube_cube"
    assert device["o"]["name"] == "Colocube"
    late.expect(device["availability_topic"], "online")
    assert device["cmps"].pop("dice") == {"p": "button"}
    entities = device["cmps"].values()
    assert len({entity["unique_id"] for entity in entities}) == len(entities)
    assert all(entity["default_entity_id"].startswith(f"{entity['p']}.colocube_cube_") for entity in entities)
    pressed = {read_command(e["payload_press"]).name for e in entities if e["p"] == "button"}
    assert pressed >= {"start", "pause", "resume", "reset", "solve", "fail", "add_time", "hint", "unlock"}


def shown(room, entities, *keys):
    def value(entity):
        said = json.loads(room.last(entity["state_topic"]))
        return jinja2.Template(entity["value_template"]).render(value_json=said)

    return {key: value(entities[key]) for key in keys}


def test_home_assistant_runs_a_booking(online, room):
    online('home_assistant = true\n[prop]\nsleeps = true\nstart_on_press = false\n[game]\nstrikes = "off"')
    entities, team = json.loads(room.last(DISCOVERY))["cmps"], 'The "Owls" \\ {{ 梟 }}'

    def use(key, value=None):
        entity = entities[key]
        payload = entity.get("payload_press") or jinja2.Template(entity["command_template"]).render(
            value=value
        )
        room.send(entity["command_topic"], payload)

    def expect(**readings):
        eventually(lambda: shown(room, entities, *readings) == readings)

    expect(asleep="ON", next_level="None", next_time="None", next_team="", max_strikes="None")
    for key, value in [
        ("next_level", "signal"),
        ("next_time", 600.0),
        ("next_team", team),
        ("next_language", "ja"),
        ("message", team),
        ("room_clock", 500),
    ]:
        use(key, value)
    expect(next_level="signal", next_time="600", next_team=team, next_language="ja", message=team)
    use("wake")
    expect(
        asleep="OFF", level="signal", team=team, time="500", follows_clock="ON", unranked="OFF", lockout="0"
    )
    use("fail")
    use("revive")
    expect(status="paused", unranked="ON")
    assert json.loads(shown(room, entities, "event")["event"])["event_type"] == "paused"
    assert {event["type"] for event in room.events()} <= set(entities["event"]["event_types"])


def test_a_teams_name_stays_text_and_the_books_seed_stays_home(online, room, receiver):
    rig = online(f"""
        home_assistant = true
        xcape.room = "Lab"
        [[mqtt.receive]]
        topic = "team"
        command = "set_next:team={{payload}}"
        [[mqtt.send]]
        topic = "sign"
        payload = "{{team}}"
        [[mqtt.send]]
        topic = "lamp"
        when = ["asleep"]
        payload = '{{"next":{{next_team}},"limit":{{max_strikes}}}}'
        [[webhooks]]
        url = "{receiver.url}/all"
        events = ["all"]
        [prop]
        level = "lookup"
        [lookup]
        strikes = "off"
        [book]
        seed = 987654321987
    """)
    team = 'seconds=1 "x" solved=1'
    room.command("sleep")
    room.send("team", team)
    room.expect("lamp", f'{{"next":{json.dumps(team)},"limit":null}}')
    room.command("start")
    room.expect("sign", team)
    data = eventually(lambda: [t for t in room.texts("Room/Lab/Props/cube/outbox") if "=running" in t])[0]
    values = dict(pair.split("=") for pair in data.split()[1:])
    assert [values[key] for key in ("team", "solved", "max_strikes")] == ['seconds_1_"x"_solved_1', "0", "-"]
    solve(rig)
    room.command("reset")
    room.expect("sign", "")
    eventually(lambda: "reset" in str(receiver.requests))
    assert "started" in str(receiver.requests)
    assert "987654321987" not in str([room.heard, receiver.requests])


def test_home_assistants_entities_read_the_state_and_press_commands(online, room):
    rig = online("home_assistant = true")
    entities = json.loads(room.last(DISCOVERY))["cmps"]

    def readings():
        return shown(room, entities, "status", "time", "strikes", "solved", "problem", "faults")

    assert readings() == {
        "status": "idle", "time": "900", "strikes": "0", "solved": "OFF", "problem": "OFF",
        "faults": "No faults",
    }  # fmt: skip
    rig.post(Report("buzzer", "x" * 300, rig.now))
    for key in ("start", "take_minute", "solve"):
        room.send(entities[key]["command_topic"], entities[key]["payload_press"])
    room.expect_state(status="solved")
    assert readings() == {
        "status": "solved", "time": "840", "strikes": "0", "solved": "ON", "problem": "ON",
        "faults": "x" * 255,
    }  # fmt: skip
    assert entities["unlock"] == {"p": "button"}  # which removes it, if the prop once had a lock


@pytest.mark.parametrize("birth", ["homeassistant/status", "ha/status"])
def test_discovery_is_repeated_when_home_assistant_comes_online(online, room, birth):
    online('home_assistant = true\ndiscovery_prefix = "ha"')
    for payload in ("offline", "online"):
        room.send(birth, payload)
    eventually(lambda: len(room.states()) == 2)
    assert len(room.texts("ha/device/cube/config")) == 2
    assert room.events() == []


@pytest.fixture
def xcape(online, room):
    rig = online('[mqtt.xcape]\nroom = "My room"\nprop = "Big cube"\nchallenge = "The cube"')
    eventually(lambda: len(room.texts(OUTBOX)) == 2)
    return rig


def ask(room, text):
    """What the outbox says, up to its answer."""
    before = len(room.texts(OUTBOX))
    room.send(INBOX, text)
    eventually(lambda: any(t.startswith(("DONE", "OMIT", "PONG")) for t in room.texts(OUTBOX)[before:]))
    return room.texts(OUTBOX)[before:]


def test_xcape_greets_and_answers(xcape, broker, room):
    data = (
        "DATA status=idle remaining=900 strikes=0 player_wins=0 opponent_wins=0 hints=0 solved=0 faults=0 "
        "asleep=0 level=- max_strikes=3 lockout=0 follows_clock=0 unranked=- team=- next_level=- "
        "next_seconds=- next_team=-"
    )
    assert room.texts(OUTBOX) == ["CONNECTED", data]
    broker.room().expect(OUTBOX, "CONNECTED")
    assert ask(room, "@PING") == ["PONG"]
    assert ask(room, "app:startup") == [data, "DONE app:startup"]
    for text in ("light:on", "pause", "solve:0", "add_time:soon"):
        assert ask(room, text) == [f"OMIT {text}"]
    assert xcape.snapshot.status == "idle"


def test_xcape_runs_a_game_and_keeps_the_seed_to_itself(xcape, room):
    assert ask(room, "start:987654321")[-1] == "DONE start"
    assert xcape.snapshot.record.opening.seed == 987654321
    data, done = ask(room, "add_time:-60")
    assert ("remaining=840" in data, done) == (True, "DONE add_time:-60")
    data, *rest = ask(room, "solve:_")
    assert ("solved=1" in data, rest) == (True, ["OVER The cube", "DONE solve:_"])
    assert ask(room, "app:startup") == [data, "OVER The cube", "DONE app:startup"]


def example(name, broker):
    return (EXAMPLES / name).read_text().replace('[mqtt]\nhost = "127.0.0.1"\n', broker.toml)


def test_the_node_redscape_example(broker, room, plug_in):
    plug_in(example("node-redscape.toml", broker))
    unsolved, solved = '{"id":"cube","state":"UNSOLVED"}', '{"id":"cube","state":"SOLVED"}'
    room.expect("FromDevice/cube", unsolved)
    room.send("ToDevice/cube", '{"command":"START"}')
    room.send("ToDevice/cube", '{"command":"SOLVE"}')
    room.expect("FromDevice/cube", solved)
    broker.room().expect("FromDevice/cube", solved)
    room.send("ToDevice/All", '{"command":"RESET"}')
    eventually(lambda: room.texts("FromDevice/cube") == [unsolved, solved, unsolved])


def test_the_mythric_example(broker, room, plug_in):
    rig = plug_in(example("mythric.toml", broker))
    room.expect("cube/solve", "No")
    room.send("cube/set/sleep", "")
    room.send("cube/set/team", "Owls")
    room.send("cube/set/level", "lookup")
    room.expect_state(activity="asleep")
    room.send("cube/set/clock", "0:20:00")
    room.send("cube/set/wake", "")
    room.expect_state(team="Owls", level="lookup", remaining=1200, follows_clock=True)
    room.send("cube/set/pause", "")
    room.expect_state(status="paused")
    room.send("cube/set/reset", "")
    room.send("cube/set/start", "")
    for clock, remaining in [("600", 600), ("12:34", 754), ("1:00:05", 3605)]:
        room.send("cube/set/time", clock)
        room.expect_state(remaining=remaining)
    room.send("cube/set/solve", "Yes")
    room.expect("cube/solve", "Yes")
    room.send("cube/set/reset", "1")
    room.expect("cube/solve", "No")
    rig.skip(10)
    eventually(lambda: room.texts("cube/heartbeat")[:2] == ["cube", "cube"])


def test_a_mapping_picks_by_payload_and_runs_every_rule_that_fits(online, room):
    rules = [('{"do": "again"}', "reset"), ('{"do": "again"}', "start"), ("More", "add_time:30")]
    rig = online(
        "".join(f"[[mqtt.receive]]\ntopic = 'in'\npayload = '{p}'\ncommand = '{c}'\n" for p, c in rules)
    )
    rig.command(Start())
    rig.command(AddTime(100))
    for payload in ('{"from": "incoming", "DO":"AGAIN"}', "more", '{"do": "less"}'):
        room.send("in", payload)
    (error,) = eventually(lambda: room.events("error"))
    assert "fits no [[mqtt.receive]]" in error["message"]
    assert state(rig)["remaining"] == 930


@pytest.mark.parametrize(
    ("rule", "message", "fits"),
    [
        ('{"Switch1":{"Action":"ON"}}', '{"Switch1":{"Action":"ON","Count":3}}', True),
        ('{"a":{"b":{"c":"on"}}}', '{"A":{"x":1,"b":{"y":2,"c":"ON"}}}', True),
        ('{"a":[{"b":1},2]}', '{"a":[{"b":1,"c":0},2]}', True),
        ('[{"b":1}]', '[ {"c":0, "b":1} ]', True),
        ('{"a":[1]}', '{"a":[1,2]}', False),
        ('{"Switch1":{"Action":"ON"}}', '{"Switch1":{"Action":"OFF"},"Action":"ON"}', False),
        ('{"Switch1":{"Action":"ON"}}', '{"Switch1":"Action"}', False),
        ('{"a":{"b":null}}', '{"a":{}}', False),
        ("{}", "not JSON", False),
    ],
)
def test_members_match_at_every_depth(rule, message, fits):
    assert matches(rule, message) is fits


@pytest.mark.parametrize(
    ("read", "text", "command"),
    [
        (read_short_command, "follow_clock:59:30", FollowClock(3570)),
        (read_short_command, "start:Seconds = 1:00:05", Start(seconds=3605)),
        (read_short_command, "set_next:lookup", SetNext(level="lookup")),
        (read_short_command, "set_next:team=12:30, level=full", SetNext(team="12:30, level=full")),
        (read_short_command, "set_next:team=", SetNext(team="")),
        (read_short_command, "revive:2:00", Revive(120)),
        (read_command, '{"command":"follow_clock","seconds":"01:30:00"}', FollowClock(5400)),
    ],
)
def test_commands_as_rooms_write_them(read, text, command):
    assert read(text) == command


@pytest.mark.parametrize(
    ("template", "team", "text"),
    [
        ("<t>{team}</t>", "<a&b>", "<t>&lt;a&amp;b&gt;</t>"),
        ('{"t":"{team}!","f":{follows_clock}}', '"{id}', '{"t":"\\"{id}!","f":false}'),
        ("{follows_clock} {next_level}.", None, "false ."),
        ("http://h/{team}?t={team}", "a/b&c #", "http://h/a%2Fb%26c%20%23?t=a%2Fb%26c%20%23"),
        ("http://h/teams/{team}/x", "..", "http://h/teams/__/x"),
    ],
)
def test_fields_are_escaped_to_suit(template, team, text):
    fill = fill_url if template.startswith("http") else fill_body
    assert fill(template, {"team": team, "follows_clock": False, "next": None}, "solved") == text


def test_a_mapping_sends_on_events_and_in_chosen_statuses(online, room):
    rig = online("""
        [[mqtt.send]]
        topic = "news"
        events = ["strikes_set", "Solved"]
        payload = "{id} {type} {clock} {strikes}/{max_strikes}"
        [[mqtt.send]]
        topic = "lamp"
        when = ["running"]
        payload = "on"
    """)
    for n, command in enumerate((Start(), SetStrikes(1), Solve(), Start()), 2):
        rig.command(command)
        eventually(lambda n=n: len(room.states()) == n)
    eventually(lambda: room.texts("lamp") == ["on", "on"])
    assert room.texts("news") == ["cube strikes_set 15:00 1/3", "cube solved 15:00 1/3"]
