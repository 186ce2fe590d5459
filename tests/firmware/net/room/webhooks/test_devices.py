"""Webhooks to small devices."""

import ssl
from contextlib import closing

import pytest
import trustme

from colocube_firmware.common.tls import trusting
from colocube_firmware.model.commands import AddTime, Mute, Pause, Reset, Resume, Solve, Start
from colocube_firmware.net.room.probe import probe
from colocube_firmware.net.room.webhooks import exchange
from colocube_firmware.net.room.webhooks import receiver as calls
from tests.firmware.harness import eventually
from tests.firmware.net.room.webhooks.device import BROKEN, OK, Device
from tests.firmware.net.room.webhooks.test_webhooks import fault, hook


@pytest.fixture
def device():
    with closing(Device().start()) as device:
        yield device


def on(device, path, *events, more=""):
    return hook(device.url + path, 'method = "GET"', f"events = {list(events)}", more)


@pytest.mark.parametrize(
    ("answer", "hangs_up"),
    [
        (b"OK", True),
        (b"OK", False),
        (b"\r\n", True),
        (b"<html>Relay 500 is on", True),
        (b"HTTP/1.1 200 OK\nnot a header\n", False),
        (b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\nshort", True),
        (b"HTTP/1.1 OK\r\n", True),
    ],
)
def test_any_answer_but_a_refusal_means_that_the_call_arrived(device, plug_in, monkeypatch, answer, hangs_up):
    monkeypatch.setattr(calls, "FIRST_WAIT", 0)
    device.answer, device.hangs_up = lambda path: answer, hangs_up
    rig = plug_in(on(device, "/{type}", "solved", "reset"))
    rig.command(Solve())
    rig.command(Reset())
    eventually(lambda: "/reset" in device.paths())
    assert (device.paths(), rig.log) == (["/solved", "/reset"], [])
    assert "webhooks" not in str(rig.news)


@pytest.mark.parametrize("retries", [0, 2])
@pytest.mark.parametrize(
    "answer",
    [b"", b"HTTP/1.0 503", b"HTTP/1.1 500 x\nnot a header", b"HTTP/1.1 100 Continue\r\n\r\n" + BROKEN],
)
def test_silence_or_a_refusal_gets_as_many_calls_as_retries_says(device, plug_in, answer, retries):
    device.answer = lambda path: answer
    rig = plug_in(on(device, "/on", "solved", more=f"retries = {retries}"))
    rig.command(Solve())
    eventually(lambda: rig.log and fault(rig))
    assert device.paths() == ["/on"] * (retries + 1)


@pytest.mark.parametrize("version", [None, ssl.TLSVersion.TLSv1_2, ssl.TLSVersion.TLSv1_3])
def test_a_device_gets_no_connection_but_its_calls(tmp_path, monkeypatch, plug_in, version):
    tls = version and ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    with closing(Device().start(tls)) as device:
        if tls:
            tls.maximum_version, authority = version, trustme.CA()
            authority.issue_cert("127.0.0.1").configure_cert(tls)
            authority.cert_pem.write_to_path(tmp_path / "ca.pem")
            device.url = device.url.replace("http", "https")
            monkeypatch.setattr(exchange, "_system_trust", lambda: trusting(tmp_path / "ca.pem"))
        rig = plug_in(on(device, "/on", "solved"))
        assert [problem for _, problem in probe(rig.snapshot.config)] == [None]
        rig.skip(3600)
        rig.command(Solve())
        eventually(lambda: device.requests)
        assert [request[:8] for request in device.requests] == [b"GET /on "]


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("/a?k=1%2F2", "/a?k=1%2F2"),
        ("/a/../%7e//b?x=%2f+[1]|50%&t={clock}", "/a/../%7e//b?x=%2f+[1]|50%&t=15:00"),
        ("?on#top", "/?on"),
        ("/a?", "/a?"),
        ("/扉", "/%E6%89%89"),
    ],
)
def test_a_url_is_sent_as_typed(device, plug_in, typed, sent):
    plug_in(on(device, typed, "solved")).command(Solve())
    assert eventually(device.paths) == [sent]


