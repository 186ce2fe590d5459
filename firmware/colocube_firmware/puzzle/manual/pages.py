"""The manual, its cards and the sign, each as one HTML page that needs no other file."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from colocube_engine import FAVOURED, Color, Cube, Rules, book_mark, lookup_book, named_cube, signal_book
from colocube_engine.cubes import NUMBERS
from colocube_engine.modules import uses_book
from colocube_engine.modules.uncolored import OPPONENT_WINS
from colocube_firmware.common.values import clock_text
from colocube_firmware.common.words import BETWEEN_ITEMS, BETWEEN_SENTENCES, say, translations
from colocube_firmware.config import Config
from colocube_firmware.kits.parts import nouns
from colocube_firmware.kits.parts.cards import Card
from colocube_firmware.model.levels import LEVELS, Level
from colocube_firmware.prop.level_picker import STARTS_BY_ITSELF, number_of
from colocube_firmware.puzzle.activity import RESET_HOLD_SECONDS
from colocube_firmware.puzzle.manual import cards, charts, examples
from colocube_firmware.puzzle.manual.codes import Wifi, qr_svg
from colocube_firmware.puzzle.manual.dressing import Dressing
from colocube_firmware.puzzle.manual.faces import lockout_faces, sample_faces

_PAPER_MM = {"a4": (210, 297), "letter": (215.9, 279.4)}


def manual_html(config: Config, lang: str, paper: str, level: Level, logo: bytes | None = None) -> str:
    """The manual of a level with a code book holds that book."""
    puzzle = config.rules(level).modules[0]
    return _render(f"{puzzle}.html", config, lang, paper, level, logo, **_puzzle_facts(config, level))


def cards_html(config: Config, lang: str, paper: str, level: Level, logo: bytes | None = None) -> str:
    """As secret as the level's manual."""
    clues = cards.clue_cards(config.rules(level))
    sheets = cards.on_sheets(_story_card(config) + clues)
    facts = _puzzle_facts(config, level)
    if uses_book(config.rules(level)):  # the manual's pictured cube is chosen by its entry
        facts |= _book_facts(config, level, examples.FAVOURITE)
    return _render("cards.html", config, lang, paper, level, logo, clues=clues, sheets=sheets, **facts)


def sheet_html(config: Config, lang: str, paper: str, level: Level, logo: bytes | None = None) -> str:
    """For the game master alone: it is the one page with theme.reveal on it."""
    rules, seed = config.rules(level), config.game.seed
    clues = cards.clue_cards(rules)
    return _render(
        "sheet.html",
        config,
        lang,
        paper,
        level,
        logo,
        clues=clues,
        listed=_story_card(config) + clues,
        met=cards.colors_met(rules, seed) if uses_book(rules) and seed is not None else None,
        mark=book_mark(config.book.seed) if uses_book(rules) else None,
    )


def sign_html(
    config: Config, lang: str, paper: str, url: str | None, wifi: Wifi | None, logo: bytes | None = None
) -> str:
    """`url` is the page that phones are sent to, if there is one."""
    return _render(
        "sign.html",
        config,
        lang,
        paper,
        config.offered[0],
        logo,
        url=url,
        url_code=url and Markup(qr_svg(url)),
        wifi=wifi,
        wifi_code=wifi and Markup(qr_svg(wifi.payload())),
    )


def _story_card(config: Config) -> list[Card]:
    return [cards.STORY] if config.theme.story else []


def _puzzle_facts(config: Config, level: Level) -> dict[str, Any]:
    facts = {"uncolored": _colocuber_facts, "lookup": _lookup_facts, "signal": _signal_facts}
    return facts[config.rules(level).modules[0]](config, level)


def _colocuber_facts(config: Config, level: Level) -> dict[str, Any]:
    example = charts.example_round()
    theirs = example.working.opponent.cube
    return {
        "faces": sample_faces(config, level, theirs),
        "seconds": charts.seconds_chart(),
        "tips": charts.tips(),
        "example": example,
        "late": named_cube(theirs, example.half, example.second - 1),
        "upset": charts.upset(),
        "exercises": charts.exercises(),
        "game": list(charts.example_game(config.rules(level))),
    }


