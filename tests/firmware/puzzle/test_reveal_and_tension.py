import json

import pytest

from colocube_engine import CUBES
from colocube_firmware.config import BadConfig, parse_config
from colocube_firmware.config.describe import settings_in_force
from colocube_firmware.config.theme import IDLE_LOOKS
from colocube_firmware.kits.parts.marks import cube_picture
from colocube_firmware.puzzle.tension import tense
from colocube_firmware.render.cues import TUNES, Cue
from colocube_hardware.digits import read
from colocube_hardware.layout import SIDES, offset
from tests.firmware.harness import do, make_rig, power_cut, state
from tests.firmware.render.rig import LOOKS

REVEAL = '[theme]\nreveal = "0482"\n'


def test_the_code_is_on_the_display_from_a_solve_until_the_reset_and_nowhere_else(tmp_path):
    rig = make_rig(REVEAL, tmp_path)
    do(rig, "start")
    do(rig, "fail")
    assert rig.display() == "15:00"
    do(rig, "solve")
    told = [state(rig), [e.json() for e in rig.news], read(rig.snapshot.frame.digits)]
    assert rig.display() == "0482"
    assert "0482" not in json.dumps(told).replace(state(rig)["run"], "") + settings_in_force(
        rig.snapshot.config
    )
    rig = power_cut(rig)
    assert rig.display() == "0482"
    do(rig, "reset")
    assert rig.display() == "15:00"


def test_a_long_code_scrolls():
    rig, last = make_rig('[theme]\nreveal = "112f58"'), ""
    do(rig, "solve")
    rig.advance(0.1)
    for _ in range(20):
        rig.advance(0.7)
        last += rig.display()[-1:] or " "
    assert last.split() == ["112F58"] * 2


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("reveal = 4821", "in quotes"),
        ('reveal = "OPEN"', "A C E F"),
        ('accent = "red"', "#ffd23f"),
        ('story = "' + "a\\n" * 9 + '"', "8 lines"),
    ],
)
def test_bad_themes(line, said):
    with pytest.raises(BadConfig, match=said):
        parse_config(f"[theme]\n{line}")


@pytest.mark.parametrize("look", LOOKS, ids=str)
def test_tension_shows_on_every_cube_and_touches_only_the_base(look):
    base = {offset(side, 7, 0) + n for side in SIDES for n in range(24)}
    for cube in CUBES[::7]:
        calm, minute, ten = (tense(cube_picture(cube, look), shown, look) for shown in (61, 30, 5))
        assert len({calm, minute, ten}) == 3
        assert {n for n, trio in enumerate(zip(calm, minute, ten, strict=True)) if len(set(trio)) > 1} <= base


@pytest.mark.parametrize(
    ("toml", "cues"),
    [
        ("", [Cue.TICK, Cue.LAST_MINUTE, Cue.TOCK, Cue.LAST_TEN]),
        ("[buzzer]\nticks = false", [None, Cue.LAST_MINUTE, None, Cue.LAST_TEN]),
        ("[theme]\ntension = false", [Cue.TICK] * 4),
    ],
)
def test_each_stretch_has_its_own_sound_and_the_seconds_stay_as_they_are(toml, cues):
    rig = make_rig(toml)
    do(rig, "start", seconds=70)
    for shown, cue in zip((65, 60, 30, 5), cues, strict=True):
        rig.advance(70 - shown - 0.01 - rig.now)
        rig.board.tones.clear()
        rig.advance(0.95)
        assert [round(hz) for _, hz in rig.board.tones if hz] == [note.hz for note in TUNES.get(cue, ())]
        assert (rig.display(), rig.cube()) == (f"0{shown // 60}:{shown % 60:02}", rig.snapshot.run.cube)


@pytest.mark.parametrize("look", IDLE_LOOKS[1:])
@pytest.mark.parametrize("body", ["panels", "budget"])
def test_an_idle_look_moves_in_the_accent_and_is_no_cube(look, body):
    rig, seen = make_rig(f'[theme]\nidle_look = "{look}"\naccent = "#000040"\n[cube]\nbody = "{body}"'), set()
    for _ in range(8):
        rig.advance(0.5)
        seen.add(picture := rig.board.picture())
        assert (rig.cube(), any(picture[0::3] + picture[1::3]), any(picture)) == (None, False, True)
    assert len(seen) > 3
