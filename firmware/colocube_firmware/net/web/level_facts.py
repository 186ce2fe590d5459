"""What pages may say of a level. Each fact is named here, since the rules also hold the book's seed."""

from typing import Any

from colocube_engine import Rules
from colocube_engine.modules import uses_book
from colocube_engine.modules.uncolored import OPPONENT_WINS
from colocube_firmware.config import Config
from colocube_firmware.model.levels import LEVELS, Level


def level_facts(level: Level, rules: Rules) -> dict[str, Any]:
    return {
        "name": level,
        "practice": LEVELS[level].practice,
        "puzzle": rules.modules[0].replace("uncolored", "colocuber"),
        "time": rules.time,
        "wins": rules.wins,
        "opponent_wins": None if uses_book(rules) else OPPONENT_WINS,
        "streak_rule": rules.forbids_streak(rules.wins),
        "strikes": rules.strikes,
        "strike_time": rules.strike_time,
        "strike_lockout": rules.strike_lockout,
        "lockout_step": rules.lockout_step,
    }


def levels_facts(config: Config, levels: tuple[Level, ...]) -> dict[Level, dict[str, Any]]:
    return {level: level_facts(level, config.rules(level)) for level in levels}
