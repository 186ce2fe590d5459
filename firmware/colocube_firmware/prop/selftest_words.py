"""What the self-test says at each step, in both languages."""

from typing import NamedTuple

from colocube_engine.words import Words
from colocube_firmware.model.faults import CODES

_JA = {
    "top": "上面",
    "front": "前面",
    "right": "右面",
    "back": "後面",
    "left": "左面",
    "wake": "起動用",
    "reset": "リセット用",
    "red": "赤",
    "green": "緑",
    "blue": "青",
    "yellow": "黄",
    "magenta": "マゼンタ",
    "cyan": "シアン",
    "white": "白",
    "black": "黒",
}


class Instruction(NamedTuple):
    step: Words
    expect: Words
    fix: Words = Words("", "")


def face(name: str) -> Instruction:
    way = Words("to the back", "後ろ") if name == "top" else Words("up", "上")
    letter = name[0].upper()
    return Instruction(
        Words(f"{name} face", _JA[name]),
        Words(
            f"Only the {name} face: the letter {letter}, a blue arrow pointing {way.en}, and a red dot "
            "then a green one at the top left.",
            f"{_JA[name]}だけに、文字の{letter}と{way.ja}向きの青い矢印が出て、左上に赤と緑の点が並びます。",
        ),
        Words(
            "Another face: cube.chain. Turned: cube.rotation. Zigzag: cube.serpentine. "
            "A mirror image: cube.mirrored. "
            "Wrong colours: cube.pixel_order. Dark: cube.pin, cube.driver and the LEDs' supply.",
            "別の面が光る：cube.chain。向きが違う：cube.rotation。ジグザグ：cube.serpentine。"
            "左右が逆：cube.mirrored。色が違う：cube.pixel_order。光らない：cube.pin、cube.driver、LEDの電源。",
        ),
    )


def strip(side: str) -> Instruction:
    return Instruction(
        Words(f"{side} strip", f"{_JA[side]}のLEDテープ"),
        Words(
            f"A quarter of the strip in white, on the {side} side.",
            f"LEDテープの4分の1が、{_JA[side]}で白く光ります。",
        ),
        Words(
            "Not a quarter: cube.strip_length. Elsewhere: the strip starts at the front's left end.",
            "4分の1ではない：cube.strip_length。場所が違う：テープは前面の左端から巻き始めます。",
        ),
    )


def color(name: str) -> Instruction:
    dark = Words("A dark cube with faint edges and a 1.", "暗いキューブに、かすかな縁と数字の1が出ます。")
    lit = Words(f"Every LED {name}, evenly.", f"すべてのLEDが、むらなく{_JA[name]}に光ります。")
    return Instruction(
        Words(name, _JA[name]),
        dark if name == "black" else lit,
        Words(
            "Another colour: cube.pixel_order. Flicker, or a tint at the far end: lower cube.supply_amps.",
            "色が違う：cube.pixel_order。ちらつく、または末端の色がずれる：cube.supply_amps を下げます。",
        ),
    )


def segments(dots: int) -> Instruction:
    return Instruction(
        Words("segments", "タイマー表示"),
        Words(
            "On all four digits: the top segment, the others clockwise, the middle one. "
            f"Then the colon, {dots} dots, everything, and 12:34.",
            "4桁すべてで、上の線から時計回りに1本ずつ光り、最後に中央の線が光ります。"
            f"続いてコロン、{dots}つの点、全点灯、12:34の順に出ます。",
        ),
        Words(
            "Dark: display.address and the four wires. No colon or wrong dots: display.size. "
            "A missing segment: its solder joints.",
            "光らない：display.address と4本の配線。コロンや点が違う：display.size。"
            "線が欠ける：その線のはんだ付け。",
        ),
    )


def tones(count: int, rising: bool) -> Instruction:
    how = (
        Words("each higher than the last", "だんだん高い音で")
        if rising
        else Words("all of one pitch", "同じ高さの音で")
    )
    return Instruction(
        Words("tones", "ブザー"),
        Words(f"{count} beeps, {how.en}.", f"{how.ja}{count}回鳴ります。"),
        Words(
            "Silence: buzzer.pin and its transistor. Clicks or a rasp: buzzer.kind.",
            "鳴らない：buzzer.pin とトランジスター。カチカチ鳴る、または音が割れる：buzzer.kind。",
        ),
    )


def button(half: str, seconds: float) -> Instruction:
    return Instruction(
        Words(f"{half} button", f"{_JA[half]}のボタン"),
        Words(
            f"Press the {half} button within {seconds:.0f} seconds.",
            f"{seconds:.0f}秒以内に{_JA[half]}のボタンを押してください。",
        ),
        _no_answer(f"buttons.{half}"),
    )


def contact(name: str, seconds: float) -> Instruction:
    return Instruction(
        Words(f"{name} input", f"{_JA[name]}の接点"),
        Words(
            f"Close the {name} contact within {seconds:.0f} seconds. If it is closed, open it first.",
            f"{seconds:.0f}秒以内に{_JA[name]}の接点を閉じてください。すでに閉じている場合は、一度開いてください。",
        ),
        _no_answer(f"inputs.{name}"),
    )


def summary(failed: bool) -> Instruction:
    return Instruction(
        Words("summary", "結果"),
        Words("Something needs fixing.", "直す必要のある箇所があります。")
        if failed
        else Words("Every part answered.", "すべての部品が応答しました。"),
    )


def swapped_button(wanted: str, got: str) -> Words:
    return Words(
        f"The {wanted} button acts as the {got} one: swap buttons.front and buttons.back.",
        f"{_JA[wanted]}のボタンが{_JA[got]}のボタンとして働いています。"
        "buttons.front と buttons.back を入れ替えてください。",
    )


def swapped_input(wanted: str, got: str) -> Words:
    return Words(
        f"The {wanted} input acts as the {got} one: swap inputs.wake and inputs.reset.",
        f"{_JA[wanted]}の接点が{_JA[got]}の接点として働いています。"
        "inputs.wake と inputs.reset を入れ替えてください。",
    )


def silent_button(half: str, pin: int) -> Words:
    what = Words(f"The {half} button was not pressed", f"{_JA[half]}のボタンが押されませんでした")
    return _check_pin(what, pin, f"buttons.{half}")


def silent_input(name: str, pin: int) -> Words:
    what = Words(f"The {name} input did not close", f"{_JA[name]}の接点が閉じませんでした")
    return _check_pin(what, pin, f"inputs.{name}")


def fault(part: str, message: str) -> Words:
    """Drivers speak only English. The code leads to the page that explains it."""
    return Words(message, f"異常 {CODES.get(part, '')}：{message}")


def _no_answer(key: str) -> Words:
    return Words(f"Nothing happens: {key} and its two wires.", f"反応しない：{key} と2本の配線。")


def _check_pin(what: Words, pin: int, key: str) -> Words:
    return Words(
        f"{what.en}: check that it joins GPIO{pin} to ground, or change {key}.",
        f"{what.ja}。GPIO{pin}とグラウンドの間につながっているか確かめるか、{key} を変更してください。",
    )
