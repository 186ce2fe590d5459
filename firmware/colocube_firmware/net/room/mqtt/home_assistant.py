"""Home Assistant's device discovery: one retained message that points its entities at the prop's topics."""

from importlib.metadata import version
from typing import Any, get_args

from colocube_engine.rules import MAX_TIME
from colocube_engine.state import Status
from colocube_firmware.common.words import LANGUAGES
from colocube_firmware.config import Config
from colocube_firmware.model.events import TYPES
from colocube_firmware.model.levels import LEVELS, MODULES
from colocube_firmware.model.values import LONGEST_MESSAGE
from colocube_firmware.net.room.mqtt.dialect import Dialect, Message, Outbox, compact, root_topic
from colocube_firmware.net.room.mqtt.native import Native

_SECONDS = {"min": 1, "max": MAX_TIME, "mode": "box", "unit_of_measurement": "s"}
# key: (platform, name, the Jinja expression for its value, further options)
_READINGS: dict[str, tuple[str, str, str, dict[str, Any]]] = {
    "status": (
        "sensor", "Status", "value_json.status",
        {"device_class": "enum", "options": ["idle", *get_args(Status)]},
    ),
    "time": (
        "sensor", "Time left", "value_json.remaining",
        {"device_class": "duration", "unit_of_measurement": "s", "suggested_display_precision": 0},
    ),
    "strikes": ("sensor", "Strikes", "value_json.strikes", {"icon": "mdi:close-thick"}),
    "solved": ("binary_sensor", "Solved", "'ON' if value_json.status == 'solved' else 'OFF'", {}),
    "problem": (
        "binary_sensor", "Problem", "'ON' if value_json.faults else 'OFF'", {"device_class": "problem"},
    ),
    # A state holds 255 characters at most.
    "faults": (
        "sensor", "Faults", "(value_json.faults | map(attribute='message') | join(' ') or 'No faults')[:255]",
        {"entity_category": "diagnostic"},
    ),
    "asleep": ("binary_sensor", "Asleep", "'ON' if value_json.activity == 'asleep' else 'OFF'", {}),
    "follows_clock": ("binary_sensor", "Follows clock", "'ON' if value_json.follows_clock else 'OFF'", {}),
    "unranked": ("binary_sensor", "Unranked", "'ON' if value_json.unranked else 'OFF'", {}),
    # Home Assistant shows None as unknown.
    "level": ("sensor", "Level", "value_json.level", {"device_class": "enum", "options": tuple(LEVELS)}),
    "module": ("sensor", "Module", "value_json.module", {"device_class": "enum", "options": MODULES}),
    "modules_left": (
        "sensor", "Modules left", "value_json.modules | rejectattr('solved') | list | count", {},
    ),
    "serial": ("sensor", "Serial number", "value_json.serial", {}),
    "team": ("sensor", "Team", "(value_json.team or '')[:255]", {}),
    "max_strikes": ("sensor", "Strike limit", "value_json.max_strikes", {}),
    "lockout": ("sensor", "Lockout", "value_json.lockout", {"unit_of_measurement": "s"}),
    "next_level": (
        "select", "Next level", "value_json.next and value_json.next.level", {"options": tuple(LEVELS)},
    ),
    "next_time": ("number", "Next time", "value_json.next and value_json.next.seconds", _SECONDS),
    "next_team": ("text", "Next team", "(value_json.next and value_json.next.team or '')[:255]", {}),
    "next_language": (
        "select", "Next language", "value_json.next and value_json.next.language", {"options": LANGUAGES},
    ),
    "message": ("text", "Message", "value_json.message or ''", {"max": LONGEST_MESSAGE}),
}  # fmt: skip
# key: (the command that a new value sends, and its argument)
_SETTERS = {
    "next_level": ("set_next", "level"),
    "next_time": ("set_next", "seconds"),
    "next_team": ("set_next", "team"),
    "next_language": ("set_next", "language"),
    "message": ("say", "text"),
    "room_clock": ("follow_clock", "seconds"),
}
_COMMANDS = (
    "start", "pause", "resume", "reset", "solve", "fail", "hint", "forgive", "mute", "unmute", "new_day",
    "selftest", "sleep", "wake", "revive", "solve_module",
)  # fmt: skip


class HomeAssistant(Dialect):
    def __init__(self, config: Config, outbox: Outbox, native: Native) -> None:
        self._outbox, self._native = outbox, native
        prefix = config.mqtt.discovery_prefix
        # Its birth topic is a setting of its own, which stays as it is unless the owner moves that too.
        self.topics = ("homeassistant/status", f"{prefix}/status")
        self._discovery = discovery(config)

    def greeting(self) -> list[Message]:
        return [self._discovery]

    async def hear(self, topic: str, text: str) -> None:
        if text == "online":
            self._outbox.put(self._discovery, slot=self)
            self._native.refresh()


def discovery(config: Config) -> Message:
    topic = f"{config.mqtt.discovery_prefix}/device/{config.prop.id}/config"
    return Message(topic, compact(_device(config, root_topic(config.prop.id))), retain=True)


def _device(config: Config, root: str) -> dict[str, Any]:
    device = f"colocube_{config.prop.id}"

    def entity(key: str, platform: str, name: str, **options: Any) -> dict[str, Any]:
        unique = f"{device}_{key}"
        entity_id = f"{platform}.{unique.lower().replace('-', '_')}"
        return {"p": platform, "name": name, "unique_id": unique, "default_entity_id": entity_id, **options}

    entities = {
        key: entity(
            key, platform, name, state_topic=f"{root}/state", value_template=f"{{{{ {value} }}}}", **more
        )
        for key, (platform, name, value, more) in _READINGS.items()
    }
    entities["room_clock"] = entity(
        "room_clock", "number", "Room clock", **_SECONDS | {"min": 0, "max": 86_400}
    )
    for key, (command, argument) in _SETTERS.items():
        template = f'{{"command":"{command}","{argument}":{{{{ value | tojson }}}}}}'
        entities[key] |= {"command_topic": f"{root}/command", "command_template": template}
    entities["event"] = entity(
        "event",
        "event",
        "Event",
        state_topic=f"{root}/event",
        event_types=[*TYPES.values(), "error"],
        value_template="{{ dict(value_json, event_type=value_json.type) | tojson }}",
    )
    for key, payload in _buttons(config).items():
        name = key.replace("_", " ").capitalize()
        entities[key] = entity(key, "button", name, command_topic=f"{root}/command", payload_press=payload)
    # Home Assistant keeps an entity that is merely left out. One with only its platform is removed.
    entities |= {key: {"p": "button"} for key, fitted in _optional(config).items() if not fitted}
    release = version("colocube")
    return {
        "dev": {"ids": device, "name": f"Colocube {config.prop.id}", "mdl": "Colocube", "sw": release},
        "o": {"name": "Colocube", "sw": release},
        "availability_topic": f"{root}/availability",
        "qos": 1,
        "cmps": entities,
    }


def _optional(config: Config) -> dict[str, bool]:
    return {"unlock": config.lock.pin is not None, "dice": config.prop.dice}


def _buttons(config: Config) -> dict[str, str]:
    fitted = _optional(config)
    return {
        **{name: name for name in (*_COMMANDS, *filter(fitted.get, fitted))},
        "clear_next": "set_next",
        "add_minute": compact({"command": "add_time", "seconds": 60}),
        "take_minute": compact({"command": "add_time", "seconds": -60}),
    }
