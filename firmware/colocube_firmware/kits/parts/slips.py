"""The slips of a timed press. One is named only if undoing it gives the result that the team was after."""

from typing import Any, NamedTuple

from colocube_engine import Half, Rules, options
from colocube_engine.module import Option
from colocube_firmware.common.words import Text
from colocube_firmware.kits.kit import Slip
from colocube_firmware.kits.parts.nouns import HALF

DOUBLE_PRESS_SECONDS = 1.0
MOST_SLIPS = 2


class TimedPress(NamedTuple):
    game: Any
    """As it stood before."""
    rules: Rules
    half: Half
    second: int
    aims: tuple[str, ...] = ("win",)
    """The outcomes that the team was after."""

    @property
    def option(self) -> Option:
        return self.instead(self.half, self.second)

    def instead(self, half: Half, second: int) -> Option:
        return options(self.game, self.rules)[(half == "back") * 60 + second % 60]

    @property
    def achieved(self) -> bool:
        return self.option.outcome in self.aims

    @property
    def wanted(self) -> list[Option]:
        return [option for option in options(self.game, self.rules) if option.outcome in self.aims]

    def near_misses(self) -> dict[str, Option]:
        """The clock counts down, so a late press lands on the second below the one that was meant."""
        near = {
            "late": self.instead(self.half, self.second + 1),
            "button": self.instead("front" if self.half == "back" else "back", self.second),
            "early": self.instead(self.half, self.second - 1),
        }
        return {name: option for name, option in near.items() if option.outcome in self.aims}


def near_slip(name: str, meant: Option, would: Text) -> Slip:
    facts = {"half": HALF[meant.half], "second": meant.second, "would": would}
    texts = {
        "late": Text("One second late: :{second:02} {would}.", **facts),
        "early": Text("One second early: :{second:02} {would}.", **facts),
        "button": Text("The wrong button: {half} at :{second:02} {would}.", **facts),
    }
    return Slip(name, texts[name])


def double_press(gap: float | None) -> list[Slip]:
    """`gap` is the time since the press before, if there was one."""
    if gap is None or gap >= DOUBLE_PRESS_SECONDS:
        return []
    return [Slip("again", Text("A double press: it came {gap:.1f} s after the one before.", gap=gap))]
