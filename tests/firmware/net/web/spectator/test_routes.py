import asyncio
import json
import random
import threading
from collections import Counter
from contextlib import asynccontextmanager, closing

import aiohttp
import pytest

from colocube_engine import CUBES, judge
from colocube_engine.message import HALVES
from colocube_firmware.model.commands import Fail, Hint, NewDay, Reset, Solve, Start
from colocube_firmware.net.web.spectator.routes import message
from colocube_firmware.store import rows
from colocube_firmware.store.history import History
from tests.firmware.harness import best_move, make_rig, solve
from tests.firmware.net.web.serving import served

TABLE = 'preset = "convention"\n[web]\ntoken = "hush-hush"'
SEED = 918273645
# A new key is a new way to leak: think before adding one.
KEYS = {"language", "start_on_press", "levels", "dice", "activity", "view", "mirror", "run"}
RUN_KEYS = {
    "level", "rules", "status", "paused_by", "failed_by", "took", "strikes", "opponent", "player", "pile",
    "player_wins", "opponent_wins", "last_round",
}  # fmt: skip


def sent(rig):
    return json.loads(json.dumps(message(rig.snapshot)))


def revealed(told):
    working = (told["run"]["last_round"] or {}).get("working")
    return working and tuple(working["verdict"][name] for name in ("player", "opponent", "winner"))


def stumble(rig, dice):
    if dice.random() < 0.6:
        return best_move(rig)
    rig.advance(dice.uniform(0, 9))
    rig.press(dice.choice(HALVES))
    return rig.advance(1)


def test_over_whole_games_a_verdict_is_sent_only_after_its_judging_press():
    dice, met = random.Random(1), Counter()
    with closing(make_rig(TABLE)) as rig:
        for number in range(30):
            rig.command(Start(level=("taster", "middle", "full")[number % 3], seed=SEED + number))
            rig.advance(1)
            while rig.snapshot.status == "running":
                before, game = sent(rig), rig.snapshot.run.game
                stumble(rig, dice)
                after = sent(rig)
                assert (after.keys(), after["run"].keys(), after["view"]) == (KEYS, RUN_KEYS, None)
                assert str(SEED + number) not in json.dumps(after)
                if game.player:
                    winner = judge(game.player, game.opponent, game.discard).winner
                    assert revealed(after) == (str(game.player), str(game.opponent), winner)
                    met[winner] += 1
                elif after["run"]["strikes"] == before["run"]["strikes"]:
                    # Naming a cube tells the room that cube, and nothing else.
                    assert {**after["run"], "player": None} == before["run"]
                else:
                    assert revealed(after) is None
            met.update(entry.event.cause for entry in rig.snapshot.record.entries if entry.type == "strike")
    assert met.keys() >= {"player", "opponent", "tie", "wrong_judgement"}


def test_runs_that_look_alike_send_the_same_whatever_their_seed_hints_and_cubes_to_come():
    deal = tuple(random.Random(2).sample(CUBES, 20))

    def messages(seed, hinted):
        with closing(make_rig(TABLE, seed=seed)) as rig:
            rig.command(Start(seed=seed, deal=deal[: 8 + seed]))
            rig.advance(1)
            while rig.snapshot.status == "running":
                for _ in range(3 * hinted):
                    rig.command(Hint())
                yield sent(rig)
                best_move(rig)

    first = list(messages(1, hinted=False))
    assert len(first) >= 8
    assert first == list(messages(2, hinted=True))


@pytest.mark.parametrize("ending", [Solve(), Fail()])
def test_a_run_that_ends_on_an_unjudged_round_keeps_its_verdict(ending):
    with closing(make_rig(TABLE)) as rig:
        rig.command(Start())
        best_move(rig)
        rig.command(ending)
        assert sent(rig)["run"]["player"]
        assert sent(rig)["run"]["last_round"] is None


@pytest.fixture
def server(tmp_path):
    with served(tmp_path, TABLE) as server:
        yield server


@asynccontextmanager
async def watching(server):
    """Yields a function that waits for a message that passes a check. Its timeout only bounds a failure."""
    async with (
        aiohttp.ClientSession() as session,
        session.ws_connect(f"{server.url}/spectator/live") as socket,
    ):

        async def until(check):
            async with asyncio.timeout(20):
                while not check(told := await socket.receive_json()):
                    pass
                return told

        yield until


def teams(told):
    return [row["team"] for row in told["best"].get("taster", [])]


async def test_the_socket_carries_the_message_and_the_best_times_and_no_more(server):
    async with watching(server) as until:
        server.rig.command(Start(seed=SEED))
        while server.rig.snapshot.status == "running":
            best_move(server.rig)
            told = await until(lambda told: told == {**sent(server.rig), "best": told["best"]})
            assert str(SEED) not in json.dumps(told)
        (row,) = (await until(lambda told: told["best"].get("full")))["best"]["full"]
    took = pytest.approx(told["run"]["took"], abs=0.001)
    assert row == {"number": 1, "team": None, "took": took, "latest": True}


async def test_best_times_follow_a_slow_disk_the_operator_and_the_day(server, monkeypatch):
    disk, write = threading.Event(), rows.write
    monkeypatch.setattr(rows, "write", lambda *what: disk.wait(20) and write(*what))
    async with watching(server) as until:
        server.rig.command(Start(level="taster"))
        solve(server.rig)
        server.rig.command(Reset())
        await until(lambda told: told["best"] and told["activity"] == "idle")
        await until(lambda told: teams(told) == [])
        disk.set()
        await until(lambda told: teams(told) == [None])
        for change, body, names in (
            ("team", {"name": "立方"}, ["立方"]),
            ("remove", {}, []),
            ("restore", {}, ["立方"]),
        ):
            assert server.post(f"/api/runs/1/{change}", body, token="hush-hush").status == 200
            await until(lambda told, names=names: teams(told) == names)
        server.rig.command(NewDay())
        await until(lambda told: told["best"] and teams(told) == [])


async def test_the_history_is_read_off_the_event_loop_and_not_for_every_message(server, monkeypatch):
    readers, scoreboard = [], History.scoreboard
    monkeypatch.setattr(
        History,
        "scoreboard",
        lambda *what: readers.append(threading.current_thread().name) or scoreboard(*what),
    )
    async with watching(server) as until:
        await until(lambda told: told["best"])
        for _ in range(10):
            server.rig.advance(0.5)
            await until(lambda told: told["mirror"] == sent(server.rig)["mirror"])
    assert len(readers) == 1
    assert readers != ["network"]
