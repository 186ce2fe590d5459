"""The whole config, and the sections about play."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from colocube_engine.frozen import frozen
from colocube_engine.modules import uses_book
from colocube_engine.rules import MAX_TIME, SPEEDS, STEADY, Rules
from colocube_firmware.common.errors import Mistake
from colocube_firmware.common.schema import key, section, sections
from colocube_firmware.common.values import FLAG, Kind, choice, duration, list_of, or_off, text, whole
from colocube_firmware.common.words import LANGUAGES, Text
from colocube_firmware.config import parts
from colocube_firmware.config.levels import AS_GAME, OWN_SECTIONS, with_level_sections
from colocube_firmware.config.presets import PRESETS
from colocube_firmware.config.room import MqttSection, WebhookSection
from colocube_firmware.config.room_checks import room_mistakes
from colocube_firmware.config.sound import SoundSection
from colocube_firmware.config.theme import ThemeSection
from colocube_firmware.model.levels import LEVELS, Level
from colocube_firmware.model.values import LEVEL, SEED, SPEED_LIST, STRIKE_COST, STRIKES, TIME, WINS
from colocube_hardware.wiring import Wiring

_ID = text(32, r"[A-Za-z0-9][A-Za-z0-9_-]*", Text("up to 32 letters, digits, - and _"))
_HOST = text(253, r"[A-Za-z0-9._:-]+", Text('a host name or an IP address, such as "0.0.0.0"'))
_LOWER_HOST = Kind(_HOST.allowed, lambda raw: _HOST.parse(raw).lower())
_TOKEN = text(128, r"[!-~]+", Text("up to 128 ASCII characters, without spaces"), secret=True)
_WAIT = or_off(duration(5, MAX_TIME))
_OFFER = list_of(LEVEL, 1, len(LEVELS))
_STEADY_LEVELS = ", ".join(f"`{name}`" for name, level in LEVELS.items() if "speeds" in level.fixed)
GROWING_WAIT = 20
"""Seconds, times the count of strikes, that a strike costs where it would otherwise be free."""


@frozen
class PropSection:
    id: str = key("cube", _ID, "Names this prop in MQTT topics and on the console.")
    language: str = key("en", choice(*LANGUAGES), "The language that pages open in.")
    start_on_press: bool = key(True, FLAG, "A press starts a run when the prop is idle.")
    reset_on_hold: bool = key(True, FLAG, "Holding both buttons for 2 s after a run has ended resets it.")
    attract: bool = key(False, FLAG, "Play an animation while idle.")
    levels: bool = key(False, FLAG, "Let players pick a level with the buttons before a run.")
    menu: bool = key(False, FLAG, "Holding both buttons for 5 s opens the operator's menu.")
    dice: bool = key(False, FLAG, "Offer the dice table beside the levels.")
    return_after: int | None = key(None, _WAIT, "Reset by itself this long after a result.")
    abandon_after: int | None = key(None, _WAIT, "Give a run up when nobody has pressed for this long.")
    history: int = key(10_000, whole(10, 1_000_000), "How many runs are kept. The oldest go first.")
    level: Level = key("full", LEVEL, "The level that a run has when nobody picks one.")
    offer: tuple[Level, ...] = key(
        ("lookup", "signal", "full"), _OFFER, "What players may pick when `levels` is on, in this order."
    )
    sleeps: bool = key(False, FLAG, "Stay dark and silent after each reset, until the room wakes the prop.")
    keeps_result: bool = key(False, FLAG, "A solve or a failure stays until a reset; nothing starts over it.")
    show_address: bool = key(False, FLAG, "Spell the prop's IP address on the display after it boots.")

    @property
    def resets_after(self) -> int | None:
        """The seconds for which a result stays, if it goes by itself."""
        return None if self.keeps_result else self.return_after


@frozen
class GameSection:
    time: int = key(Rules().time, TIME, "The countdown's starting time.")
    strikes: int | None = key(Rules().strikes, STRIKES, "The strike that ends the run.")
    speedup: bool = key(True, FLAG, f"Strikes speed the countdown up, except on {_STEADY_LEVELS}.")
    speeds: tuple[float, ...] = key(SPEEDS, SPEED_LIST, "The countdown's speed after 0, 1, 2... strikes.")
    wins: int = key(Rules().wins, WINS, "The wins that solve the module.")
    streak_rule: bool = key(True, FLAG, "Taking all those wins in a row is a strike.")
    aids: bool = key(False, FLAG, "Show on the cube whose it is, the score and the pile's colour.")
    seed: int | None = key(None, or_off(SEED), "Deal every run from this seed, not from a fresh one.")
    strike_time: int | None = key(None, STRIKE_COST, "Each strike takes this off the clock, at every level.")
    strike_lockout: int | None = key(None, STRIKE_COST, "Presses do nothing this long after a strike.")


@frozen
class BookSection:
    seed: int = key(0, replace(SEED, secret=True), "Decides the book. After a change, print it again.")
    public: bool = key(False, FLAG, "Show the book on pages that need no token.")


@frozen
class WebSection:
    enabled: bool = key(True, FLAG, "Serve the console and the HTTP API.")
    host: str = key("127.0.0.1", _LOWER_HOST, 'The address to listen on; "0.0.0.0" for the whole network.')
    port: int = key(8080, whole(0, 65535), "The port to listen on; 0 takes any free one.")
    token: str | None = key(
        None, _TOKEN, "The console's password. Needed beyond loopback; always asked once set."
    )
    owner_token: str | None = key(
        None, _TOKEN, "The owner's password, for the settings and backups. Without it those pages are off."
    )
    names: tuple[str, ...] = key(
        (), list_of(_LOWER_HOST, 0, 16), "Host names that reach the prop, besides its own and its addresses."
    )
    expert: bool = key(False, FLAG, "Serve the expert's tutorial and worksheet, without a token.")
    spectator: bool = key(False, FLAG, "Serve the spectators' page, without a token.")

    @property
    def loopback(self) -> bool:
        octets = self.host.split(".")
        ipv4 = len(octets) == 4 and all(octet.isdigit() for octet in octets)
        return self.host in ("localhost", "::1") or (ipv4 and octets[0] == "127")


@frozen
@with_level_sections
class Config:
    preset: str = key("classic", choice(*PRESETS), "A set of defaults. Any key overrides its preset.")
    prop: PropSection = section(PropSection, "How the prop behaves between runs.")
    game: GameSection = section(GameSection, "The rules of a run, and of the full level.")
    cube: parts.CubeSection = section(parts.CubeSection, "The LEDs.")
    display: parts.DisplaySection = section(parts.DisplaySection, "The HT16K33 countdown.")
    buttons: parts.ButtonsSection = section(parts.ButtonsSection, "The two arcade buttons.")
    inputs: parts.InputsSection = section(parts.InputsSection, "Optional contacts wired from the room.")
    buzzer: parts.BuzzerSection = section(parts.BuzzerSection, "Sound.")
    lock: parts.LockSection = section(parts.LockSection, "The optional box lock, released by a solve.")
    web: WebSection = section(WebSection, "The console, the pages and the HTTP API.")
    mqtt: MqttSection = section(MqttSection, "The room's MQTT broker.")
    webhooks: tuple[WebhookSection, ...] = sections(WebhookSection, 16, "HTTP calls made when events happen.")
    book: BookSection = section(BookSection, "The code book of the levels `lookup` and `signal`.")
    theme: ThemeSection = section(ThemeSection, "The prop's name, story and looks in your room.")
    sound: SoundSection = section(SoundSection, "The optional speaker, on a USB sound adapter.")

    @cached_property
    def wiring(self) -> Wiring:
        return Wiring(self.cube, self.display, self.buttons, self.buzzer, self.lock, self.inputs)

    @property
    def offered(self) -> tuple[Level, ...]:
        """The levels that players can begin by themselves."""
        return self.prop.offer if self.prop.levels else (self.prop.level,)

    @property
    def first_offered(self) -> Level:
        """What the picker opens on. It passes over a children's level, unless that is `prop.level`."""
        fitting = (it for it in self.offered if it == self.prop.level or not LEVELS[it].for_children)
        return next(fitting, self.offered[0])

    def rules(self, level: Level = "full") -> Rules:
        game, spec = self.game, LEVELS[level]
        own = vars(getattr(self, level)) if level in OWN_SECTIONS else {}
        rules = Rules(
            game.time,
            game.strikes,
            game.speeds if game.speedup else STEADY,
            game.wins,
            game.streak_rule,
            spec.modules,
            strike_time=game.strike_time or 0,
            strike_lockout=game.strike_lockout or 0,
        )
        rules = replace(rules, **{k: v for k, v in own.items() if v != AS_GAME}, **spec.fixed)
        rules = replace(rules, book=self.book.seed if uses_book(rules) else 0)
        if rules.strikes or rules.strike_time or rules.strike_lockout:
            return rules
        return replace(rules, strike_lockout=GROWING_WAIT, lockout_step=GROWING_WAIT)

    def aids(self, level: Level) -> bool:
        return LEVELS[level].practice or self.game.aids

    def mistakes(self) -> Iterator[Mistake]:
        """What is wrong between keys that are each fine alone."""
        yield from parts.wiring_mistakes(self.wiring)
        yield from room_mistakes(self.mqtt, self.webhooks)
        if self.web.owner_token and self.web.owner_token == self.web.token:
            yield Mistake(
                Text("it is the same as web.token, which staff and room software have."), "web.owner_token"
            )
        if len(set(self.prop.offer)) < len(self.prop.offer):
            yield Mistake(Text("name each level once."), "prop.offer")
        if self.web.enabled and not self.web.loopback and not self.web.token:
            yield Mistake(
                Text(
                    'missing; web.host = "{host}" lets players on the network reach the console, so it '
                    "needs a token.",
                    host=self.web.host,
                ),
                "web.token",
            )
