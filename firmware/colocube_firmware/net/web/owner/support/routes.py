"""When something is wrong: what the help page shows, and one zip of it with no secret in it."""

import asyncio
import io
import platform
import time
from contextlib import suppress
from importlib.metadata import version
from typing import Any
from weakref import WeakKeyDictionary
from zipfile import ZIP_DEFLATED, ZipFile

from aiohttp import hdrs, web

from colocube_firmware.common.errors import BadInput
from colocube_firmware.common.words import (
    ENGLISH,
    Text,
    say,
)
from colocube_firmware.config import BadConfig, load_config
from colocube_firmware.config.describe import settings_in_force
from colocube_firmware.model.faults import CODES
from colocube_firmware.net.link import Link
from colocube_firmware.net.web.context import DOCTOR, LINK, SIMULATED
from colocube_firmware.net.web.helper import Helper
from colocube_firmware.net.web.owner.support.advice import advice_for
from colocube_firmware.net.web.owner.support.secrets import Secrets
from colocube_firmware.net.web.reader import language_of
from colocube_firmware.store.backup import add_text

_STAMP = len("2000-01-01 00:00:00 ")
_EXAMINING: WeakKeyDictionary[Link, asyncio.Future[Any]] = WeakKeyDictionary()


async def _summary(request: web.Request) -> web.Response:
    link = request.app[LINK]
    return web.json_response(
        await asyncio.to_thread(_summarise, link, await _secrets(link), language_of(request))
    )


async def _findings(request: web.Request) -> web.Response:
    findings = await _examine(request.app, await _secrets(request.app[LINK]), language_of(request))
    return web.json_response({"findings": findings})


async def _zip(request: web.Request) -> web.Response:
    link = request.app[LINK]
    secrets = await _secrets(link)
    findings = await _examine(request.app, secrets, ENGLISH)
    body = await asyncio.to_thread(_pack, link, secrets, findings)
    name = f"colocube-support-{time.strftime('%Y%m%d-%H%M')}.zip"
    headers = {hdrs.CONTENT_DISPOSITION: f'attachment; filename="{name}"'}
    return web.Response(body=body, content_type="application/zip", headers=headers)


ROUTES = {
    ("GET", "/api/support"): _zip,
    ("GET", "/api/support/summary"): _summary,
    ("GET", "/api/support/findings"): _findings,
}


async def _secrets(link: Link) -> Secrets:
    configs = list(link.configs_seen)

    def gather() -> Secrets:
        with suppress(BadInput):  # the doctor reads the file, which may be ahead of what is in force
            try:
                configs.append(load_config(link.config_file))
            except BadConfig as error:
                configs.append(error.salvaged)
        return Secrets(configs)

    return await asyncio.to_thread(gather)


async def _examine(app: web.Application, secrets: Secrets, language: str) -> list[dict[str, Any]]:
    """The doctor knocks at the room's doors, so all who ask meanwhile share one visit."""
    link = app[LINK]
    if link not in _EXAMINING or _EXAMINING[link].done():
        visit = asyncio.to_thread(app[DOCTOR], link.config_file, link.state_dir, app[SIMULATED])
        _EXAMINING[link] = asyncio.ensure_future(visit)
    try:
        findings = await asyncio.shield(_EXAMINING[link])
    except Exception as error:  # the rest of the zip is needed most when even the doctor fails
        findings = [("Doctor", Text("The checks stopped: {cause}", cause=repr(error)), False)]
    return [
        {"what": say(what, language), "seen": secrets.masked(say(seen, language)), "ok": ok}
        for what, seen, ok in findings
    ]


def _summarise(link: Link, secrets: Secrets, language: str) -> dict[str, Any]:
    return {
        "version": version("colocube"),
        "system": f"Python {platform.python_version()} on {platform.platform()}",
        "faults": [
            {
                "part": part,
                "code": CODES.get(part),
                "message": secrets.masked(say(text, language)),
                "advice": say(advice_for(part), language),
            }
            for part, text in link.snapshot.faults.items()
        ],
        "log": [_masked_line(line, secrets) for line in link.recent_log()],
    }


def _masked_line(line: str, secrets: Secrets) -> str:
    """A mask in the time would tell which number is a secret."""
    stamp = _STAMP if line[:4].isdecimal() and line[_STAMP - 4 : _STAMP - 3] == ":" else 0
    return line[:stamp] + secrets.masked(line[stamp:])


def _pack(link: Link, secrets: Secrets, findings: list[dict[str, Any]]) -> bytes:
    summary, snapshot = _summarise(link, secrets, ENGLISH), link.snapshot
    faults = [
        f"{fault['code'] or '':5} {fault['part']}: {fault['message']}\n      {fault['advice']}"
        for fault in summary["faults"]
    ]
    files = {
        "version.txt": [
            f"Colocube {summary['version']}",
            summary["system"],
            f"Made at {time.strftime('%Y-%m-%d %H:%M:%S %z')} by the prop's clock.",
            f"The prop is {snapshot.status}, and its activity is {snapshot.activity}.",
        ],
        "findings.txt": [f"{'ok' if f['ok'] else 'FAIL':5} {f['what']:12} {f['seen']}" for f in findings],
        "faults.txt": faults or ["No faults."],
        "log.txt": summary["log"],
        **_from_the_helper(Helper(link.state_dir), secrets),
        # A secret may also stand under an open key, as the reveal code may in a message to the room.
        "settings.toml": [
            _masked_setting(line, secrets) for line in settings_in_force(snapshot.config).split("\n")
        ],
    }
    with io.BytesIO() as buffer:
        with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
            for name, lines in files.items():
                add_text(archive, name, "".join(f"{line}\n" for line in lines))
        return buffer.getvalue()


def _from_the_helper(helper: Helper, secrets: Secrets) -> dict[str, list[str]]:
    """Not its networks, whose names and password are the owner's business."""
    if (status := helper.status()) is None:
        return {}
    return {
        "earlier-log.txt": [_masked_line(line, secrets) for line in helper.earlier_log()],
        "system.txt": [
            secrets.masked(f"{key}: {status[key]}") for key in ("version", "previous", "network", "job")
        ],
    }


def _masked_setting(line: str, secrets: Secrets) -> str:
    """Only in texts: a mask over a number that is usual there would tell which number is a secret."""
    name, quote, rest = line.partition('"')
    return name + quote + secrets.masked(rest)
