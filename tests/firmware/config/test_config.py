import codecs
import tomllib
from pathlib import Path

import pytest

from colocube_engine import Rules
from colocube_firmware.common.errors import BadInput
from colocube_firmware.config import Config, load_config, parse_config
from colocube_firmware.config.describe import settings_in_force
from colocube_firmware.config.mending import standard_toml
from tests.firmware.harness import colocube

CLEAN = 'preset = "escape-room"\n[game]\ntime = "12:00"\nspeedup = false  # café\n'


def mended(text, found):
    return tomllib.loads(standard_toml(text, "c", found))


def mistakes(text):
    with pytest.raises(BadInput) as caught:
        parse_config(text, "room.toml")
    return caught.value.mistakes


def test_the_defaults_are_the_original_rules():
    assert parse_config("") == Config()
    assert Config().rules() == Rules(time=900, strikes=3, speeds=(1, 1.25, 1.5, 1.75, 2), wins=3)


def test_any_key_overrides_its_preset():
    config = parse_config(
        'preset = "convention"\n[prop]\nattract = false\nreturn_after = "off"\n[web]\nexpert = false'
    )
    assert (config.prop.attract, config.prop.return_after, config.web.expert) == (False, None, False)
    assert (config.prop.levels, config.web.spectator) == (True, True)


@pytest.mark.parametrize(
    "written",
    [
        '"15:00"',
        '"15m"',
        '"900s"',
        '"15M"',
        '"14m 60s"',
        '"15 minutes"',
        "15:00",
        "15m",
        "“15:00”",
        '"１５：００"',
    ],
)
def test_ways_to_write_a_time(written):
    assert parse_config(f"[taster]\ntime = {written} # ok").taster.time == 900


@pytest.mark.parametrize(
    "data",
    [
        codecs.BOM_UTF8 + CLEAN.encode(),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("\n", "\r\n").encode("utf-16"),
        codecs.BOM_UTF16_BE + CLEAN.encode("utf-16-be"),
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("cp1252"),
        CLEAN.upper().encode(),
        CLEAN.title().replace("-", " ").encode(),
    ],
)
def test_files_as_people_save_them(tmp_path, data):
    (tmp_path / "c.toml").write_bytes(data)
    assert load_config(tmp_path / "c.toml") == parse_config(CLEAN) != Config()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("[game]\ntime = 15", 'game.time: "15" is not allowed'),
        ('[game]\ntime = "15"', 'A bare 15 is ambiguous: write "15m" or "15s"'),
        ('[game]\ntime = "100:00"', "from 00:01 to 99:59"),
        ('[game]\ntime = "2h"', "from 00:01 to 99:59"),
        ("[game]\ntime = 00:15:00", "game.time"),
        ("[game]\nstrikes = true", "a whole number from 1 to 99"),
        ("[game]\nstrikse = 3", 'game.strikse: unknown key. Did you mean "strikes"?'),
        ("strikes = 3", 'Did you mean "game.strikes"?'),
        ("[web]\npreset = 'classic'", "belongs at the top of the file"),
        ("[gmae]", 'Did you mean "game"?'),
        ("game = 3", "must be a section"),
        ('preset = "convension"', 'Did you mean "convention"?'),
        ("[game]\ntime = '1m'\nTime = '2m'", "given twice"),
        ("[game]\ntime = '1m'\ntime = '2m'", 'room.toml:3: "time" is given twice, here and on line 2'),
        ("[game]\ntime = '1m'\n[web]\n[game]\ntime = '2m'", ':5: "time" is given twice, here and on line 2'),
        ("[game]\nwins = 1\n[game]\nwins = true", "given twice"),
        ("[game]\n[[game]]\nwins = 1", "here and on line 1"),
        ("[game]\nspeeds = [1,\n[web]", "room.toml:2: Invalid value. Is a bracket"),
        ("[game]\nspeeds = [\n1,\nfast,\n]", "room.toml:4:"),
        ("[buzzer]\npin = 17", "buzzer.pin: pin 17 is already used by buttons.front"),
        ("[lock]\npin = 3", "the display's SCL line"),
        ("[cube]\ndriver = 'spi'\n[lock]\npin = 8", "the SPI bus"),
        ("[cube]\npin = 5", "can't send on pin 5"),
        ("[cube]\nchain = ['top', 'top', 'left', 'right', 'back']", "missing: front"),
        ("[cube]\nrotation = [0, 45, 0, 0, 0]", "0, 90, 180 or 270"),
        ("[cube]\nsupply_amps = nan", "a number from 0.2 to 30"),
        ("[cube]\nsupply_amps = 2,500", "decimals with a point"),
        ("[cube]\nsupply_amps = 0.3", "320 LEDs need at least"),
        ("[web]\nhost = '0.0.0.0'", "web.token: missing"),
        ("[web]\nhost = '127.example.com'", "web.token: missing"),
        ("[prop]\nid = 'a/#'", "letters, digits"),
        ("a = " + "[" * 5000, "nested too deeply"),
        ("a = " + "9" * 5000, "far too long"),
        ('a = """', "left open"),
        ("[game]\ntime = '1 5m'", "game.time"),
        ("[game]\nspeeds = '1,1 1.2'", "decimals with a point"),
        ("[web]\ntoken = 0x1F", "Put it in quotes"),
        ("[game]\ntime" + ".a" * 15 + " = 1", "game.time"),
        ("a." * 25_000 + "a = 1", "limit of 16 parts"),
        ("[" + "'a' . " * 9000 + "a]", "limit of 16 parts"),
        ("x = {" + "a." * 25_000 + "a = 1}", "limit of 16 parts"),
        ("“a”." * 9000 + "a = 1", "room.toml:1:"),
        ("".join(f"key{n} = some value\n" for n in range(3000)), "too many lines"),
    ],
    ids=lambda text: text[:30],
)
def test_a_mistake_is_named_with_what_is_allowed(text, said):
    (mistake,) = mistakes(text)
    assert mistake.startswith("room.toml")
    assert said in mistake


