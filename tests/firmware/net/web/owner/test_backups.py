import threading

import pytest

from colocube_firmware.config import load_config
from colocube_firmware.store import swap
from colocube_firmware.store.restore import Restoring
from tests.firmware.harness import do, eventually, state
from tests.firmware.net.web.serving import BOTH_TOKENS, OWNER, TOKEN, cookie_from, served
from tests.firmware.store.backups import Card, card, members

MAGLOCK = '[lock]\npin = 26\nrelease_level = "low"\n'
THEIRS = (
    f'[prop]\nid = "vault"\n[game]\ntime = "20:00"\n{MAGLOCK}[web]\ntoken = "theirs"\nowner_token = "boss"\n'
)


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    made = card(tmp_path_factory.mktemp("source"), THEIRS, runs=1, theme={"logo.png": b"logo"})
    with made.boot() as rig:
        for name in ("new_day", "mute", "start", "solve"):
            do(rig, name)
    return made


@pytest.fixture
def prop(tmp_path):
    with served(tmp_path, MAGLOCK + BOTH_TOKENS) as prop:
        prop.card = Card(tmp_path)
        prop.command("start")
        prop.command("fail")
        yield prop


def restore(prop, data, token=OWNER):
    return prop.post("/api/restore", data, headers={"Content-Type": "application/zip"}, token=token)


def test_a_restore_comes_up_reset_and_the_lock_never_lets_go(prop, source):
    levels = list(prop.rig.board.lock_levels)
    assert restore(prop, source.backup()).json() == {"runs": 2, "notes": {}}
    prop.rig.advance(10)
    now = state(prop.rig)
    assert (now["status"], now["lock"], now["remaining"], now["muted"]) == ("idle", "locked", 1200, True)
    assert (list(prop.rig.board.lock_levels), now["faults"]) == (levels, [])
    assert (prop.card.runs(), prop.card.theme()) == (source.runs(), source.theme())
    assert prop.card.config == prop.rig.snapshot.config

    prop.command("start")
    assert [(run["number"], run["day"]) for run in prop.card.runs()] == [(3, 2), (2, 2), (1, 1)]


@pytest.mark.parametrize("lock", ["", "[lock]\npin = 22\n", '[lock]\npin = 26\nrelease_level = "high"\n'])
def test_a_backup_with_another_lock_cannot_open_this_one(prop, tmp_path, lock):
    levels = list(prop.rig.board.lock_levels)
    assert list(restore(prop, card(tmp_path / "other", lock).backup()).json()["notes"]) == ["lock_kept"]
    prop.rig.advance(10)
    assert (list(prop.rig.board.lock_levels), state(prop.rig)["lock"]) == (levels, "locked")


def test_a_restore_says_when_it_changes_the_code_book(prop, tmp_path):
    for number, (seed, notes) in enumerate([(7, ["other_book"]), (7, []), (0, ["sample_book"]), (7, [])]):
        backup = card(tmp_path / f"other-{number}", f"[book]\nseed = {seed}\n").backup()
        assert [note for note in restore(prop, backup).json()["notes"] if "book" in note] == notes


def test_a_backup_whose_buzzer_has_this_locks_pin_is_refused(prop, tmp_path):
    answer = restore(prop, card(tmp_path / "other", "[buzzer]\npin = 26\n").backup())
    assert (answer.status, answer.json()["reason"]) == (400, "config")
    assert "[lock]" in answer.json()["error"]


def test_what_was_replaced_can_be_downloaded_and_restored(prop, source):
    before = prop.card.contents()
    restore(prop, source.backup())
    assert [each["number"] for each in prop.get("/api/restore", token=OWNER).json()["replaced"]] == [1]
    assert prop.get("/api/backup?replaced=2", token=OWNER).status == 404
    assert restore(prop, prop.get("/api/backup?replaced=1", token=OWNER).body).status == 200
    assert prop.card.contents() == before


