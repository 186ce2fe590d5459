"""The System page's routes. A change is answered at once, and `GET /api/system` tells how it goes."""

import asyncio
import time
from collections.abc import AsyncIterator
from importlib.metadata import version

from aiohttp import web

from colocube_firmware.common.addresses import HOTSPOT_ADDRESS, own_addresses
from colocube_firmware.common.words import Text
from colocube_firmware.net.web.arguments import arguments
from colocube_firmware.net.web.context import LINK, SIMULATED
from colocube_firmware.net.web.helper import HOTSPOT_PHONES
from colocube_firmware.net.web.local_name import LOCAL_NAME, host_name
from colocube_firmware.net.web.owner.system import upload
from colocube_firmware.net.web.owner.system.failures import why_it_failed
from colocube_firmware.net.web.owner.system.jobs import JOBS, Jobs
from colocube_firmware.net.web.owner.system.requests import REQUESTS
from colocube_firmware.net.web.owner.system.wiring import Wiring
from colocube_firmware.net.web.reader import worded_response
from colocube_firmware.net.web.refusals import Refusal

_IN_THE_SIMULATOR = Text(
    "The simulator leaves your computer alone, so it can't change the name, Wi-Fi, hotspot or clock, and "
    "can't update, restart or shut down. On a real prop, this page does all that."
)
_NO_HELPER = Text(
    "This prop was set up without Colocube's system helper, so this page can't change its name, Wi-Fi, "
    "hotspot or clock, and can't update, restart or shut it down. A card made from the release's zip has it."
)


async def in_the_background(app: web.Application) -> AsyncIterator[None]:
    jobs = app[JOBS] = Jobs(app[LINK])
    tasks = [asyncio.create_task(work) for work in (jobs.pick_up(), Wiring(app[LINK], jobs).keep_up())]
    yield
    jobs.close()
    for task in tasks:
        task.cancel()


async def _overview(request: web.Request, code: int = 200, **more: object) -> web.Response:
    app = request.app
    told: dict[str, object] = {
        **more,
        "name": await app[LOCAL_NAME].now(),
        "host_name": host_name(),
        "addresses": await asyncio.to_thread(own_addresses),
        "time": time.time(),
        "playing": app[LINK].snapshot.status in ("running", "paused"),
    }
    if (status := await app[JOBS].status()) is None:
        why = _IN_THE_SIMULATOR if app[SIMULATED] else _NO_HELPER
        told |= dict.fromkeys(("previous", "network", "wifi", "hotspot", "job"))
        return worded_response(request, told | {"version": version("colocube"), "unavailable": why})
    hotspot, job = status["hotspot"], status["job"]
    told |= status | {
        "unavailable": None,
        "hotspot": hotspot and hotspot | {"address": HOTSPOT_ADDRESS, "phones": HOTSPOT_PHONES},
        "job": job and job | {"words": why_it_failed(job)},
        "largest_update": upload.LARGEST,
    }
    return worded_response(request, told, status=code)


async def _ask(request: web.Request) -> web.Response:
    do, jobs = request.match_info["do"], request.app[JOBS]
    details = REQUESTS[do](await arguments(request), request.app[LINK].config)
    if do == "go_back" and (status := await jobs.status()) and not status["previous"]:
        raise Refusal(409, Text("There is no earlier version to go back to."))
    await jobs.reserve(do)
    await jobs.start(**details)
    return await _overview(request, 202, **({"new_name": details["name"]} if do == "name" else {}))


async def _update(request: web.Request) -> web.Response:
    jobs = request.app[JOBS]
    await jobs.reserve("update", "uploading")
    try:
        await upload.receive(request, jobs.helper.upload)
    except BaseException:
        jobs.give_up()
        raise
    await jobs.start()
    return await _overview(request, 202)


async def _cancel(request: web.Request) -> web.Response:
    await request.app[JOBS].cancel_update()
    return await _overview(request)


ROUTES = {
    ("GET", "/api/system"): _overview,
    ("POST", "/api/system/update"): _update,
    ("DELETE", "/api/system/update"): _cancel,
    ("POST", f"/api/system/{{do:{'|'.join(REQUESTS)}}}"): _ask,
}
