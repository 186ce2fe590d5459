import re

import pytest
import yaml
from gpiozero.pins.pi import PiBoardInfo
from kit import BUILD, diagrams

from colocube_firmware.config import parse_config

from .guide import GUIDE, PARTS, table

WIRING = parse_config((BUILD.parents[1] / "deploy/config.toml.in").read_text()).wiring
HEADER = PiBoardInfo.from_revision(0xC03114).headers["J8"].pins
# The lock is off by default, so its pin is the one that the guide tells the builder to set.
LOCK_PIN = int(re.search(r"\[lock\]\npin = (\d+)", GUIDE)[1])
INPUTS = parse_config(re.search(r"\[inputs\]\n[^`]+", GUIDE)[0]).inputs
SIGNALS = {
    "LED data": 10 if WIRING.cube.driver == "spi" else WIRING.cube.pin,
    "Front button": WIRING.buttons.front,
    "Back button": WIRING.buttons.back,
    "Buzzer": WIRING.buzzer.pin,
    "Clock SDA": 2,
    "Clock SCL": 3,
    "Lock": LOCK_PIN,
    "Wake input": INPUTS.wake,
    "Reset input": INPUTS.reset,
}


def harness(name):
    return diagrams.harness(BUILD / "wiring" / f"{name}.yml")


def links(drawn):
    for mate in drawn.mates:
        yield (mate.from_name, mate.from_pin), (mate.to_name, mate.to_pin)
    for name, cable in drawn.cables.items():
        for joint in cable.connections:
            for end in ((joint.from_name, joint.from_pin), (joint.to_name, joint.to_pin)):
                if end[0]:
                    yield end, (name, joint.via_port)


def reached(diagram, start, through=()):
    """Every pin that wire joins to this one, passing through the named two-legged parts."""
    drawn = harness(diagram)
    if isinstance(start, str):
        pi = drawn.connectors["PI"]
        start = ("PI", pi.pins[pi.pinlabels.index(start)])
    joins = [{*link} for link in links(drawn)] + [{(part, 1), (part, 2)} for part in through]
    net = {start}
    while more := set().union(*(join for join in joins if join & net)) - net:
        net |= more
    return net


def gpio(signal):
    return f"GPIO{SIGNALS[signal]}"


def test_the_pin_table_is_a_new_cards_config():
    rows = table("Signal", "BCM", "Header pin")
    assert {row[0]: int(row[1]) for row in rows} == SIGNALS
    assert [HEADER[int(row[2])].name for row in rows] == [f"GPIO{row[1]}" for row in rows]


def test_the_diagrams_name_the_header_pins_rightly_and_use_each_once():
    used = []
    for source in diagrams.SOURCES:
        if pi := diagrams.harness(source).connectors.get("PI"):
            assert [HEADER[pin].name for pin in pi.pins] == pi.pinlabels, source.name
            used += pi.pins if source.stem != "clock" else []  # clock-5v takes its place
    assert len(used) == len(set(used))


@pytest.mark.parametrize(
    ("diagram", "signal", "through", "end"),
    [
        ("led-data", "LED data", [], ("U1", 2)),
        ("buttons", "Front button", ["R3"], ("FRONT", "NO")),
        ("buttons", "Back button", ["R4"], ("BACK", "NO")),
        ("buzzer", "Buzzer", ["R7"], ("Q1", "base")),
        ("clock", "Clock SDA", [], ("CLOCK", "D")),
        ("clock", "Clock SCL", [], ("CLOCK", "C")),
        ("clock-5v", "Clock SDA", [], ("CLOCK", "D")),
        ("clock-5v", "Clock SCL", [], ("CLOCK", "C")),
        ("lock", "Lock", ["R8"], ("Q2", "gate")),
        ("inputs", "Wake input", ["R10"], ("WAKE", "NO")),
        ("inputs", "Reset input", ["R11"], ("RESET", "NO")),
    ],
)
def test_each_configured_pin_reaches_its_part_and_no_other_pin(diagram, signal, through, end):
    net = reached(diagram, gpio(signal), through)
    assert end in net
    assert len([pin for pin in net if pin[0] == "PI"]) == 1
    assert not through or end not in reached(diagram, gpio(signal))


