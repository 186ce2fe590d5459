"""The prop as someone beside it has it: its display, its buttons, and its API with the owner's password."""

import asyncio
import json
import tomllib
from urllib.request import Request, urlopen

import aiohttp

from tests.rigs.card.machine import eventually

CONFIG, CURRENT = "/etc/colocube/config.toml", "/opt/colocube/current"
UNFINISHED = "/var/backups/colocube-unfinished.json"


class Prop:
    def __init__(self, machine):
        self.machine, self.site, self._headers = machine, f"http://127.0.0.1:{machine.port}", {}

    def config(self):
        return tomllib.loads(self.machine.sh(f"cat {CONFIG}"))

    def comes_up(self):
        self.machine.until(f"test -e {CONFIG} && systemctl is-active colocube")
        self._headers = {"Authorization": f"Bearer {self.config()['web']['owner_token']}"}
        return eventually(lambda: self.look("/api/state"), "the console")

    def api(self, path, body=None):
        kind = "application/octet-stream" if isinstance(body, bytes) else "application/json"
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        with urlopen(
            Request(self.site + path, data, self._headers | {"Content-Type": kind}), timeout=120
        ) as answer:
            return json.load(answer)

    def look(self, path):
        try:
            return self.api(path)
        except OSError:
            return None

    def status(self):
        """The helper's own word, which is there even while the service is not."""
        return json.loads(self.machine.sh("cat /var/lib/colocube-helper/status.json"))

    def ask(self, do, **details):
        return self.outcome(self.api(f"/api/system/{do}", details)["job"]["id"])

    def outcome(self, job):
        def ended():
            last = self.status()["job"]
            return last and last["id"] == job and last["state"] != "working" and last

        last = eventually(ended, "the helper")
        return last["error"] or last["state"]

    def update(self, data):
        job = self.api("/api/system/update", data)["job"]["id"]
        self.press("front")
        return job

    def press(self, button):
        return self.api(f"/sim/press/{button}", {})

    def display(self):
        async def read():
            async with aiohttp.ClientSession(headers=self._headers) as session:
                live = await session.ws_connect(f"{self.site}/sim/live")
                return (await live.receive_json())["prop"]["digits"]["text"]

        return asyncio.run(read())

    def play(self):
        """Presses what the console advises, as its second begins, until the run is over."""

        async def follow():
            async with aiohttp.ClientSession(headers=self._headers) as session:
                live, waited = await session.ws_connect(f"{self.site}/api/console"), False
                while (told := await live.receive_json())["state"]["status"] == "running":
                    answer = (told["coach"] or {}).get("answer") or {}
                    if waited and answer.get("wait") == 0:
                        await session.post(f"{self.site}/sim/press/{answer['half']}")
                    waited = bool(answer.get("wait"))
                return told["state"]

        return asyncio.run(follow())

    def all_it_has(self):
        return self.machine.sh(f"readlink {CURRENT}; cat {CONFIG}"), self.api("/api/runs")
