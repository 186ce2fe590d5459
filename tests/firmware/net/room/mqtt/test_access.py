"""Logins, TLS, and what the console and `colocube doctor` say when a connection fails."""

import socket
import subprocess
from contextlib import closing

import pytest
import trustme

from colocube_firmware.config import parse_config
from colocube_firmware.net.room.mqtt import client
from colocube_firmware.net.room.probe import probe
from tests.firmware.harness import eventually
from tests.firmware.net.certificates import homemade_authority


def problem(toml):
    ((_, found),) = probe(parse_config(toml))
    return found


@pytest.fixture
def guarded(absent_broker, tmp_path):
    """A broker that wants TLS and a password."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    authority.issue_cert("127.0.0.1").private_key_and_cert_chain_pem.write_to_path(tmp_path / "broker.pem")
    subprocess.run(["mosquitto_passwd", "-b", "-c", tmp_path / "users", "prop", "right-secret"], check=True)
    absent_broker.start(
        f"certfile {tmp_path}/broker.pem",
        f"keyfile {tmp_path}/broker.pem",
        "allow_anonymous false",
        f"password_file {tmp_path}/users",
    )
    absent_broker.toml += (
        f'username = "prop"\npassword = "right-secret"\ntls = true\nca_file = "{tmp_path}/ca.pem"'
    )
    return absent_broker


def test_password_and_tls(guarded, plug_in, tmp_path):
    room = guarded.room(login=("prop", "right-secret"), tls=tmp_path / "ca.pem")
    rig = plug_in(guarded.toml)
    room.expect_state(status="idle")
    assert problem(guarded.toml) is None
    room.command("start")
    room.expect_state(status="running")
    rig.unplug()
    room.expect("colocube/cube/availability", "offline")


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("right-secret", "wrong-secret", "refuses the login"),
        ("ca_file", "# ca_file", "certificate that is not trusted"),
        ("127.0.0.1", "localhost", "it is for another name"),
        ("ca.pem", "none.pem", "mqtt.ca_file can't be read (No such file"),
        ("ca.pem", "users", "no PEM certificate"),
        ("127.0.0.1", "two..dots", "name that can't be found"),
    ],
)
def test_a_wrong_setting_is_named_on_the_console_and_by_the_probe(guarded, plug_in, right, wrong, cause):
    toml = guarded.toml.replace(right, wrong)
    rig = plug_in(toml)
    fault = eventually(lambda: rig.snapshot.faults.get("mqtt"))
    assert cause in fault
    assert "secret" not in fault
    assert problem(toml) == fault


def test_an_authority_made_as_in_mosquittos_manual(absent_broker, tmp_path):
    ca_file, both = homemade_authority(tmp_path, "localhost")
    absent_broker.start(f"certfile {both}", f"keyfile {both}")
    toml = f'{absent_broker.toml}tls = true\nca_file = "{ca_file}"'
    assert problem(toml.replace("127.0.0.1", "localhost")) is None
    assert "it is for another name" in problem(toml)


def test_tls_left_off_or_on_by_mistake(guarded):
    assert "mqtt.tls" in problem(guarded.toml.partition("tls = ")[0])
    guarded.stop()
    guarded.start()
    assert "whether it expects TLS" in problem(guarded.toml)


def test_a_misspelled_name(monkeypatch):
    def unknown(*_, **__):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    findings = probe(parse_config('[mqtt]\nhost = "brokr"\n[[webhooks]]\nurl = "http://houdni/"'))
    assert [what for what, _ in findings] == ["MQTT", "Webhook 1's address"]
    assert "MQTT broker at brokr:1883" in findings[0][1]
    assert all("name that can't be found" in found for _, found in findings)


def test_the_probe_leaves_the_running_prop_and_the_room_alone(online, broker, room, receiver):
    hook = f'[[webhooks]]\nurl = "{receiver.url}/open"\n'
    rig = online(hook)
    heard = len(room.heard)
    assert [found for _, found in probe(rig.snapshot.config)] == [None, None]
    room.send("marker", "end")
    room.expect("marker", "end")
    assert (len(room.heard), receiver.requests, rig.news) == (heard + 1, [], [])


def test_the_probe_gives_up_on_silence(monkeypatch):
    monkeypatch.setattr(client, "ANSWER_SECONDS", 0.05)
    with closing(socket.create_server(("127.0.0.1", 0))) as silent:
        assert "does not answer" in problem(f'[mqtt]\nhost = "127.0.0.1"\nport = {silent.getsockname()[1]}')


def test_the_probe_with_nothing_to_reach():
    assert probe(parse_config("")) == []
    assert "no host" in problem("[mqtt]\nhome_assistant = true")
