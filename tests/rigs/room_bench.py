"""What the rigs for room software share: a broker, a prop beside it, and a place for their installs."""

import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from colocube_firmware.service.room_links import room_links
from tests.firmware.harness import make_rig, networked
from tests.firmware.net.room.mosquitto import PROGRAM, Mosquitto

ROOT = Path(__file__).parents[2]
INSTALLS = ROOT / "out" / "rigs"


@contextmanager
def running_broker():
    if not PROGRAM:
        sys.exit("This rig needs mosquitto.")
    with TemporaryDirectory(prefix="colocube-") as folder, closing(Mosquitto(Path(folder))) as broker:
        yield broker.start()


@contextmanager
def connected_prop(broker, toml=""):
    """On virtual time, so that the solver's presses needn't wait for their seconds."""
    with closing(make_rig(broker.toml + toml, broker.folder / "prop")) as rig, networked(rig, room_links):
        yield rig


@contextmanager
def process(*command, **options):
    child = subprocess.Popen(command, **options)
    try:
        yield child
    finally:
        child.kill()
        child.wait()
