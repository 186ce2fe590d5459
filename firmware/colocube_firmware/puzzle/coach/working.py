"""The arithmetic of a message and of a round, line by line, as the team should have done it."""

from colocube_engine import Cube, Half, Verdict
from colocube_engine.message import named_color, named_number
from colocube_engine.working import Factor, Side, working
from colocube_firmware.common.words import Text, pgettext
from colocube_firmware.puzzle.coach.words import HALF, pile_sentence, say

_COLOR = Text("Colour: {second} mod 8 + 1 = {value}, {color}.")
_NUMBER = Text("Number: {second} div 7 = {distance}, and {half} makes it {total}.")
_VALUE = Text("{side}, {cube}: {first}; {second}; {product}.")
_PLAYER, _OPPONENT = pgettext("a side in a round", "Team"), pgettext("a side in a round", "Opponent")
_RULINGS = {
    "equal": Text("Both are worth {winning}: a tie."),
    "favoured": Text("{winning} is favoured and {losing} is not, so {winning} wins."),
    "higher": Text("The higher value wins: {winning} beats {losing}."),
}


def message_working(opponent: Cube, half: Half, second: int, language: str) -> list[str]:
    color, number = named_color(second), named_number(opponent, half, second)
    distance = abs(number - opponent.number)
    total = _sum(f"{opponent.number} {'+' if half == 'back' else '−'} {distance}", number, number)
    return [
        say(_COLOR, language, second=second, value=color.value, color=color),
        say(_NUMBER, language, second=second, half=HALF[half], distance=distance, total=total),
    ]


def round_working(verdict: Verdict, language: str, has_pile: bool = True) -> list[str]:
    values = (verdict.player_value, verdict.opponent_value)
    winning, losing = values if verdict.winner == "player" else values[::-1]
    steps = working(verdict)
    return [
        _value_line(_PLAYER, steps.player, language),
        _value_line(_OPPONENT, steps.opponent, language),
        *([pile_sentence(verdict.discard, language)] if has_pile else []),
        say(_RULINGS[verdict.rule], language, winning=winning, losing=losing),
    ]


def _value_line(name: Text, side: Side, language: str) -> str:
    product = _sum(f"{side.first.wrapped} × {side.second.wrapped}", side.product, side.value)
    first, second = _subtraction(side.first), _subtraction(side.second)
    return say(_VALUE, language, side=name, cube=side.cube, first=first, second=second, product=product)


def _subtraction(factor: Factor) -> str:
    return _sum(f"{factor.theirs} − {factor.mine}", factor.difference, factor.wrapped)


def _sum(terms: str, result: int, wrapped: int) -> str:
    """An arrow leads to the wrapped result. The spaces don't break, so a sum stays on one line."""
    text = f"{terms} = {result}".replace("-", "−") + ("" if wrapped == result else f" → {wrapped}")
    return text.replace(" ", "\N{NO-BREAK SPACE}")
