"""What the installer writes in a new config, and adds to an owner's."""

import os
import subprocess
import sys
from dataclasses import replace

import pytest
import tomlkit

from colocube_firmware.common.errors import BadInput
from colocube_firmware.config import load_config, parse_config
from deploy.installer import release
from deploy.installer.install import install
from deploy.installer.settings import CONFIG, Draft
from deploy.installer.system import System
from tests.deploy.fake_pi import FakePi
from tests.hardware.fake_pi import put

TYPED = "# 私の設定\npreset = convention\n[game]\ntime = 15:00  # long enough\nseed = 5\n"


def edited(root, data, change):
    file = put(root, CONFIG, data)
    before = load_config(file)
    draft = Draft(System(root), None)
    change(draft)
    draft.save()
    return before, load_config(file), file.read_bytes()


@pytest.mark.parametrize("preset", [None, "convention", "escape-room"])
def test_a_new_prop_plays_as_its_bare_preset_and_tells_its_address(tmp_path, preset):
    install(FakePi(tmp_path), virtual=False, preset=preset)
    config, bare = load_config(tmp_path / CONFIG), parse_config(f'preset = "{preset or "classic"}"')
    assert (config.prop, config.game) == (replace(bare.prop, show_address=True, id=config.prop.id), bare.game)


def test_each_prop_has_its_own_book_for_good(tmp_path, capsys):
    seeds = []
    for name in ("a", "b", "a"):
        install(FakePi(tmp_path / name), virtual=False)
        seeds.append(load_config(tmp_path / name / CONFIG).book.seed)
    assert seeds[0] == seeds[2] != seeds[1]
    assert str(seeds[0]) not in capsys.readouterr().out


@pytest.mark.parametrize(
    "data",
    [
        b"",
        TYPED.encode(),
        TYPED.rstrip().encode(),
        TYPED.encode("utf-8-sig"),
        TYPED.encode("cp932"),
        TYPED.replace("\n", "\r\n").encode("utf-16"),
        ("\ufeff" + TYPED).encode("utf-16-be"),
        TYPED.replace("\n", "\r").encode(),
        TYPED.encode() + b"\x1a",
        b"[book]\npublic = true\n[game]\n#seed = 4\n",
        b"[ Book ]  # ours\n#seed = 0\n",
        b'["book"]',
        b"book.public = true\n[game]\nseed = 1",
        b"book = {public = true}",
        b"book = {}",
        b"# [book]\n# seed = 3",
    ],
)
def test_an_owners_config_gains_a_seed_and_nothing_else(tmp_path, data):
    before, after, written = edited(tmp_path, data, lambda draft: draft.seed_the_book(41))
    assert after == replace(before, book=replace(before.book, seed=41))
    for encoding, kept_as in (("utf-8", "utf-8"), ("cp932", "cp932"), ("utf-16-le", "utf-8")):
        if "# 私の設定".encode(encoding) in data:
            assert "# 私の設定".encode(kept_as) in written


@pytest.mark.parametrize("data", [b"[BOOK]\nSeed = 7", b"book.seed = 7"])
def test_a_seed_that_is_set_is_left_alone(tmp_path, data):
    assert edited(tmp_path, data, lambda draft: draft.seed_the_book(41))[2] == data


@pytest.mark.parametrize(
    ("data", "wanted"),
    [
        ("[cube]\ndriver = neopixel # as built\n", '[cube]\ndriver = "spi" # as built\n'),
        ('[cube]\r\n#driver = "neopixel"\r\n', '[cube]\r\n#driver = "neopixel"\r\ndriver = "spi"\r\n'),
        ("[cube]\ndriver = “neopixel”", '[cube]\ndriver = "spi"\n'),
    ],
)
def test_the_driver_is_changed_where_it_stands(tmp_path, data, wanted):
    _, _, written = edited(tmp_path, data.encode(), lambda draft: draft.set("cube", "driver", "spi"))
    assert written == wanted.encode()


def test_a_python_with_no_packages_edits_with_the_releases_own(tmp_path):
    file = put(tmp_path, CONFIG, TYPED.encode())
    (packages := tmp_path / release.RELEASES / "new/venv/lib/python3/site-packages").mkdir(parents=True)
    (packages / "tomlkit").symlink_to(tomlkit.__path__[0])
    script = (
        "import sys, pathlib, installer.install; from installer import release, settings, system;"
        "pi = system.System(pathlib.Path(sys.argv[1])); draft = settings.Draft(pi, None);"
        "draft.seed_the_book(41); release.lend_packages(pi, 'new'); draft.save()"
    )
    path = os.pathsep.join(
        str(release.SOURCE / name) for name in ("deploy", "engine", "hardware", "firmware")
    )
    subprocess.run([sys.executable, "-S", "-c", script, tmp_path], env={"PYTHONPATH": path}, check=True)
    assert load_config(file).book.seed == 41


def test_a_config_behind_a_link_keeps_the_link_and_its_mode(tmp_path):
    real = put(tmp_path, "data/prop.toml")
    real.chmod(0o640)
    (tmp_path / CONFIG).parent.mkdir(parents=True)
    (tmp_path / CONFIG).symlink_to(real)
    install(FakePi(tmp_path), virtual=False)
    assert ((tmp_path / CONFIG).readlink(), real.stat().st_mode & 0o777) == (real, 0o640)
    assert load_config(real).book.seed


@pytest.mark.parametrize(
    ("toml", "options", "cause"),
    [("", {"preset": "convention"}, "first install"), ("[lock]\npin = 9", {"driver": "spi"}, "lock.pin")],
)
def test_an_option_that_does_not_fit_the_config_changes_nothing(tmp_path, toml, options, cause):
    pi = FakePi(tmp_path, toml=toml)
    with pytest.raises(BadInput, match=cause):
        install(pi, virtual=False, **options)
    assert (pi.commands, pi.read(CONFIG)) == ([], toml)
