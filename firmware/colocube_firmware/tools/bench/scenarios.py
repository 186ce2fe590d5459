"""Each scenario starts the service, does one thing to it, and yields figures by name."""

import asyncio
import random
import shutil
import time
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack
from dataclasses import dataclass, replace
from math import ceil
from pathlib import Path
from statistics import median

from colocube_engine.presses import CHANGEOVER
from colocube_engine.rules import MAX_STRIKES, MAX_TIME
from colocube_firmware.config import Config
from colocube_firmware.config.settings import GameSection, PropSection, WebSection
from colocube_firmware.config.sound import SoundSection
from colocube_firmware.model.levels import LEVELS, Level
from colocube_firmware.tools.bench.load import (
    back_up,
    consoles,
    fill_history,
    hear_speaker,
    stalled_disk,
    upload_music,
)
from colocube_firmware.tools.bench.subject import Subject, launch
from colocube_hardware.debounce import LOCKOUT

Figures = AsyncIterator[tuple[str, float]]

_WARM_UP = 10
_PAGES = ("/api/runs", "/api/runs/summary", "/api/scoreboard", "/api/runs/50/replay")


@dataclass(frozen=True)
class Bench:
    wiring: Config
    """Only its cube, display, buttons and buzzer are used: a benchmark opens no lock and calls no room."""
    folder: Path
    on_pi: bool
    seconds: float
    """How long each timed scenario lasts. Counts scale with it."""

    def config(self, leds: int = 320, speed: float = 1, level: Level = "full") -> Config:
        wiring = self.wiring
        body = replace(wiring.cube, body="panels" if leds == 320 else "budget", strip_length=0)
        return Config(
            prop=PropSection(history=1_000_000, level=level),
            game=GameSection(time=MAX_TIME, strikes=MAX_STRIKES, speeds=(speed,)),
            web=WebSection(port=0),
            cube=body,
            display=wiring.display,
            buttons=wiring.buttons,
            buzzer=wiring.buzzer,
        )

    @property
    def repeats(self) -> int:
        return max(1, min(15, round(self.seconds / 6)))


async def presses(bench: Bench) -> Figures:
    for name, leds, level in (
        ("64_leds", 64, "full"),
        ("320_leds", 320, "full"),
        ("bomb_64_leds", 64, "bomb"),
    ):
        async with launch(
            bench.config(leds, level=level), bench.folder / name, bench.on_pi, probed=True
        ) as subject:
            modules = len(LEVELS[level].modules)
            for _ in range(modules):
                await _press_for(subject, bench.seconds / modules)
                if (await subject.state())["status"] == "running":
                    await subject.command("solve_module")
                    await asyncio.sleep(CHANGEOVER if modules > 1 else 0)
        for figure in _press_figures(subject, name):
            yield figure


