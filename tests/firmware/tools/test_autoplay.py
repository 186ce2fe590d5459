from types import SimpleNamespace

import pytest

from colocube_firmware.model.commands import Start
from colocube_firmware.model.levels import LEVELS
from colocube_firmware.tools import autoplay
from tests.firmware.harness import make_rig


class Over(Exception):
    pass


class RigLink:
    def __init__(self, rig):
        self._rig = rig

    @property
    def snapshot(self):
        return self._rig.snapshot

    def now(self):
        return self._rig.now

    async def sleep(self, seconds):
        self._rig.advance(seconds)
        if self.snapshot.run.over:
            raise Over


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seed", [1, 2])
async def test_autoplay_solves_without_a_strike(monkeypatch, level, seed):
    rig = make_rig(f'[prop]\nlevel = "{level}"\n[game]\nseed = {seed}\n[book]\nseed = 41')
    rig.command(Start())
    link = RigLink(rig)
    monkeypatch.setattr(autoplay, "asyncio", SimpleNamespace(sleep=link.sleep))
    with pytest.raises(Over):
        await autoplay._play(link, rig.board)
    record = rig.snapshot.record
    assert (record.opening.level, record.run.status, record.run.strikes) == (level, "solved", 0)