def _lookup_facts(config: Config, level: Level) -> dict[str, Any]:
    book = lookup_book(config.book.seed)
    return _book_facts(config, level, examples.lookup_example(book)) | {"book": book}


def _signal_facts(config: Config, level: Level) -> dict[str, Any]:
    book = signal_book(config.book.seed)
    example, practice = examples.signal_example(book), examples.practice_sums()
    return _book_facts(config, level, example.theirs) | {
        "book": book,
        "seconds": charts.seconds_chart(),
        "example": example,
        "practice": practice,
        "judging_faces": sample_faces(config, level, practice.player.cube, judging=True),
    }


def _book_facts(config: Config, level: Level, sample: Cube) -> dict[str, Any]:
    return {
        "mark": book_mark(config.book.seed),
        "sample": sample,
        "faces": sample_faces(config, level, sample),
        "lockout_faces": lockout_faces(config),
    }


def _render(
    template: str, config: Config, lang: str, paper: str, level: Level, logo: bytes | None, **more: Any
) -> str:
    rules = config.rules(level)
    facts = {
        "config": config,
        "theme": Dressing.of(config.theme, logo),
        "lang": lang,
        "paper": paper,
        "paper_mm": _PAPER_MM[paper],
        "level": level,
        "rules": rules,
        "aids": config.aids(level) and not uses_book(rules),
        "streak": rules.forbids_streak(rules.wins),
        "speeds": _speed_changes(rules),
        "start": _how_runs_start(config),
        "wakes_into_play": config.prop.sleeps and not config.prop.start_on_press,
        "numbers": {each: number_of(each, config) for each in (*config.offered, level)},
        "locks_out": _locks_out(rules),
        "offered_rules": [config.rules(offered) for offered in config.offered],
        "mark": None,
    }
    return _environment(lang).get_template(template).render(facts | more)


def _how_runs_start(config: Config) -> str:
    prop = config.prop
    if not prop.start_on_press:
        return "operator"
    return "picker" if prop.levels or prop.dice else "press"


def _locks_out(rules: Rules) -> bool:
    return bool(rules.strike_lockout) and not rules.ends_run(1)


def _speed_changes(rules: Rules) -> list[tuple[int, str]]:
    """The counts of strikes, short of the last, at which the clock takes a new speed."""
    speeds = rules.speeds[: rules.strikes]
    pairs = enumerate(zip((1.0, *speeds), speeds, strict=False))
    return [(strikes, f"{speed:g}") for strikes, (before, speed) in pairs if speed != before]


@cache
def _environment(lang: str) -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        extensions=["jinja2.ext.i18n"],
    )
    environment.policies["ext.i18n.trimmed"] = True
    environment.install_gettext_translations(translations(lang), newstyle=True)  # type: ignore[attr-defined]
    environment.filters["said"] = lambda text: say(text, lang)
    environment.filters["clock"] = clock_text
    environment.filters["signed"] = lambda number: str(number).replace("-", "−")
    environment.tests["by_the_book"] = uses_book
    environment.globals.update(
        CARDS=cards,
        COLORS=tuple(Color),
        COLOUR_WORDS=nouns.COLORS,
        FAVOURED=FAVOURED,
        LEVELS=LEVELS,
        Cube=Cube,
        uses_book=uses_book,
        NUMBERS=NUMBERS,
        OPPONENT_WINS=OPPONENT_WINS,
        RESET_HOLD_SECONDS=RESET_HOLD_SECONDS,
        STARTS_BY_ITSELF=round(STARTS_BY_ITSELF),
        distance=charts.distance,
        space=say(BETWEEN_SENTENCES, lang, first="", second=""),
        comma=say(BETWEEN_ITEMS, lang, first="", second=""),
    )
    return environment
