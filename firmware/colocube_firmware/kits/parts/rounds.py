"""Explaining a round of Colocuber: the press that names a cube, the two values and the judgement."""

from colocube_engine import CUBES, Color, Cube, Half, Verdict, events
from colocube_engine.colocuber import Winner
from colocube_engine.message import SECONDS, named_color, named_number
from colocube_engine.module import Option
from colocube_engine.working import Factor, Side, working
from colocube_firmware.common.words import Text, pgettext
from colocube_firmware.kits.kit import Slip
from colocube_firmware.kits.parts.nouns import COLORS, HALF, spoken

JUDGING_NUDGE = Text(
    "The cube you see now is your own, and the clock's seconds no longer matter. Work out what both "
    "cubes are worth, then tell the prop who won."
)
JUDGEMENTS: dict[Winner, Text] = {
    "player": Text("You won this round. Press the BACK button."),
    "opponent": Text("Your opponent won this round. Press the FRONT button."),
    "tie": Text("This round is a tie. Press either button."),
}
OUT_OF_RANGE = Slip(
    "range", Text("They may expect the number to wrap. It doesn't: it has to land in 1 to 10.")
)
SWAPPED = Slip(
    "swapped",
    Text("They swapped front and back, or the two values. BACK says the team won, FRONT the opponent."),
)


def naming_hint(option: Option) -> Text:
    return Text(
        "Press the {half} button while the last two digits of the clock read {second:02}. "
        "You will see {player}.",
        half=HALF[option.half],
        second=option.second,
        player=spoken(option.cube),
    )


def values_hint(verdict: Verdict) -> Text:
    return Text(
        "Your {player} is worth {ours}, and your opponent's {opponent} is worth {theirs}.",
        player=spoken(verdict.player),
        opponent=spoken(verdict.opponent),
        ours=verdict.player_value,
        theirs=verdict.opponent_value,
    )


def how_it_stands(verdict: Verdict) -> Text:
    cubes = {"cube": spoken(verdict.player), "opponent": spoken(verdict.opponent)}
    if verdict.winner == "tie":
        return Text("The team's {cube} ties with {opponent}.", **cubes)
    if verdict.winner == "player":
        return Text("The team's {cube} beats {opponent}.", **cubes)
    return Text("The team's {cube} loses to {opponent}.", **cubes)


def message_headline(event: events.Ignored | events.Named) -> Text:
    press = {"half": HALF[event.half], "second": event.second}
    if isinstance(event, events.Ignored):
        return Text("{half} at :{second:02} is ignored.", **press)
    return Text("{half} at :{second:02} names {cube}.", cube=spoken(event.cube), **press)


def misjudged_headline(strike: events.Strike) -> Text:
    truth = Text("the team had won") if strike.half == "front" else Text("the opponent had won")
    facts = {"strikes": strike.strikes, "half": HALF[strike.half], "truth": truth}
    return Text("Strike {strikes}: they pressed {half}, but {truth}.", **facts)


def hasty_judgement(gap: float) -> Slip:
    return Slip("double", Text("A double press: the judgement came {gap:.1f} s after the message.", gap=gap))


def message_working(opponent: Cube, half: Half, second: int) -> list[Text]:
    color, number = named_color(second), named_number(opponent, half, second)
    distance = abs(number - opponent.number)
    total = _sum(f"{opponent.number} {'+' if half == 'back' else '−'} {distance}", number, number)
    facts = {"second": second, "value": color.value, "color": COLORS[color], "half": HALF[half]}
    return [
        Text("Colour: {second} mod 8 + 1 = {value}, {color}.", **facts),
        Text(
            "Number: {second} div 7 = {distance}, and {half} makes it {total}.",
            distance=distance,
            total=total,
            **facts,
        ),
    ]


def round_working(verdict: Verdict, *pile: Text) -> list[Text]:
    steps = working(verdict)
    return [
        _value_line(pgettext("a side in a round", "Team"), steps.player),
        _value_line(pgettext("a side in a round", "Opponent"), steps.opponent),
        *pile,
        _ruling(verdict),
    ]


def _ruling(verdict: Verdict) -> Text:
    values = (verdict.player_value, verdict.opponent_value)
    winning, losing = values if verdict.winner == "player" else values[::-1]
    if verdict.rule == "equal":
        return Text("Both are worth {winning}: a tie.", winning=winning)
    if verdict.rule == "higher":
        return Text("The higher value wins: {winning} beats {losing}.", winning=winning, losing=losing)
    return Text(
        "{winning} is favoured and {losing} is not, so {winning} wins.", winning=winning, losing=losing
    )


def _value_line(name: Text, side: Side) -> Text:
    return Text(
        "{side}, {cube}: {first}; {second}; {product}.",
        side=name,
        cube=spoken(side.cube),
        first=_subtraction(side.first),
        second=_subtraction(side.second),
        product=_sum(f"{side.first.wrapped} × {side.second.wrapped}", side.product, side.value),
    )


def _subtraction(factor: Factor) -> str:
    return _sum(f"{factor.theirs} − {factor.mine}", factor.difference, factor.wrapped)


def _sum(terms: str, result: int, wrapped: int) -> str:
    """An arrow leads to the wrapped result. The spaces don't break, so a sum stays on one line."""
    text = f"{terms} = {result}".replace("-", "−") + ("" if wrapped == result else f" → {wrapped}")
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def distance(second: int) -> int:
    """How far from the opponent's number a press at this second moves."""
    cube = CUBES[0]
    return named_number(cube, "back", second) - cube.number


def seconds_chart() -> dict[int, dict[Color, int]]:
    table: dict[int, dict[Color, int]] = {}
    for second in SECONDS:
        table.setdefault(distance(second), {})[named_color(second)] = second
    return table
