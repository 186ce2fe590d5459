"""Takes one request at a time, and keeps the status file that the service reads."""

import json
import subprocess
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from colocube_firmware.common.disk import Draft
from colocube_firmware.common.errors import Failure

from ..installer import boot, host, hotspot, release
from ..installer.attempt import UNFINISHED
from ..installer.install import HELPER_HOME, NeedsRoot, way_back
from ..installer.system import System
from . import Refused, boot_drive, requests, upload
from .network import Network

STATUS = f"{HELPER_HOME}/status.json"
EARLIER_LOG = f"{HELPER_HOME}/earlier.log"

_LOOK_SECONDS = 10
# Such a job is done at the next boot.
_POWER = {"restart": "reboot", "shut_down": "poweroff"}
_OWN_INSTALLER = release.SOURCE / "deploy/install.sh"


class Helper:
    def __init__(self, system: System) -> None:
        self._system, self._network = system, Network(system)
        self._status: dict[str, Any] = {"job": None}
        self._next_look = 0.0

    def begin(self) -> None:
        system = self._system
        with suppress(ValueError):
            self._status = json.loads(system.read(STATUS) or "")
        if (job := self._status["job"]) and job["state"] == "working":
            arrived = job["do"] in _POWER or self._status["version"] != release.linked(system)
            job.update(
                state="done" if arrived else "failed", error=None if arrived else "interrupted", step=None
            )
            with suppress(OSError):
                upload.discard(system)
        with suppress(OSError, Failure):
            boot_drive.obey_reset(system)
        self._look()
        boot_drive.write_note(system)
        log = ("--boot=-1", "--unit=colocube*", "--lines=300", "--no-pager", "--no-hostname", "--quiet")
        self._write(EARLIER_LOG, system.ask("journalctl", *log))

    def turn(self, clock: Callable[[], float]) -> None:
        if self._system.has(requests.REQUEST):
            self._take(self._system.root / requests.REQUEST)
        elif clock() >= self._next_look:
            self._network.watch(self._network.link(), clock())
            self._look()
            self._next_look = clock() + _LOOK_SECONDS

    def _take(self, file: Path) -> None:
        request = requests.read(file)
        name, action = request.get("id"), request.get("do")
        self._status["job"] = {
            "id": name if requests.is_id(name) else None,
            "do": action if requests.is_known(action) else None,
        }
        self._report(state="working", step=None, error=None, detail="")
        file.unlink(missing_ok=True)  # after that, so that the service never sees neither
        booted_with = boot.in_force(self._system)
        try:
            if not requests.is_valid(request):
                raise Refused("bad_request")
            self._do(request)
        except (Failure, OSError) as error:
            code = error.code if isinstance(error, Refused) else "failed"
            outcome = {"state": "failed", "error": code, "detail": str(error)}
        else:
            outcome = {"state": "working" if action in _POWER else "done"}
        print(self._status["job"]["do"], *outcome.values())
        self._status["job"].update(outcome, step=None)
        self._look()
        boot_drive.write_note(self._system)
        if outcome["state"] == "done" and boot.in_force(self._system) != booted_with:
            self._system.run("systemctl", "reboot")

    def _do(self, request: dict[str, Any]) -> None:
        match request["do"]:
            case "restart" | "shut_down":
                self._system.run("systemctl", _POWER[request["do"]])
            case "name":
                host.rename(self._system, request["name"])
            case "wifi":
                self._network.join(request["ssid"], request["password"])
            case "hotspot":
                self._network.offer(hotspot.Hotspot(request["ssid"], request["password"], request["always"]))
            case "clock":
                self._system.run("date", f"--set=@{request['time']:.3f}")
            case "update":
                self._update()
            case "go_back":
                self._install(_OWN_INSTALLER, "--rollback")
            case "wiring":
                self._install(_OWN_INSTALLER, "--wiring")

    def _update(self) -> None:
        self._report(step="checking")
        try:
            installer = upload.unpack(self._system)
            self._report(step="installing")
            self._install(installer)
        finally:
            upload.discard(self._system)

    def _install(self, installer: Path, *options: str) -> None:
        with TemporaryFile("w+", errors="replace", dir=self._system.root / "run") as output:
            command = ["sh", str(installer), "--unattended", *options]
            with subprocess.Popen(command, stdout=output, stderr=output) as process:
                while process.poll() is None:
                    if self._status["job"]["step"] and self._system.has(UNFINISHED):
                        self._report(step="starting")
                    self._system.sleep(0.2)
            output.seek(0)
            said = "".join(output.readlines()[-30:])
        if self._system.has(UNFINISHED):  # it was killed
            self._system.run("sh", installer, "--recover")
        if process.returncode:
            raise Refused("needs_root" if process.returncode == NeedsRoot.exit_status else "failed", said)

    def _look(self) -> None:
        link, own = self._network.link(), hotspot.read(self._system)
        self._status |= {
            "version": release.linked(self._system),
            "previous": way_back(self._system),
            "network": link.kind,
            "wifi": self._network.ssid(link),
            "hotspot": own and own._asdict(),
        }
        self._write(STATUS, json.dumps(self._status))

    def _report(self, **job: str | None) -> None:
        self._status["job"].update(job)
        self._write(STATUS, json.dumps(self._status))

    def _write(self, path: str, text: str) -> None:
        """Only what is new, to spare the card. A full one must not stop the hotspot."""
        if self._system.read(path) != text:
            with suppress(OSError):
                Draft(self._system.root / path, text.encode(), 0o644).publish()
