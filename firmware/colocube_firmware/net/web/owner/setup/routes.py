"""The first visit's routes. None changes a setting: the page sends what they give it to /api/settings."""

import asyncio
import re
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from aiohttp import web

from colocube_engine.modules import uses_book
from colocube_firmware.common.errors import BadInput, Failure
from colocube_firmware.common.words import Text
from colocube_firmware.config import Config
from colocube_firmware.model.levels import LEVELS, Level, section_of
from colocube_firmware.model.values import LEVEL, TIME
from colocube_firmware.net.web.arguments import arguments, query_value
from colocube_firmware.net.web.context import LINK
from colocube_firmware.net.web.owner.odds import tell_odds
from colocube_firmware.net.web.owner.setup.uses import uses
from colocube_firmware.net.web.owner.setup.wiring import guide, reward
from colocube_firmware.net.web.reader import worded_response
from colocube_firmware.prop import lining_up
from colocube_firmware.prop.pattern import EndChecks, ShowPattern, TryLock
from colocube_firmware.render.patterns import face_of
from colocube_firmware.store.swap import FIRST_VISIT_DONE

STEP_FILE = "first-visit-step"


async def _overview(request: web.Request) -> web.Response:
    link = request.app[LINK]
    config = link.config
    levels = {
        level: {
            "title": LEVELS[level].title,
            "suits": LEVELS[level].suits,
            "practice": LEVELS[level].practice,
            "for_children": LEVELS[level].for_children,
            "uses_book": uses_book(config.rules(level)),
            "section": section_of(level),
            "seconds": config.rules(level).time,
            "takes": _usual_minutes(config, level),
        }
        for level in LEVELS
    }
    choices = {"uses": uses(config), "levels": levels, "guide": guide(config), "reward": reward(config)}
    return worded_response(request, await asyncio.to_thread(_progress, link.state_dir) | choices)


def _usual_minutes(config: Config, level: Level) -> int | None:
    """None if the owner has made another game of the level, or left too little time for that."""
    minutes, rules, usual = LEVELS[level].takes, config.rules(level), Config().rules(level)
    same = (rules.modules, rules.wins) == (usual.modules, usual.wins)
    return minutes if minutes and same and 60 * minutes < rules.time else None


def _progress(state_dir: Path) -> dict[str, Any]:
    step = None
    with suppress(OSError):
        step = (state_dir / STEP_FILE).read_text("ascii", "replace")
    return {"done": (state_dir / FIRST_VISIT_DONE).exists(), "step": step}


async def _note_step(request: web.Request) -> web.Response:
    step = (await arguments(request)).get("step")
    if not (isinstance(step, str) and re.fullmatch("[a-z]{1,20}", step)):
        raise BadInput('step: give its name, such as "level".')
    try:
        await asyncio.to_thread((request.app[LINK].state_dir / STEP_FILE).write_text, step)
    except OSError as error:
        raise Failure(
            Text("The prop can't note which step you are at: {cause}.", cause=error.strerror)
        ) from None
    return web.json_response({})


async def _try_lock(request: web.Request) -> web.Response:
    if not isinstance(released := (await arguments(request)).get("open"), bool):
        raise BadInput("open: give true or false.")
    await request.app[LINK].command(TryLock(released))
    return web.json_response({})


async def _finish(request: web.Request) -> web.Response:
    try:
        await asyncio.to_thread((request.app[LINK].state_dir / FIRST_VISIT_DONE).touch)
    except OSError as error:
        raise Failure(
            Text("The prop can't note that the first steps are done: {cause}.", cause=error.strerror)
        ) from None
    return await _overview(request)


async def _odds(request: web.Request) -> web.Response:
    config = request.app[LINK].config
    level: Level = query_value(request, "level", LEVEL, config.prop.level)
    config = _with_time(config, level, query_value(request, "time", TIME, config.rules(level).time))
    return await tell_odds(request, config, level)


def _with_time(config: Config, level: Level, seconds: int) -> Config:
    section = section_of(level)
    return replace(config, **{section: replace(getattr(config, section), time=seconds)})


async def _showing(request: web.Request) -> web.Response:
    snapshot = request.app[LINK].snapshot
    selftest = snapshot.told if snapshot.activity == "selftest" else None
    return worded_response(request, {"activity": snapshot.activity, "selftest": selftest})


async def _stop_showing(request: web.Request) -> web.Response:
    await request.app[LINK].command(EndChecks(), wait_for_disk=False)
    return await _showing(request)


async def _pattern(request: web.Request) -> web.Response:
    answers = (await arguments(request)).get("answers", [])
    if not isinstance(answers, list):
        raise BadInput('answers: give a list of the choices so far, such as ["B", "cross"].')
    link = request.app[LINK]
    cube = link.config.cube
    asked = lining_up.question(cube, answers)
    await link.command(ShowPattern(asked), wait_for_disk=False)
    told: dict[str, Any] = {"question": asked.name, "face": asked.face, "of": lining_up.question_count(cube)}
    told["choices"] = [
        {"name": choice.name, "pixels": choice.draw().hex()}
        | ({"pixel_order": choice.cube.pixel_order} if lining_up.needs_saving(choice, cube) else {})
        for choice in asked.choices
    ]
    if not asked.choices:
        told["faces"] = {face: face_of(asked.picture, face).hex() for face in lining_up.faces_of(cube)}
        told["settings"] = {"cube": lining_up.settings(asked.cube)}
    return web.json_response(told)


ROUTES = {
    ("GET", "/api/setup"): _overview,
    ("POST", "/api/setup/done"): _finish,
    ("POST", "/api/setup/step"): _note_step,
    ("POST", "/api/setup/lock"): _try_lock,
    ("GET", "/api/setup/odds"): _odds,
    ("GET", "/api/setup/showing"): _showing,
    ("DELETE", "/api/setup/showing"): _stop_showing,
    ("POST", "/api/setup/pattern"): _pattern,
}
