"""A prop as the card installs it, under a folder that stands for the root, with the helper played by hand."""

import json
from contextlib import contextmanager

from colocube_firmware.common.disk import write_atomically
from tests.firmware.harness import eventually
from tests.firmware.net.web.serving import BOTH_TOKENS, served

STATE = "var/lib/colocube"
HOTSPOT = {"ssid": "Colocube-k3f9", "password": "abcd-efgh-jkmn", "always": False}


class Helper:
    def __init__(self, root):
        self.request, self.upload = root / "run/colocube/request.json", root / STATE / "update"
        self._file = root / "var/lib/colocube-helper/status.json"
        for path in (self.request, self.upload, self._file):
            path.parent.mkdir(parents=True, exist_ok=True)
        self.status = {"version": "1.1.0-a", "previous": None, "network": "wifi", "wifi": "Home"}
        self.tell(hotspot=HOTSPOT, job=None)

    def tell(self, **changes):
        self.status |= changes
        write_atomically(self._file, json.dumps(self.status).encode())

    def take(self):
        """The next request, without its id."""
        eventually(self.request.exists)
        request = json.loads(self.request.read_text())
        self.request.unlink()
        job = {"id": request.pop("id"), "do": request["do"], "step": None, "error": None, "detail": ""}
        self.tell(job=job | {"state": "working"})
        return request

    def go_on(self, **changes):
        self.tell(job=self.status["job"] | changes)


def leave_unclaimed(root):
    (root / STATE).mkdir(parents=True, exist_ok=True)
    (root / STATE / "unclaimed").touch()


@contextmanager
def installed(root, toml=BOTH_TOKENS, **options):
    with served(root, toml, **{"sim": False, "state": STATE, **options}) as prop:
        yield prop
