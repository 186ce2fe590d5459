"""Keeps the module paths of 1.0 importable. New code uses the paths on the right."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType
from typing import Any

# An old module or folder, and where its names now are. A folder takes its files with it.
_MOVED = {
    "activities": "prop",
    "activities.base": "prop.activity",
    "activities.dice": "dice dice.activity",
    "activities.dice.table": "dice.activity",
    "activities.guests": "service.games",
    "activities.levels": "prop.level_picker",
    "activities.puzzle": "puzzle.activity",
    "allowance": "common.rate_limit",
    "attempt": "model.run_record",
    "autoplay": "tools.autoplay",
    "bad_config": "service.bad_config",
    "bench": "tools.bench",
    "bench.probe": "tools.bench.stopwatches",
    "chat": "net.irc",
    "chat.phrases": "dice.referee.phrases",
    "chat.requests": "dice.referee.requests",
    "chat.sentences": "dice.sentences",
    "chat.table": "dice.referee.referee",
    "chat.text": "dice.referee.text",
    "coach": "puzzle.coach",
    "commands": "model.commands",
    "controls": "prop.controls",
    "days": "prop.days",
    "doctor": "tools.doctor",
    "errors": "common.errors",
    "events": "model.events colocube_engine.events",
    "faults": "model.faults",
    "inbox": "service.inbox",
    "journal": "service.log",
    "kinds": "common.values model.values",
    "languages": "colocube_engine.words",
    "latch": "prop.latch",
    "link": "net.link",
    "loop": "service.loop",
    "manual": "puzzle.manual",
    "manual.tables": "puzzle.manual.charts",
    "narration": "model.narration",
    "network": "service.network",
    "outputs": "service.outputs",
    "presentation": "render",
    "presentation.faces": "render.signs render.cubes puzzle.pictures",
    "presentation.gallery": "tools.gallery puzzle.gallery",
    "presentation.pips": "dice.pips",
    "presenter": "prop.presenter",
    "replay": "puzzle.scripts",
    "replay.export": "puzzle.scripts.writing",
    "replay.player": "tools.replay",
    "replay.script": "puzzle.scripts.reading",
    "rig": "tools.rig",
    "room": "net.room",
    "room.desk": "net.room.incoming",
    "room.mistakes": "config.room_checks",
    "room.payloads": "model.command_text net.room.matching",
    "room.template": "model.templates",
    "schema": "common.schema",
    "snapshot": "prop.snapshot",
    "systemd": "service.systemd",
    "textfile": "common.textfile",
    "vitals": "service.vitals",
    "web": "net.web",
    "web.api": "net.web.api.commands",
    "web.console": "net.web.console.routes",
    "web.manual": "net.web.expert.manual",
    "web.rates": "common.rate_limit",
    "web.runs": "net.web.api.runs",
    "web.sim": "net.web.simulator.routes",
    "web.table": "net.web.server",
    "web.table_expert": "net.web.expert.worksheet",
    "web.table_scores": "net.web.spectator.best_times",
    "web.table_spectator": "net.web.spectator.routes",
}
_RENAMED = {"Attempt": "RunRecord", "Desk": "Incoming", "Journal": "Log", "Table": "Referee"}


def _homes(old: str) -> list[str]:
    if old in _MOVED:
        return [new if new.startswith("colocube") else f"{__package__}.{new}" for new in _MOVED[old].split()]
    folder, _, file = old.rpartition(".")
    return [f"{home}.{file}" for home in _homes(folder)[:1]] if folder else []


class _OldPaths:
    """Finds and loads a module of 1.0, as one that looks its names up in their new homes."""

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        homes = _homes(name.removeprefix(f"{__package__}.")) if name.startswith(f"{__package__}.") else []
        if not homes or not find_spec(homes[0]):
            return None
        return ModuleSpec(name, self, is_package=True)  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        old = module.__name__.partition(".")[2]
        homes = [import_module(home) for home in _homes(old)]

        def look_up(name: str) -> Any:
            new = _RENAMED.get(name, name)
            for home in homes:
                if hasattr(home, new) and f"{old}.{name}" not in _MOVED:
                    return getattr(home, new)
            raise AttributeError(f"module {module.__name__!r} has no attribute {name!r}")

        vars(module)["__getattr__"] = look_up


def install() -> None:
    # First, as an updated checkout may keep an old folder for its __pycache__.
    sys.meta_path.insert(0, _OldPaths())
