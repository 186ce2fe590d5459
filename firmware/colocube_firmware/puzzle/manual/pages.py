"""The manual, its cards and the sign, each as one HTML page that needs no other file."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from types import SimpleNamespace
from typing import Any

from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from colocube_engine import Color, Cube, Rules, book_mark
from colocube_engine.cubes import NUMBERS
from colocube_engine.deck import Deck
from colocube_engine.modules import module_named, uses_book
from colocube_firmware import kits
from colocube_firmware.common.words import BETWEEN_ITEMS, BETWEEN_SENTENCES, Text, ngettext, say, translations
from colocube_firmware.config import Config
from colocube_firmware.kits import kit_of
from colocube_firmware.kits.kit import Printing, Showing
from colocube_firmware.kits.parts import nouns
from colocube_firmware.kits.parts.faces import paled
from colocube_firmware.kits.parts.marks import Marks
from colocube_firmware.model.levels import LEVELS, Level
from colocube_firmware.prop.level_picker import STARTS_BY_ITSELF, number_of
from colocube_firmware.prop.settings import look_of
from colocube_firmware.puzzle.activity import RESET_HOLD_SECONDS
from colocube_firmware.puzzle.manual.cards import ORDER, STORY, Clue, colors_met, on_sheets
from colocube_firmware.puzzle.manual.codes import Wifi, qr_svg
from colocube_firmware.puzzle.manual.dressing import Dressing
from colocube_firmware.puzzle.pictures import letters_of, lockout_picture

_PAPER_MM = {"a4": (210, 297), "letter": (215.9, 279.4)}

Facts = dict[str, Any]


def manual_html(config: Config, lang: str, paper: str, level: Level, logo: bytes | None = None) -> str:
    """The manual of a level with a code book holds that book."""
    facts = _facts(config, lang, paper, level, logo)
    chapters = [
        _render(f"{module}/manual.html", its) for module, its in _of_each_module(facts, on_cards=False)
    ]
    return str(_render("manual.html", facts, chapters=chapters))


def cards_html(config: Config, lang: str, paper: str, level: Level, logo: bytes | None = None) -> str:
    """As secret as the level's manual."""
    facts = _facts(config, lang, paper, level, logo)
    clues = _clues(facts)
    return str(_render("cards.html", facts, clues=clues, sheets=on_sheets(_story(config) + clues)))


def sheet_html(config: Config, lang: str, paper: str, level: Level, logo: bytes | None = None) -> str:
    """For the game master alone: it is the one page with theme.reveal on it."""
    facts, rules, seed = _facts(config, lang, paper, level, logo), config.rules(level), config.game.seed
    clues = _clues(facts)
    facts |= {
        "clues": clues,
        "listed": _story(config) + clues,
        "met": None if seed is None else colors_met(rules, seed),
        "needs_pencil": any(kit_of(module).manual.needs_pencil for module in rules.modules),
    }
    return str(_render("sheet.html", facts))


def sign_html(
    config: Config, lang: str, paper: str, url: str | None, wifi: Wifi | None, logo: bytes | None = None
) -> str:
    """`url` is the page that phones are sent to, if there is one."""
    offered = {level: config.rules(level) for level in config.offered}
    facts = _facts(config, lang, paper, config.first_offered, logo)
    facts |= {
        "invitation": kit_of(facts["rules"].modules[0]).manual.invitation,
        "offered_rules": offered.values(),
        "summaries": {level: _summary(rules) for level, rules in offered.items()},
        "origins": _origins(module for rules in offered.values() for module in rules.modules),
        "url": url,
        "url_code": url and Markup(qr_svg(url)),
        "wifi": wifi,
        "wifi_code": wifi and Markup(qr_svg(wifi.payload())),
    }
    return str(_render("sign.html", facts))


