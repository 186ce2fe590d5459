"""The game's own kinds of value, which configs, scripts and commands share."""

from colocube_engine import Cube
from colocube_engine.deck import MAX_SEED
from colocube_engine.rules import MAX_MODULES, MAX_STRIKES, MAX_TIME
from colocube_firmware.common.errors import BadInput
from colocube_firmware.common.values import (
    Kind,
    Unfit,
    choice,
    duration,
    list_of,
    number,
    or_off,
    text,
    whole,
    word,
)
from colocube_firmware.common.words import LANGUAGES, Text
from colocube_firmware.model.levels import LEVELS, MODULES
from colocube_firmware.model.teams import checked_team

LONGEST_MESSAGE = 200


def cube_of(numbers: range) -> Kind:
    def parse(raw: object) -> Cube:
        try:
            return Cube.parse(word(raw), numbers)
        except ValueError:
            raise Unfit from None

    span = {"least": numbers[0], "most": numbers[-1]}
    return Kind(
        Text("a letter of R G B Y M C W K and a number from {least} to {most}, such as B5", **span),
        parse,
        str,
    )


TIME = duration(1, MAX_TIME)
STRIKES = or_off(whole(1, MAX_STRIKES))
LEVEL = choice(*LEVELS)
LANGUAGE = choice(*LANGUAGES)
MODULE_LIST = list_of(choice(*MODULES), 1, MAX_MODULES)
STRIKE_COST = or_off(duration(1, 30 * 60))
SEED = whole(0, MAX_SEED)
WINS = whole(1, 3)
SPEED_LIST = list_of(number(0.25, 4), 1, 10)
PERCENT = Kind(
    Text("a percentage from 5 to 100"), lambda raw: whole(5, 100).parse(word(raw).removesuffix("%"))
)


def _team(raw: object) -> str:
    try:
        return checked_team(raw if isinstance(raw, str) else word(raw)) or ""
    except BadInput as error:
        raise Unfit(Text(" {error}", error=error)) from None


TEAM = Kind(Text("a team's name"), _team)


_WORDS = text(LONGEST_MESSAGE)


def _message(raw: object) -> str:
    line = " ".join(raw.split()) if isinstance(raw, str) else raw
    return "" if line == "" else str(_WORDS.parse(line))


MESSAGE = Kind(Text("text of up to {longest} characters", longest=LONGEST_MESSAGE), _message)
