"""What to tell an owner about the settings in force."""

from collections.abc import Iterable
from functools import lru_cache
from statistics import median
from typing import Any, NamedTuple

from colocube_engine import Rules
from colocube_engine.words import LANGUAGES, Language, Words
from colocube_firmware.common.values import clock_text
from colocube_firmware.config import Config
from colocube_firmware.model.levels import LADDER, LEVELS, Level
from colocube_firmware.puzzle.odds.attempts import bare, blind_attempts, strung, team_attempts
from colocube_firmware.puzzle.odds.guesses import Guess
from colocube_firmware.puzzle.odds.learning import learner_odds

TOO_LUCKY = 0.10
GOOD_PRESSES: tuple[Guess, ...] = (("back", 35), ("back", 7))
"""Of all the presses that a blind player could keep to in the card game, these do about the best."""

_BLIND = {
    True: Words(
        "Guessing without the code book solves {share} of runs.",
        "コードブックなしの当てずっぽうで解ける割合は{share}です。",
    ),
    False: Words(
        "Guessing without the manual solves {share} of runs.",
        "マニュアルなしの当てずっぽうで解ける割合は{share}です。",
    ),
}
_TEAM = Words(
    "A simulated team solves {share}, typically in {time}.",
    "シミュレーションのチームが解ける割合は{share}で、かかる時間はおよそ{time}です。",
)
_NO_TEAM = Words(
    "No simulated team solves it in the time allowed.",
    "シミュレーションでは、制限時間内に解けたチームはありません。",
)
_WARNINGS = {
    False: Words(
        "Luck alone solves this level more than one time in ten. Allow fewer strikes, or make a strike "
        "cost more time or a longer lockout.",
        "このレベルは、運だけで10回に1回より多く解けてしまいます。ミスの上限を減らすか、"
        "ミスで減る時間やボタンのロック時間を長くしてください。",
    ),
    True: Words(
        "Luck alone solves this level more than one time in ten. It is for practice: for a real puzzle, "
        "choose another level.",
        "このレベルは、運だけで10回に1回より多く解けてしまいます。練習用なので、"
        "本番の謎には別のレベルを選んでください。",
    ),
}
_UNDER, _OVER = Words("under 0.1%", "0.1%未満"), Words("over 99%", "99%以上")
_ABOUT = Words("about {}", "約{}")


class Odds(NamedTuple):
    blind: float
    """The share of runs that the best blind player solves."""
    team: float
    median: float | None
    """Real seconds that a simulated team's solve takes. None if there was none."""


@lru_cache(maxsize=16)
def odds(rules: Rules) -> Odds:
    """The same for the same rules, whatever the code book."""
    puzzle = bare(rules)
    if rules.has_book:
        blind = max(learner_odds(rules, patient) for patient in (False, True))
    else:
        blind = max(card_odds(rules, fixed) for fixed in (None, *GOOD_PRESSES))
    share, times = strung(rules, team_attempts(puzzle))
    return Odds(blind, share, median(times) if times else None)


def card_odds(rules: Rules, fixed: Guess | None) -> float:
    """For a blind player who keeps to that press or, with None, hammers the back button."""
    # Each attempt waits a whole minute for its second, but the first finds the clock part of the way there.
    head_start = 60 - (rules.time - fixed[1]) % 60 if fixed else 0
    return strung(rules, blind_attempts(bare(rules), fixed), head_start)[0]


def report(config: Config, levels: Iterable[Level] | None = None) -> list[dict[str, Any]]:
    """One item for each level: by default, those that players or a plain start can begin.

    It takes seconds on a Pi the first time, so keep it off any loop. It gives no secret away.

    level, blind, team, median   As in `Odds`; the median is in whole seconds, or null.
    text      By language: those figures as two sentences, which don't name the level.
    warning   Null or, if blind play solves more than one run in ten, by language: what to do about it.
    """
    wanted = {config.prop.level, *config.offered} if levels is None else set(levels)
    return [_item(level, config.rules(level)) for level in LADDER if level in wanted]


def _item(level: Level, rules: Rules) -> dict[str, Any]:
    figures, warning = odds(rules), _WARNINGS[LEVELS[level].practice]
    return {
        "level": level,
        "blind": round(figures.blind, 5),
        "team": round(figures.team, 3),
        "median": figures.median and round(figures.median),
        "text": {language: _told(figures, rules, language) for language in LANGUAGES},
        "warning": {lang: warning[lang] for lang in LANGUAGES} if figures.blind > TOO_LUCKY else None,
    }


def _told(figures: Odds, rules: Rules, language: Language) -> str:
    blind = _BLIND[rules.has_book][language].format(share=_share(figures.blind, language))
    team = _NO_TEAM[language]
    if figures.median is not None:
        time = clock_text(max(10, round(figures.median, -1)))
        team = _TEAM[language].format(share=_share(figures.team, language), time=time)
    return blind + ("" if language == "ja" else " ") + team


def _share(share: float, language: Language) -> str:
    if not 0.001 <= share <= 0.99:
        return (_UNDER if share < 0.001 else _OVER)[language]
    return _ABOUT[language].format(f"{share:.1%}" if share < 0.01 else f"{share:.0%}")
