import os
import re
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from colocube_firmware.common.disk import Draft, write_atomically
from colocube_firmware.common.errors import BadInput
from colocube_firmware.common.textfile import decoded, encoded
from colocube_firmware.config import load_config, parse_config
from colocube_firmware.config.editing import edited
from colocube_firmware.config.file import disk_trouble
from colocube_firmware.config.masking import masked

TIME = {"game": {"time": "20m"}}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", '[game]\ntime = "20:00"\n'),
        ("[game]\n  time='9m'   # why\n", '[game]\n  time="20:00"   # why\n'),
        ("[Game]\nTIME = 9:00  # bare", '[Game]\nTIME = "20:00"  # bare\n'),
        ("[game]\ntime ＝ “9m” # curly\n", '[game]\ntime = "20:00" # curly\n'),
        ('[game]\n#time = "15:00"\n\n[web]\n', '[game]\n#time = "15:00"\ntime = "20:00"\n\n[web]\n'),
        (
            "[game]\nwins = 2\n\n# Sound\n[buzzer]\n",
            '[game]\nwins = 2\ntime = "20:00"\n\n# Sound\n[buzzer]\n',
        ),
        ("[web]\nport = 81\n", '[web]\nport = 81\n\n[game]\ntime = "20:00"\n'),
        ("game.wins = 2\n", '[game]\nwins = 2\ntime = "20:00"\n'),
        ("game = { wins = 2 }  # few\n", '[game]\n# few\nwins = 2\ntime = "20:00"\n'),
        (
            '[game]\ntime = "9m"\n[web]\n[game]\ntime = "9m" # again',
            '[game]\ntime = "20:00"\n# again\n[web]\n',
        ),
        ("[game]\ntime = 1200s # the same\n", '[game]\ntime = "1200s" # the same\n'),
        ("[game]\ntime = 15\n", '[game]\ntime = "20:00"\n'),
    ],
)
def test_the_key_changes_and_the_comments_stay_however_the_file_is_typed(before, after):
    assert edited(before, TIME) == after


def test_a_key_set_back_to_its_presets_value_follows_the_next_preset():
    text = edited('preset = "convention"\n', {"game": {"time": "15:00"}})
    assert parse_config(text).game.time == 900
    text = edited(text, TIME)
    assert "time" not in text
    assert parse_config(edited(text, {"preset": "classic"})).game.time == 900


def test_a_value_sent_with_a_new_preset_wins_over_it():
    config = parse_config(edited("[web]\n", {"preset": "convention", "game": {"time": "15:00"}}))
    assert (config.game.time, config.prop.attract) == (900, True)


def test_off_is_a_value_and_null_takes_the_key_out():
    text = edited("", {"game": {"strikes": "off"}})
    assert parse_config(text).game.strikes is None
    assert parse_config(edited(text, {"game": {"strikes": None}})).game.strikes == 3


def test_a_mistake_in_one_entry_is_not_blamed_on_another():
    hooks = [{"method": "GET"}, {"url": "http://a/", "events": ["sloved"]}]
    with pytest.raises(BadInput) as bad:
        edited("", {"webhooks": hooks})
    assert [m.split(": ")[1] for m in bad.value.mistakes] == ["webhooks[1].url", "webhooks[2].events"]


FILES = [
    """# top
preset = "escape-room"  # venue
[web]
token = "t0ken"
names = [
  "a",  # first name
  "b",
]
# about the lights
[[webhooks]]
url = "http://a/1"  # lights
[webhooks.headers]
X-Key = "k"
[[mqtt.send]]
topic = "a"  # a's
payload = "x"
[mqtt]
host = "h"  # broker
[[webhooks]]
# inside
url = "http://a/2"
body = '''
two # lines
'''
# the end
""",
    'webhooks = [{url = "http://a/1"}, {url = "http://a/2"}] # both\nmqtt = {host = "h", send = [{topic = "a", payload = "x"}]}',  # noqa: E501
    "[WEBHOOKS] # one\nUrl = “http://a/1”\n[game]\nwins = 2\n"
    "[Mqtt.Send]\ntopic = a\npayload = x\n[game]\naids = on",
    'game.wins = 2\n[mqtt]\nsend = []\nxcape.room = "r" # room\n'
    '[[webhooks]]\nurl = "http://a/"\nheaders.A = "b"',
]
TEXT = st.text(st.sampled_from("a#\"'\\=[]{“” あ"), min_size=1, max_size=6)
CHANGES = st.fixed_dictionaries(
    {},
    optional={
        "preset": st.sampled_from(["classic", "convention", None]),
        "game": st.none() | st.fixed_dictionaries({"wins": st.sampled_from([1, 3, None])}),
        "web": st.just({"names": ["c"]}),
        "mqtt": st.fixed_dictionaries(
            {},
            optional={
                "username": TEXT,
                "xcape": st.just({"room": "new"}),
                "send": st.lists(
                    st.fixed_dictionaries({"topic": st.sampled_from("ab"), "payload": TEXT}), max_size=3
                ),
            },
        ),
    },
)


