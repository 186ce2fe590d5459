"""Virtual days in one process, with faults, settings and backups. Usage: python -m tests.rigs.soak [DAYS]"""

import gc
import io
import random
import sys
import tempfile
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from colocube_engine import NotNow
from colocube_engine.module import at_any_second
from colocube_engine.modules import uncolored
from colocube_firmware.common.disk import write_atomically
from colocube_firmware.config import load_config
from colocube_firmware.config.editing import edited
from colocube_firmware.model import commands
from colocube_firmware.model.levels import LEVELS
from colocube_firmware.model.narration import log_line
from colocube_firmware.prop.restore import Restore
from colocube_firmware.prop.settings import Reconfigure
from colocube_firmware.store import swap
from colocube_firmware.store.backup import write_backup
from colocube_firmware.store.restore import Restoring
from colocube_firmware.tools.rig import Rig
from tests.firmware import visitors

HISTORY = 200
CONFIG = f"[book]\nseed = 41\n[lock]\npin = 22\n[inputs]\nwake = 23\n[prop]\nhistory = {HISTORY}\n"
MEDDLING = (commands.Hint(), commands.AddTime(30), commands.Forgive(), commands.Mute(), commands.Unmute())
FAULTS = ("display", "stuck", "noise", "clock", "led_error", "buzzer_error", "low_voltage")
# They have an entry a cube, and take months of mixed levels to fill, which would look like a leak.
SOLVERS_TABLES = (at_any_second, uncolored._duels, uncolored._shared_option)


class Result(NamedTuple):
    runs: Counter
    """By level."""
    faults: Counter
    chores: Counter
    blocks: list
    """Python's allocated memory blocks at the end of each day."""


def run(folder, days, hours=12, report=lambda text: None):
    result = Result(Counter(), Counter(), Counter(), [])
    (folder / "config.toml").write_text(CONFIG)
    with closing(Rig(load_config(folder / "config.toml"), folder / "state")) as rig:
        venue = _Venue(rig, folder / "config.toml", result)
        for day in range(1, days + 1):
            venue.open_for(hours, as_escape_room=day % 2 == 0)
            venue.back_up(restore=day % 7 == 1)
            rig.advance(max(120, day * 86_400 - rig.now) if days > 2 else 120)
            assert not rig.snapshot.faults, rig.snapshot.faults
            for table in SOLVERS_TABLES:
                table.cache_clear()
            gc.collect()
            result.blocks.append(sys.getallocatedblocks())
            report(f"day {day}: {result.runs.total()} runs, {result.blocks[-1]} blocks")
    return result


class _Venue:
    def __init__(self, rig, config_file, result):
        self._rig, self._config_file, self._result = rig, config_file, result
        self._rng, self._state_dir = random.Random(30), rig.writer.path.parent
        self._stored = 0
        rig.loop.listeners.append(self._listen)

    def open_for(self, hours, as_escape_room):
        self._change({"prop": {"sleeps": as_escape_room, "start_on_press": not as_escape_room}})
        closing_time = self._rig.now + hours * 3600
        while self._rig.now < closing_time:
            self._team()

    def back_up(self, restore):
        rig, backup = self._rig, io.BytesIO()
        assert rig.writer.flush()
        with tempfile.TemporaryDirectory() as scratch:
            assert write_backup(backup, self._config_file, self._state_dir, Path(scratch)) == self._stored
        self._result.chores["backups"] += 1
        if restore:
            config, stored = rig.snapshot.config, self._stored
            self._change_the_rules()
            self._team()
            restoring = Restoring(backup, self._state_dir, self._config_file)
            restoring.make_ready(rig.snapshot.config)
            restoring.commit()
            rig.command(Restore(restoring.config, restoring.contents.memory))
            assert rig.writer.flush()
            assert not swap.is_due(self._state_dir)
            assert rig.snapshot.config == config == load_config(self._config_file)
            self._stored = stored  # which the next backup checks
            self._result.chores["restores"] += 1

    def _listen(self, snapshot, news):
        for entry in news:
            assert log_line(entry)
            assert entry.json()
            if entry.type == "fault" and entry.event.message:
                self._result.faults[entry.event.part] += 1
        assert self._rig.board.lock_level == (snapshot.status != "solved")

    def _team(self):
        rig, rng = self._rig, self._rng
        level = rng.choice(tuple(LEVELS))
        rig.command(commands.SetNext(level, team=f"Team {self._result.runs.total()}"))
        self._wake() if rig.snapshot.config.prop.sleeps else rig.press("front")
        assert (rig.snapshot.status, rig.snapshot.record.opening.level) == ("running", level)
        rules = rig.snapshot.rules
        while visitors.step(rig, rng):
            dice = rng.random()
            if dice < 0.15:
                self._fault(rng.choice(FAULTS))
            elif dice < 0.2:
                visitors.mash(rig, rng, 2)
            elif dice < 0.3:
                with suppress(NotNow):
                    rig.command(rng.choice(MEDDLING))
            elif dice < 0.32:
                self._change_the_rules()
        assert rig.snapshot.rules == rules
        rig.advance(rng.uniform(1, 60))
        rig.command(commands.Reset())
        rig.advance(rng.uniform(1, 900))
        self._result.runs[level] += 1
        self._stored = min(HISTORY, self._stored + 1)

    def _wake(self):
        rig = self._rig
        visitors.mash(rig, self._rng, 2)
        assert (rig.snapshot.activity, any(rig.board.led_bytes), rig.display()) == ("asleep", False, "")
        rig.close_input("wake")
        rig.advance(3)
        self._result.chores["wakings"] += 1

    def _change_the_rules(self):
        rng = self._rng
        game = {"time": f"{rng.randint(10, 20)}m", "strike_lockout": rng.choice((None, "5s"))}
        book = {} if self._rig.prop.playing else {"book": {"seed": rng.getrandbits(32)}}
        self._change({"game": game, **book})

    def _change(self, changes):
        write_atomically(self._config_file, edited(self._config_file.read_text(), changes).encode())
        self._rig.command(Reconfigure(load_config(self._config_file)))
        self._result.chores["settings"] += 1

    def _fault(self, kind):
        rig, rng = self._rig, self._rng
        if kind == "display":
            rig.board.unplug_display()
            rig.advance(rng.uniform(1, 60))
            rig.board.plug_display()
        elif kind == "stuck":
            rig.press("back", 30)
        elif kind == "noise":
            for _ in range(100):
                rig.press("front", 0.001)
                rig.advance(0.015)
        elif kind == "clock":
            rig.wall_offset += rng.uniform(-1e6, 1e6)
        else:
            setattr(rig.board, kind, True)
            rig.advance(rng.uniform(1, 60))
            setattr(rig.board, kind, False)
        rig.advance(3)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        result = run(Path(folder), int(sys.argv[1]) if len(sys.argv) > 1 else 30, report=print)
    # Bounded caches fill during the first days, so the second half is what must be flat.
    settled = result.blocks[len(result.blocks) // 2 :]
    growth = settled[-1] / settled[0] - 1
    for name in ("runs", "faults", "chores"):
        counts = getattr(result, name)
        print(f"{counts.total():,} {name}: {', '.join(f'{n:,} {kind}' for kind, n in counts.most_common())}.")
    print(f"Memory changed by {growth:+.2%} over the second half.")
    sys.exit(growth > 0.01)