@pytest.mark.parametrize(("button", "pull_up"), [("FRONT", "R5"), ("BACK", "R6")])
def test_a_button_is_pulled_up_and_closes_to_ground(button, pull_up):
    def header_names(pin):
        return {HEADER[number].name for part, number in reached("buttons", pin, [pull_up]) if part == "PI"}

    assert header_names((button, "NO")) == {"3V3"}
    assert header_names((button, "COM")) == {"GND"}


@pytest.mark.parametrize(("contact", "pull_up"), [("WAKE", "R12"), ("RESET", "R13")])
def test_an_input_is_pulled_up_and_closes_to_ground(contact, pull_up):
    assert ("BOARD", "3V3") in reached("inputs", (contact, "NO"), [pull_up]) - reached(
        "inputs", (contact, "NO")
    )
    assert [HEADER[pin].name for part, pin in reached("inputs", (contact, "COM")) if part == "PI"] == ["GND"]


@pytest.mark.parametrize("rail", ["5V", "GND"])
def test_the_lamps_reach_neither_a_switch_nor_the_pi(rail):
    lamp = "lamp +" if rail == "5V" else "lamp -"
    ends = {end for end in reached("lamps", ("RAILS", rail)) if end[0] in harness("lamps").connectors}
    assert ends == {("RAILS", rail), ("FRONT", lamp), ("BACK", lamp)}


def test_the_checklist_has_led_ground_on_the_diagrams_header_pin():
    checked = int(re.search(r"LED ground is connected to header pin (\d+)", GUIDE)[1])
    assert [pin for part, pin in reached("led-data", ("RAILS", "GND")) if part == "PI"] == [checked]


def test_the_clock_in_the_diagram_is_the_default_one():
    display = WIRING.display
    assert harness("clock").connectors["CLOCK"].type == f"{display.size} inch HT16K33, {display.address:#x}"


def test_the_lock_lets_go_when_its_pin_floats_or_the_switch_opens():
    assert WIRING.lock.release_level == "low"
    assert ("Q2", "source") in reached("lock", ("Q2", "gate"), ["R9"])
    assert ("LOCK", "+") in reached("lock", ("SUPPLY", "+"), ["F2", "S1"])
    assert ("LOCK", "+") not in reached("lock", ("SUPPLY", "+"), ["F2"])


def test_led_power_passes_through_the_fuse():
    assert {part for part, _ in reached("led-power", ("SUPPLY", "+"))} == {"SUPPLY", "FEED", "F1"}
    assert ("PANELS", "5V") in reached("led-power", ("F1", "out"))


def test_the_chains_are_the_default_ones():
    for diagram, chain in (("chain-panels", WIRING.cube.chain), ("chain-budget", ("top", "strip"))):
        outputs = [("R1", 2), *((name.upper(), "DOUT") for name in chain[:-1])]
        inputs = [(name.upper(), "DIN") for name in chain]
        assert list(links(harness(diagram))) == list(zip(outputs, inputs, strict=True))
    assert harness("chain-budget").connectors["STRIP"].type == f"{WIRING.cube.strip_length} LEDs"


@pytest.mark.parametrize("source", diagrams.SOURCES, ids=lambda source: source.stem)
def test_the_rendered_diagram_was_drawn_from_this_source(source):
    picture = source.with_suffix(".svg").read_text(encoding="utf-8")
    assert diagrams.stamp(source) in picture, "run make kit"


@pytest.mark.parametrize("source", diagrams.SOURCES, ids=lambda source: source.stem)
def test_every_component_is_in_the_parts_list_with_its_value(source):
    listed = {ref: row["Specification"] for row in PARTS for ref in row["Ref"].split()}
    for name, part in yaml.safe_load(source.read_text(encoding="utf-8"))["connectors"].items():
        if re.fullmatch(r"[A-Z]\d+", name):
            value = re.search(r"[\d.]+ (k?Ω|[µn]F|A)|74\w+", part["type"])
            assert listed[name].startswith(value[0] if value else ""), name
