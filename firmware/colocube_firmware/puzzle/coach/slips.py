"""What the team probably meant. A slip is named only if undoing it gives the result they were after."""

from typing import NamedTuple

from colocube_engine import FAVOURED, Color, Game, Half, Rules, Verdict, judge, options
from colocube_engine.colocuber import CORRECT_HALVES
from colocube_engine.solver import Option, streak_threatens
from colocube_firmware.common.words import Text
from colocube_firmware.puzzle.coach.stakes import loss_ends_game, streak_breakers
from colocube_firmware.puzzle.coach.words import HALF, say

DOUBLE_PRESS_SECONDS = 1.0
MOST_SLIPS = 2

_WOULD = {
    "win": Text("would have won"),
    "tie": Text("would have tied and broken the streak"),
    "lose": Text("would have lost and broken the streak"),
}
_WOULD_BE_RIGHT = Text("would have been right")
_NEEDED = {False: Text("a tie or a loss"), True: Text("a tie")}
_SLIPS = {
    "late": Text("One second late: :{second:02} {would}."),
    "early": Text("One second early: :{second:02} {would}."),
    "button": Text("The wrong button: {half} at :{second:02} {would}."),
    "own_cube": Text("They named the opponent's own cube, which counts as played."),
    "played": Text("They lost track of the played cubes: {cube} was cube {place} of this game."),
    "range": Text("They may expect the number to wrap. It doesn't: it has to land in 1 to 10."),
    "streak": Text("They forgot the streak rule: after {streak} in a row they needed {needed}."),
    "pile": Text("They forgot the pile's favoured values: {color} favours {values}."),
    "old_pile": Text("They used the pile's old colour, {old}. It is {color} now."),
    "double": Text("A double press: the judgement came {gap:.1f} s after the message."),
    "meant": Text(
        "They judged the cube they meant, {meant} at :{second:02}, and not the {cube} that the prop showed."
    ),
    "swapped": Text(
        "They swapped front and back, or the two values. BACK says the team won, FRONT the opponent."
    ),
    "again": Text("A double press: it came {gap:.1f} s after the one before."),
    "misread": Text("They read the book at {read}, and not at {shown}."),
    "tens": Text("They watched the tens of the seconds, and not the last digit."),
    "number": Text("They had the colour right, but slipped in working out the number."),
    "color": Text("They had the number right, but slipped in working out the colour."),
    "other_book": Text("A guess, or another prop's book. Their page should carry the mark {mark}."),
    "assumed": Text("They took it that the book's cube always wins. Half of them lose."),
}


class Slip(NamedTuple):
    name: str
    facts: dict[str, object]

    def sentence(self, language: str) -> str:
        return say(_SLIPS[self.name], language, **self.facts)


class Message(NamedTuple):
    """A press that named a cube or tried to, and the game as it stood before."""

    game: Game
    rules: Rules
    half: Half
    second: int

    @property
    def option(self) -> Option:
        return self.instead(self.half, self.second)

    def instead(self, half: Half, second: int) -> Option:
        return options(self.game, self.rules)[(half == "back") * 60 + second % 60]

    @property
    def wanted(self) -> list[Option]:
        return [option for option in options(self.game, self.rules) if self.achieves(option)]

    def achieves(self, option: Option) -> bool:
        game = self.game
        return option.outcome in (streak_breakers(game) if streak_threatens(game, self.rules) else ("win",))

    def near_misses(self) -> dict[str, Option]:
        """The clock counts down, so a late press lands on the second below the one that was meant."""
        near = {
            "late": self.instead(self.half, self.second + 1),
            "button": self.instead("front" if self.half == "back" else "back", self.second),
            "early": self.instead(self.half, self.second - 1),
        }
        return {name: option for name, option in near.items() if self.achieves(option)}


def near_slips(message: Message) -> list[Slip]:
    slips = []
    for name, meant in message.near_misses().items():
        would = _WOULD_BE_RIGHT if message.rules.has_book else _WOULD[meant.outcome]
        slips.append(Slip(name, {"half": HALF[meant.half], "second": meant.second, "would": would}))
    return slips


def message_slips(message: Message) -> list[Slip]:
    """The likeliest first. None for a press that did what the team needed."""
    game, option = message.game, message.option
    if message.achieves(option) or (option.outcome in ("tie", "lose") and not message.wanted):
        return []
    near = near_slips(message)
    if option.cube is None:
        slips = near or [Slip("range", {})]
    elif option.cube == game.opponent:
        slips = [Slip("own_cube", {}), *near]
    elif option.cube in game.played:
        slips = [Slip("played", {"cube": option.cube, "place": game.played.index(option.cube) + 1}), *near]
    elif option.outcome == "strike":
        slips = [streak_slip(game), *near]
    else:
        # With a streak to break, the team was not after a win.
        verdict = judge(option.cube, game.opponent, game.discard)
        slips = near if streak_threatens(game, message.rules) else _pile_slips(game, verdict, "back") + near
    return slips[:MOST_SLIPS]


def judgement_slips(message: Message, verdict: Verdict, half: Half, gap: float) -> list[Slip]:
    """For a wrong judgement, made `gap` seconds after the message."""
    if gap < DOUBLE_PRESS_SECONDS:
        return [Slip("double", {"gap": gap})]
    slips = _pile_slips(message.game, verdict, half)
    if not message.achieves(message.option):
        meant = next(iter(message.near_misses().values()), None)
        if meant and half == ("back" if meant.outcome == "win" else "front"):
            slips.append(Slip("meant", {"meant": meant.cube, "second": meant.second, "cube": verdict.player}))
    return [*slips, Slip("swapped", {})][:MOST_SLIPS]


def streak_slip(game: Game) -> Slip:
    return Slip("streak", {"streak": game.streak, "needed": _NEEDED[loss_ends_game(game)]})


def _pile_slips(game: Game, verdict: Verdict, believed: Half) -> list[Slip]:
    """`believed` is the judgement that the team expected to be the right one."""

    def explains(discard: Color | None) -> bool:
        return CORRECT_HALVES[judge(verdict.player, verdict.opponent, discard).winner] == (believed,)

    if explains(None):
        return [Slip("pile", {"color": game.discard, "values": FAVOURED[game.discard]})]
    if len(game.pile) > 1 and explains(old := game.pile[-2].color):
        return [Slip("old_pile", {"old": old, "color": game.discard})]
    return []
