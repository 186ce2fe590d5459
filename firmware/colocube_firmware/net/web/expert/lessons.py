"""The expert's lessons and tables. Unless the code book is public, nothing here depends on it."""

from dataclasses import replace
from typing import Any

from colocube_engine import Color, Cube, Rules
from colocube_firmware.common.words import LANGUAGES, wordings
from colocube_firmware.config import Config
from colocube_firmware.kits import kit_of
from colocube_firmware.kits.pages import Teaching
from colocube_firmware.kits.parts.nouns import COLORS, spoken
from colocube_firmware.kits.practice import practice
from colocube_firmware.net.web.level_facts import levels_facts
from colocube_firmware.net.web.mirror import cube_mirror
from colocube_firmware.net.web.page_data import for_pages
from colocube_firmware.prop.settings import look_of

_MADE_UP_SEED = -1  # no config can have it


def lessons(config: Config) -> dict[str, Any]:
    offered = {level: config.rules(level) for level in config.offered}
    return {
        "levels": levels_facts(config, config.offered),
        "colours": {color.letter: _names(color) for color in Color},
        "public": config.book.public,
        "lessons": {
            level: {module: _lesson(module, rules, config) for module in rules.modules}
            for level, rules in offered.items()
        },
    }


def _names(color: Color) -> list[str]:
    """In every language: alone, and as a cube is called out, with or without its letter."""
    forms = set[str]()
    for language in LANGUAGES:
        cube, *names = wordings(language, spoken(Cube(Color.RED, 1)), *COLORS.values())
        name = dict(zip(COLORS, names, strict=True))[color]
        forms |= {name, *(cube.format(color=name, number=1, letter=it) for it in (color.letter, ""))}
    return sorted(forms)


def _lesson(module: str, rules: Rules, config: Config) -> Any:
    kit, public = kit_of(module), config.book.public
    teaching = Teaching(
        replace(rules, book=0), look_of(config), rules.book if public else _MADE_UP_SEED, public
    )
    lesson = kit.pages.lesson(teaching)
    steps = [
        step._asdict() | {"picture": step.picture and cube_mirror(step.picture, config)}
        for step in (lesson.steps if lesson.steps or lesson.script else practice(module, teaching))
    ]
    return for_pages(lesson._asdict() | {"steps": steps, "advice": lesson.advice or kit.coach.after_strike})
