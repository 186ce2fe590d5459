"""Visitors with no token, in numbers."""

import select
from contextlib import ExitStack

import pytest

from colocube_firmware.net.web import connections
from colocube_firmware.net.web.feed import MOST_CLIENTS
from tests.firmware.net.web.serving import TOKEN, WITH_TOKEN, read_to_end, served, sign_in

ASK = f"HEAD /api/state HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {TOKEN}\r\n\r\n".encode()


@pytest.fixture
def prop(tmp_path):
    with served(tmp_path, WITH_TOKEN + "spectator = true") as prop:
        yield prop


@pytest.fixture
def hold():
    with ExitStack() as stack:
        yield stack.enter_context


def is_open(connection):
    try:
        while select.select([connection], [], [], 0)[0]:
            if not connection.recv(65536):
                return False
    except ConnectionResetError:
        return False
    return True


@pytest.mark.parametrize("address", ["127.0.0.2", "127.0.0.1", "127.0.1.{}"], ids=["one", "proxy", "many"])
def test_a_full_spectators_feed_keeps_one_tv_and_lets_another_in(prop, hold, address):
    def visitors(numbers):
        return [hold(prop.socket("/spectator/live", source=address.format(n + 1))) for n in numbers]

    early = hold(prop.socket("/spectator/live"))
    phones = visitors(range(MOST_CLIENTS))
    late = hold(prop.socket("/spectator/live", source=address.format(200)))
    phones += visitors(range(100, 110))
    assert prop.get("/status").status == 200
    assert is_open(early)
    assert is_open(late)
    assert sum(map(is_open, phones)) == MOST_CLIENTS - 2


def test_a_signed_in_screen_never_gives_way(prop, hold, monkeypatch):
    monkeypatch.setattr("colocube_firmware.net.web.feed.MOST_CLIENTS", 2)
    visitor = prop.socket("/spectator/live")
    screen = hold(prop.socket("/spectator/live", sign_in(prop)))
    hold(prop.socket("/spectator/live"))
    read_to_end(visitor)
    assert is_open(screen)


@pytest.mark.parametrize("source", ["127.0.0.1", "127.0.0.2"], ids=["apart", "proxy"])
def test_idle_visitors_cost_the_game_master_nothing(prop, hold, source):
    console = hold(prop.socket("/api/console", sign_in(prop), source=source))
    kept_alive = hold(prop.connect(ASK, source=source))
    assert b" 200 " in kept_alive.recv(4096)
    fresh = []
    for number in range(200):
        hold(prop.connect(source="127.0.0.2"))
        hold(prop.connect(source="127.0.0.3"))
        if number % 40 == 0:
            fresh.append(hold(prop.connect(ASK, source=source)))
    kept_alive.sendall(ASK)
    for connection in (*fresh, kept_alive):
        assert b" 200 " in connection.recv(4096)
    assert is_open(console)


def test_a_full_server_drops_a_visitor_though_the_game_master_has_more(prop, hold, monkeypatch):
    monkeypatch.setattr(connections, "MOST_CONNECTIONS", 3)
    own = [hold(prop.connect(ASK)) for _ in range(2)]
    assert all(b" 200 " in connection.recv(4096) for connection in own)
    visitor = prop.connect(source="127.0.0.2")
    assert prop.get("/api/state", token=TOKEN).status == 200
    assert read_to_end(visitor) == b""
    assert all(map(is_open, own))
