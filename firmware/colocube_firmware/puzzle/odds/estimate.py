"""What to tell an owner about the settings in force."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from math import ceil
from statistics import median
from typing import Any, NamedTuple

from colocube_engine import Rules
from colocube_firmware.common.values import clock_text
from colocube_firmware.common.words import (
    Text,
    sentences,
)
from colocube_firmware.config import Config
from colocube_firmware.model.levels import LEVELS, Level
from colocube_firmware.model.luck import blind_odds, is_ranked
from colocube_firmware.puzzle.odds.attempts import strung

TOO_LUCKY = 0.10

_BLIND = Text("Guessing solves at most {share} of runs.")
_NEARLY_ALL = Text("Guessing can solve nearly every run.")
_UNRANKED = Text("That is too many for a ranking, so solves are only listed.")
_TEAM = Text("A simulated team solves {share}, typically in {time}.")
_NO_TEAM = Text("No simulated team solves it in the time allowed.")
_CHEAP_STRIKES = Text(
    "Luck alone can solve this level more than one time in ten. Allow fewer strikes, or make a strike "
    "cost more time or a longer wait."
)
_LUCKY_LEVEL = Text(
    "Luck alone can solve this level more than one time in ten, whatever a strike costs. To guard a "
    "prize, choose a level with a code book."
)
_UNDER, _OVER = Text("under 0.1%"), Text("over 99%")
_ABOUT = Text("about {share}")


class Odds(NamedTuple):
    blind: float
    """No blind player solves a larger share of runs."""
    team: float
    median: float | None
    """Real seconds that a simulated team's solve takes. None if there was none."""


@lru_cache(maxsize=16)
def odds(rules: Rules) -> Odds:
    """The same for the same rules, whatever the code book."""
    share, times = strung(rules)
    return Odds(blind_odds(rules), share, median(times) if times else None)


def report(config: Config, levels: Iterable[Level] | None = None) -> list[dict[str, Any]]:
    """One item for each level: by default, those that players or a plain start can begin.

    It takes seconds on a Pi the first time, so keep it off any loop. It gives no secret away.

    level, blind, team, median   As in `Odds`; the median is in whole seconds, or null.
    ranked    Whether its solves can have a place on the scoreboard.
    text      Those figures as sentences, which don't name the level.
    warning   Null or, if blind play can solve more than one run in ten, what to do about it.
    """
    wanted = {config.prop.level, *config.offered} if levels is None else set(levels)
    return [_item(level, config.rules(level)) for level in LEVELS if level in wanted]


def _item(level: Level, rules: Rules) -> dict[str, Any]:
    figures, warning = odds(rules), _warning(rules)
    return {
        "level": level,
        "blind": round(figures.blind, 5),
        "ranked": is_ranked(rules),
        "team": round(figures.team, 3),
        "median": figures.median and round(figures.median),
        "text": _told(figures, rules),
        "warning": warning,
    }


def _warning(rules: Rules) -> Text | None:
    if blind_odds(replace(rules, strikes=1)) > TOO_LUCKY:
        return _LUCKY_LEVEL
    return _CHEAP_STRIKES if blind_odds(rules) > TOO_LUCKY else None


def _told(figures: Odds, rules: Rules) -> Text:
    blind = (_NEARLY_ALL if figures.blind > 0.99 else _BLIND).given(share=_ceiling(figures.blind))
    unranked = "" if is_ranked(rules) else _UNRANKED
    team = _NO_TEAM
    if figures.median is not None:
        time = clock_text(max(10, round(figures.median, -1)))
        team = _TEAM.given(share=_share(figures.team), time=time)
    return sentences(blind, unranked, team)


def _ceiling(share: float) -> str:
    """Rounded up, so that "at most" stays true."""
    tenths = ceil(round(share * 1000, 6))
    return f"{tenths / 10:g}%" if tenths < 100 else f"{ceil(tenths / 10)}%"


def _share(share: float) -> Text:
    if not 0.001 <= share <= 0.99:
        return _UNDER if share < 0.001 else _OVER
    return _ABOUT.given(share=f"{share:.1%}" if share < 0.01 else f"{share:.0%}")
