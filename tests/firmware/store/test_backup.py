import json
import os
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

from colocube_firmware.common.errors import Failure
from colocube_firmware.config import last_good
from colocube_firmware.store import swap
from colocube_firmware.store.backup import MANIFEST
from colocube_firmware.store.history import History
from colocube_firmware.store.unpacking import BadBackup
from tests.firmware.harness import do, state
from tests.firmware.store.backups import Card, card, members, zipped

LOCK = "[lock]\npin = 26\n"
THEIRS = f'# Our room\n[game]\ntime = "20:00"  # long\n[book]\nseed = 41\n{LOCK}'
THEIR_WEB = '[web]\ntoken = "theirs"\nowner_token = "their-owner"\nport = 9000\nexpert = true\n'
OUR_WEB = '[web]\nhost = "0.0.0.0"\ntoken = "ours"\nowner_token = "our-owner"\nnames = ["cube.example"]\n'


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    return card(tmp_path_factory.mktemp("source"), THEIRS, runs=3, theme={"logo.png": b"logo"})


@pytest.fixture(scope="module")
def backup(source):
    return source.backup()


@pytest.fixture
def prop(tmp_path):
    return card(tmp_path / "prop", LOCK, runs=2, theme={"strike.wav": b"wave"})


def changed_history(backup, tmp_path, script):
    file = tmp_path / "changed.db"
    file.write_bytes(members(backup)["colocube.db"])
    with closing(sqlite3.connect(file)) as database:
        database.executescript(script)
    return zipped(members(backup) | {"colocube.db": file.read_bytes()})


def test_a_restore_brings_the_config_the_runs_and_the_theme_and_keeps_what_it_replaced(source, backup, prop):
    before = prop.contents()
    assert prop.restore(backup).contents.runs == 3
    assert prop.contents() == source.contents()
    (kept,) = swap.replaced(prop.state_dir).values()
    assert (kept / "config.toml").read_text() == before[0]
    assert [run["id"] for run in History(kept / "colocube.db").runs()] == before[1]
    assert (kept / "theme/strike.wav").read_bytes() == b"wave"


def test_a_backup_holds_nothing_else_of_the_state_directory(prop):
    for name in ("sign-ins.json", "colocube.unsaved", "theme/.logo.png.new"):
        (prop.state_dir / name).touch()
    (prop.state_dir / "theme/link.png").symlink_to(prop.config_file)
    assert set(members(prop.backup())) == {MANIFEST, "config.toml", "colocube.db", "theme/strike.wav"}


@pytest.mark.parametrize("last", ["solve", "pause", "reset"])
def test_a_backup_taken_during_play_comes_up_reset_and_locked(prop, tmp_path, last):
    with prop.boot() as rig:
        do(rig, "start")
        do(rig, last)
        assert rig.writer.flush()
        backup = prop.backup()
    new = card(tmp_path / "new")
    new.restore(backup)
    with new.boot() as rig:
        assert (state(rig)["status"], state(rig)["lock"]) == ("idle", "locked")
    assert [run["result"] for run in new.runs()] == [
        "forced" if last == "solve" else "reset",
        *["forced"] * 2,
    ]


def test_the_address_and_sign_in_stay(tmp_path):
    backup = card(tmp_path / "a", THEIRS + THEIR_WEB).backup()
    prop = card(tmp_path / "b", OUR_WEB)
    ours = prop.config.web
    prop.restore(backup)
    assert vars(prop.config.web) == vars(ours) | {"expert": True}
    assert prop.config_file.read_text().startswith(THEIRS)


LATCH = '[lock]\npin = 22\nrelease_level = "high"\nmode = "pulse"\npulse = "2s"\n'
BUILT = (
    '[cube]\nrotation = [90, 0, 0, 0, 0]\n[display]\nsize = "1.2"\n[buttons]\nfront = 23\n'
    '[inputs]\nwake = 5\n[buzzer]\nkind = "active"\n'
)


@pytest.mark.parametrize("theirs", ["", THEIRS, "[cube]\nserpentine = true\n[inputs]\nreset = 6\n"])
def test_every_part_that_was_set_up_here_keeps_all_of_its_wiring(tmp_path, theirs):
    prop = card(tmp_path / "prop", LATCH + BUILT)
    wiring = prop.config.wiring
    assert {"lock_kept", "wiring_kept"} <= set(prop.restore(card(tmp_path / "a", theirs).backup()).notes)
    assert prop.config.wiring == wiring


def test_a_new_card_takes_the_backups_wiring_but_for_the_driver_that_it_was_installed_with(tmp_path):
    old, prop = card(tmp_path / "old", LATCH + BUILT), card(tmp_path / "new", '[cube]\ndriver = "spi"\n')
    prop.restore(old.backup())
    assert prop.config.wiring == replace(old.config.wiring, cube=replace(old.config.cube, driver="spi"))


