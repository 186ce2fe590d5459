"""What pages may say of a level. Each fact is named here, since the rules also hold the book's seed."""

from functools import lru_cache
from typing import Any

from colocube_engine import Rules
from colocube_engine.modules import module_named, uses_book
from colocube_firmware.common.words import Text, ngettext
from colocube_firmware.config import Config
from colocube_firmware.kits import kit_of
from colocube_firmware.model.levels import LEVELS, Level
from colocube_firmware.net.web.page_data import for_pages


@lru_cache(maxsize=32)  # the feeds ask at the animation's rate
def level_facts(level: Level, rules: Rules) -> Any:
    pages, time = kit_of(rules.modules[0]).pages, f"{rules.time // 60}:{rules.time % 60:02}"
    modules = [_module_facts(name, rules) for name in rules.modules]
    several = [ngettext("{n} module in {time}", "{n} modules in {time}", len(modules), time=time)]
    facts = {
        "name": level,
        "title": LEVELS[level].title,
        "practice": LEVELS[level].practice,
        "for_children": LEVELS[level].for_children,
        "modules": modules,
        "pitch": pages.pitch,
        "goal": several if len(modules) > 1 else pages.goal(rules, modules[0]["needed"], time),
        "uses_book": uses_book(rules),
        "time": rules.time,
        "strikes": rules.strikes,
        "strike_time": rules.strike_time,
        "strike_lockout": rules.strike_lockout,
        "lockout_step": rules.lockout_step,
    }
    return for_pages(facts)


def levels_facts(config: Config, levels: tuple[Level, ...]) -> dict[Level, Any]:
    return {level: level_facts(level, config.rules(level)) for level in levels}


def module_in_play(rules: Rules, place: int) -> Any:
    """None if the level has one module."""
    count, title = len(rules.modules), kit_of(rules.modules[place]).title
    line = Text("Module {number} of {count}: {title}", number=place + 1, count=count, title=title)
    return for_pages(line) if count > 1 else None


def _module_facts(name: str, rules: Rules) -> dict[str, Any]:
    kit, needed = kit_of(name), module_named(name).needed(rules)
    return {"name": name, "title": kit.title, "needed": needed, "score": kit.pages.score(None, needed)}
