import subprocess
import sys

import pytest

from colocube_firmware.config import BadConfig, parse_config
from colocube_firmware.config.describe import settings_in_force
from colocube_firmware.model.templates import EVENT_FIELDS, fill
from tests.firmware.harness import make_rig, state

RECEIVE = '[[mqtt.receive]]\ntopic = "in"\n'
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
    )
    assert "secret" not in settings_in_force(config) + repr(config)


def test_every_field_can_be_filled_even_when_idle():
    filled = fill("|".join(f"{{{name}}}" for name in EVENT_FIELDS), state(make_rig()), "reset")
    assert filled == "cube|idle|||900|15:00|0|3|0|0|0|reset"


def test_reading_a_config_loads_no_network_library():
    script = (
        "import sys; from colocube_firmware.config import parse_config;"
        f"parse_config({RECEIVE + SEND!r}); print(*{{'asyncio', 'aiomqtt', 'aiohttp'}} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "\n"
