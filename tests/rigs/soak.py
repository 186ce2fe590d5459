"""Virtual days of play with injected faults, in one process. Usage: python -m tests.rigs.soak [DAYS]"""

import gc
import random
import sys
import tempfile
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from colocube_engine import NotNow
from colocube_firmware.config import parse_config
from colocube_firmware.model import commands
from colocube_firmware.model.narration import log_line
from colocube_firmware.tools.rig import Rig
from tests.firmware import visitors

CONFIG = "[lock]\npin = 22\n[prop]\nhistory = 200"
MEDDLING = (commands.Hint(), commands.AddTime(30), commands.Forgive(), commands.Mute(), commands.Unmute())


class Result(NamedTuple):
    runs: int
    faults: dict
    blocks: list
    """Python's allocated memory blocks at the end of each day."""


def run(folder, days, hours=12, report=lambda text: None):
    rng, faults, blocks, runs = random.Random(30), {}, [], 0

    def listen(snapshot, news):
        for entry in news:
            assert log_line(entry)
            assert entry.json()
            if entry.type == "fault" and entry.event.message:
                faults[entry.event.part] = faults.get(entry.event.part, 0) + 1

    with closing(Rig(parse_config(CONFIG), folder)) as rig:
        rig.loop.listeners.append(listen)
        for day in range(1, days + 1):
            closing_time = rig.now + hours * 3600
            while rig.now < closing_time:
                _team(rig, rng)
                runs += 1
            assert rig.writer.flush()
            rig.advance(max(120, day * 86_400 - rig.now))
            assert not rig.snapshot.faults, rig.snapshot.faults
            gc.collect()
            blocks.append(sys.getallocatedblocks())
            report(f"day {day}: {runs} runs, {blocks[-1]} blocks")
    return Result(runs, faults, blocks)


def _team(rig, rng):
    rig.press("front")
    assert rig.snapshot.status == "running"
    while visitors.step(rig, rng):
        dice = rng.random()
        if dice < 0.15:
            _fault(rig, rng)
        elif dice < 0.2:
            visitors.mash(rig, rng, 2)
        elif dice < 0.3:
            with suppress(NotNow):
                rig.command(rng.choice(MEDDLING))
    rig.advance(rng.uniform(1, 60))
    assert rig.board.lock_level == (rig.snapshot.status != "solved")
    rig.command(commands.Reset())
    rig.advance(rng.uniform(1, 900))


def _fault(rig, rng):
    kind = rng.choice(["display", "stuck", "noise", "clock", "led_error", "buzzer_error", "low_voltage"])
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
    print(
        f"{result.runs} runs, faults {result.faults}; memory changed by {growth:+.2%} over the second half."
    )
    sys.exit(growth > 0.01)
