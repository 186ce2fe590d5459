"""A run's record played straight on the engine, one press at a time."""

from colocube_engine import Cube, Rules, actions
from colocube_firmware.common.words import say
from colocube_firmware.kits import kit_of
from colocube_firmware.model.commands import Hint
from colocube_firmware.model.levels import LEVELS
from colocube_firmware.model.run_record import Opening, RunRecord
from colocube_firmware.puzzle.coach.timeline import timeline

LOOKUP = {**LEVELS["lookup"].fixed, "modules": ("lookup",), "book": 41}
SIGNAL = {**LEVELS["signal"].fixed, "modules": ("signal",), "book": 41}


def hints(run, option, language):
    return [say(hint, language) for hint in kit_of(run.game.name).coach.hints(run.game, run.rules, option)]


class Team:
    def __init__(self, deal="", seed=1, **rules):
        opening = Opening("run", 0.0, 1, "full", Rules(**rules), seed, tuple(map(Cube.parse, deal.split())))
        self.now = 0.0
        self.record = RunRecord.begin(opening, self.now)

    @property
    def run(self):
        return self.record.run

    def do(self, action):
        self.record = self.record.after(action, self.now)

    def press(self, half, second=0, after=3.0):
        self.now += after
        self.do(actions.Press(half, second))

    def round(self, half, second, judgement="back"):
        self.press(half, second)
        self.press(judgement)

    def hint(self):
        self.do(Hint())

    def last(self, kind, language="en"):
        return [item for item in timeline(self.record, language)["items"] if item["type"] == kind][-1]

    def slips(self, kind):
        return [slip["name"] for slip in self.last(kind)["slips"]]


def two_wins(third="G8", **rules):
    team = Team(f"B5 R3 {third}", **rules)
    team.round("back", 20)
    team.round("back", 8)
    assert team.run.game.streak == 2
    return team
