import re
from dataclasses import replace

from kit import BUILD, drawings, power

from colocube_firmware.config import Config
from colocube_hardware.chain import chain_pixels
from colocube_hardware.layout import FACE_PIXELS, SIZE, offset

from .guide import GUIDE, PARTS, specification, table

CUBE = Config().wiring.cube
CORNERS = {"top left": (0, 0), "top right": (0, 7), "bottom left": (7, 0), "bottom right": (7, 7)}


def test_the_panel_order_and_rotation_are_those_of_the_default_config():
    rows = table("Order", "Face", "Rotation", "First LED", "First row ends", "Last LED")
    assert [(row[1], int(row[2])) for row in rows] == list(zip(CUBE.chain, CUBE.rotation, strict=True))
    pixels = chain_pixels(CUBE)
    for order, face, _, *corners in rows:
        first = (int(order) - 1) * FACE_PIXELS
        sent = [pixels[first + led] for led in (0, SIZE - 1, FACE_PIXELS - 1)]
        assert sent == [offset(face, *CORNERS[corner]) // 3 for corner in corners]


def test_the_fix_for_a_turned_face_puts_its_first_led_where_the_builder_saw_it():
    fix = dict(table("Symptom", "Fix"))["A face is turned"]
    advice = re.findall(r"((?:top|bottom) \w+) (\d+)", fix)
    assert len(advice) == 3
    for corner, degrees in advice:
        first = chain_pixels(replace(CUBE, rotation=(int(degrees),) * 5))[0]
        assert first == offset(CUBE.chain[0], *CORNERS[corner]) // 3


def test_the_map_of_the_panels_is_current():
    committed = (BUILD / "images" / "panel-order.svg").read_text(encoding="utf-8")
    assert committed == drawings.panel_map(CUBE), "run make kit"


def test_the_power_budget_is_current():
    assert (BUILD / "power-budget.md").read_text(encoding="utf-8") == power.budget(), "run make kit"


def test_the_fuse_wire_and_supply_to_buy_are_those_of_the_budget():
    sized = power.protection(CUBE.supply_amps)
    fuse, wire, supply = f"{sized.fuse:g} A fast", f"{sized.gauge} AWG", f"5 V {sized.supply:g} A"
    diagram = (BUILD / "wiring" / "led-power.yml").read_text(encoding="utf-8")
    for part, rating in (("LED fuse", fuse), ("Power wire", wire), ("LED power supply", supply)):
        assert specification(part).startswith(rating)
        assert rating in diagram


def test_every_measurement_names_a_listed_source():
    text = (BUILD / "enclosure" / "measurements.scad").read_text(encoding="utf-8")
    sources = "|".join(re.findall(r"^// \[(\w+)\]", text, re.MULTILINE))
    lines = [line for line in text.splitlines() if line and not line.startswith("//")]
    assert lines
    assert [line for line in lines if not re.search(rf"; +// \[({sources})\]", line)] == []


def test_the_guide_shows_every_picture_and_no_other():
    shown = set(re.findall(r"!\[[^]]+\]\(([^)]+)\)", GUIDE))
    pictures = [*BUILD.rglob("*.png"), *BUILD.rglob("*.svg")]
    assert shown == {path.relative_to(BUILD).as_posix() for path in pictures}


def test_each_builds_total_is_the_sum_of_its_lines():
    *lines, total = PARTS
    for build in ("Five panels", "Budget"):
        column = f"{build}: estimated US$"
        cost = sum(float(line[column]) for line in lines if line[build] != "optional")
        assert total[column] == f"{cost:.2f}"
        assert f"**US${round(cost, -1):.0f}**" in GUIDE