@settings(max_examples=40)
@given(st.sampled_from(FILES), CHANGES, st.lists(st.integers(0, 2), max_size=3), st.booleans(), TEXT)
def test_any_change_reads_back_as_standard_toml(text, changes, order, new_headers, typed):
    """`edited` itself refuses a result that reads back as anything but what was asked for."""
    old = parse_config(text)
    new = {"url": "http://new/", "body": f"x{typed}\n\x1b"}
    hooks = [*masked(old)["webhooks"], new, new]
    more = {"headers": {"X.Y": typed.replace("{", "") + "."}} if new_headers else {}
    result = edited(text, {**changes, "webhooks": [hooks[n] | more for n in order]})
    urls = [hook.url for hook in old.webhooks] + ["http://new/"] * 2
    assert [hook.url for hook in parse_config(result).webhooks] == [urls[n] for n in order]
    for comment in re.findall("# (?:top|venue|first name|broker|both|room)", text):
        assert comment in result
    tomllib.loads(result)


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-be", "utf-8-sig", "shift_jis"])
def test_a_file_from_any_editor_keeps_its_comments(tmp_path, encoding):
    data = '# 部屋\r\n[game]\r\ntime = "9m" # 短め\r\n'.encode(encoding)
    (file := tmp_path / "c.toml").write_bytes(encoded(edited(decoded(data), TIME), like=data))
    assert load_config(file).game.time == 1200
    assert re.findall("部屋|短め", file.read_text("shift_jis" if "jis" in encoding else "utf-8")) == [
        "部屋",
        "短め",
    ]


def test_a_file_keeps_its_link_mode_and_owner_and_is_whole_until_it_is_replaced(tmp_path):
    (real := tmp_path / "real.toml").write_text("old")
    (link := tmp_path / "config.toml").symlink_to(real)
    real.chmod(0o640)
    if os.geteuid() == 0:
        os.chown(real, 1234, 4321)
    before = real.stat()
    Draft(link, b"cut short by a power cut")
    assert link.read_text() == "old"
    write_atomically(link, b"new")
    after = real.stat()
    assert (link.is_symlink(), real.read_text(), len(list(tmp_path.iterdir()))) == (True, "new", 2)
    assert (after.st_mode, after.st_uid, after.st_gid) == (before.st_mode, before.st_uid, before.st_gid)
    assert after.st_ino != before.st_ino


def test_a_write_syncs_the_file_and_then_its_folder(tmp_path, monkeypatch):
    synced = []
    monkeypatch.setattr(os, "fsync", lambda descriptor: synced.append(os.fstat(descriptor).st_ino))
    write_atomically(file := tmp_path / "a", b"new")
    assert synced == [file.stat().st_ino, tmp_path.stat().st_ino]


def test_a_write_needs_no_call_that_windows_lacks(tmp_path, monkeypatch):
    (file := tmp_path / "a").write_bytes(b"old")
    with monkeypatch.context() as windows:
        windows.setattr("sys.platform", "win32")
        windows.delattr(os, "fchmod")
        windows.delattr(os, "fchown")
        write_atomically(file, b"new")
    assert file.read_bytes() == b"new"


@pytest.mark.parametrize(("kind", "trouble"), [("overlay", "forgets"), ("ext4", None)])
def test_a_root_that_forgets_is_noticed(tmp_path, monkeypatch, kind, trouble):
    (tmp_path / "mounts").write_text(f"/dev/a / tmpfs rw 0 0\nroot / {kind} rw 0 0\nx /run tmpfs rw 0 0\n")
    monkeypatch.setattr("colocube_firmware.config.file._MOUNTS", tmp_path / "mounts")
    assert disk_trouble(tmp_path / "config.toml") == trouble
