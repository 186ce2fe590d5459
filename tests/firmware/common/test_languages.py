"""A language is one catalogue: none is in the source, and one that is not in use is not read."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from colocube_firmware.common.words import CATALOGUES
from tests.sweeps import sampled
from tests.test_docs import ROOT, blocks

JAPANESE = re.compile("[ぁ-ゖァ-ヺー一-鿿]+")
# The dice channel's own commands and notation, which are the same in every language.
NOTATION = {"サイコロ", "丁半", "ちんちろ", "ダイスポーカー", "計"}


def python(code, *folders):
    path = os.pathsep.join(map(str, [*folders, ROOT]))
    done = subprocess.run(
        [sys.executable, "-c", code], env=os.environ | {"PYTHONPATH": path}, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_no_japanese_is_left_in_the_source():
    folders = [ROOT / name for name in ("engine", "firmware", "hardware/colocube_hardware", "deploy")]
    found = {}
    for path in (path for folder in folders for path in folder.rglob("*")):
        is_source = path.suffix in (".py", ".js", ".html", ".css", ".toml", ".json", ".sh", ".in")
        if is_source and not path.is_relative_to(ROOT / "engine/colocube_engine/dice"):
            allowed = NOTATION if "dice" in path.relative_to(ROOT).parts else set()
            if words := set(JAPANESE.findall(path.read_text("utf-8"))) - allowed:
                found[str(path.relative_to(ROOT))] = min(words)
    assert found == {}


@sampled("opening", ["SelfTest()", "Dice()", "Start()"], keep=["Start()"])
def test_neither_the_start_nor_the_loop_reads_a_catalogue(opening):
    loaded = python(f"""
import json, sys
import colocube_firmware.net.web.server
from colocube_firmware.model.commands import Dice, SelfTest, Start
from tests.firmware.harness import make_rig

rig = make_rig('[prop]\\nlanguage = "ja"\\ndice = true')
rig.command({opening})
for _ in range(8):
    rig.press("back")
    rig.advance(3)
print(json.dumps([name for name in ("babel", "polib") if name in sys.modules]))
""")
    assert loaded == []


def test_pages_in_english_load_no_catalogue(tmp_path):
    loaded = python(f"""
import json, pathlib
from colocube_firmware.common import words
from tests.firmware.net.web.serving import served

parsed = []
words.entries = parsed.append
with served(pathlib.Path({str(tmp_path)!r}), "[web]\\nexpert = true\\nspectator = true") as prop:
    prop.command("start")
    for path in ("/words/en.json", "/expert/tables", "/api/settings/form", "/api/support/summary", "/manual"):
        assert prop.get(path).status == 200, path
    assert prop.get("/nowhere").json()["reason"] == "not_found"
    for path in ("/api/console", "/spectator/live", "/sim/live"):
        with prop.socket(path) as feed, feed.makefile("rb") as lines:
            while b'"language"' not in lines.read1():
                pass
print(json.dumps(parsed))
""")
    assert loaded == []


@pytest.mark.sweep
def test_the_docs_catalogue_is_all_that_a_new_language_needs(tmp_path):
    package = tmp_path / CATALOGUES.parent.name
    shutil.copytree(CATALOGUES.parent, package, ignore=shutil.ignore_patterns("*.wav"))
    (example,) = blocks(ROOT / "docs/architecture.md", "po")
    (package / CATALOGUES.name / "pl.po").write_text(example, "utf-8")
    printed, page, choice, label, title = python(
        """
import contextlib, io, json
from colocube_engine.dice import GAMES
from colocube_firmware.common.words import say, worded
from colocube_firmware.config import parse_config
from colocube_firmware.config.form import form
from colocube_firmware.net.web.words import catalogue_json
from colocube_firmware.puzzle.manual.pages import manual_html
from tests.tools import words

with contextlib.redirect_stdout(io.StringIO()), contextlib.suppress(SystemExit):
    words.main([])
configs = [parse_config(f'[prop]\\nlanguage = "pl"\\nabandon_after = "{n}m"') for n in (1, 22, 12)]
print(json.dumps([
    [manual_html(config, config.prop.language, "a4", "lookup") for config in configs],
    json.loads(catalogue_json("pl")),
    form()["options"]["pl"],
    [worded(form(), code)["pages"][0]["label"] for code in ("en", "pl")],
    [say(GAMES["rummy"].title, code) for code in ("en", "pl")],
]))
""",
        tmp_path,
    )
    times = [re.search(r"nobody presses for (\d+ \w+)", html)[1] for html in printed]
    assert times == ["1 minuta", "22 minuty", "12 minut"]
    assert (page["languages"]["pl"], [page["plural"][n] for n in (1, 22, 112)]) == ("Polski", [0, 1, 2])
    assert choice == "Polski"
    assert (label[1], title[1]) == (label[0], title[0])
    assert (package / CATALOGUES.name / "pl.po").read_text("utf-8").count("\nmsgid ") > 1000
