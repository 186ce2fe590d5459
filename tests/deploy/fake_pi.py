"""A Pi in a folder, with the installer's commands recorded instead of run."""

import re

from colocube_firmware.cli import restore
from colocube_firmware.tools.doctor.needs import BOOT_CONFIG
from deploy.installer.boot import CMDLINE
from deploy.installer.settings import CONFIG
from deploy.installer.system import System
from tests.hardware.fake_pi import PI_4, lay_out, put

OWNERS_BOOT = "dtparam=audio=on\n[cm4]\notg_mode=1\n"
OWNERS_CMDLINE = "console=tty1 rootwait\n"
SPI = '[cube]\ndriver = "spi"\n'


class FakePi(System):
    def __init__(self, root, revision=PI_4, toml=None, **options):
        super().__init__(lay_out(root, revision), **options)
        self.commands, self.asked, self.failing = [], [], None
        self.python_says, self.on_restart = {}, lambda: None
        self.nmcli = {"device": "ethernet\nwifi", "wifi": "enabled"}
        self.properties = {"MainPID": "77", "StatusText": "Running", "ActiveState": "active"}
        for path, text in {
            BOOT_CONFIG: OWNERS_BOOT,
            CMDLINE: OWNERS_CMDLINE,
            "run/systemd/system": "",
            "usr/bin/nmcli": "",
        }.items():
            put(root, path, text.encode())
        if toml is not None:
            self.configure(toml)

    def configure(self, toml):
        put(self.root, CONFIG, toml.encode())

    def files(self):
        paths = (
            path for path in self.root.rglob("*") if not re.search("colocube/releases|backups", str(path))
        )
        return {
            path: path.readlink() if path.is_symlink() else path.read_bytes()
            for path in paths
            if path.is_symlink() or path.is_file()
        }

    def ran(self, words):
        return [command for command in self.commands if words in command]

    def sleep(self, seconds):
        pass

    def ask(self, *command):
        self.asked.append(" ".join(command))
        if command[0] == "systemctl":
            return self.properties[command[3].removeprefix("--property=")]
        if command[0] == "nmcli":
            return self.nmcli[command[-1]]
        if command[0].endswith("/python"):
            return next((said for word, said in self.python_says.items() if word in " ".join(command)), "")
        return {"-s": "prop", "-I": "192.0.2.7 fe80::1"}.get(command[1], "")

    def _call(self, words):
        self.commands.append(" ".join(words))
        if words[:2] == ["systemctl", "restart"]:
            self.on_restart()
        if words[1:2] == ["restore"]:
            restore.command.main(words[2:], standalone_mode=False)
        return int(self.failing is not None and self.failing in self.commands[-1])