def test_every_mistake_is_listed_even_past_broken_lines():
    found = mistakes(
        "[game]\ntime = '1m\nwhat is this\nstrikes = 0\n[cube]\nbody = 'round'\n[lock]\npin = 21"
    )
    places = ["room.toml:2:", "room.toml:3:", "game.strikes", "cube.body", "lock.pin"]
    assert all(place in mistake for place, mistake in zip(places, found, strict=True))


@pytest.mark.parametrize(
    "line", ['token = "hunter2 x"', 'token = "hunter2', "tokn = 'hunter2'", "token = ['hunter2']"]
)
def test_errors_never_echo_a_secret(line):
    assert "hunter2" not in " ".join(mistakes(f"[web]\n{line}"))


def test_the_settings_in_force_read_back_as_the_same_config():
    config = parse_config(
        "preset = 'convention'\n[lock]\npin = 'GPIO22'\n[display]\naddress = 0x71\nsize = 1.2"
    )
    printed = settings_in_force(config)
    assert tomllib.loads(printed)["lock"]["pin"] == 22
    assert parse_config(printed) == config


def test_check_masks_secrets(tmp_path):
    (tmp_path / "c.toml").write_text("[web]\ntoken = 'Hunter2'\n[game]\ntime = '90s'")
    done = colocube("check", "--config", tmp_path / "c.toml")
    assert (done.returncode, 'time = "01:30"' in done.stdout) == (0, True)
    assert "Hunter2" not in done.stdout + repr(load_config(tmp_path / "c.toml"))


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"#" * 70_000, "limit of 64 KiB"),
        (b"\x89PNG\0\0\0", "not a text file"),
        (b"a = 'caf\xe9'", ":1: not UTF-8"),
        (None, "can't be read"),
    ],
    ids=["large", "binary", "legacy", "missing"],
)
def test_unusable_files_exit_2_without_a_traceback(tmp_path, data, said):
    if data:
        (tmp_path / "c.toml").write_bytes(data)
    done = colocube("check", "--config", tmp_path / "c.toml")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert said in done.stderr


