"""Whatever is pressed, commanded or broken, in whatever order, the prop stays lawful."""

import tempfile
from contextlib import suppress
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from colocube_engine import NotNow, best_presses
from colocube_firmware.common.values import clock_text
from colocube_firmware.model import commands
from colocube_firmware.model.narration import log_line
from tests.firmware.harness import hold_both, make_rig, power_cut, press_option, state
from tests.sweeps import sampled

INPUTS = "[inputs]\nwake = 5\nreset = 6"
HALF = st.sampled_from(["front", "back"])
COMMAND = st.one_of(
    st.sampled_from(
        [cls() for name, cls in commands.COMMANDS.items() if not name.startswith(("set_", "add_", "follow_"))]
    ),
    st.builds(commands.Start, st.integers(0, 99), st.sampled_from(["taster", "middle", "full"])),
    st.builds(commands.AddTime, st.floats(-5999, 5999)),
    st.builds(commands.SetTime, st.floats(0, 5999)),
    st.builds(commands.FollowClock, st.floats(0, 5999)),
    st.builds(commands.SetStrikes, st.integers(0, 5)),
    st.builds(commands.SetBrightness, st.integers(5, 100)),
)


class Mashing(RuleBasedStateMachine):
    rig = None

    @initialize(preset=st.sampled_from(["classic", "escape-room", "convention"]))
    def boot(self, preset):
        self.folder = tempfile.TemporaryDirectory()
        self.rig = make_rig(f"preset = '{preset}'\n[lock]\npin = 22\n{INPUTS}", Path(self.folder.name))
        self.rig.command(commands.Start())
        self.may_be_open = False

    @rule(half=HALF, hold=st.floats(0, 0.5), gap=st.floats(0, 1))
    def press(self, half, hold, gap):
        self.rig.press(half, hold)
        self.rig.advance(gap)

    @rule(name=st.sampled_from(["wake", "reset"]), closed=st.booleans(), then=st.floats(0, 0.5))
    def contact(self, name, closed, then):
        self.rig.board.set_input(name, closed)
        self.rig.advance(then)

    @rule(seconds=st.floats(0, 6))
    def hold(self, seconds):
        hold_both(self.rig, seconds)

    @precondition(lambda self: self.rig.snapshot.status == "running" and best_presses(self.rig.snapshot.run))
    @rule()
    def play_well(self):
        press_option(self.rig, best_presses(self.rig.snapshot.run)[0])

    @rule(seconds=st.floats(0, 30))
    def wait(self, seconds):
        self.rig.advance(seconds)

    @rule(command=COMMAND)
    def command(self, command):
        with suppress(NotNow):
            self.rig.command(command)
            self.may_be_open |= isinstance(command, commands.Unlock)

    @rule(plugged=st.booleans())
    def display(self, plugged):
        if plugged:
            self.rig.board.plug_display()
        else:
            self.rig.board.unplug_display()
        self.rig.advance(2.1)

    @rule()
    def cut(self):
        before = state(self.rig)
        self.rig = power_cut(self.rig)
        after = state(self.rig)
        for key in (
            "run",
            "cube",
            "played",
            "pile",
            "strikes",
            "player_wins",
            "remaining",
            "hints",
            "muted",
            "lock",
        ):
            assert after[key] == before[key]
        assert after["status"] == before["status"].replace("running", "paused")

    @invariant()
    def the_game_is_lawful(self):
        seen = state(self.rig)
        assert len(set(seen["played"])) == len(seen["played"])
        assert set(seen["pile"]) <= set(seen["played"])
        rounds = seen["player_wins"] + seen["opponent_wins"]
        assert len(seen["pile"]) == (0 if seen["level"] in ("lookup", "signal") else rounds)
        assert 0 <= seen["remaining"] <= 5999
        assert all(log_line(entry).endswith((".", "!")) for entry in self.rig.news[-5:])
        if seen["status"] in ("running", "paused"):
            assert seen["max_strikes"] is None or seen["strikes"] < seen["max_strikes"]
            assert seen["streak"] <= seen["player_wins"] < seen["wins_needed"]
            assert seen["opponent_wins"] < 3
            assert seen["played"][-1] == seen["cube"]

    @invariant()
    def the_prop_shows_the_truth_within_its_limits(self):
        seen = state(self.rig)
        if seen["status"] == "running":
            # The state rounds to a microsecond, so it can turn that much before the loop is due.
            just_before = self.rig.snapshot.json(self.rig.now - 1e-6)
            assert self.rig.display() in (clock_text(seen["remaining"]), clock_text(just_before["remaining"]))
        assert self.rig.board.amps() <= 3
        assert self.rig.board.lock_level == (seen["lock"] == "locked")
        assert seen["lock"] == "locked" or seen["status"] == "solved" or self.may_be_open

    def teardown(self):
        if self.rig:
            self.rig.close()
            self.folder.cleanup()


@sampled("examples", [15, 60])
def test_mashing(examples):
    run_state_machine_as_test(Mashing, settings=settings(max_examples=examples, stateful_step_count=50))