async def ticks(bench: Bench) -> Figures:
    """As fast a countdown as lasts the time, for more turns of the display to measure."""
    speed = max(0.25, min(4, (MAX_TIME - 10) / bench.seconds))
    async with launch(bench.config(speed=speed), bench.folder / "ticks", bench.on_pi, probed=True) as subject:
        await subject.command("start")
        bare = await asyncio.to_thread(_oversleeping, bench.seconds, 1 / speed)
    late = subject.readings["late"]
    tenth = max(1, len(late) // 10)
    yield "tick_late_p50_ms", 1000 * _percentile(late, 0.5)
    yield "tick_late_p99_ms", 1000 * _percentile(late, 0.99)
    yield "bare_timer_late_p50_ms", 1000 * _percentile(bare, 0.5)
    yield "bare_timer_late_p99_ms", 1000 * _percentile(bare, 0.99)
    yield "tick_drift_ms", 1000 * (median(late[-tenth:]) - median(late[:tenth]))


async def crowd(bench: Bench) -> Figures:
    """Presses and ticks with 50 consoles, one of which never reads, and a stalled disk."""
    folder = bench.folder / "crowd"
    async with (
        launch(bench.config(speed=4), folder, bench.on_pi, probed=True) as subject,
        AsyncExitStack() as load,
    ):
        await load.enter_async_context(consoles(subject, 50, deaf=1))
        load.enter_context(stalled_disk(folder / "state"))
        await _press_for(subject, bench.seconds / 2)
        half_way = subject.resident_mib()
        await _press_for(subject, bench.seconds / 2)
        resident = subject.resident_mib()
    for figure in _press_figures(subject, "crowded"):
        yield figure
    yield "tick_late_crowded_p99_ms", 1000 * _percentile(subject.readings["late"], 0.99)
    yield "resident_crowded_mib", resident
    yield "resident_crowded_growth_mib", resident - half_way


async def busy(bench: Bench) -> Figures:
    """Ticks while the owner takes backups, while they upload music, and while the speaker plays."""
    config, folder = bench.config(speed=4), bench.folder / "busy"
    fill_history(folder / "state", PropSection().history if bench.seconds >= 30 else 100)
    loads = [("backup", config, back_up), ("upload", config, upload_music)]
    if shutil.which("aplay"):
        loads.append(
            ("sound", replace(config, sound=SoundSection(speaker=True, device="null")), hear_speaker)
        )
    for name, config, load in loads:
        async with launch(config, folder, bench.on_pi, probed=True) as subject:
            await subject.command("start")
            end = time.monotonic() + bench.seconds
            while time.monotonic() < end:
                await load(subject)
            await subject.command("reset")
        yield f"tick_late_{name}_p99_ms", 1000 * _percentile(subject.readings["late"], 0.99)


async def weight(bench: Bench) -> Figures:
    starts = await _starts(bench, bench.folder / "weight", probed=True)
    yield "start_to_first_frame_ms", 1000 * median(s.readings["first_frame"][0] - s.began for s in starts)
    yield "start_to_ready_ms", 1000 * median(s.ready for s in await _starts(bench, bench.folder / "weight"))
    async with launch(bench.config(), bench.folder / "weight", bench.on_pi) as subject:
        span = min(20, bench.seconds)
        await asyncio.sleep(span / 10)
        yield "cpu_idle_percent", await subject.cpu_percent(span)
        await subject.command("sleep")
        await asyncio.sleep(span / 10)
        yield "cpu_asleep_percent", await subject.cpu_percent(bench.seconds)
        await subject.command("reset")
        async with consoles(subject, 1):
            await subject.get("/console")
            await subject.get("/api/runs")
            yield "cpu_idle_console_open_percent", await subject.cpu_percent(span)
            await subject.command("start")
            yield "cpu_run_console_open_percent", await subject.cpu_percent(span)
            yield "resident_console_open_mib", subject.resident_mib()


async def history(bench: Bench) -> Figures:
    """The two sizes take turns, since a shared machine's speed drifts by more than they differ."""
    sizes = (100, 100_000 if bench.seconds >= 30 else 1000)
    starts: dict[int, list[float]] = {runs: [] for runs in sizes}
    pages: dict[int, list[float]] = {runs: [] for runs in sizes}
    for runs in sizes:
        fill_history(bench.folder / f"history-{runs}" / "state", runs)
    for runs in sizes * (1 + bench.repeats):
        async with launch(bench.config(), bench.folder / f"history-{runs}", bench.on_pi) as subject:
            starts[runs].append(subject.ready)
            pages[runs] += [await _fetch_history(subject) for _ in range(3)]
    for runs in sizes:
        yield f"start_with_{runs}_runs_ms", 1000 * median(starts[runs][1:])
        yield f"history_pages_with_{runs}_runs_ms", 1000 * median(pages[runs])


SCENARIOS: dict[str, Callable[[Bench], Figures]] = {
    s.__name__: s for s in (presses, ticks, crowd, busy, weight, history)
}


async def _starts(bench: Bench, folder: Path, probed: bool = False) -> list[Subject]:
    subjects = []
    for _ in range(1 + bench.repeats):
        async with launch(bench.config(), folder, bench.on_pi, probed) as subject:
            subjects.append(subject)
    return subjects[1:]  # the first only fills the caches


async def _fetch_history(subject: Subject) -> float:
    began = time.monotonic()
    for page in _PAGES:
        await subject.get(page)
    return time.monotonic() - began


async def _press_for(subject: Subject, seconds: float) -> None:
    """Random presses, as close together as they count: messages, judgements, strikes and ignored ones."""
    rng, end = random.Random(0), time.monotonic() + seconds
    seen: set[tuple[object, ...]] = set()
    # On a crowded machine the time can be up before any press has got through.
    while time.monotonic() < end or len(seen) < 2:
        if (state := await subject.state())["status"] == "running":
            seen.add((state["run"], state["phase"], state["cube"], state["strikes"]))
        else:
            await subject.command("start")
        await asyncio.sleep(LOCKOUT + rng.uniform(0, 0.05))
        half = rng.choice(("front", "back"))
        subject.button(half, down=True)
        await asyncio.sleep(0.03)
        subject.button(half, down=False)


def _oversleeping(seconds: float, nap: float) -> list[float]:
    """How late this machine wakes a thread that does nothing else. No tick can be more punctual."""
    late = []
    for _ in range(ceil(seconds / nap)):
        due = time.monotonic() + nap
        time.sleep(nap)
        late.append(time.monotonic() - due)
    return late


def _press_figures(subject: Subject, name: str) -> list[tuple[str, float]]:
    skip = min(_WARM_UP, len(subject.readings["accepted"]) // 2)
    accepted, contact = subject.readings["accepted"][skip:], subject.readings["contact"][skip:]
    return [
        (f"presses_{name}", len(accepted)),
        (f"press_to_frame_{name}_p50_ms", 1000 * _percentile(accepted, 0.5)),
        (f"press_to_frame_{name}_p99_ms", 1000 * _percentile(accepted, 0.99)),
        (f"contact_to_frame_{name}_p99_ms", 1000 * _percentile(contact, 0.99)),
    ]


def _percentile(values: list[float], share: float) -> float:
    return sorted(values)[ceil(share * len(values)) - 1]