def test_the_prop_stays_where_it_is_with_the_owner_signed_in_and_set_up(prop, source):
    web, cookie = prop.card.config.web, cookie_from(prop.post("/api/login", {"token": OWNER}))
    assert not prop.get("/api/setup", headers=cookie).json()["done"]
    headers = cookie | {"Content-Type": "application/zip", "Origin": prop.url}
    cookie = cookie_from(prop.post("/api/restore", source.backup(), headers=headers))
    assert prop.card.config.web == web
    assert prop.get("/api/setup", headers=cookie).json()["done"]


def test_during_a_run_a_backup_is_made_and_a_restore_refused(prop):
    run = prop.command("start")["run"]
    answer = prop.get("/api/backup", token=OWNER)
    assert (answer.headers["Content-Type"], "colocube.db" in members(answer.body)) == (
        "application/zip",
        True,
    )
    assert restore(prop, answer.body).status == 409
    assert (state(prop.rig)["status"], state(prop.rig)["run"]) == ("running", run)
    assert not list(prop.card.state_dir.glob("*.part"))


def test_a_run_that_begins_at_the_last_moment_is_left_alone(prop, source, monkeypatch):
    text, commit = prop.card.config_file.read_text(), Restoring.commit
    monkeypatch.setattr(Restoring, "commit", lambda self: (commit(self), do(prop.rig, "start")))
    assert restore(prop, source.backup()).status == 409
    assert (state(prop.rig)["status"], prop.card.config_file.read_text()) == ("running", text)
    assert not list(prop.card.state_dir.glob("restore.*"))


def test_a_run_that_begins_while_the_files_move_is_in_the_restored_history(prop, source, monkeypatch):
    started, finish = threading.Event(), swap.finish

    def slowly(state_dir):
        do(prop.rig, "start")
        started.set()
        finish(state_dir)

    monkeypatch.setattr(swap, "finish", slowly)
    assert restore(prop, source.backup()).status == 200
    assert started.is_set()
    assert prop.rig.writer.flush()
    assert [run["id"] for run in prop.card.runs()] == [state(prop.rig)["run"], *source.contents()[1]]


def test_a_second_restore_meanwhile_is_refused_and_a_broken_upload_changes_nothing(prop, source):
    before, data = prop.card.contents(), source.backup()
    head = f"POST /api/restore HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer {OWNER}\r\n"
    with prop.connect(f"{head}Content-Length: {len(data)}\r\n\r\n".encode() + data[:100]):
        eventually(lambda: restore(prop, b"").json()["reason"] == "busy")
    eventually(lambda: restore(prop, data[:100]).status == 400)
    assert prop.card.contents() == before


def test_a_config_that_cannot_be_written_changes_nothing(prop, source, tmp_path):
    (tmp_path / ".config.toml.new").mkdir()
    before = prop.card.contents()
    answer = restore(prop, source.backup())
    assert (answer.status, "Nothing has changed" in answer.text) == (503, True)
    assert (prop.card.contents(), load_config(tmp_path / "config.toml")) == (before, prop.rig.snapshot.config)


def test_the_game_masters_token_opens_none_of_it(prop):
    assert prop.get("/api/backup", token=TOKEN).status == restore(prop, b"", token=TOKEN).status == 403


@pytest.mark.parametrize("history", [b"not a database" * 100, None], ids=["damaged", "newer"])
def test_a_restore_cures_a_history_that_the_prop_could_not_use(source, tmp_path, history):
    file = card(tmp_path).state_dir / "colocube.db"
    data = file.read_bytes()
    file.write_bytes(history or data[:60] + (99).to_bytes(4) + data[64:])
    with served(tmp_path, BOTH_TOKENS) as prop:
        assert [fault["code"] for fault in state(prop.rig)["faults"]] == ["E-07"]
        assert restore(prop, source.backup()).status == 200
        assert prop.rig.writer.flush()
        prop.rig.advance(0)
        assert (state(prop.rig)["faults"], Card(tmp_path).runs()) == ([], source.runs())
