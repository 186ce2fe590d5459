"""Each level's own section, made from its row in LEVELS."""

from dataclasses import replace
from typing import Any, TypeVar

from colocube_engine.frozen import frozen
from colocube_firmware.common.schema import key, section
from colocube_firmware.common.values import Kind, word
from colocube_firmware.common.words import Text
from colocube_firmware.model.levels import LEVELS, LevelSpec, section_of
from colocube_firmware.model.values import MODULE_LIST, STRIKES, TIME

AS_GAME = "game"
OWN_SECTIONS = {name: level for name, level in LEVELS.items() if section_of(name) == name}

T = TypeVar("T")


def _or_as_game(kind: Kind) -> Kind:
    return Kind(
        Text(
            '{allowed}, or "{as_game}" for the same as the full game', allowed=kind.allowed, as_game=AS_GAME
        ),
        lambda raw: AS_GAME if word(raw) == AS_GAME else kind.parse(raw),
        lambda value: value if value == AS_GAME else kind.write(value),
        shape=replace(kind.shape, words=(AS_GAME, *kind.shape.words)),
    )


_TIME, _STRIKES = _or_as_game(TIME), _or_as_game(STRIKES)


def with_level_sections(config: type[T]) -> type[T]:
    """Goes under the dataclass decorator, which takes these for fields like any other."""
    for name, level in OWN_SECTIONS.items():
        config.__annotations__[name] = Any
        setattr(config, name, section(_section(level), level.suits))
    return config


def _section(level: LevelSpec) -> type:
    keys = {
        "time": key(level.time or AS_GAME, _TIME, "This level's time."),
        "strikes": key(level.strikes or AS_GAME, _STRIKES, "The strike that ends this level."),
    }
    if len(level.modules) > 1:
        keys["modules"] = key(level.modules, MODULE_LIST, "Its modules, in playing order.")
    return frozen(type("LevelSection", (), {**keys, "__annotations__": dict.fromkeys(keys, Any)}))
