"""What the self-test says at each step."""

from typing import NamedTuple

from colocube_firmware.common.words import Text, pgettext
from colocube_firmware.model.faults import CODES

_NAMES = {
    "top": pgettext("a face of the cube", "top"),
    "front": pgettext("a face of the cube", "front"),
    "right": pgettext("a face of the cube", "right"),
    "back": pgettext("a face of the cube", "back"),
    "left": pgettext("a face of the cube", "left"),
    "wake": pgettext("an input", "wake"),
    "reset": pgettext("an input", "reset"),
    "red": Text("red"),
    "green": Text("green"),
    "blue": Text("blue"),
    "yellow": Text("yellow"),
    "magenta": Text("magenta"),
    "cyan": Text("cyan"),
    "white": Text("white"),
    "black": Text("black"),
}


class Instruction(NamedTuple):
    step: Text
    expect: Text
    fix: str = ""


def face(name: str) -> Instruction:
    way = Text("to the back") if name == "top" else pgettext("self-test", "up")
    letter = name[0].upper()
    return Instruction(
        Text("{name} face", name=_NAMES[name]),
        Text(
            "Only the {name} face: the letter {letter}, a blue arrow pointing {way}, and a red dot then "
            "a green one at the top left.",
            name=_NAMES[name],
            letter=letter,
            way=way,
        ),
        Text(
            "Another face: cube.chain. Turned: cube.rotation. Zigzag: cube.serpentine. A mirror image: "
            "cube.mirrored. Wrong colours: cube.pixel_order. Dark: cube.pin, cube.driver and the LEDs' "
            "supply."
        ),
    )


def strip(side: str) -> Instruction:
    return Instruction(
        Text("{side} strip", side=_NAMES[side]),
        Text("A quarter of the strip in white, on the {side} side.", side=_NAMES[side]),
        Text("Not a quarter: cube.strip_length. Elsewhere: the strip starts at the front's left end."),
    )


def color(name: str) -> Instruction:
    dark = Text("A dark cube with faint edges and a 1.")
    lit = Text("Every LED {name}, evenly.", name=_NAMES[name])
    return Instruction(
        _NAMES[name],
        dark if name == "black" else lit,
        Text("Another colour: cube.pixel_order. Flicker, or a tint at the far end: lower cube.supply_amps."),
    )


def segments(dots: int) -> Instruction:
    return Instruction(
        pgettext("self-test", "segments"),
        Text(
            "On all four digits: the top segment, the others clockwise, the middle one. Then the colon, "
            "{dots} dots, everything, and 12:34.",
            dots=dots,
        ),
        Text(
            "Dark: display.address and the four wires. No colon or wrong dots: display.size. A missing "
            "segment: its solder joints."
        ),
    )


def tones(count: int, rising: bool) -> Instruction:
    how = Text("each higher than the last") if rising else Text("all of one pitch")
    return Instruction(
        pgettext("self-test", "tones"),
        Text("{count} beeps, {how}.", count=count, how=how),
        Text("Silence: buzzer.pin and its transistor. Clicks or a rasp: buzzer.kind."),
    )


def button(half: str, seconds: float) -> Instruction:
    return Instruction(
        Text("{half} button", half=_NAMES[half]),
        Text("Press the {half} button within {seconds:.0f} seconds.", half=_NAMES[half], seconds=seconds),
        _no_answer(f"buttons.{half}"),
    )


def contact(name: str, seconds: float) -> Instruction:
    return Instruction(
        Text("{name} input", name=_NAMES[name]),
        Text(
            "Close the {name} contact within {seconds:.0f} seconds. If it is closed, open it first.",
            name=_NAMES[name],
            seconds=seconds,
        ),
        _no_answer(f"inputs.{name}"),
    )


def summary(failed: bool) -> Instruction:
    return Instruction(
        pgettext("self-test", "summary"),
        pgettext("self-test", "Something needs fixing.") if failed else Text("Every part answered."),
    )


def swapped_button(wanted: str, got: str) -> Text:
    return Text(
        "The {wanted} button acts as the {got} one: swap buttons.front and buttons.back.",
        wanted=_NAMES[wanted],
        got=_NAMES[got],
    )


def swapped_input(wanted: str, got: str) -> Text:
    return Text(
        "The {wanted} input acts as the {got} one: swap inputs.wake and inputs.reset.",
        wanted=_NAMES[wanted],
        got=_NAMES[got],
    )


def silent_button(half: str, pin: int) -> Text:
    what = Text("The {half} button was not pressed", half=_NAMES[half])
    return _check_pin(what, pin, f"buttons.{half}")


def silent_input(name: str, pin: int) -> Text:
    what = Text("The {name} input did not close", name=_NAMES[name])
    return _check_pin(what, pin, f"inputs.{name}")


def fault(part: str, message: str) -> Text:
    """Drivers speak only English. The code leads to the page that explains it."""
    return pgettext("a fault; {code} may be used", "{message}", message=message, code=CODES.get(part, ""))


def _no_answer(key: str) -> Text:
    return Text("Nothing happens: {key} and its two wires.", key=key)


def _check_pin(what: Text, pin: int, key: str) -> Text:
    return Text(
        "{what}: check that it joins GPIO{pin} to ground, or change {key}.", what=what, pin=pin, key=key
    )
