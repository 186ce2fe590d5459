import random
from dataclasses import replace

import pytest

from colocube_engine import NotNow
from colocube_firmware.common.errors import BadInput
from colocube_firmware.model.commands import COMMANDS
from colocube_firmware.prop.lining_up import faces_of, needs_saving, question, question_count, settings
from colocube_firmware.prop.pattern import SHOWN_FOR, EndChecks, ShowPattern
from colocube_firmware.prop.settings import Reconfigure
from colocube_firmware.render.patterns import face_of
from colocube_hardware.chain import chain_pixels
from tests.firmware.harness import do, make_rig
from tests.firmware.prop.builder import any_cube, any_wiring, changed, color_blind_eye, eye, matching, on_face
from tests.firmware.render.flashmeter import worst_flashes_per_second


def save(rig, keys):
    config = rig.snapshot.config
    rig.command(Reconfigure(replace(config, cube=changed(config.cube, keys))))


def miswired(seed, body="panels", more=""):
    """Both the settings and the LEDs are at random."""
    chance, rig = random.Random(seed), make_rig(f'[cube]\nbody = "{body}"\n{more}')
    save(rig, any_wiring(chance))
    rig.board.build_cube(built := any_cube(chance, body))
    return rig, built


def show(rig, answers, wait=1.1):
    rig.command(ShowPattern(asked := question(rig.snapshot.config.cube, answers)))
    rig.advance(wait)
    assert rig.board.amps() <= rig.snapshot.config.cube.supply_amps
    return asked


def seen_choice(rig, asked, eye=eye):
    place = matching(rig.board, asked.face, [choice.draw() for choice in asked.choices], eye)
    return None if place is None else asked.choices[place]


def line_up(rig, eye=eye):
    """Returns the answers, and the taps with those that begin and save."""
    answers, taps = [], 2
    while (asked := show(rig, answers)).choices:
        choice, taps = seen_choice(rig, asked, eye), taps + 1
        assert taps <= 20
        if needs_saving(choice, rig.snapshot.config.cube):
            save(rig, {"pixel_order": choice.cube.pixel_order})
        else:
            answers.append(choice.name)
    assert looks_right(rig, asked)
    return answers, taps


def looks_right(rig, proof):
    return all(on_face(rig.board, face) == eye(face_of(proof.picture, face)) for face in faces_of(proof.cube))


@pytest.mark.parametrize(
    ("body", "more", "eye", "seeds"),
    [
        ("panels", "", eye, range(16)),
        ("panels", "supply_amps = 0.64\nbrightness = 100", color_blind_eye, range(30, 35)),
        ("panels", 'driver = "spi"\nbrightness = 5', eye, range(40, 42)),
        ("budget", "", eye, range(20)),
        ("budget", "", color_blind_eye, range(20, 30)),
    ],
)
def test_any_wiring_is_found_in_twenty_taps(body, more, eye, seeds):
    for seed in seeds:
        rig, built = miswired(seed, body, more)
        answers, _ = line_up(rig, eye)
        assert len(answers) + 1 == question_count(built)
        save(rig, settings(question(rig.snapshot.config.cube, answers).cube))
        found = rig.snapshot.config.cube
        assert (chain_pixels(found), found.pixel_order) == (chain_pixels(built), built.pixel_order), seed


@pytest.mark.parametrize("edge", ["top", "right", "bottom", "left"])
def test_a_choices_name_tells_what_its_picture_shows(edge):
    for choice in question(make_rig().snapshot.config.cube, ["B", "plus", edge]).choices:
        look, _, corner = choice.name.partition("-")
        up, side = corner.split("_")
        lit = [divmod(place, 8) for place, led in enumerate(eye(choice.draw())) if any(led)]
        there = [(row < 4) == (up == "top") and (col < 4) == (side == "left") for row, col in lit]
        assert (sum(there), len(there)) == ({"block": 12, "lines": 8}[look], 12)
        assert edge in corner


def test_a_cube_that_was_right_keeps_its_plain_settings():
    rig = make_rig()
    before = rig.snapshot.config
    save(rig, settings(question(before.cube, line_up(rig)[0]).cube))
    assert rig.snapshot.config == before


def test_every_wrong_tap_shows_by_the_next_picture_or_the_proof():
    rig, _ = miswired(3)
    right, _ = line_up(rig)
    for place in range(1, len(right)):
        for wrong in {each.name for each in show(rig, right[:place]).choices} - {right[place]}:
            answers = [*right[:place], wrong]
            while (asked := show(rig, answers)).choices and (choice := seen_choice(rig, asked)):
                answers.append(choice.name)
            assert len(answers) == place + 1 if asked.choices else not looks_right(rig, asked)


@pytest.mark.parametrize("answers", [["nonsense"], ["mix"], ["B", "top", "block-top_left", "RGB", "RGB"]])
def test_answers_that_fit_no_question_are_refused(answers):
    with pytest.raises(BadInput, match="Start lining up again"):
        question(make_rig('[cube]\nbody = "budget"').snapshot.config.cube, answers)


@pytest.mark.parametrize(("toml", "home"), [("", "idle"), ("[prop]\nsleeps = true", "asleep")])
def test_left_half_way_it_ends_by_itself_and_changes_nothing(toml, home):
    rig = make_rig(toml)
    before = rig.snapshot.config, rig.board.picture()
    show(rig, ["B", "cross", "left"])
    rig.press("front")
    rig.advance(SHOWN_FOR - 2)
    assert (rig.snapshot.activity, rig.snapshot.status, rig.display()) == ("lining_up", "idle", "Frnt")
    rig.advance(2)
    assert (rig.snapshot.activity, rig.snapshot.config, rig.board.picture()) == (home, *before)


def test_a_run_ends_it_and_keeps_it_away():
    rig = make_rig()
    show(rig, [])
    assert do(rig, "start")["activity"] == "puzzle"
    with pytest.raises(NotNow):
        show(rig, [])
    rig.command(EndChecks())
    assert rig.snapshot.status == "running"
    assert not {ShowPattern, EndChecks} & set(COMMANDS.values())


def test_new_wiring_ends_a_pattern_that_was_drawn_for_the_old():
    rig = make_rig()
    show(rig, ["B"])
    save(rig, {"mirrored": True})
    assert rig.snapshot.activity == "idle"


@pytest.mark.parametrize("seed", range(4))
def test_hammering_next_and_back_keeps_the_flash_limit(seed):
    rig, _ = miswired(seed, more="brightness = 100\nsupply_amps = 30")
    frames = []
    rig.board.on_write = lambda part: part == "cube" and frames.append((rig.now, rig.board.picture()))
    for answers in ([], ["B"]) * 20:
        show(rig, answers, wait=0.05)
    assert 0 < worst_flashes_per_second(frames) <= 3