def test_a_restore_brings_neither_the_sample_book_nor_a_public_one(tmp_path):
    prop = card(tmp_path / "prop", "[book]\nseed = 7\n")
    done = prop.restore(card(tmp_path / "simulator", 'preset = "convention"\n').backup())
    assert (prop.config.preset, prop.config.book.seed, prop.config.book.public) == ("convention", 7, False)
    assert done.notes == ["sample_book", "secret_book"]


def test_an_emptied_config_is_no_backup_and_a_restore_over_it_keeps_what_it_last_said(backup, tmp_path):
    prop = card(tmp_path, OUR_WEB + LATCH)
    ours = prop.config
    last_good.keep_if_good(prop.state_dir, prop.config_file)
    prop.config_file.write_text("")
    with pytest.raises(Failure, match="The file is empty"):
        prop.backup()
    prop.restore(backup)
    assert (prop.config.web, prop.config.lock) == (ours.web, ours.lock)
    assert last_good.last_good(prop.state_dir) == prop.config


def test_a_broken_config_is_no_backup_but_can_be_restored_over(backup, tmp_path):
    prop = card(tmp_path, OUR_WEB)
    prop.config_file.write_text(OUR_WEB + "[game]\ntime = soon\n")
    with pytest.raises(Failure, match="Put the config right first"):
        prop.backup()
    prop.restore(backup)
    assert (prop.config.game.time, prop.config.web.token) == (1200, "ours")


def _with(**files):
    return lambda backup, _: zipped(members(backup) | files)


def _sql(script):
    return lambda backup, tmp_path: changed_history(backup, tmp_path, script)


def _history(change):
    return lambda backup, _: zipped(members(backup) | {"colocube.db": change(members(backup)["colocube.db"])})


REFUSED = {
    "empty": ("broken", lambda backup, _: b""),
    "cut short": ("broken", lambda backup, _: backup[:-30]),
    "without its start": ("broken", lambda backup, _: backup[200:]),
    "a flipped byte": ("broken", lambda backup, _: backup[:900] + bytes([backup[900] ^ 1]) + backup[901:]),
    "a lost theme file": ("broken", _with(**{"theme/logo.png": None})),
    "no history": ("broken", _with(**{"colocube.db": None})),
    "half a history": ("broken", _history(lambda data: data[:8192])),
    "a spoilt page": ("broken", _history(lambda data: data[:4096] + bytes(4096) + data[8192:])),
    "photos": ("foreign", lambda backup, _: zipped({"cat.jpg": b"cat"})),
    "a stray file": ("foreign", _with(**{"sign-ins.json": b"{}"})),
    "a folder in the theme": ("foreign", _with(**{"theme/a/b.png": b""})),
    "no manifest in it": ("foreign", _with(**{MANIFEST: b"[]"})),
    "text for a history": ("foreign", _with(**{"colocube.db": b"text"})),
    "another table": ("foreign", _sql("CREATE TABLE recipes (name)")),
    "no format": ("foreign", _sql("PRAGMA user_version = 0")),
    "a newer layout": ("newer", _with(**{MANIFEST: json.dumps({"format": 2}), "more": b""})),
    "a newer history": ("newer", _sql("PRAGMA user_version = 99")),
    "a huge sound": ("oversized", _with(**{"theme/a.wav": bytes((16 << 20) + 1)})),
    "too many sounds": ("oversized", _with(**{f"theme/{n}.wav": b"" for n in range(16)})),
    "a padded history": ("oversized", _history(lambda data: data + bytes(1 << 20))),
    "upwards": ("outside", _with(**{"theme/../../x": b""})),
    "upwards on Windows": ("outside", _with(**{"..\\x": b""})),
    "from the root": ("outside", _with(**{"/x": b""})),
    "a wrong setting": ("config", _with(**{"config.toml": b"[game]\nstrikes = -1\n"})),
}


@pytest.mark.parametrize("case", REFUSED)
def test_what_is_not_a_whole_backup_is_refused_and_changes_nothing(backup, prop, tmp_path, case):
    reason, spoil = REFUSED[case]
    before = prop.contents(), sorted(prop.folder.rglob("*"))
    with pytest.raises(BadBackup) as refusal:
        prop.restore(spoil(backup, tmp_path))
    assert refusal.value.reason == reason
    assert (prop.contents(), sorted(prop.folder.rglob("*"))) == before


def test_a_backup_that_would_fill_the_disk_is_refused(backup, prop, monkeypatch):
    usage = shutil.disk_usage(prop.folder)._replace(free=16 << 20)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    with pytest.raises(BadBackup, match="too little free space"):
        prop.restore(backup)