def test_a_device_gets_its_own_body_and_headers(device, plug_in):
    lines = (
        'method = "put"',
        """body = '{"on":true,"by":"{id}"}'""",
        'headers = { X-Key = "secret-{type}", user-agent = "Room" }',
    )
    form = 'body = "t={clock}"', 'content_type = "application/x-www-form-urlencoded"'
    plug_in(hook(device.url, *lines) + hook(device.url, *form)).command(Solve())
    eventually(lambda: len(device.requests) == 2)
    assert device.requests[0].decode().split("\r\n") == [
        "PUT / HTTP/1.1", f"Host: 127.0.0.1:{device.port}", "Accept: */*", "Connection: close",
        "Content-Type: application/json", "Content-Length: 23", "X-Key: secret-solved", "user-agent: Room",
        "", '{"on":true,"by":"cube"}',
    ]  # fmt: skip
    assert device.requests[1].endswith(b"x-www-form-urlencoded\r\nContent-Length: 9\r\n\r\nt=15%3A00")


def test_first_tries_keep_their_order_and_wait_for_no_retry(device, plug_in, monkeypatch):
    monkeypatch.setattr(calls, "FIRST_WAIT", 600)
    monkeypatch.setattr(calls, "LONGEST_WAIT", 600)
    device.answer = lambda path: BROKEN if "bad" in path else OK
    events = ("paused", "resumed", "solved")
    rig = plug_in(on(device, "/bad/{type}", *events) + on(device, "/good/{type}", *events))
    for command in (Start(), Pause(), Resume(), Solve()):
        rig.command(command)
    eventually(lambda: len(device.requests) == 6)
    assert device.paths() == [f"/{name}/{event}" for event in events for name in ("bad", "good")]


def test_a_retry_that_hangs_delays_nothing(device, plug_in, monkeypatch):
    monkeypatch.setattr(calls, "GRACE_SECONDS", 0)
    answers = [BROKEN, None, OK]
    device.answer = lambda path: answers.pop(0)
    rig = plug_in(on(device, "/{type}", "solved", "reset"))
    rig.command(Solve())
    eventually(lambda: len(device.requests) == 2)
    rig.command(Reset())
    eventually(lambda: device.paths() == ["/solved", "/solved", "/reset"])


@pytest.mark.parametrize("answer", [OK, b"OK", b"", b"HTTP/1.1 303 See Other\r\n\r\n"])
def test_a_late_retry_never_undoes_a_newer_call(device, plug_in, monkeypatch, answer):
    monkeypatch.setattr(calls, "FIRST_WAIT", 600)
    monkeypatch.setattr(calls, "LONGEST_WAIT", 600)
    device.answer = lambda path: BROKEN if path == "/on" else answer
    rig = plug_in(on(device, "/on", "solved", more="retries = 100") + on(device, "/off", "reset"))
    rig.command(Solve())
    rig.command(Reset())
    eventually(lambda: 'Webhook 1 is given up for a "solved" event. Its receiver has had' in str(rig.log))
    assert [path for path in device.paths() if path != "/off"] == device.paths()[:1] == ["/on"]


def test_a_solve_is_retried_past_commentary_until_the_reset(device, plug_in, monkeypatch):
    monkeypatch.setattr(calls, "FIRST_WAIT", 50)
    monkeypatch.setattr(calls, "LONGEST_WAIT", 50)
    device.answer = lambda path: BROKEN if path == "/on" else OK
    rig = plug_in(on(device, "/on", "solved") + on(device, "/log/{type}", "all"))
    rig.command(Solve())
    rig.command(Mute())
    eventually(lambda: "/log/controls" in device.paths())
    rig.skip(50)
    eventually(lambda: device.paths()[-1] == "/on" and fault(rig))
    assert (len(device.paths()) - device.paths().count("/on"), rig.log) == (len(rig.news) - 1, [])
    rig.command(Reset())
    eventually(lambda: "could undo" in str(rig.log))


def test_a_device_that_is_back_gets_what_it_missed_in_order_and_at_once(plug_in, monkeypatch):
    monkeypatch.setattr(calls, "FIRST_WAIT", 600)
    monkeypatch.setattr(calls, "LONGEST_WAIT", 600)
    with closing(Device()) as device:
        rig = plug_in(on(device, "/{type}", "solved", "reset"))
        rig.command(Solve())
        eventually(lambda: fault(rig))
        device.start()
        rig.command(Reset())
        eventually(lambda: device.paths() == ["/solved", "/reset"])


def test_the_retries_that_wait_are_bounded_and_keep_the_result(device, plug_in, monkeypatch):
    for name, value in [("FIRST_WAIT", 600), ("LONGEST_WAIT", 600), ("MOST_WAITING", 3)]:
        monkeypatch.setattr(calls, name, value)
    device.answer = lambda path: BROKEN
    rig = plug_in(on(device, "/", "solved", "time_added"))
    for command in (Solve(), Start(), *[AddTime(1)] * 5):
        rig.command(command)
    eventually(lambda: len(rig.log) == 3)
    assert all('"time_added"' in line for line in rig.log)
