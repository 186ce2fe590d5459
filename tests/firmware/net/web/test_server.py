import signal
import socket
from contextlib import closing
from http.client import HTTPConnection

import pytest

from colocube_firmware.common.errors import Failure
from colocube_firmware.config import parse_config
from colocube_firmware.net.web import arguments, connections, door
from colocube_firmware.prop.settings import Reconfigure
from tests.firmware.harness import Sim, colocube, eventually
from tests.firmware.net.web.serving import TOKEN, WITH_TOKEN, Served, read_to_end, served, upgrade
from tests.patience import PATIENCE
from tests.ports import free_port, listening


@pytest.fixture
def taken():
    with socket.create_server(("127.0.0.1", free_port())) as listener:
        yield listener


def test_under_run_the_root_is_the_console_and_there_are_no_mock_pins(tmp_path):
    with served(tmp_path, sim=False) as prop:
        assert prop.log == [f"The console is at {prop.url}/"]
        assert prop.get("/?lang=ja").headers["Location"] == "/console?lang=ja"
        assert prop.post("/sim/press/front").status == 404


def test_under_sim_a_taken_port_is_a_failure(tmp_path, taken):
    port = taken.getsockname()[1]
    with pytest.raises(Failure, match=f"Port {port} is in use"), served(tmp_path, port=port):
        pass
    result = colocube("sim", "--no-browser", "--port", port)
    assert result.returncode == 1
    assert "--port" in result.stderr
    assert "Traceback" not in result.stderr


def test_under_run_a_taken_port_is_a_fault_until_it_is_free(tmp_path, taken, monkeypatch):
    monkeypatch.setattr(door, "RETRY_SECONDS", 0.02)
    with served(tmp_path, sim=False, port=taken.getsockname()[1]) as prop:
        assert "in use" in prop.rig.snapshot.faults["web"]
        prop.rig.press("front")
        taken.close()
        eventually(lambda: not prop.rig.snapshot.faults)
        assert prop.get("/api/state").json()["status"] == "running"


def test_the_old_port_is_never_closed_while_the_new_one_is_taken(tmp_path, taken, monkeypatch):
    monkeypatch.setattr(door, "RETRY_SECONDS", 0.02)
    tried, listen_on = [], door.listen_on
    monkeypatch.setattr(door, "listen_on", lambda *at: tried.append(at[1]) or listen_on(*at))
    old, new = free_port(), taken.getsockname()[1]
    with served(tmp_path, f"[web]\nport = {old}", sim=False, port=None) as prop:
        prop.rig.command(Reconfigure(parse_config(f"[web]\nport = {new}")))
        eventually(lambda: tried.count(new) > 2)
        assert (tried.count(old), prop.get("/api/state").status) == (1, 200)
        taken.close()
        eventually(lambda: not prop.rig.snapshot.faults)
        assert (listening(old), listening(new)) == (False, True)


def test_the_same_port_can_move_to_an_address_that_overlaps_the_old(tmp_path):
    with served(tmp_path, sim=False) as prop:
        prop.rig.command(Reconfigure(parse_config(f'{WITH_TOKEN}host = "127.1"')))  # short for 127.0.0.1
        eventually(lambda: len(prop.log) == 2)
        assert prop.get("/api/state", token=TOKEN).json()["faults"] == []


def test_the_real_process_takes_a_tap_and_stops_with_a_page_open(tmp_path):
    with Sim(tmp_path) as sim:
        prop = Served(None, sim.url, [])
        prop.post("/sim/press/back")
        eventually(lambda: prop.get("/api/state").json()["status"] == "running")
        with prop.connect(upgrade("/sim/live")) as page:
            assert b" 101 " in page.recv(100)
            sim.process.send_signal(signal.SIGTERM)
            assert sim.process.wait(PATIENCE) == 0
        assert "Traceback" not in sim.log()


def test_static_files_need_no_token_and_allow_no_inline_script(guarded_prop):
    answer = guarded_prop.get("/static/common/live.js")
    assert (answer.status, answer.headers.get_content_type()) == (200, "text/javascript")
    assert answer.headers["Content-Security-Policy"].startswith("default-src 'self';")
    unchanged = {"If-None-Match": answer.headers["ETag"]}
    assert guarded_prop.get("/static/common/live.js", headers=unchanged).status == 304


@pytest.mark.parametrize("name", ["../server.py", "%2e%2e%2fserver.py", "common/", "common/no.js", "a%00.js"])
def test_nothing_else_is_served_as_a_file(open_prop, name):
    answer = open_prop.get(f"/static/{name}")
    assert answer.status == 404
    assert "There is nothing at" in answer.json()["error"]


@pytest.mark.parametrize(
    ("request_bytes", "status", "cause"),
    [
        (b"GET /" + b"a" * 9000 + b" HTTP/1.1\r\n\r\n", b" 431 ", b"8190 bytes"),
        (b"GET / HTTP/1.1\r\nCookie: " + b"a" * 9000 + b"\r\n\r\n", b" 431 ", b"8190 bytes"),
        (b"GET / HTTP/1.1\r\nHost: localhost\r\n" + b"A: b\r\n" * 60 + b"\r\n", b" 400 ", b"48 headers"),
        (b"\x16\x03\x01\x02\x00\x01\x00\r\n\r\n", b" 400 ", b"plain HTTP"),
    ],
    ids=["address", "header", "headers", "tls"],
)
def test_what_is_not_sane_http_is_refused_with_its_cause(open_prop, request_bytes, status, cause):
    answer = read_to_end(open_prop.connect(request_bytes))
    assert status in answer
    assert cause in answer


def test_silent_and_slow_clients_are_dropped(open_prop, monkeypatch):
    monkeypatch.setattr(arguments, "BODY_SECONDS", 0.1)
    head = b"POST /api/login HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n"
    with open_prop.connect(head) as no_body:
        assert b" 408 " in no_body.recv(100)
    monkeypatch.setattr(connections, "IDLE_SECONDS", 0.2)
    silent, half_a_head = open_prop.connect(), open_prop.connect(b"GET / HTTP/1.1\r\nHo")
    assert read_to_end(silent) == read_to_end(half_a_head) == b""


def test_an_address_at_its_limit_loses_its_oldest_idle_connection(open_prop, monkeypatch):
    monkeypatch.setattr(connections, "MOST_PER_ADDRESS", 2)
    with open_prop.connect() as oldest, open_prop.connect():
        assert open_prop.get("/status").status == 200
        assert read_to_end(oldest) == b""


def test_a_full_server_makes_room_at_the_greediest_address(open_prop, monkeypatch):
    monkeypatch.setattr(connections, "MOST_CONNECTIONS", 3)
    greedy = [open_prop.connect(source="127.0.0.2") for _ in range(2)]
    with open_prop.connect(source="127.0.0.3"), greedy[1]:
        assert open_prop.get("/status").status == 200
        assert read_to_end(greedy[0]) == b""


@pytest.mark.parametrize("has_ipv6", [True, False])
def test_every_address_means_ipv4_as_well(tmp_path, monkeypatch, has_ipv6):
    if has_ipv6 and not socket.has_dualstack_ipv6():
        pytest.skip("needs IPv6")
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: has_ipv6)
    with served(tmp_path, WITH_TOKEN + 'host = "::"') as prop:
        for host in ["127.0.0.1", "::1"][: 1 + has_ipv6]:
            with closing(HTTPConnection(host, prop.port, PATIENCE)) as connection:
                connection.request("GET", "/status")
                assert connection.getresponse().read() == b"not_triggered"
