"""The builder's tour of every face, colour, segment, tone and switch. Front skips ahead, back goes back."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from colocube_engine import Color, Cube, Half
from colocube_firmware.common.words import ENGLISH, Text, say
from colocube_firmware.config import Config
from colocube_firmware.model.faults import visible
from colocube_firmware.prop import selftest_words as words
from colocube_firmware.prop.activity import Activity, Scene, Stage, due
from colocube_firmware.render.canvas import BOTTOM_ROW, PALETTE, WHITE, Look, assemble, ink
from colocube_firmware.render.cubes import plain_cube
from colocube_firmware.render.cues import TUNES, Cue
from colocube_firmware.render.signs import fill_picture, orientation_picture, sign_picture
from colocube_hardware.digits import ALL_ON, BLANK, Digits
from colocube_hardware.layout import DARK, FACES, SIDES, Face
from colocube_hardware.wiring import InputName

BUTTON_WAIT = 15.0
INPUT_WAIT = 30.0  # the contact may be across the room
_FACE_SECONDS = 6.0
_SUMMARY_SECONDS = 4.0
_BUTTONS: tuple[Half, ...] = ("front", "back")


class _Beat(NamedTuple):
    seconds: float
    picture: bytes
    digits: Digits
    tone: float | None = None


class _Step(NamedTuple):
    text: words.Instruction
    beats: tuple[_Beat, ...]
    button: Half | None = None
    input: InputName | None = None


class SelfTest(Activity):
    name = "selftest"
    _until: float
    _view: Mapping[str, Any]

    def __init__(self, stage: Stage, now: float) -> None:
        super().__init__(stage, now)
        config, look = stage.config, stage.look
        self._steps = [*_faces(config), *_colors(look), _segments(config), _tones(config), *_buttons(look)]
        self._steps += _inputs(config, look)
        self._length = len(self._steps) + 1  # and the summary
        self._problems: list[Text] = []
        self._go(0, now)

    def press(self, half: Half, second: int | None, now: float) -> None:
        wanted = self._steps[self._place].button
        if wanted is None and self._view["done"]:
            return
        if wanted and half != wanted:
            self._problems.append(words.swapped_button(wanted, half))
        self.stage.play(Cue.PRESS, now)
        self._go(self._place + 1 if wanted or half == "front" else max(0, self._place - 1), now)

    def takes_input(self, name: str, now: float) -> bool:
        if (wanted := self._steps[self._place].input) is None:
            return False
        if name != wanted:
            self._problems.append(words.swapped_input(wanted, name))
        self.stage.play(Cue.PRESS, now)
        self._go(self._place + 1, now)
        return True

    def tick(self, now: float) -> None:
        step = self._steps[self._place]
        if not due(now, self._until):
            return
        if self._beat + 1 < len(step.beats):
            self._beat += 1
            self._until = now + step.beats[self._beat].seconds
        elif self._view["done"]:
            self.stage.open(None, now)
        else:
            if step.button:
                pin = getattr(self.stage.config.buttons, step.button)
                self._problems.append(words.silent_button(step.button, pin))
            elif step.input:
                pin = self.stage.config.inputs.pins[step.input]
                self._problems.append(words.silent_input(step.input, pin))
            self._go(self._place + 1, now)

    def scene(self, now: float) -> Scene:
        beat = self._steps[self._place].beats[self._beat]
        return Scene(beat.picture, beat.digits, self._until, tone=beat.tone)

    def view(self) -> Mapping[str, Any]:
        return self._view

    def _go(self, place: int, now: float) -> None:
        done = place == self._length - 1
        if done:
            # A broker that is down says nothing about the build.
            self._problems += [
                words.fault(part, text) for part, text in self.stage.faults.items() if visible({part: text})
            ]
            self._steps.append(_summary(bool(self._problems), self.stage.look))
        step = self._steps[place]
        self._place, self._beat, self._until = place, 0, now + step.beats[0].seconds
        instruction, problems = step.text._asdict(), tuple(self._problems)

        def told(language: str) -> dict[str, Any]:
            return {
                **{name: say(each, language) for name, each in instruction.items()},
                "problems": [say(problem, language) for problem in problems],
            }

        self._view = {**told(ENGLISH), "number": place + 1, "of": self._length, "done": done, "text": told}


ACTIVITY = SelfTest


def _faces(config: Config) -> Iterator[_Step]:
    panels = config.cube.body == "panels"
    for face in FACES if panels else FACES[:1]:
        yield _Step(words.face(face), (_Beat(_FACE_SECONDS, orientation_picture(face), face_label(face)),))
    for side in SIDES if not panels and config.cube.strip_length else ():
        picture = assemble(*(ink(BOTTOM_ROW, WHITE) if face == side else 0 for face in FACES))
        yield _Step(words.strip(side), (_Beat(_FACE_SECONDS / 2, picture, face_label(side)),))


def face_label(face: Face) -> Digits:
    return Digits.text({"top": "tOP", "front": "Frnt", "right": "rGht", "back": "bAC", "left": "LEFt"}[face])


def _colors(look: Look) -> Iterator[_Step]:
    for number, color in enumerate(Color, 1):
        picture = plain_cube(Cube(color, 1), look) if color is Color.BLACK else fill_picture(PALETTE[color])
        yield _Step(words.color(color.name.lower()), (_Beat(2.5, picture, Digits.text(f"C {number}")),))


def _segments(config: Config) -> _Step:
    dots = 3 if config.display.size == "1.2" else 4
    shapes = [Digits((1 << bit, 1 << bit, 1 << bit, 1 << bit)) for bit in range(7)]
    shapes += [Digits(BLANK.segments, colon=True), Digits(BLANK.segments, dots=dots)]
    return _Step(
        words.segments(dots),
        (
            *(_Beat(0.8, DARK, digits) for digits in shapes),
            _Beat(2, DARK, ALL_ON),
            _Beat(2, DARK, Digits.clock(12 * 60 + 34)),
        ),
    )


def _tones(config: Config) -> _Step:
    pitches = sorted({note.hz for tune in TUNES.values() for note in tune})
    beats = [
        _Beat(seconds, DARK, Digits.text(str(hz)), tone)
        for hz in pitches
        for seconds, tone in ((0.3, hz), (0.1, None))
    ]
    return _Step(words.tones(len(pitches), config.buzzer.kind == "passive"), tuple(beats))


def _buttons(look: Look) -> Iterator[_Step]:
    for half in _BUTTONS:
        yield _Step(
            words.button(half, BUTTON_WAIT),
            (_Beat(BUTTON_WAIT, sign_picture(half[0], Color.BLUE, look), Digits.text(f"{half[0]}btn")),),
            half,
        )


def _inputs(config: Config, look: Look) -> Iterator[_Step]:
    for name in config.inputs.pins:
        label = Digits.text({"wake": "UP", "reset": "rSt"}[name])
        yield _Step(
            words.contact(name, INPUT_WAIT),
            (_Beat(INPUT_WAIT, sign_picture(name[0], Color.YELLOW, look), label),),
            input=name,
        )


def _summary(failed: bool, look: Look) -> _Step:
    sign, color, word = ("X", Color.RED, "Err") if failed else ("OK", Color.GREEN, "PASS")
    beat = _Beat(_SUMMARY_SECONDS, sign_picture(sign, color, look), Digits.text(word))
    return _Step(words.summary(failed), (beat,))