def test_a_backup_that_a_mac_unpacked_and_zipped_again_opens(source, backup, prop):
    files = {f"my backup/{name}": data for name, data in members(backup).items()}
    prop.restore(zipped({"my backup/": b"", "my backup/.DS_Store": b"", "__MACOSX/._x": b"", **files}))
    assert prop.contents() == source.contents()


def test_a_history_that_the_prop_lives_with_can_be_restored_though_a_page_is_damaged(prop):
    file = prop.state_dir / "colocube.db"
    with closing(sqlite3.connect(file)) as database:
        (page,) = database.execute("SELECT rootpage FROM sqlite_master WHERE name = 'events'").fetchone()
    with file.open("r+b") as history:
        history.seek((page - 1) * 4096)
        history.write(bytes(4096))
    assert prop.restore(prop.backup()).notes == ["damaged_history"]
    assert len(prop.runs()) == 2


def test_only_the_newest_and_the_longest_of_what_was_replaced_are_kept(backup, tmp_path):
    prop = card(tmp_path, runs=40)
    for _ in range(6):
        prop.restore(backup)
    assert list(swap.replaced(prop.state_dir)) == [1, 4, 5, 6]


def test_a_short_history_in_a_large_file_does_not_displace_the_longest(backup, tmp_path):
    prop = card(tmp_path, runs=5)
    for _ in range(5):
        prop.restore(backup)
        with closing(sqlite3.connect(prop.state_dir / "colocube.db")) as database, database:
            database.execute("INSERT INTO memory VALUES ('padding', ?)", [json.dumps("x" * 10**6)])
    assert list(swap.replaced(prop.state_dir)) == [1, 3, 4, 5]


def test_a_history_whose_runs_cannot_be_counted_is_never_dropped(backup, prop):
    (prop.state_dir / "colocube.db").write_bytes(b"damaged" * 1000)
    for _ in range(6):
        prop.restore(backup)
    assert list(swap.replaced(prop.state_dir)) == [1, 2, 4, 5, 6]


def test_a_power_cut_before_any_step_leaves_all_the_old_or_all_the_new(source, backup, prop, monkeypatch):
    old, cuts, numbers = prop.contents(), [], count()

    def cut_before(step):
        def stepping(*arguments, **options):
            cuts.append(Card(shutil.copytree(prop.folder, prop.folder.with_name(f"cut-{next(numbers)}"))))
            return step(*arguments, **options)

        return stepping

    with monkeypatch.context() as patch:
        for name in ("rename", "replace", "unlink", "rmdir"):
            patch.setattr(os, name, cut_before(getattr(os, name)))
        prop.restore(backup)

    outcomes = []
    for cut in cuts:
        shutil.rmtree(prop.folder)
        Path(cut.folder).rename(prop.folder)
        with prop.boot() as rig:
            is_new = prop.contents() == source.contents()
            assert is_new or prop.contents() == old
            assert state(rig)["lock"] == ("locked" if is_new else "released")
        assert not list(prop.state_dir.glob("restore.*"))
        kept = [History(folder / "colocube.db").runs() for folder in swap.replaced(prop.state_dir).values()]
        assert [[run["id"] for run in runs] for runs in kept] == ([old[1]] if is_new else [])
        outcomes.append(is_new)
    assert outcomes == sorted(outcomes)
    assert set(outcomes) == {False, True}


def test_whatever_a_system_leaves_in_a_folder_is_ignored(source, backup, prop):
    litter = [
        "._config.toml",
        f"._{MANIFEST}",
        "theme/._logo.png",
        "theme/desktop.ini",
        "Desktop.ini",
        "Icon\r",
    ]
    litter += [
        "theme/Thumbs.db",
        ".Spotlight-V100/x",
        "config.toml:Zone.Identifier",
        "config.toml~",
        "@eaDir/x",
    ]
    files = members(backup) | dict.fromkeys(litter, b"litter")
    prop.restore(zipped({f"backup/{name}": data for name, data in files.items()}))
    assert members(prop.backup()).keys() == members(backup).keys()


@pytest.mark.parametrize(("version", "reason"), [("999.0.0", "newer"), ("0.1", "config")])
def test_a_setting_of_a_later_release_asks_for_an_upgrade(backup, prop, version, reason):
    files = members(backup)
    files[MANIFEST] = json.dumps(json.loads(files[MANIFEST]) | {"version": version}).encode()
    with pytest.raises(BadBackup) as refusal:
        prop.restore(zipped(files | {"config.toml": b"[game]\nfog_machine = true\n"}))
    assert refusal.value.reason == reason


def test_a_clock_at_1970_gives_a_backup(source, prop, monkeypatch):
    monkeypatch.setattr("time.time", lambda: 60.0)
    prop.restore(source.backup())
    assert json.loads(members(prop.backup())[MANIFEST])["made_at"] == 60
