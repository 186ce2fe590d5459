"""Works out how the LEDs are wired from the pictures that an owner picks. Pure: the answers are the state.

Every question sends a pattern as the wiring is believed to be so far, and offers what one face would show
under each wiring that is still possible. The answer becomes the belief.
"""

from collections.abc import Callable, Generator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from colocube_firmware.common.errors import BadInput
from colocube_firmware.common.words import Text
from colocube_firmware.render import patterns
from colocube_firmware.render.patterns import face_of
from colocube_hardware.chain import as_seen
from colocube_hardware.layout import FACES, SIDES, Face
from colocube_hardware.wiring import PIXEL_ORDERS, CubeSpec

_USUAL_ORDERS = {False: "GRB", True: "GRBW"}  # by whether the LEDs have a white channel
_TURNS = {"top": 0, "right": 90, "bottom": 180, "left": 270}
_CORNERS = ("top_left", "top_right", "bottom_right", "bottom_left")


class Choice(NamedTuple):
    name: str
    cube: CubeSpec
    """How the LEDs are wired, if this is what the owner sees."""
    draw: Callable[[], bytes]
    """One face. Questions that are answered already are never drawn."""


class Question(NamedTuple):
    name: str
    face: Face | None
    """Where to look. None is the whole cube."""
    picture: bytes
    cube: CubeSpec
    """The wiring to send the picture for. At the proof, which has no choices, it is the result."""
    choices: Sequence[Choice] = ()


def faces_of(cube: CubeSpec) -> tuple[Face, ...]:
    """Those that have a panel, in the order of a walk round the cube."""
    return (*SIDES, "top") if cube.body == "panels" else ("top",)


def question_count(cube: CubeSpec) -> int:
    """With the proof. The last face needs no question to tell its place in the chain."""
    return 3 * len(faces_of(cube)) + 2


def question(cube: CubeSpec, answers: Sequence[str]) -> Question:
    """The one that follows these answers, each the name of a choice. `cube` is the settings in force."""
    interview = _interview(cube)
    asked = next(interview)
    for answer in answers:
        choice = next((choice for choice in asked.choices if choice.name == answer), None)
        if choice is None or needs_saving(choice, cube):
            raise BadInput(Text("These answers don't fit the cube's settings. Start lining up again."))
        asked = interview.send(choice.cube)
    return asked


def needs_saving(choice: Choice, cube: CubeSpec) -> bool:
    """No pattern reaches all of a chain that has another kind of LED, so that setting can't wait."""
    return len(choice.cube.pixel_order) != len(cube.pixel_order)


def settings(cube: CubeSpec) -> dict[str, Any]:
    """The keys of [cube] that lining up decides, as an owner would write them."""
    found: dict[str, Any] = {"chain": list(cube.chain), "rotation": list(cube.rotation)}
    for name in ("serpentine", "mirrored"):
        flags = getattr(cube, name)
        used = {flags[cube.chain.index(face)] for face in faces_of(cube)}
        found[name] = used.pop() if len(used) == 1 else list(flags)
    return found | {"pixel_order": cube.pixel_order}


def _interview(cube: CubeSpec) -> Generator[Question, CubeSpec, None]:
    yield _kind_of_led(cube)
    # Always from the same beginning, so that answers mean the same after they are saved.
    usual, none = CubeSpec(), (False,) * len(FACES)
    cube = replace(cube, chain=usual.chain, rotation=usual.rotation, serpentine=none, mirrored=none)
    cube = replace(cube, pixel_order=_USUAL_ORDERS["W" in cube.pixel_order])
    unplaced = list(faces_of(cube))
    for face in faces_of(cube):
        if len(unplaced) > 1:
            places = {
                shape: _swapped(cube, face, other)
                for shape, other in zip(patterns.SHAPES, unplaced, strict=False)
            }
            cube = yield _ask("shape", face, patterns.shapes(unplaced), cube, places)
        unplaced.remove(face)
        turns = {name: _with(cube, face, rotation=turn) for name, turn in _TURNS.items()}
        cube = yield _ask("edge", face, patterns.edge(face), cube, turns)
        cube = yield _rows(cube, face)
    cube = yield _ask("colors", "top", patterns.stripes("top"), cube, _orders(cube))
    yield Question("proof", None, patterns.proof(faces_of(cube)), cube)


def _ask(name: str, face: Face, picture: bytes, cube: CubeSpec, possible: dict[str, CubeSpec]) -> Question:
    def draw(wired: CubeSpec) -> bytes:
        return face_of(as_seen(picture, cube, wired), face)

    choices = [Choice(choice, wired, partial(draw, wired)) for choice, wired in possible.items()]
    return Question(name, face, picture, cube, choices)


def _kind_of_led(cube: CubeSpec) -> Question:
    """Which plain colour it is decides nothing, so an owner who takes red for green comes to no harm."""
    choices = [
        Choice(name, cube, partial(face_of, patterns.plain(name), "top")) for name in patterns.PRIMARIES
    ]
    other = replace(cube, pixel_order=_USUAL_ORDERS["W" not in cube.pixel_order])
    choices.append(Choice("mix", other, patterns.mix))
    return Question("kind", None, patterns.plain("B"), cube, choices)


def _rows(cube: CubeSpec, face: Face) -> Question:
    """The pattern lies along the panel's own first rows. A choice is named by the corner of the first LED."""
    quarters = cube.rotation[cube.chain.index(face)] // 90
    possible = {
        f"{look}-{_CORNERS[(quarters + mirrored) % 4]}": _with(
            cube, face, mirrored=mirrored, serpentine=zigzag
        )
        for look, zigzag in (("block", False), ("lines", True))
        for mirrored in (False, True)
    }
    return _ask(
        "rows", face, as_seen(patterns.rows(face), _with(cube, face, rotation=0), cube), cube, possible
    )


def _orders(cube: CubeSpec) -> dict[str, CubeSpec]:
    """Each is named by what the red, green and blue stripes turn into."""
    sent = cube.pixel_order
    named = {
        "".join(order[sent.index(primary)] for primary in "RGB"): replace(cube, pixel_order=order)
        for order in PIXEL_ORDERS
        if len(order) == len(sent)
    }
    return dict(sorted(named.items(), reverse=True))


def _swapped(cube: CubeSpec, one: str, other: str) -> CubeSpec:
    return replace(cube, chain=tuple({one: other, other: one}.get(face, face) for face in cube.chain))


def _with(cube: CubeSpec, face: Face, **values: object) -> CubeSpec:
    """The same wiring, but for one panel's entries in the lists."""
    place = cube.chain.index(face)
    lists: dict[str, Any] = {
        name: (*getattr(cube, name)[:place], value, *getattr(cube, name)[place + 1 :])
        for name, value in values.items()
    }
    return replace(cube, **lists)
