from itertools import groupby

import pytest

from colocube_engine import Color, NotNow
from colocube_firmware.model import commands
from colocube_firmware.prop.requests import Report
from colocube_firmware.render.cues import TUNES
from colocube_hardware.digits import ALL_ON
from colocube_hardware.layout import FACES, offset
from tests.firmware.harness import make_rig
from tests.firmware.render.flashmeter import worst_flashes_per_second

BUDGET = '[cube]\nbody = "budget"\nstrip_length = 32'


def opened(toml=""):
    rig = make_rig(toml)
    rig.command(commands.SelfTest())
    return rig


def step(rig):
    return rig.snapshot.view["step"]


def wait_for(rig, name):
    while step(rig) != name:
        rig.advance(0.1)
    rig.advance(0.5)


def samples(rig, name, look):
    """What `look` sees during one step, without repeats."""
    seen = []
    while step(rig) != name:
        rig.advance(0.05)
    while step(rig) == name:
        seen.append(look())
        rig.advance(0.05)
    return [each for each, _ in groupby(seen)]


def lit(rig, face, row, col):
    start = offset(face, row, col)
    return tuple(level > 0 for level in rig.board.picture()[start : start + 3])


def lit_faces(rig):
    return [face for face in FACES if any(any(lit(rig, face, *divmod(n, 8))) for n in range(64))]


def test_each_face_lights_alone_with_its_orientation():
    rig = opened()
    for face in FACES:
        wait_for(rig, f"{face} face")
        assert lit_faces(rig) == [face]
        assert (lit(rig, face, 0, 0), lit(rig, face, 0, 1)) == ((True, False, False), (False, True, False))
        assert "cube.rotation" in rig.snapshot.view["fix"]


def test_the_budget_body_shows_its_strip_side_by_side():
    rig = opened(BUDGET)
    assert (step(rig), lit_faces(rig)) == ("top face", ["top"])
    for side in FACES[1:]:
        wait_for(rig, f"{side} strip")
        assert lit_faces(rig) == [side]


def test_every_colour_is_shown():
    rig, seen = opened(), set()
    for color in Color:
        wait_for(rig, color.name.lower())
        seen.add(lit(rig, "left", 1, 6))
    assert len(seen) == len(Color)


@pytest.mark.parametrize(("size", "dots"), [("0.56", 4), ("1.2", 3)])
def test_every_segment_lights_alone_and_then_all(size, dots):
    rig = opened(f'[display]\nsize = "{size}"')
    *singles, colon, points, everything, clock = samples(rig, "segments", rig.board.digits)
    assert [digits.segments for digits in singles] == [(1 << bit,) * 4 for bit in range(7)]
    assert (colon.colon, points.dots, everything.segments, clock.colon) == (True, dots, ALL_ON.segments, True)


def test_every_pitch_of_the_game_sounds_even_when_muted():
    rig = opened("[buzzer]\nmuted = true")
    heard = [tone for tone in samples(rig, "tones", lambda: rig.board.tone) if tone]
    assert heard == sorted({note.hz for tune in TUNES.values() for note in tune})


@pytest.mark.parametrize(
    ("presses", "word", "blamed"),
    [
        (("front", "back"), "PA55", []),
        (("back", "front"), "Err", ["swap buttons.front and buttons.back"] * 2),
        (("front",), "Err", ["GPIO27"]),
        ((), "Err", ["GPIO17", "GPIO27"]),
    ],
)
def test_it_ends_by_itself_with_a_summary_of_the_buttons(presses, word, blamed):
    rig = opened()
    wait_for(rig, "front button")
    for half in presses:
        rig.press(half)
        rig.advance(1)
    wait_for(rig, "summary")
    assert rig.display() == word
    assert all(part in problem for part, problem in zip(blamed, rig.snapshot.view["problems"], strict=True))
    rig.press("back")
    assert step(rig) == "summary"
    rig.advance(4)
    assert (rig.snapshot.activity, rig.snapshot.status, rig.board.tone) == ("idle", "idle", None)


@pytest.mark.parametrize(
    ("closed", "blamed"),
    [
        (("wake", "reset"), []),
        (("reset", "wake"), ["swap inputs.wake and inputs.reset"] * 2),
        (("wake",), ["GPIO6"]),
    ],
)
def test_the_rooms_contacts_are_tried_and_give_no_command(closed, blamed):
    rig = opened("[inputs]\nwake = 5\nreset = 6")
    wait_for(rig, "front button")
    for half in ("front", "back"):
        rig.press(half)
        rig.advance(1)
    assert (step(rig), rig.display().strip()) == ("wake input", "UP")
    for name in closed:
        rig.close_input(name)
        rig.advance(1)
    wait_for(rig, "summary")
    assert all(part in problem for part, problem in zip(blamed, rig.snapshot.view["problems"], strict=True))


def test_a_part_at_fault_fails_the_summary():
    rig = opened()
    rig.board.led_error = True
    rig.post(Report("mqtt", "The broker is down.", rig.now))
    wait_for(rig, "front button")
    for half in ("front", "back"):
        rig.press(half)
        rig.advance(1)
    [problem] = rig.snapshot.view["problems"]
    assert (rig.display(), "LEDs" in problem) == ("Err", True)


def test_front_skips_and_back_goes_back():
    rig, seen = opened(), []
    for half in ("back", "front", "front", "back"):
        rig.press(half)
        rig.advance(0.5)
        seen.append(step(rig))
    assert seen == ["top face", "front face", "right face", "front face"]


@pytest.mark.parametrize("mashed", [False, True])
@pytest.mark.parametrize("level", ["low", "high"])
def test_it_keeps_the_flash_limit_and_the_lock_shut(mashed, level):
    rig = opened(f'[cube]\nbrightness = 100\nsupply_amps = 30\n[lock]\npin = 22\nrelease_level = "{level}"')
    frames = []
    rig.board.on_write = lambda part: part == "cube" and frames.append((rig.now, rig.board.picture()))
    wait_for(rig, "green")
    for half in ("front", "back") * 20 * mashed:
        rig.press(half, 0.06)
        rig.advance(0.06)
    rig.advance(120)
    assert rig.snapshot.activity == "idle"
    assert 0 < worst_flashes_per_second(frames) <= 3
    assert [high for _, high in rig.board.lock_levels] == [level == "low"]


def test_not_during_a_run():
    rig = make_rig()
    rig.command(commands.Start())
    with pytest.raises(NotNow):
        rig.command(commands.SelfTest())


@pytest.mark.parametrize("toml", ["[inputs]\nwake = 5\nreset = 6", BUDGET])
def test_every_step_and_problem_is_told_in_japanese_too(toml):
    rig = opened(toml)
    while view := rig.snapshot.view:
        english, japanese = (rig.snapshot.told["text"](language) for language in ("en", "ja"))
        assert english.items() <= view.items()
        said = [japanese["step"], japanese["expect"], *japanese["problems"]]
        assert not any(text.isascii() for text in said)
        assert (bool(japanese["fix"]), len(japanese["problems"])) == (
            bool(view["fix"]),
            len(view["problems"]),
        )
        rig.advance(2)