def _facts(config: Config, lang: str, paper: str, level: Level, logo: bytes | None) -> Facts:
    rules = config.rules(level)
    return {
        "config": config,
        "theme": Dressing.of(config.theme, logo),
        "lang": lang,
        "paper": paper,
        "paper_mm": _PAPER_MM[paper],
        "level": level,
        "rules": rules,
        "module": None,
        "order": [_introduced(module, config, level) for module in rules.modules if len(rules.modules) > 1],
        "origins": _origins(rules.modules),
        "mark": book_mark(rules.book) if uses_book(rules) else None,
        "speeds": _speed_changes(rules),
        "start": _how_runs_start(config),
        "wakes_into_play": config.prop.sleeps and not config.prop.start_on_press,
        "numbers": {each: number_of(each, config) for each in (*config.offered, level)},
        "locks_out": _locks_out(rules),
        "lockout_faces": paled(lockout_picture(20, 40, look_of(config))),
    }


def _introduced(module: str, config: Config, level: Level) -> Facts:
    # A deal may follow from the time, which a printed page must not depend on.
    kit, rules = kit_of(module), replace(config.rules(level), time=Rules().time)
    game = module_named(module).deal(rules, Deck(0)).game
    picture = kit.pictures.draw(game, Showing(rules, look_of(config), Marks(), config.aids(level))).picture
    return {
        "title": kit.title,
        "letters": letters_of(module),
        "faces": paled(picture),
        "looks": kit.manual.looks,
    }


def _of_each_module(facts: Facts, *, on_cards: bool) -> Iterator[tuple[str, Facts]]:
    config, rules = facts["config"], facts["rules"]
    printing = Printing(rules, look_of(config), config.aids(facts["level"]), on_cards)
    for module in dict.fromkeys(rules.modules):
        kit = kit_of(module)
        own = {
            "module": kit.title if len(rules.modules) > 1 else None,
            "origins": _origins([module]),
            "mark": facts["mark"] if module_named(module).uses_book else None,
            "CARDS": SimpleNamespace(**{card.kind: card for card in kit.manual.cards}),
        }
        yield module, {**facts, **own, **kit.manual.facts(printing)}


def _clues(facts: Facts) -> list[Clue]:
    """In the order of their numbers. The story's card is not one of them."""
    return [ORDER] * bool(facts["order"]) + [
        Clue(
            card,
            _render(f"{module}/cards.html", its, card=card),
            its["module"],
            its["origins"],
            bool(its["mark"]),
        )
        for module, its in _of_each_module(facts, on_cards=True)
        for card in kit_of(module).manual.cards
    ]


def _story(config: Config) -> list[Clue]:
    return [STORY] if config.theme.story else []


def _summary(rules: Rules) -> Text:
    if (count := len(rules.modules)) == 1:
        return kit_of(rules.modules[0]).manual.summary(rules)
    return ngettext("{n} module", "{n} modules", count)


def _origins(modules: Iterable[str]) -> list[Text]:
    return list(dict.fromkeys(filter(None, (kit_of(module).manual.origin for module in modules))))


def _render(template: str, facts: Facts, **more: Any) -> Markup:
    return Markup(_environment(facts["lang"]).get_template(template).render(facts | more))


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
        loader=ChoiceLoader([PackageLoader(__package__), PackageLoader(kits.__name__, "")]),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        extensions=["jinja2.ext.i18n"],
    )
    environment.policies["ext.i18n.trimmed"] = True
    environment.install_gettext_translations(translations(lang), newstyle=True)  # type: ignore[attr-defined]
    environment.filters["said"] = lambda text: say(text, lang)
    environment.filters["signed"] = lambda number: str(number).replace("-", "−")
    environment.globals.update(
        COLORS=tuple(Color),
        COLOUR_WORDS=nouns.COLORS,
        LEVELS=LEVELS,
        Cube=Cube,
        NUMBERS=NUMBERS,
        RESET_HOLD_SECONDS=RESET_HOLD_SECONDS,
        STARTS_BY_ITSELF=round(STARTS_BY_ITSELF),
        space=say(BETWEEN_SENTENCES, lang, first="", second=""),
        comma=say(BETWEEN_ITEMS, lang, first="", second=""),
    )
    return environment
