"""The manual and the sign, each as one HTML page that needs no other file."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from colocube_engine import FAVOURED, Color, Rules, named_cube
from colocube_engine.cubes import NUMBERS
from colocube_engine.rules import OPPONENT_WINS
from colocube_firmware.common.values import clock_text
from colocube_firmware.config import Config
from colocube_firmware.model.levels import LEVELS, Level
from colocube_firmware.prop.level_picker import STARTS_BY_ITSELF
from colocube_firmware.puzzle.activity import RESET_HOLD_SECONDS
from colocube_firmware.puzzle.manual import charts
from colocube_firmware.puzzle.manual.codes import Wifi, qr_svg
from colocube_firmware.puzzle.pictures import Aids, Marks, cube_picture
from colocube_firmware.render.canvas import Look
from colocube_hardware.layout import FACES, SIZE, offset

_PAPER_MM = {"a4": (210, 297), "letter": (215.9, 279.4)}


def manual_html(config: Config, lang: str, paper: str, level: Level) -> str:
    rules, example = config.rules(level), charts.example_round()
    return _render(
        "manual.html",
        config,
        lang,
        paper,
        level,
        faces=_faces(config, level),
        seconds=charts.seconds_chart(),
        tips=charts.tips(),
        example=example,
        late=named_cube(example.working.opponent.cube, example.half, example.second - 1),
        upset=charts.upset(),
        exercises=charts.exercises(),
        game=list(charts.example_game(rules)),
    )


def sign_html(config: Config, lang: str, paper: str, url: str | None, wifi: Wifi | None) -> str:
    """`url` is the page that phones are sent to, if there is one."""
    return _render(
        "sign.html",
        config,
        lang,
        paper,
        "full",
        url=url,
        url_code=url and Markup(qr_svg(url)),
        wifi=wifi,
        wifi_code=wifi and Markup(qr_svg(wifi.payload())),
    )


def _render(template: str, config: Config, lang: str, paper: str, level: Level, **more: Any) -> str:
    rules = config.rules(level)
    facts = {
        "config": config,
        "lang": lang,
        "paper": paper,
        "paper_mm": _PAPER_MM[paper],
        "level": level,
        "rules": rules,
        "aids": config.aids(level),
        "streak": rules.forbids_streak(rules.wins),
        "speeds": _speed_changes(rules),
        "start": _how_runs_start(config, level),
    }
    return _environment().get_template(template).render(facts | more)


def _how_runs_start(config: Config, level: Level) -> str:
    prop = config.prop
    if not prop.start_on_press or (level != "full" and not prop.levels):
        return "operator"
    return "picker" if prop.levels or prop.dice else "press"


def _speed_changes(rules: Rules) -> list[tuple[int, str]]:
    """The counts of strikes, short of the last, at which the clock takes a new speed."""
    speeds = rules.speeds[: rules.strikes]
    pairs = enumerate(zip((1.0, *speeds), speeds, strict=False))
    return [(strikes, f"{speed:g}") for strikes, (before, speed) in pairs if speed != before]


def _faces(config: Config, level: Level) -> dict[str, list[tuple[int, int, str]]]:
    """The lit pixels of a sample cube as this prop draws it, paled so that red and blue survive in grey."""
    aids = (
        Aids("opponent", min(1, config.rules(level).wins - 1), 2, Color.GREEN) if config.aids(level) else None
    )
    look = Look(sides=config.cube.body == "panels", letters=config.cube.letters)
    picture = cube_picture(charts.example_round().working.opponent.cube, look, Marks(strikes=1, aids=aids))
    faces: dict[str, list[tuple[int, int, str]]] = {}
    for face in FACES:
        for row, column in (divmod(index, SIZE) for index in range(SIZE * SIZE)):
            at = offset(face, row, column)
            if any(rgb := picture[at : at + 3]):
                pale = bytes(channel + (255 - channel) * max(rgb) // 560 for channel in rgb)
                faces.setdefault(face, []).append((row, column, f"#{pale.hex()}"))
    return faces


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters["clock"] = clock_text
    environment.filters["signed"] = lambda number: str(number).replace("-", "−")
    environment.globals.update(
        COLORS=tuple(Color),
        FAVOURED=FAVOURED,
        LEVELS=tuple(LEVELS),
        NUMBERS=NUMBERS,
        OPPONENT_WINS=OPPONENT_WINS,
        RESET_HOLD_SECONDS=RESET_HOLD_SECONDS,
        STARTS_BY_ITSELF=round(STARTS_BY_ITSELF),
        distance=charts.distance,
    )
    return environment
