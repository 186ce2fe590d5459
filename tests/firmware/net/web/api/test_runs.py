import csv
import io
import json

import pytest

from colocube_firmware.common.errors import Failure
from colocube_firmware.model.commands import Start
from colocube_firmware.net.web.api import runs
from colocube_firmware.store.history import History
from tests.firmware.harness import colocube, solve


@pytest.fixture
def played(open_prop):
    """Run 1 is solved, run 2 failed and run 3 forced."""
    open_prop.rig.command(Start(level="lookup"))
    solve(open_prop.rig)
    for name in ("start", "fail", "start", "solve", "reset"):
        open_prop.command(name)
    return open_prop


def ranked(prop, query=""):
    return [
        (run["number"], run["team"]) for run in prop.get(f"/api/scoreboard{query}").json()["levels"]["lookup"]
    ]


def test_runs_come_newest_first_a_page_at_a_time(played):
    assert [run["result"] for run in played.get("/api/runs").json()] == ["forced", "failed", "solved"]
    assert [run["number"] for run in played.get("/api/runs?limit=1&before=3").json()] == [2]
    assert played.get("/api/runs?before=1").json() == []
    assert played.get("/api/runs/summary").json()["solve_rate"] == 1  # the two forced runs are tests


def test_the_replay_script_solves_the_run_again(played):
    replayed = colocube("replay", "-", input=played.get("/api/runs/1/replay").text)
    assert json.loads(replayed.stdout.splitlines()[-1])["phase"] == "solved"


def test_the_csv_holds_every_page_and_no_formula(played, monkeypatch):
    monkeypatch.setattr(History.pages, "__defaults__", (2,))
    played.post("/api/runs/1/team", {"name": "=1+1 立方体"})
    answer = played.get("/api/runs.csv")
    assert answer.headers["Content-Disposition"] == 'attachment; filename="cube-runs.csv"'
    rows = list(csv.DictReader(io.StringIO(answer.body.decode("utf-8-sig"))))
    assert [(row["number"], row["team"]) for row in rows] == [("3", ""), ("2", ""), ("1", "'=1+1 立方体")]


def test_a_csv_that_breaks_off_does_not_pass_for_whole(played, monkeypatch):
    def pages(history):
        yield history.runs(1)
        raise Failure("The card is gone.")

    monkeypatch.setattr(History, "pages", pages)
    with pytest.raises(Exception, match=r"IncompleteRead|reset"):
        played.get("/api/runs.csv")


def test_teams_are_named_removed_and_restored(played):
    assert ranked(played) == [(1, None)]
    assert played.post("/api/runs/1/team", {"name": " <b>Équipe</b> "}).json()["team"] == "<b>Équipe</b>"
    assert played.post("/api/runs/1/remove").json()["removed"]
    assert ranked(played) == []
    played.post("/api/runs/1/restore")
    assert ranked(played) == [(1, "<b>Équipe</b>")]


def test_the_scoreboard_is_todays_unless_a_day_is_asked_for(played):
    day = played.get("/api/scoreboard").json()["day"]
    played.command("new_day")
    assert (ranked(played), ranked(played, f"?day={day}")) == ([], [(1, None)])


def test_the_days_other_solves_are_listed_newest_first(played):
    for level in ("full", "taster"):
        played.rig.command(Start(level=level))
        solve(played.rig)
    played.command("reset")
    board = played.get("/api/scoreboard").json()
    assert [level for level, runs in board["levels"].items() if runs] == ["lookup"]
    assert [(run["level"], run["unranked"]) for run in board["solved"]] == [
        ("taster", "luck"),
        ("full", "luck"),
    ]
    assert all(run["elapsed"] > 0 for run in board["solved"])


def test_bad_requests_name_their_cause(played):
    for answer, status, cause in [
        (played.get("/api/runs?limit=0"), 400, "limit"),
        (played.get("/api/runs?limit=501"), 400, "1 to 500"),
        (played.get("/api/runs?before=x"), 400, "before"),
        (played.get("/api/scoreboard?day=-1"), 400, "day"),
        (played.get("/api/runs/9/replay"), 404, "no run 9"),
        (played.get(f"/api/runs/{'9' * 30}/replay"), 404, "nothing at"),
        (played.post("/api/runs/9/remove"), 404, "no run 9"),
        (played.post("/api/runs/1/team", {"name": 5}), 400, "name"),
        (played.post("/api/runs/1/team", {"name": "x" * 41}), 400, "40 characters"),
        (played.post("/api/runs/1/team", {"name": "\ud800"}), 400, "control characters"),
    ]:
        assert (answer.status, cause in answer.json()["error"]) == (status, True), answer.text


def test_a_history_that_is_broken_or_swamped_gives_503(open_prop, monkeypatch):
    def broken(*arguments):
        raise Failure("The card is gone.")

    monkeypatch.setattr(History, "runs", broken)
    for path in ("/api/runs", "/api/runs.csv"):
        answer = open_prop.get(path)
        assert (answer.status, answer.json()) == (
            503,
            {"error": "The card is gone.", "reason": "unavailable"},
        )
    monkeypatch.setattr(runs, "MOST_WAITING", 0)
    assert open_prop.get("/api/runs/summary").status == 503
    assert open_prop.command("start")["status"] == "running"
