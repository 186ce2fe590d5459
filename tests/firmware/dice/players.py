"""People at the dice table: they press mock pins, and watch the LED and display bytes."""

import re
from random import Random

from colocube_engine.dice import GAMES, Match, Roll
from colocube_firmware.dice.pips import PLAYER_COLORS
from colocube_firmware.model.commands import Dice
from colocube_hardware import digits
from tests.firmware.dice.reading import read_dice
from tests.firmware.harness import make_rig

BUDGET = '[cube]\nbody = "budget"\n'
BODIES = {"panels": "", "budget": BUDGET}


def at_table(toml="", state_dir=None, seed=0):
    rig = make_rig(toml, state_dir, seed=seed)
    rig.command(Dice())
    return rig


def first_game(game, players, seed=0):
    """The engine's own copy of the first game at a rig with that seed."""
    return Match.start(game, players, Random(seed).getrandbits(32))


def tap(rig, half):
    rig.press(half)
    rig.advance(0.25)


def as_displayed(label):
    return digits.read(digits.Digits.text(label))


def pick(rig, label):
    """Step until the display shows the label, and confirm."""
    for _ in range(40):
        if rig.display() == as_displayed(label):
            return tap(rig, "back")
        tap(rig, "front")
    raise AssertionError(f"{label} is never offered")


def sit_down(rig, game, players=2, computers=0):
    for label in (GAMES[game].label, f"{players} PL", f"{computers}CPU"):
        pick(rig, label)


def step(rig):
    return rig.snapshot.view["step"]


def wait_until(rig, check, seconds=600):
    end = rig.now + seconds
    while not check():
        assert rig.now < end, "it never happened"
        rig.advance(0.1)


def wait_for_turn(rig):
    """Until a person can choose, or the game is over."""

    def waiting():
        view = rig.snapshot.view
        return view["result"] or (
            view["options"] and view["table"]["players"][view["turn"]]["name"].startswith("Player")
        )

    wait_until(rig, waiting)
    rig.advance(0.45)


def play_out(rig):
    wait_for_turn(rig)
    while step(rig) == "play":
        tap(rig, "back")
        wait_for_turn(rig)


def rolls_in(events):
    return [event for event in events if isinstance(event, Roll)]


def notices(rig):
    return [entry.event.text for entry in rig.news if entry.type == "notice"]


class Onlooker:
    """Sees each frame as it comes off the wires. `rolls` are the fresh dice, with their pages joined."""

    def __init__(self, rig):
        self.frames, self.rolls, self.texts = [], [], []
        self.spoilers = []  # views that told of dice before the cube had shown them
        self._rig, self._last = rig, None
        rig.loop.listeners.append(self._look)

    def _look(self, snapshot, news):
        rig = self._rig
        self.frames.append((rig.now, picture := rig.board.picture()))
        if self.texts[-1:] != [text := rig.display()]:
            self.texts.append(text)
        reading = read_dice(picture)
        if reading and reading != self._last and reading.color is PLAYER_COLORS[reading.player]:
            earlier = self.rolls.pop().faces if reading.page else ()
            faces, shown = earlier + reading.faces, re.fullmatch(r"(?:\d +)?(\d+)", text)
            self.rolls.append(Roll(reading.player, faces, int(shown[1]) if shown else sum(faces)))
        self._last = reading
        told = [snapshot.view.get("roll"), *snapshot.view.get("story", [])] if snapshot.view else []
        seen = [roll.faces for roll in self.rolls[-8:]]
        for roll in (each for each in told if each and "faces" in each):
            if (faces := tuple(filter(None, roll["faces"]))) and faces not in seen:
                self.spoilers.append(snapshot.view)
