import asyncio
import time
from types import SimpleNamespace

import aiohttp
import pytest

from colocube_firmware.net.web import feed
from colocube_firmware.net.web.api import commands as api
from colocube_firmware.net.web.context import SCOREBOARD_CHANGED
from tests.firmware.harness import eventually
from tests.firmware.net.web.serving import UPGRADE, read_to_end, served, upgrade
from tests.patience import PATIENCE


@pytest.fixture
def fed(tmp_path, monkeypatch):
    """A server with a feed at /feed, whose heartbeat is too slow to stand in for anything else."""
    fed = SimpleNamespace(made=0, padding="", add_routes=api.add_routes)

    def message(snapshot):
        fed.made += 1
        return {"status": snapshot.status, "seconds": snapshot.frame.seconds, "padding": fed.padding}

    def add_routes(app):
        fed.add_routes(app)
        fed.app, fed.feed = app, feed.Feed(app, message)
        app.router.add_get("/feed", fed.feed.handle)

    monkeypatch.setattr(api, "add_routes", add_routes)
    monkeypatch.setattr(feed, "HEARTBEAT_SECONDS", 600)
    with served(tmp_path) as fed.prop:
        yield fed


@pytest.fixture
async def listen(fed):
    async with aiohttp.ClientSession(fed.prop.url) as session:
        yield lambda path="/feed": session.ws_connect(path)


async def until(client, **wanted):
    while not wanted.items() <= (message := await client.receive_json(timeout=PATIENCE)).items():
        pass
    return message


async def test_nothing_is_made_until_someone_listens(fed, listen):
    fed.prop.command("start")
    assert fed.made == 0
    assert (await (await listen()).receive_json(timeout=PATIENCE))["status"] == "running"


async def test_a_change_is_made_once_for_all_clients(fed, listen):
    clients = [await listen() for _ in range(5)]
    await until(clients[-1], status="idle")
    before = fed.made
    fed.prop.command("mute")
    await until(clients[-1], status="idle")
    assert fed.made == before + 1


async def test_the_end_of_a_beep_is_not_sent(fed, listen, monkeypatch):
    monkeypatch.setattr(feed, "GAP_SECONDS", 0)
    client = await listen()
    fed.prop.command("start")
    fed.prop.rig.advance(1.005)
    await until(client, seconds=899)
    assert fed.prop.rig.board.tone
    fed.prop.rig.advance(0.5)
    assert not fed.prop.rig.board.tone
    fed.prop.get("/status")  # by its answer, the server has heard of the change
    fed.prop.rig.advance(0.5)
    assert (await client.receive_json(timeout=PATIENCE))["seconds"] == 898


async def test_a_burst_of_changes_ends_on_the_newest(fed, listen, monkeypatch):
    monkeypatch.setattr(feed, "GAP_SECONDS", 0.5)
    began, client = time.monotonic(), await listen()
    fed.prop.command("start")
    fed.prop.rig.advance(100.5)
    await until(client, seconds=800)
    assert fed.made <= 2 + (time.monotonic() - began) / 0.5


async def test_a_quiet_prop_still_sends_a_heartbeat(listen, monkeypatch):
    monkeypatch.setattr(feed, "HEARTBEAT_SECONDS", 0.05)
    client = await listen()
    assert [(await client.receive_json(timeout=PATIENCE))["status"] for _ in range(3)] == ["idle"] * 3


async def test_a_message_that_fails_is_logged_and_the_feed_goes_on(fed, listen):
    fed.padding = object()
    client = await listen()
    eventually(lambda: "feed failed" in fed.prop.log[-1])
    fed.padding = ""
    fed.prop.command("start")
    await until(client, status="running")


async def test_a_client_that_talks_is_closed(listen):
    client = await listen()
    await client.receive_json(timeout=PATIENCE)
    await client.send_str("start")
    assert (await client.receive(timeout=PATIENCE)).type is aiohttp.WSMsgType.CLOSE


async def test_a_full_feed_leaves_the_others_open(fed, listen):
    clients = [await listen() for _ in range(64)]
    assert fed.prop.get("/feed", headers=UPGRADE).status == 503
    assert "prop" in await (await listen("/sim/live")).receive_json(timeout=PATIENCE)
    await clients[0].close()
    eventually(lambda: len(fed.feed._clients) == 63)
    await until(await listen(), status="idle")


async def test_a_client_that_never_reads_holds_little_and_delays_nobody(fed, listen, monkeypatch):
    monkeypatch.setattr(feed, "GAP_SECONDS", 0)
    fed.padding = "x" * 100_000
    with fed.prop.connect(upgrade("/feed")):
        eventually(lambda: fed.made)
        (deaf,) = fed.feed._clients
        reader = await listen()
        fed.prop.command("start")
        for seconds in range(899, 849, -1):
            fed.prop.rig.advance(1.001)
            await until(reader, seconds=seconds)
        assert 0 < deaf._req.transport.get_write_buffer_size() < 3 * len(fed.padding)


@pytest.mark.parametrize("padding", [0, 1_000_000])
def test_a_client_that_never_reads_is_dropped(fed, monkeypatch, padding):
    monkeypatch.setattr(feed, "PING_SECONDS", 0.3)
    fed.padding = "x" * padding
    deaf = fed.prop.connect(upgrade("/feed"))
    eventually(lambda: fed.made and not fed.feed._clients)
    assert len(read_to_end(deaf)) < 1_000_000


async def test_a_scoreboard_change_can_refresh_a_feed(fed, listen):
    fed.prop.command("solve")
    fed.app[SCOREBOARD_CHANGED].append(fed.feed.refresh)
    client = await listen()
    await client.receive_json(timeout=PATIENCE)
    fed.padding = "named"
    await asyncio.to_thread(fed.prop.post, "/api/runs/1/team", {"name": "Owls"})
    await until(client, padding="named")


def test_a_plain_request_is_told_to_use_a_websocket(fed):
    assert "WebSocket" in fed.prop.get("/feed").json()["error"]
