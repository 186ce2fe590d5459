"""Props with something to lose, and backups of them."""

import io
import zipfile
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from colocube_firmware.config import load_config
from colocube_firmware.store.backup import write_backup
from colocube_firmware.store.history import History
from colocube_firmware.store.restore import restore_stopped
from tests.firmware.harness import do, make_rig


@dataclass
class Card:
    folder: Path

    @property
    def config_file(self):
        return self.folder / "config.toml"

    @property
    def state_dir(self):
        return self.folder / "state"

    @property
    def config(self):
        return load_config(self.config_file)

    def boot(self):
        return closing(make_rig(self.config_file.read_text(), self.state_dir))

    def runs(self):
        return History(self.state_dir / "colocube.db").runs(1000)

    def theme(self):
        return {file.name: file.read_bytes() for file in (self.state_dir / "theme").glob("*")}

    def contents(self):
        return self.config_file.read_text(), [run["id"] for run in self.runs()], self.theme()

    def backup(self):
        with io.BytesIO() as target, TemporaryDirectory() as scratch:
            write_backup(target, self.config_file, self.state_dir, Path(scratch))
            return target.getvalue()

    def restore(self, data):
        return restore_stopped(io.BytesIO(data), self.state_dir, self.config_file)


def card(folder, toml="", runs=1, theme=None):
    """Its last run is solved and still on the prop."""
    made = Card(folder)
    (made.state_dir / "theme").mkdir(parents=True)
    made.config_file.write_text(toml)
    for name, data in (theme or {}).items():
        (made.state_dir / "theme" / name).write_bytes(data)
    with made.boot() as rig:
        for _ in range(runs):
            do(rig, "start")
            do(rig, "solve")
    return made


def members(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def zipped(files):
    """A file that is None is left out."""
    with io.BytesIO() as target:
        with zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, data in files.items():
                if data is not None:
                    archive.writestr(name, data)
        return target.getvalue()
