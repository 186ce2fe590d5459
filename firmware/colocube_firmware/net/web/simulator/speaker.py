"""What the simulator's page needs to stand in for the speaker."""

from typing import Any

from aiohttp import web

from colocube_firmware.config.sound import USB
from colocube_firmware.net.web.context import LINK
from colocube_firmware.net.web.sound_files import sound_file
from colocube_firmware.prop.snapshot import Snapshot
from colocube_firmware.prop.soundtrack import soundtrack
from colocube_firmware.render.cues import Cue
from colocube_firmware.render.sounds import LOOP
from colocube_firmware.render.sounds.mixer import TRACKS, gain


def message(snapshot: Snapshot) -> dict[str, Any] | None:
    if snapshot.config.sound.device != USB:  # that is a real device, even here
        return None
    track = soundtrack(snapshot)
    return {
        "cues": [(number, name, name and TRACKS.get(name)) for number, name in track.cues],
        "own": track.own,
        "loop": track.loop,
        "gain": gain(track.volume),
        "loop_gain": gain(track.loop_volume),
    }


async def sound(request: web.Request) -> web.StreamResponse:
    if (name := request.match_info["name"]) not in (*Cue, LOOP):
        raise web.HTTPNotFound
    return await sound_file(request.app[LINK], name, own=request.match_info["whose"] == "own")
