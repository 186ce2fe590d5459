import re
from dataclasses import dataclass, replace

import pytest

from colocube_firmware.common.schema import dotted_names, key, keys, section
from colocube_firmware.common.values import duration, or_off
from colocube_firmware.common.words import say
from colocube_firmware.config import Config, parse_config
from colocube_firmware.config.editing import edited
from colocube_firmware.config.form import ENTRIES, form, needs_installer, shape_of
from colocube_firmware.config.recipes import RECIPES
from colocube_firmware.tools.doctor.needs import Needs
from colocube_hardware import probe
from tests.test_docs import ROOT, blocks

JAPANESE = re.compile("[ぁ-ヿ一-鿿]")


def specs(cls=Config, prefix=""):
    for name, spec in keys(cls).items():
        if "kind" in spec.metadata:
            yield prefix + name, spec
        else:
            yield from specs(spec.metadata["section"], f"{prefix}{name}.")


def fields(root=Config):
    return [f for page in form(root)["pages"] for group in page["groups"] for f in group["fields"]]


def offered(shape):
    """Values that a control of this shape lets an owner pick."""
    yield from (*shape.options, *shape.words)
    if shape.control == "flag":
        yield from (True, False)
    elif shape.control in ("whole", "number"):
        yield from (shape.low, shape.high)
    elif shape.control == "time":
        yield from (f"{shape.low}s", f"{shape.high}s")
    elif shape.control == "list":
        yield from ([item] * max(shape.low, 1) for item in offered(shape.item))


def test_every_key_and_section_has_a_label_and_help_in_both_languages():
    assert set(dotted_names(Config)) == set(ENTRIES), "see config/form.py for where words go"
    for name, entry in ENTRIES.items():
        assert entry.label, name
        assert entry.help.endswith("."), name
        assert JAPANESE.search(say(entry.help, "ja")), name


def test_every_key_is_on_one_page():
    assert sorted(field["key"] for field in fields()) == sorted(dict(specs()))


def test_every_option_that_is_a_word_has_a_name():
    shapes = [shape_of(name, spec) for name, spec in specs()]
    options = {o for s in shapes for o in (*s.options, *s.words, *(s.item.options if s.item else ()))}
    assert {o for o in options if re.fullmatch("[a-z_-]+", o)} <= {*form()["options"], *form()["modules"]}


def test_a_control_offers_only_what_its_key_takes():
    for name, spec in specs():
        shape, kind = shape_of(name, spec), spec.metadata["kind"]
        for value in offered(shape):
            kind.read(value)
        if shape.control == "whole":
            for beyond in (shape.low - 1, shape.high + 1):
                with pytest.raises(ValueError, match="not allowed"):
                    kind.read(beyond)
        assert shape.control != "text" or spec.default is None or "str" in str(spec.type), name


def test_a_new_key_appears_by_itself_with_a_fitting_control():
    @dataclass(frozen=True)
    class Fog:
        burst: int | None = key(None, or_off(duration(1, 9)), "How long it puffs.")

    @dataclass(frozen=True)
    class Later(Config):
        fog: Fog = section(Fog, "The fog machine.")

    (new,) = [field for field in fields(Later) if field["key"] == "fog.burst"]
    assert (new["shape"]["control"], new["shape"]["words"], new["default"]) == ("time", ("off",), "off")
    assert new["help"] == "How long it puffs."


def test_the_keys_that_change_what_the_installer_provides_say_so():
    def provided(config):
        needs = Needs(config, probe.Model("Pi 4", 0xC03114))
        return needs.drop_in(), needs.boot_lines(), needs.announcement(), needs.spi_bytes

    plain = Config()
    base = replace(plain, web=replace(plain.web, host="0.0.0.0"), cube=replace(plain.cube, body="budget"))
    changing = {"web.host"}
    for name, spec in specs():
        part, _, inner = name.partition(".")
        if inner and "." not in inner and not isinstance(getattr(base, part), tuple):
            for value in [*offered(shape_of(name, spec)), *[10] * (name == "cube.pin")]:
                changed = replace(getattr(base, part), **{inner: spec.metadata["kind"].read(value)})
                if provided(replace(base, **{part: changed})) != provided(base):
                    changing.add(name)
    assert changing == set(filter(needs_installer, dict(specs())))


@pytest.mark.parametrize("recipe", [r for r in RECIPES if "settings" in r], ids=lambda r: r["name"])
def test_a_recipe_fills_in_what_the_docs_say(recipe):
    def rules(text):
        config = parse_config(text)
        return config.mqtt.receive, config.mqtt.send, config.mqtt.home_assistant, config.webhooks

    page = ROOT / "docs/recipes.md"
    examples = [file.read_text() for file in (ROOT / "deploy/examples").glob("*.toml")]
    assert f"## {recipe['name']}\n" in page.read_text()
    assert rules(edited("", recipe["settings"])) in map(rules, [*blocks(page, "toml"), *examples])
