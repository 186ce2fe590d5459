"""The module that the architecture page shows, added to a copy of the product with no other edit."""

import json
import os
import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.firmware.harness import Sim, colocube
from tests.firmware.service.test_startup import call
from tests.test_docs import ROOT, blocks

PAGE = ROOT / "docs/architecture.md"
PACKAGES = ("engine", "firmware")


@pytest.fixture
def with_parity(tmp_path, monkeypatch):
    copy = tmp_path / "copy"
    for package in PACKAGES:
        shutil.copytree(ROOT / package, copy / package)
    files = {
        m[1]: text for text in blocks(PAGE, "(?:python|html)") if (m := re.match(r"\{?# (\S+/\S+)", text))
    }
    assert len(files) == 3
    for name, text in files.items():
        (copy / name).parent.mkdir(exist_ok=True)
        (copy / name).write_text(text, encoding="utf-8")
    (row,) = (text for text in blocks(PAGE, "text") if "LevelSpec" in text)
    levels = copy / "firmware/colocube_firmware/model/levels.py"
    levels.write_text(
        levels.read_text("utf-8").replace("LevelSpec] = {\n", f"LevelSpec] = {{\n{row}"), "utf-8"
    )
    path = [*(str(copy / package) for package in PACKAGES), os.environ.get("PYTHONPATH", "")]
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(filter(None, path)))


def test_a_new_module_gets_the_console_hints_manual_odds_and_replay(with_parity, browser, tmp_path):
    config = '[prop]\nlevel = "parity"\n[parity]\ntime = "30:00"\n[web]\nexpert = true\nspectator = true'
    errors = []
    with Sim(tmp_path, config) as sim, browser.new_context() as context:
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        number = int(call(f"{sim.url}/api/commands/start", "POST")["cube"][1:])
        right, wrong = ("front", "back") if number % 2 else ("back", "front")
        page.goto(f"{sim.url}/console")
        expect(page.locator("#advice")).to_contain_text(right.upper())
        expect(page.locator("#why")).to_have_text(f"The number is {number}.")
        for _ in range(3):
            call(f"{sim.url}/api/commands/hint", "POST")
        expect(page.locator("#hints")).to_contain_text(f"Press {right.upper()}.")
        call(f"{sim.url}/sim/press/{wrong}", "POST")
        expect(page.locator("#timeline")).to_contain_text("That was the wrong button.")
        for path, text in {
            "manual": "back for an even one",
            "spectator": "Parity",
            "expert": "The manual says which button",
        }.items():
            page.goto(f"{sim.url}/{path}")
            expect(page.locator("body")).to_contain_text(text)
        (odds,) = call(f"{sim.url}/api/console/odds")
        call(f"{sim.url}/api/commands/reset", "POST")
        script = page.request.get(f"{sim.url}/api/runs/1/replay").text()
        summary = call(f"{sim.url}/api/runs/summary")
    assert errors == []
    assert odds["blind"] == pytest.approx(1 - (7 / 8) ** 3, abs=1e-5)
    assert odds["team"] > 0.9
    assert summary["modules"]["parity"]["strike_causes"] == {"wrong_parity": 1}
    played = json.loads(colocube("replay", "-", input=script).stdout)
    assert (played["half"], played["strikes"], played["sound"]) == (wrong, 1, "strike")
