from colocube_firmware.prop.soundtrack import soundtrack
from tests.firmware.harness import do, make_rig, solve

SPEAKER = "[sound]\nspeaker = true\n"


def recorded(toml=""):
    """A prop, and what its speaker is told to begin."""
    rig, cues = make_rig(SPEAKER + toml), {}
    rig.loop.listeners.append(lambda snapshot, news: cues.update(soundtrack(snapshot).cues))
    return rig, cues


def looping(rig):
    return soundtrack(rig.snapshot).loop


def test_the_loop_plays_only_while_a_run_is_running():
    rig, _ = recorded()
    steps = [("sleep", False), ("wake", False), ("start", True), ("pause", False), ("resume", True)]
    steps += [("mute", False), ("unmute", True), ("fail", False), ("reset", False)]
    for command, expected in steps:
        do(rig, command)
        assert looping(rig) is expected, command


def test_a_run_is_heard_on_the_speaker_and_not_on_the_buzzer():
    rig, cues = recorded()
    do(rig, "sleep")
    do(rig, "wake")
    rig.advance(3)
    do(rig, "start", seed=3)
    solve(rig)
    assert {"wake", "press", "tick", "solved"} <= set(cues.values())
    assert not any(hz for _, hz in rig.board.tones)


def test_the_last_minute_is_heard_through_a_press():
    rig, cues = recorded()
    do(rig, "start", seconds=61)
    rig.advance(0.95)
    rig.press("front")
    rig.advance(70)
    assert {"last_minute", "tock", "last_ten", "failed"} <= set(cues.values())


def test_mute_ends_what_is_sounding_and_nothing_is_made_up_for_later():
    rig, cues = recorded()
    do(rig, "start")
    do(rig, "mute")
    before = dict(cues)
    rig.advance(3)
    do(rig, "fail")
    do(rig, "unmute")
    assert cues == before
    assert cues[max(cues)] is None


def test_a_reset_ends_the_result_s_sound():
    rig, cues = recorded()
    for command in ("start", "fail", "reset"):
        do(rig, command)
    assert list(cues.values())[-2:] == ["failed", None]


def test_dice_keep_the_shipped_sounds():
    rig, _ = recorded("[prop]\ndice = true\n")
    assert soundtrack(rig.snapshot).own
    do(rig, "dice")
    assert not soundtrack(rig.snapshot).own


def test_the_self_test_still_sounds_the_buzzer():
    rig, _ = recorded()
    do(rig, "selftest")
    rig.advance(90)
    assert any(hz for _, hz in rig.board.tones)
