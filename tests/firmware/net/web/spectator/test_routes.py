import asyncio
import json
import random
import threading
from collections import Counter
from contextlib import asynccontextmanager, closing

import aiohttp
import pytest

from colocube_engine import CUBES, Cube, judge, lookup_book, signal_book
from colocube_engine.message import HALVES
from colocube_firmware.model.commands import Fail, Hint, NewDay, Reset, Solve, Start, TakeBack
from colocube_firmware.net.web.spectator.routes import message
from colocube_firmware.store import rows
from colocube_firmware.store.history import History
from tests.firmware.harness import best_move, make_rig, solve
from tests.firmware.net.web.serving import served
from tests.patience import PATIENCE

TABLE = 'preset = "convention"\n[prop]\nlevel = "full"\n[web]\ntoken = "hush-hush"'
SEED = 918273645
# A new key is a new way to leak: think before adding one.
KEYS = {"said", "start_on_press", "levels", "dice", "activity", "view", "mirror", "may_skip", "run"}
RUN_KEYS = {
    "level", "in_play", "changing", "status", "paused_by", "failed_by", "took", "unranked", "strikes",
    "time_lost", "question", "spots", "recap", "no_recap",
}  # fmt: skip
B5 = Cube.parse("B5")


def sent(rig):
    return json.loads(json.dumps(message(rig.snapshot, rig.now)))


def revealed(told):
    script = (told["run"]["recap"] or {}).get("script")
    return script and tuple(script["facts"]["verdict"][name] for name in ("player", "opponent", "winner"))


def cubes(told):
    """From left to right."""
    return [spot["cube"] for spot in told["run"]["spots"]]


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
                    after["run"]["spots"][-1]["cube"] = None
                    assert {**after["run"], "question": before["run"]["question"]} == before["run"]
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
        assert [*cubes(sent(rig)), sent(rig)["run"]["recap"], sent(rig)["run"]["took"]] == [None] * 5


def name_m7(rig):
    rig.wait_for(20)
    rig.press("back")
    rig.advance(1)


@pytest.mark.parametrize("half", HALVES)
def test_a_verdict_that_is_taken_back_leaves_the_screen(half):
    with closing(make_rig(TABLE)) as rig:
        rig.command(Start(seed=SEED))
        for _ in range(3):
            best_move(rig)
        before = sent(rig)["run"]
        rig.press(half)
        rig.advance(1)
        assert sent(rig)["run"]["recap"] != before["recap"]
        rig.command(TakeBack())
        assert sent(rig)["run"] == before


def test_a_verdict_is_shown_at_once_even_with_both_buttons_down():
    with closing(make_rig(TABLE)) as rig:
        rig.command(Start(deal=(B5,)))
        name_m7(rig)
        rig.board.set_button("front", True)
        rig.press("back", 0.1)
        assert revealed(sent(rig)) == ("M7", "B5", "player")


def test_the_same_two_cubes_in_the_next_game_hide_their_verdict():
    with closing(make_rig(TABLE)) as rig:
        rig.command(Start(deal=(B5, B5)))
        name_m7(rig)
        rig.press("front")
        rig.advance(1)
        assert revealed(sent(rig)) == ("M7", "B5", "player")
        name_m7(rig)
        assert (cubes(sent(rig))[-1], revealed(sent(rig))) == ("M7", None)


def miss(rig):
    """A press that is not the book's, in `lookup`."""
    run = rig.snapshot.run
    rig.press("front" if lookup_book(run.rules.book)[run.cube].half == "back" else "back")
    rig.advance(1)


def test_only_strikes_that_stand_cost_time_and_the_last_deals_no_cube():
    with closing(make_rig(f'{TABLE}\n[game]\nstrike_time = "30s"')) as rig:
        rig.command(Start(level="lookup"))
        miss(rig)
        rig.command(TakeBack())
        lost = [sent(rig)["run"]["time_lost"]]
        for _ in range(3):
            miss(rig)
            lost.append(sent(rig)["run"]["time_lost"])
        run = sent(rig)["run"]
        assert lost == [0, 30, 60, 60]
        assert (run["failed_by"], run["spots"][0]["cube"], run["recap"]["cost"]) == ("strikes", None, 0)


@pytest.mark.parametrize("level", ["lookup", "signal"])
@pytest.mark.parametrize("public", [False, True])
def test_no_cube_of_a_run_is_sent_unless_its_book_is_public(level, public):
    book = f'[book]\nseed = {SEED}\npublic = {json.dumps(public)}\n[{level}]\nstrikes = "off"\ntime = "99m"'
    dice, told = random.Random(3), []
    with closing(make_rig(f"{TABLE}\n{book}")) as rig:
        rig.command(Start(level=level, seed=5, deal=(B5,)))
        best_move(rig)
        told.append(sent(rig))
        rig.press("front" if level == "lookup" else "back")
        while rig.snapshot.status == "running":
            stumble(rig, dice)
            told.append(sent(rig))
        assert rig.snapshot.run.strikes
    text = json.dumps(told)
    assert str(SEED) not in text
    assert any(f'"{cube}"' in text for cube in CUBES) == public
    assert any(each["mirror"]["pixels"].strip("0") for each in told) == public
    assert (" at :" in text or '"winner"' in text) == public
    if public and level == "signal":
        assert cubes(told[0])[-1] == str(signal_book(SEED)[B5])


@pytest.mark.parametrize("ending", [Solve(), Fail()])
@pytest.mark.parametrize(
    "more",
    [
        "",
        "[lock]\npin = 26",
        '[theme]\nreveal = "4821"',
        "[prop]\nkeeps_result = true",
        '[prop]\nreturn_after = "off"',
    ],
)
def test_the_next_team_is_told_to_press_only_if_that_skips_the_result(ending, more):
    with closing(make_rig(f"{TABLE}\n{more}")) as rig:
        rig.command(Start())
        assert not sent(rig)["may_skip"]
        rig.command(ending)
        rig.advance(5)
        told = sent(rig)
        rig.press("front")
        rig.advance(1)
        assert told["may_skip"] == (rig.snapshot.status == "idle")
        assert "4821" not in told["mirror"]["digits"]["text"]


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
            async with asyncio.timeout(PATIENCE):
                while not check(told := await socket.receive_json()):
                    pass
                return told

        yield until


def teams(told):
    return [row["team"] for row in told["best"].get("taster", [])]


async def test_the_socket_carries_the_message_and_the_best_times_and_no_more(server):
    more = {"lockout": 0, "language": "en"}
    async with watching(server) as until:
        server.rig.command(Start(seed=SEED))
        while server.rig.snapshot.status == "running":
            best_move(server.rig)
            told = await until(lambda told: told == sent(server.rig) | more | {"best": told["best"]})
            assert str(SEED) not in json.dumps(told)
        (row,) = (await until(lambda told: told["best"].get("full")))["best"]["full"]
    took = pytest.approx(told["run"]["took"], abs=0.001)
    assert row == {"number": 1, "team": None, "took": took, "latest": True, "ranked": False}


async def test_best_times_follow_a_slow_disk_the_operator_and_the_day(server, monkeypatch):
    disk, write = threading.Event(), rows.write
    monkeypatch.setattr(rows, "write", lambda *what: disk.wait(PATIENCE) and write(*what))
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
