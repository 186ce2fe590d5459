import subprocess
import sys

import pytest

from colocube_firmware.config import BadConfig, parse_config
from colocube_firmware.config.describe import settings_in_force
from colocube_firmware.model.templates import EVENT_FIELDS, fill, fill_body, fill_header, fill_url
from tests.firmware.harness import make_rig, state

RECEIVE = '[[mqtt.receive]]\ntopic = "in"\n'
HOOK = '[[webhooks]]\nurl = "http://room/"\n'
SEND = '[[mqtt.send]]\ntopic = "out"\npayload = "x"\n'


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        ('mqtt.host = "mqtt://broker"', "without mqtt:// or a port"),
        ('mqtt.host = "broker:1883"', "without mqtt:// or a port"),
        ('mqtt.password = "secret"', "mqtt.username: missing"),
        ('mqtt.ca_file = "/ca.pem"', "Set tls = true"),
        ('mqtt.group = "a/#"', "mqtt.group"),
        ('mqtt.xcape.prop = "Cube"', "mqtt.xcape.room: missing"),
        ('[[mqtt.receive]]\ntopic = "room/#"', "without the wildcards"),
        ('[[mqtt.receive]]\ntopic = "{prop}/in"', 'receive[1].topic: "prop" is not a field'),
        (RECEIVE + 'command = "slove"', 'Did you mean "solve"?'),
        (RECEIVE + 'command = "add_time"', "seconds: missing"),
        (RECEIVE + 'command = "solve:{payload}"', "takes no value"),
        (RECEIVE + SEND.replace("out", "in"), "would obey its own messages"),
        (SEND.replace('"x"', '"{seed}"'), '"seed" is not a field'),
        (SEND.replace('"x"', '"{type}"'), '"type" is not a field'),
        (SEND + 'events = ["solve"]', 'Did you mean "solved"?'),
        (SEND + 'events = ["solved"]\nevery = "5s"', "either events or the state"),
        (SEND + 'otherwise = "y"', "needs when"),
        ("[[webhooks]]", "webhooks[1].url: missing"),
        ('[[webhooks]]\nurl = "ftp://secret"', "begins with http://"),
        ('[[webhooks]]\nurl = "http://secret:99999/"', "host or port is not valid"),
        ('[[webhooks]]\nurl = "http://{id}/secret"', "host or port is not valid"),
        ('[[webhooks]]\nurl = "http://room/secret"\nevents = ["won"]', '"won" is not an event'),
        (HOOK + 'method = "GET"\nbody = "secret"', "GET carries no body"),
        (HOOK + """body = '{"secret":True}'""", "not valid JSON"),
        (HOOK + "body = '{“secret”:true}'", "straight double quotes"),
        (HOOK + "body = { secret = true }", "in single quotes"),
        (HOOK + 'body = "secret={seed}"', 'body: "seed" is not a field'),
        (HOOK + 'content_type = "json"', 'a type such as "application/json"'),
        (HOOK + 'content_type = "text/plain"', "body: missing"),
        (HOOK + 'headers = "Key: secret"', "written like {"),
        (HOOK + 'headers = { "Key: secret" = "x" }', "no space or colon"),
        (HOOK + 'headers = { Key = "secret\\tx" }', "Control characters"),
        (HOOK + 'headers = { Key = "secret\\r\\nMore: x" }', "headers: this value is not allowed"),
        (HOOK + "headers = { Key = 0x1F }", "in quotes"),
        (HOOK + 'headers = { content-length = "0" }', "the prop's to set"),
        (HOOK + 'headers = { Key = "secret {seed}" }', 'headers: "seed" is not a field'),
    ],
)
def test_a_mistake_names_its_cause_and_no_secret(toml, cause):
    with pytest.raises(BadConfig) as refusal:
        parse_config(toml)
    assert cause in str(refusal.value)
    assert "secret" not in str(refusal.value)


def test_secrets_are_masked():
    config = parse_config(
        '[mqtt]\nhost = "::1"\nusername = "u"\npassword = "secret"\n[[webhooks]]\nurl = "https://room/secret"'
        '\nbody = "key=secret"\nheaders = { Authorization = "Bearer secret" }'
    )
    assert "secret" not in settings_in_force(config) + repr(config)


def test_every_field_can_be_filled_even_when_idle():
    filled = fill("|".join(f"{{{name}}}" for name in EVENT_FIELDS), state(make_rig()), "reset")
    assert filled == "cube|idle|||900|15:00|0|3|0|0|0|idle||0|false|||||||en|||reset"


AWKWARD = {"level": 'a "b" & <c>/d\n', "run": None, "remaining": 61}


@pytest.mark.parametrize(
    ("content_type", "template", "filled"),
    [
        ("", '{"l":"{level}","r":{run},"c":{clock}}', r'{"l":"a \"b\" & <c>/d\n","r":null,"c":"01:01"}'),
        ("application/ld+json; charset=utf-8", "[{remaining}]", "[61]"),
        ("application/x-www-form-urlencoded", "k=%2F&l={level}", "k=%2F&l=a+%22b%22+%26+%3Cc%3E%2Fd%0A"),
        ("Text/XML", "<l>{level}</l>", "<l>a &quot;b&quot; &amp; &lt;c&gt;/d\n</l>"),
        ("", "{clock} {level}{run}", '01:01 a "b" & <c>/d\n'),
    ],
)
def test_a_bodys_fields_are_escaped_to_suit_its_type(content_type, template, filled):
    assert fill_body(template, AWKWARD, "solved", content_type) == filled


def test_a_field_stays_inside_its_part_of_a_url_or_a_header():
    assert (
        fill_url("/%2F?{level}={clock}", AWKWARD, "solved") == "/%2F?a%20%22b%22%20%26%20%3Cc%3E%2Fd%0A=01:01"
    )
    assert fill_header("{level}!", AWKWARD, "solved") == 'a "b" & <c>/d!'


def test_reading_a_config_loads_no_network_library():
    script = (
        "import sys; from colocube_firmware.config import parse_config;"
        f"parse_config({RECEIVE + SEND!r}); print(*{{'asyncio', 'paho', 'aiohttp'}} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "\n"
