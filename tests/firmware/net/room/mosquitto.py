"""A real Mosquitto on loopback, and a client that stands for the room's software."""

import getpass
import json
import os
import shutil
import socket
import subprocess
import time
from typing import NamedTuple

import paho.mqtt.client as paho

from tests.firmware.harness import eventually
from tests.ports import free_port, listening

PROGRAM = shutil.which("mosquitto", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")


class Mosquitto:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.toml = f'[mqtt]\nhost = "127.0.0.1"\nport = {self.port}\n'
        self.process = None
        self._rooms = []

    def start(self, *settings):
        """With `persistence true`, retained messages and sessions outlast `stop`."""
        lines = [
            f"user {getpass.getuser()}",
            f"persistence_location {self.folder}/",
            "set_tcp_nodelay true",
            f"listener {self.port} 127.0.0.1",
            *([] if any("allow_anonymous" in line for line in settings) else ["allow_anonymous true"]),
            *settings,
        ]
        (self.folder / "mosquitto.conf").write_text("\n".join(lines) + "\n")
        with (self.folder / "mosquitto.log").open("a") as log:
            self.process = subprocess.Popen([PROGRAM, "-c", self.folder / "mosquitto.conf"], stderr=log)

        def up():
            assert self.process.poll() is None, self.log()
            return listening(self.port)

        eventually(up)
        return self

    def log(self):
        return (self.folder / "mosquitto.log").read_text()

    def stop(self):
        self.process.terminate()
        self.process.wait()

    def flood(self, messages):
        """Short (topic, payload) pairs at QoS 1, in one write. A client library would pace them."""

        def packet(kind, body):
            return bytes([kind, len(body)]) + body

        def publish(number, topic, payload):
            return packet(
                0x32, len(topic).to_bytes(2) + topic.encode() + number.to_bytes(2) + payload.encode()
            )

        with socket.create_connection(("127.0.0.1", self.port), 30) as line, line.makefile("rb") as answers:
            line.sendall(packet(0x10, b"\0\4MQTT\4\2\0\0\0\5flood"))
            line.sendall(b"".join(publish(number, *message) for number, message in enumerate(messages, 1)))
            answers.read(4 * (len(messages) + 1))

    def room(self, **options):
        self._rooms.append(Room(self.port, **options))
        return self._rooms[-1]

    def close(self):
        for room in self._rooms:
            room.close()
        if self.process:
            self.process.kill()
            self.process.wait()


class Heard(NamedTuple):
    topic: str
    text: str
    retained: bool
    at: float


class Room:
    """Hears everything. A `lasting` one has the broker keep its messages while it is away."""

    def __init__(self, port, lasting=False, login=None, tls=None):
        self.heard = []
        subscribed = []
        client = paho.Client(paho.CallbackAPIVersion.VERSION2, "room" * lasting, clean_session=not lasting)
        client.on_message = lambda _, __, message: self.heard.append(
            Heard(message.topic, message.payload.decode(errors="replace"), message.retain, time.monotonic())
        )
        client.on_subscribe = lambda *_: subscribed.append(True)
        client.reconnect_delay_set(0.1, 0.1)
        if login:
            client.username_pw_set(*login)
        if tls:
            client.tls_set(str(tls))
        client.on_socket_open = lambda _, __, line: line.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        client.connect("127.0.0.1", port)
        client.subscribe("#", qos=1)
        client.loop_start()
        self._client = client
        eventually(lambda: subscribed)

    def connected(self):
        return self._client.is_connected()

    def send(self, topic, payload, retain=False):
        payload = json.dumps(payload) if isinstance(payload, dict) else payload
        eventually(self.connected)
        self._client.publish(topic, payload, qos=1, retain=retain).wait_for_publish(30)

    def command(self, payload, prop="cube"):
        self.send(f"colocube/{prop}/command", payload)

    def texts(self, topic):
        return [heard.text for heard in list(self.heard) if heard.topic == topic]

    def last(self, topic):
        return (self.texts(topic) or [None])[-1]

    def expect(self, topic, text):
        eventually(lambda: self.last(topic) == text)

    def events(self, kind=None, prop="cube"):
        events = map(json.loads, self.texts(f"colocube/{prop}/event"))
        return [event for event in events if kind in (None, event["type"])]

    def states(self, prop="cube"):
        return [json.loads(text) for text in self.texts(f"colocube/{prop}/state")]

    def expect_state(self, prop="cube", **facts):
        def fitting():
            return next((state for state in self.states(prop)[-1:] if facts.items() <= state.items()), None)

        return eventually(fitting)

    def close(self):
        self._client.disconnect()
        self._client.loop_stop()
