import csv
import io
import json
import os
import random
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import pytest

from colocube_engine import NotNow
from colocube_firmware.common.errors import BadInput
from colocube_firmware.model import commands
from colocube_firmware.model.commands import AddTime, Fail, Reset, Solve, Start
from colocube_firmware.puzzle.scripts.reading import parse_script
from colocube_firmware.puzzle.scripts.writing import script_for
from colocube_firmware.store.history import History
from colocube_firmware.store.report import csv_chunks
from colocube_firmware.tools.replay import play
from tests.firmware import visitors
from tests.firmware.harness import colocube, make_rig, power_cut, solve, state
from tests.sweeps import sampled

MEDDLING = [
    commands.Pause(), commands.Resume(), commands.Resume(), AddTime(-41.7), AddTime(12.345), commands.Hint(),
    commands.Forgive(), commands.TakeBack(), commands.SetTime(77),
]  # fmt: skip


def history(rig):
    assert rig.writer.flush()
    return History(rig.writer.path)


def solved_run(rig, level="full", dawdle=0):
    rig.command(Start(seed=1, level=level))
    rig.advance(dawdle)
    solve(rig)


def story(entries):
    told = (entry.json() for entry in entries if entry.run and entry.type not in ("paused", "resumed"))
    return [{**event, "run": None, "elapsed": None, "cause": str(event.get("cause"))} for event in told]


@sampled("seed", range(25), keep=range(5))
def test_any_stored_run_exports_as_a_script_that_reproduces_it(tmp_path, seed):
    rng, rig = random.Random(seed), make_rig("[game]\ntime = '6m'\nstrikes = 5", tmp_path, seed=seed)
    rig.command(Start(level=rng.choice(["taster", "middle", "full"])))
    while not rig.snapshot.run.over:
        with suppress(NotNow):
            rig.command(rng.choice(MEDDLING))
        dice = rng.random()
        if dice < 0.1:
            rig = power_cut(rig)
        elif dice < 0.3:
            rig.now += 1.3  # a late loop: the display is behind when the press comes
            rig.board.set_button("back", True)
            visitors.mash(rig, rng, 2)
            rig.board.set_button("back", False)
        else:
            visitors.step(rig, rng, slip=0.3)

    script = script_for(*history(rig).run(1))
    replayed = make_rig()
    results = list(play(parse_script(script, "run"), "run", replayed))
    assert story(replayed.news) == story(rig.snapshot.record.entries)
    assert len(results) == sum(hasattr(entry.event, "half") for entry in rig.snapshot.record.entries)


def test_the_runs_command_lists_and_exports(tmp_path):
    rig = make_rig("", tmp_path)
    solved_run(rig)
    assert rig.writer.flush()
    assert "solved" in colocube("runs", "--state-dir", tmp_path).stdout
    assert len(colocube("runs", "--csv", "--state-dir", tmp_path).stdout.splitlines()) == 2
    script = colocube("runs", 1, "--state-dir", tmp_path).stdout
    last = json.loads(colocube("replay", "-", input=script).stdout.splitlines()[-1])
    assert (last["phase"], last["sound"]) == ("solved", "solved")
    assert colocube("runs", 2, "--state-dir", tmp_path).returncode == 2
    assert colocube("runs", "--state-dir", tmp_path / "nowhere").returncode == 2


def test_history_is_bounded_and_the_totals_follow_it(tmp_path):
    rig, rng = make_rig("[prop]\nhistory = 10", tmp_path), random.Random(0)
    for n in range(30):
        rig.command(Start())
        if n % 3:
            visitors.mash(rig, rng, 20)
        else:
            solve(rig)
        if n % 4 == 0:
            with suppress(NotNow):
                rig.command(Solve())
        rig.command(Reset())
        assert rig.writer.flush()
    runs, summary = history(rig).runs(), history(rig).summary()
    assert [run["number"] for run in runs] == list(range(30, 20, -1))
    assert summary["results"] == {r: sum(run["result"] == r for run in runs) for r in summary["results"]}
    assert summary["strike_causes"] == {c: sum(run[c] for run in runs) for c in summary["strike_causes"]}
    solves = [run["elapsed"] for run in runs if run["result"] == "solved"]
    counted = sum(run["result"] not in ("reset", "forced") or run["elapsed"] >= 60 for run in runs)
    assert (summary["solve_rate"], summary["mean_solve_time"]) == pytest.approx(
        (len(solves) / counted, sum(solves) / len(solves))
    )
    with closing(sqlite3.connect(rig.writer.path)) as database:
        assert database.execute("SELECT min(run) FROM events").fetchone() == (21,)