@pytest.mark.parametrize("password", ["a＝b", "a\u3000b\xa0c", "it’s", "“a”b", "a#b", "a." * 20])
@pytest.mark.parametrize(
    "line",
    [
        'p = "{}"\u3000# note',
        "p＝'{}'",
        "\xa0p = “{}” # note",
        'p = "{}”',
        'p = ["{}",\u3000“x”]',
        'p = """\n{}"""\u3000# note',
    ],
)
def test_what_stands_between_quotes_is_never_changed(line, password):
    found = []
    value = mended(line.format(password), found).get("p")
    assert (value, found) in [(password, []), ([password, "x"], [])]


def test_a_curly_quote_does_not_end_a_straight_string():
    assert mended('p = "a” #b"\u3000# note', []) == {"p": "a” #b"}


def test_an_unquoted_value_is_not_changed_either():
    assert mended("p ＝ a＝b\u3000# note", []) == {"p": "a＝b"}


def test_a_recipe_pasted_at_the_end_of_the_installed_config():
    installed = (Path(__file__).parents[3] / "deploy/config.toml.in").read_text().replace("@TOKEN@", "t" * 20)
    hook = "[[webhooks]]\nurl = 'http://relay/{}'\nevents = ['solved']\n"
    recipes = f"[mqtt]\nhost = 'b'\n{hook.format(1)}[Web]\nhost = '0.0.0.0'\nport = 81\n"
    config = parse_config(f"{installed}{recipes}[mqtt]\nhost = 'b'\nport = 1884\n{hook.format(2)}")
    assert (config.mqtt.host, config.mqtt.port, config.web.port, len(config.webhooks)) == ("b", 1884, 81, 2)


def test_sound_toml_is_read_as_toml_reads_it():
    text = """
        top.dotted = { a = 1, b.c = [2] }  # it's [
        [[a.list]]
        x = [  # ]
            "]", '[', '''
        [not.a.header]''',
        ]
        [a.list.inner]
        y = \"""one \\
            "two" # three\"""
        [[a.list]]
        [a.list.inner]
        "quoted.key" = 1979-05-27
        [a]
        z = ""
    """
    assert mended(text, []) == tomllib.loads(text)


def test_a_tidy_file_passes_the_door_unchanged():
    installed = (Path(__file__).parents[3] / "deploy/config.toml.in").read_text()
    assert standard_toml(installed, "c", []) == installed


@pytest.mark.parametrize(
    "text",
    [
        "mqtt.host = 'b'\n[mqtt]\nport = 1\n[[mqtt.send]]\ntopic = 'a,}'",
        "mqtt = { host = 'b', send = [] }\n[[MQTT.send]]\ntopic = 'a,}'\n[Mqtt]\nport = 1",
        "[[mqtt.send]]\ntopic = 'a,}'\n[mqtt]\nhost = b\nport = 1\nsend = [{ topic = 'a,}' }]",
        "mqtt.send = [\n  { topic = 'a,}' }, # one, [\n]\nmqtt = { 'port' = 1 }\n'mqtt' . host = 'b'",
    ],
)
def test_a_section_may_be_given_in_pieces(text):
    found = []
    assert mended(text, found) == {"mqtt": {"host": "b", "port": 1, "send": [{"topic": "a,}"}]}}
    assert not found


def test_a_table_in_braces_may_be_added_to():
    text = (
        "[[webhooks]]\nurl = 'http://a/'\nheaders = { A = '1' }\nheaders.B = '2'\n[webhooks.headers]\nC = '3'"
    )
    assert mended(text, [])["webhooks"][0]["headers"] == {"A": "1", "B": "2", "C": "3"}
