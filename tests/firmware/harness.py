"""Ways to play the prop in tests: on virtual time, with or without its network, or as a real process."""

import re
import subprocess
import sys
import time
from contextlib import closing, contextmanager

from colocube_engine import soonest
from colocube_firmware.config import parse_config
from colocube_firmware.model.commands import parse_command
from colocube_firmware.service.network import Network
from colocube_firmware.store.history import History
from colocube_firmware.tools.rig import Rig
from tests import patience
from tests.patience import PATIENCE

COLOCUBE = [sys.executable, "-m", "colocube_firmware"]


def make_rig(toml="", state_dir=None, **options):
    """A prop that has shown its first frame. `rig.news` collects its events."""
    return _booted(Rig(parse_config(toml), state_dir, **options))


def _booted(rig):
    rig.news = []
    rig.loop.listeners.append(lambda snapshot, news: rig.news.extend(news))
    rig.advance(0)
    return rig


def state(rig):
    return rig.snapshot.json(rig.now)


def do(rig, name, **arguments):
    rig.command(parse_command(name, arguments))
    return state(rig)


def press_option(rig, option):
    """Make one of the solver's presses, and let its cue pass."""
    if rig.snapshot.run.game.timed:
        rig.wait_for(option.second)
    rig.press(option.half)
    rig.advance(1)


def best_move(rig):
    """After a moment's thought, and once presses count."""
    rig.advance(1.6 + rig.snapshot.run.deaf_for(rig.now))
    press_option(rig, soonest(rig.snapshot.run, rig.now, lead=1.01).option)


def solve(rig):
    while rig.snapshot.status == "running":
        best_move(rig)


def hold_both(rig, seconds, gap=0.05):
    rig.board.set_button("front", True)
    rig.advance(gap)
    rig.press("back", seconds + 0.05)
    rig.board.set_button("front", False)
    rig.advance(0.5)


@contextmanager
def networked(rig, *parts, config_file=None):
    """Run network parts in their real thread, on a rig with a state_dir. Yields the lines that they log."""
    log, failures = [], []
    history = History(rig.writer.path, rig.writer.found_damage)
    with closing(
        Network(rig.loop, rig.post, history, log.append, failures.append, config_file, log.copy)
    ) as network:
        network.start(parts)
        assert network.ready.wait(PATIENCE)
        if failures:
            raise failures[0]
        yield log


def eventually(check, timeout=PATIENCE):
    """Wait for another thread or process. The timeout only bounds a failure."""
    deadline = time.monotonic() + timeout
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return result


def colocube(*arguments, **options):
    """The timeout only bounds a failure: the benchmark takes two minutes on a crowded machine."""
    return subprocess.run(
        [*COLOCUBE, *map(str, arguments)], capture_output=True, text=True, timeout=5 * PATIENCE, **options
    )


class Sim:
    """`colocube sim` as a process. Its config, state and log are in `folder`, so a second one picks up."""

    def __init__(self, folder, toml="", *arguments, port=0, patient=False, **options):
        folder.mkdir(parents=True, exist_ok=True)
        if toml is not None:
            (folder / "config.toml").write_text(toml)
        self._log = folder / "sim.log"
        program = [sys.executable, "-P", patience.__file__] if patient else COLOCUBE
        command = [*program, "sim", "--no-browser", "--port", str(port), *arguments]
        command += ["--config", folder / "config.toml", "--state-dir", folder / "state"]
        with self._log.open("w") as log:
            self.process = subprocess.Popen(command, stdout=log, stderr=subprocess.STDOUT, **options)

    def log(self):
        return self._log.read_text()

    @property
    def url(self):
        def printed():
            assert self.process.poll() is None, self.log()
            return re.search(r"http://127\.0\.0\.1:\d+", self.log())

        return eventually(printed)[0]

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()


def power_cut(rig, wall=None):
    """The prop as it boots after a cut. Stopping saves nothing of its own, so it stands in for one."""
    rig.close()
    wall = rig.wall_offset + rig.now if wall is None else wall
    again = Rig(rig.snapshot.config, rig.writer.path.parent, wall, seed=int(rig.now))
    return _booted(again)
