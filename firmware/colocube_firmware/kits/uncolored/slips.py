"""What a team that went wrong in Uncolored Cube probably meant."""

from colocube_engine import FAVOURED, Color, Game, Half, Rules, Verdict, events, judge
from colocube_engine.colocuber import CORRECT_HALVES
from colocube_firmware.common.words import Text, listed
from colocube_firmware.kits.kit import Slip
from colocube_firmware.kits.parts.nouns import COLORS, spoken
from colocube_firmware.kits.parts.rounds import OUT_OF_RANGE, SWAPPED, hasty_judgement
from colocube_firmware.kits.parts.slips import DOUBLE_PRESS_SECONDS, MOST_SLIPS, TimedPress, near_slip

_WOULD = {
    "win": Text("would have won"),
    "tie": Text("would have tied and broken the streak"),
    "lose": Text("would have lost and broken the streak"),
}
_OWN_CUBE = Slip("own_cube", Text("They named the opponent's own cube, which counts as played."))


def message_of(event: events.Ignored | events.Named | events.Strike, rules: Rules) -> TimedPress:
    """With a streak to break, the team is after whatever does that and keeps its wins."""
    game = event.game
    breakers = ("tie",) if game.loss_ends_game else ("tie", "lose")
    return TimedPress(
        game, rules, event.half, event.second, breakers if game.streak_threatens(rules) else ("win",)
    )


def message_slips(message: TimedPress) -> list[Slip]:
    """The likeliest first. None for a press that did what the team needed."""
    game, option = message.game, message.option
    if message.achieved or (option.outcome in ("tie", "lose") and not message.wanted):
        return []
    near = [near_slip(name, meant, _WOULD[meant.outcome]) for name, meant in message.near_misses().items()]
    if option.cube is None:
        slips = near or [OUT_OF_RANGE]
    elif option.cube == game.opponent:
        slips = [_OWN_CUBE, *near]
    elif option.cube in game.played:
        facts = {"cube": spoken(option.cube), "place": game.played.index(option.cube) + 1}
        text = Text("They lost track of the played cubes: {cube} was cube {place} of this game.", **facts)
        slips = [Slip("played", text), *near]
    elif option.outcome == "strike":
        slips = [streak_slip(game), *near]
    elif game.streak_threatens(message.rules):
        slips = near
    else:
        slips = _pile_slips(game, judge(option.cube, game.opponent, game.discard), "back") + near
    return slips[:MOST_SLIPS]


def judgement_slips(message: TimedPress, verdict: Verdict, half: Half, gap: float) -> list[Slip]:
    """For a wrong judgement, made `gap` seconds after the message."""
    if gap < DOUBLE_PRESS_SECONDS:
        return [hasty_judgement(gap)]
    slips = _pile_slips(message.game, verdict, half)
    meant = None if message.achieved else next(iter(message.near_misses().values()), None)
    if meant and half == ("back" if meant.outcome == "win" else "front"):
        text = Text(
            "They judged the cube they meant, {meant} at :{second:02}, "
            "and not the {cube} that the prop showed.",
            meant=spoken(meant.cube),
            second=meant.second,
            cube=spoken(verdict.player),
        )
        slips.append(Slip("meant", text))
    return [*slips, SWAPPED][:MOST_SLIPS]


def streak_slip(game: Game) -> Slip:
    facts = {
        "streak": game.streak,
        "needed": Text("a tie") if game.loss_ends_game else Text("a tie or a loss"),
    }
    return Slip(
        "streak", Text("They forgot the streak rule: after {streak} in a row they needed {needed}.", **facts)
    )


def _pile_slips(game: Game, verdict: Verdict, believed: Half) -> list[Slip]:
    """`believed` is the judgement that the team expected to be the right one."""

    def explains(discard: Color | None) -> bool:
        return CORRECT_HALVES[judge(verdict.player, verdict.opponent, discard).winner] == (believed,)

    if game.discard is None:
        return []
    color = COLORS[game.discard]
    if explains(None):
        facts = {"color": color, "values": listed(FAVOURED[game.discard])}
        return [
            Slip("pile", Text("They forgot the pile's favoured values: {color} favours {values}.", **facts))
        ]
    if len(game.pile) > 1 and explains(old := game.pile[-2].color):
        facts = {"old": COLORS[old], "color": color}
        return [Slip("old_pile", Text("They used the pile's old colour, {old}. It is {color} now.", **facts))]
    return []
