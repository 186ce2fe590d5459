"""Keeps the module paths of 1.0 importable. New code uses the paths on the right."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import find_spec
from types import ModuleType
from typing import Any

# "old>new" for each module or folder, which takes its files with it. A split one has several homes.
_TABLE = """
activities>prop activities.base>prop.activity activities.guests>service.games
activities.dice>dice,dice.activity activities.dice.table>dice.activity activities.levels>prop.level_picker
allowance>common.rate_limit errors>common.errors schema>common.schema textfile>common.textfile
attempt>model.run_record commands>model.commands faults>model.faults narration>model.narration
autoplay>tools.autoplay bench>tools.bench bench.probe>tools.bench.stopwatches doctor>tools.doctor
bad_config>service.bad_config inbox>service.inbox journal>service.log loop>service.loop rig>tools.rig
chat>net.irc chat.phrases>dice.referee.phrases chat.requests>dice.referee.requests link>net.link
chat.sentences>dice.sentences chat.table>dice.referee.referee chat.text>dice.referee.text
activities.puzzle>puzzle.activity coach>puzzle.coach manual>puzzle.manual manual.tables>puzzle.manual.charts
controls>prop.controls days>prop.days latch>prop.latch presenter>prop.presenter snapshot>prop.snapshot
events>model.events,colocube_engine.events kinds>common.values,model.values languages>colocube_engine.words
network>service.network outputs>service.outputs systemd>service.systemd vitals>service.vitals
presentation>render presentation.faces>render.signs,render.cubes,puzzle.pictures presentation.pips>dice.pips
presentation.gallery>tools.gallery,puzzle.gallery replay>puzzle.scripts replay.player>tools.replay
replay.export>puzzle.scripts.writing replay.script>puzzle.scripts.reading room>net.room
room.desk>net.room.incoming room.mistakes>config.room_checks room.template>model.templates
room.payloads>model.command_text,net.room.matching web>net.web web.api>net.web.api.commands
web.console>net.web.console.routes web.manual>net.web.expert.manual web.rates>common.rate_limit
web.runs>net.web.api.runs web.sim>net.web.simulator.routes web.table_expert>net.web.expert.worksheet
web.table>net.web.server web.table_scores>net.web.spectator.best_times
web.table_spectator>net.web.spectator.routes
"""
_MOVED = {old: new.split(",") for old, new in (row.split(">") for row in _TABLE.split())}
_RENAMED = {"Attempt": "RunRecord", "Desk": "Incoming", "Journal": "Log", "Table": "Referee"}


def _homes(old: str) -> list[str]:
    if old in _MOVED:
        return [new if new.startswith("colocube") else f"{__package__}.{new}" for new in _MOVED[old]]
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
