"""The real web server, on loopback, over a prop on virtual time."""

import http.client
import json
import socket
import threading
from contextlib import asynccontextmanager, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from urllib.parse import urlsplit

from colocube_firmware.cli.options import pages
from colocube_firmware.net.web.simulator.routes import TAP_SECONDS
from colocube_firmware.tools.rig import Rig
from tests.firmware.harness import make_rig, networked
from tests.patience import PATIENCE
from tests.ports import free_port

TOKEN = "open+sesame-4721"
WITH_TOKEN = f'[web]\ntoken = "{TOKEN}"\n'
OWNER = "owners-own-9921"
BOTH_TOKENS = WITH_TOKEN + f'owner_token = "{OWNER}"\n'
BROWSER = {"Accept": "text/html,*/*"}
UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "AAAAAAAAAAAAAAAAAAAAAA==",
}


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    def json(self):
        return json.loads(self.body)


@dataclass
class Served:
    rig: Rig
    url: str  # without a slash at the end
    log: list

    @property
    def port(self):
        return urlsplit(self.url).port

    def request(self, method, path, body=None, headers=None, token=None, source="127.0.0.1"):
        """A dict as `body` goes as JSON. Redirects are not followed. `source` is the client's address."""
        headers = dict(headers or {})
        if token:
            headers["Authorization"] = f"Bearer {token}"
        if isinstance(body, dict):
            body, headers["Content-Type"] = json.dumps(body), "application/json"
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, PATIENCE, (source, 0))) as connection:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, body=None, **options):
        return self.request("POST", path, body, **options)

    def connect(self, send=b"", source="127.0.0.1"):
        """A bare socket, for what no HTTP client would do."""
        connection = socket.create_connection(("127.0.0.1", self.port), PATIENCE, (source, 0))
        connection.sendall(send)
        return connection

    def socket(self, path, headers=None, source="127.0.0.1"):
        """A bare socket on which a WebSocket has opened."""
        connection = self.connect(
            upgrade(path, {"Host": f"127.0.0.1:{self.port}", **(headers or {})}), source
        )
        assert connection.recv(12) == b"HTTP/1.1 101"
        return connection

    def command(self, name, **arguments):
        """With the token, if there is one. Returns the new state."""
        answer = self.post(f"/api/commands/{name}", arguments, token=self.rig.snapshot.config.web.token)
        assert answer.status in (200, 202), answer.text
        return answer.json()


def cookie_from(answer):
    return {"Cookie": answer.headers["Set-Cookie"].partition(";")[0]}


def sign_in(prop):
    return cookie_from(prop.post("/api/login", {"token": TOKEN}))


def upgrade(path, headers=None):
    """The bytes that open a WebSocket."""
    headers = {"Host": "localhost", **UPGRADE, **(headers or {})}
    lines = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
    return f"GET {path} HTTP/1.1\r\n{lines}\r\n".encode()


def read_to_end(connection):
    """What a bare socket gets until the server hangs up."""
    received = b""
    with connection, suppress(ConnectionResetError):
        while chunk := connection.recv(65536):
            received += chunk
    return received


@contextmanager
def served(tmp_path, toml="", sim=True, port=0, state="state"):
    """The state is kept under `tmp_path`, so a second one there (on the same port, if given) is a restart."""
    port = free_port() if port == 0 else port
    addresses = []

    @asynccontextmanager
    async def part(link):
        async with pages(link, rig.board if sim else None, port) as address:
            addresses.append(address)
            yield

    with closing(make_rig(toml, tmp_path / state)) as rig:
        _let_taps_take_time(rig)
        (tmp_path / "config.toml").write_text(toml, encoding="utf-8")
        with networked(rig, part, config_file=tmp_path / "config.toml") as log:
            yield Served(rig, addresses[0].rstrip("/"), log)


def _let_taps_take_time(rig):
    """The server holds a switch for a moment of real time, in which virtual time would stand still."""

    def timed(set_switch, name, closed):
        by_server = threading.current_thread().name == "network"
        if by_server and not closed:
            rig.advance(TAP_SECONDS)
        set_switch(name, closed)
        if by_server:
            rig.advance(0)

    rig.board.set_button = partial(timed, rig.board.set_button)
    rig.board.set_input = partial(timed, rig.board.set_input)
