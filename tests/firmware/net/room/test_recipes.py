"""What the room's pages tell an owner to paste works at the end of the installed config."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from colocube_firmware.config import parse_config

ROOT = Path(__file__).parents[4]
INSTALLED = (ROOT / "deploy/config.toml.in").read_text().replace("@TOKEN@", "the-installed-token")
RECIPES = {path.name: path.read_text() for path in sorted(ROOT.glob("deploy/examples/*.toml"))} | {
    f"{page} {number}": block
    for page in ("recipes.md", "room.md")
    for number, block in enumerate(
        re.findall(r"```toml\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S), 1
    )
}


@pytest.mark.parametrize("name", RECIPES)
def test_a_pasted_recipe_means_what_it_means_alone(name):
    pasted, alone, installed = map(parse_config, (INSTALLED + RECIPES[name], RECIPES[name], INSTALLED))
    prop = replace(alone.prop, offer=installed.prop.offer, show_address=installed.prop.show_address)
    assert (pasted.prop, pasted.mqtt, pasted.webhooks) == (prop, alone.mqtt, alone.webhooks)
    assert pasted.web == installed.web