def test_the_scoreboard_ranks_only_honest_solves_by_level(tmp_path):
    rig = make_rig("", tmp_path)
    solved_run(rig, "lookup", dawdle=120)
    solved_run(rig, "lookup")
    solved_run(rig, "taster")
    for meddling in (Solve(), AddTime(60), commands.SetStrikes(1), Fail(), commands.Hint()):
        rig.command(Start(level="lookup"))
        rig.command(meddling)
        solve(rig)

    def ranked():
        return {level: [run["number"] for run in runs] for level, runs in history(rig).scoreboard(1).items()}

    def others():
        return [(run["number"], run["level"], run["unranked"]) for run in history(rig).other_solves(1)]

    assert {level: runs for level, runs in ranked().items() if runs} == {"lookup": [2, 1]}
    listed = [
        (8, "lookup", "hints"),
        (6, "lookup", "adjusted"),
        (5, "lookup", "adjusted"),
        (3, "taster", "luck"),
    ]
    assert (others(), history(rig).other_solves(2)) == (listed, [])
    for number in (2, 8):
        history(rig).set_removed(number, True)
    assert (ranked()["lookup"], others()) == ([1], listed[1:])
    history(rig).set_removed(2, False)
    assert ranked()["lookup"] == [2, 1]


@pytest.mark.parametrize(
    "name", ["=1+1", "+x", "-x", "@x", "＝A1", " \t=x", '色無し, "組"', "<b>فريق</b>", "a;=1"]
)
def test_a_team_name_stays_text_in_the_csv(tmp_path, name):
    rig = make_rig("", tmp_path)
    rig.command(Solve())
    history(rig).name_team(1, name)
    (row,) = csv.DictReader(io.StringIO("".join(csv_chunks(history(rig))).lstrip("\ufeff")))
    assert row["team"].removeprefix("'") == name.strip() == history(rig).runs()[0]["team"]
    assert row["team"][0] not in "=+-@＝"


@pytest.mark.parametrize("name", ["x" * 41, "a\x1b[2J", "a\u202eb", "\ud800"])
def test_a_bad_team_name_is_refused_and_the_old_one_kept(tmp_path, name):
    rig = make_rig("", tmp_path)
    rig.command(Solve())
    history(rig).name_team(1, "Owls")
    with pytest.raises(BadInput):
        history(rig).name_team(1, name)
    assert history(rig).runs()[0]["team"] == "Owls"


def test_the_csv_keeps_its_released_columns_and_adds_a_date_for_spreadsheets(tmp_path):
    rig = make_rig("", tmp_path)
    rig.command(Solve())
    assert rig.writer.flush()
    table = colocube("runs", "--csv", "--state-dir", tmp_path, env={**os.environ, "TZ": "JST-9"}).stdout
    (row,) = csv.DictReader(io.StringIO(table.lstrip("\ufeff")))
    assert " ".join(row) == (
        "number id started_at day level team result elapsed remaining strikes played_cube wrong_judgement "
        "streak hints adjusted removed seed wrong_press started_local guessed unranked "
        "modules modules_solved strike_causes language"
    )
    assert (row["started_at"], row["started_local"]) == ("2027-01-15 17:00:00+09:00", "2027-01-15 17:00:00")


def test_a_format_1_database_opens_whole(tmp_path):
    with closing(sqlite3.connect(tmp_path / "colocube.db")) as database:
        database.executescript(Path(__file__).with_name("format-1.sql").read_text(encoding="utf-8"))
        stored = [json.loads(text) for (text,) in database.execute("SELECT event FROM events")]
    rig = make_rig("[lock]\npin = 22", tmp_path)
    seen = state(rig)
    assert (seen["status"], seen["faults"], seen["muted"], seen["player_wins"]) == ("paused", [], True, 1)
    past = History(rig.writer.path)
    assert [(run["result"], run["team"]) for run in past.runs()] == [
        (None, None),
        ("forced", None),
        ("solved", "梟"),
    ]
    replayed = [entry.json() for number in (1, 2, 3) for entry in past.run(number)[1].entries]
    for then, now in zip(stored, replayed, strict=False):
        assert now.pop("module") == "uncolored"
        if "rules" in then:  # which have gained fields since
            now["rules"] = {name: now["rules"][name] for name in then["rules"]}
    assert replayed[: len(stored)] == stored


def test_the_solve_rate_leaves_out_whatever_was_forced_in_its_first_minute(tmp_path):
    rig = make_rig("", tmp_path)
    solved_run(rig, "lookup")
    for seconds, ending in ((5, Fail()), (5, Solve()), (61, Fail()), (5, commands.SetStrikes(3))):
        rig.command(Start())
        rig.advance(seconds)
        rig.command(ending)
        rig.command(Reset())
    assert rig.writer.flush()
    summary = history(rig).summary()
    assert (summary["results"]["failed"], summary["solve_rate_runs"], summary["solve_rate"]) == (3, 3, 1 / 3)
