"""Kills the service while it plays, saves settings and restores.

Usage: python -m tests.rigs.kills [KILLS [SEED]]
"""

import random
import sys
import tempfile
import time
from pathlib import Path
from urllib.request import Request, urlopen

from tests.firmware.harness import Sim
from tests.rigs.ledger import AIMS, CONFIG, TOKEN, Ledger


def run(folder, kills, seed=0):
    def press(half):
        urlopen(Request(f"{url}/sim/press/{half}", b"", {"Authorization": f"Bearer {TOKEN}"})).close()

    rng, start_takes = random.Random(), 0.0
    ledger = Ledger(rng, folder, press)
    (folder / "config.toml").write_text(CONFIG.format(host="127.0.0.1"))
    for kill in range(kills + 1):
        rng.seed(f"{seed} {kill}")  # afresh, as the machine's speed decides how much was drawn before
        began = time.monotonic()
        with Sim(folder, None, patient=True) as sim:
            if 0 < kill < kills and rng.random() < 0.15:
                time.sleep(rng.uniform(0, start_takes))
                ledger.cut_in["start"] += 1
                continue
            url = sim.url
            ledger.connect(url.removeprefix("http://"))
            start_takes = time.monotonic() - began
            ledger.audit()
            if kill < kills:
                ledger.work_until_cut(AIMS[kill % len(AIMS)], sim.process.kill)
    assert not list((folder / "state").glob("*damaged*"))
    return ledger


if __name__ == "__main__":
    kills = int(sys.argv[1]) if len(sys.argv) > 1 else 200
    seed = int(sys.argv[2]) if len(sys.argv) > 2 else 0
    with tempfile.TemporaryDirectory() as folder:
        summary = run(Path(folder), kills, seed).summary()
    print(f"{kills:,} kills. The config loaded each time, and the lock was open only with cause.\n{summary}")
