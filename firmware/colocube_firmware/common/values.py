"""The kinds of value that people type, in configs, scripts and commands. Each is read in one place."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

from colocube_engine.frozen import frozen
from colocube_firmware.common.errors import did_you_mean, quoted
from colocube_firmware.common.words import Text, either

_YES, _NO = ("true", "on", "yes", "1"), ("false", "off", "no", "0")
_UNITS = r"(?:(\d{1,3})h(?:ours?|rs?)?)?(?:(\d{1,5})m(?:in(?:ute)?s?)?)?(?:(\d{1,6})s(?:ec(?:ond)?s?)?)?"


class Unfit(ValueError):
    """A value doesn't fit its kind. The message, if any, adds to the kind's own description."""


@frozen
class Shape:
    """What a form needs to offer a fitting control, and to say in any language what is allowed."""

    control: Literal["text", "lines", "flag", "whole", "number", "time", "choice", "list", "table"] = "text"
    low: float | None = None
    high: float | None = None
    """The bounds of a number, of a time in seconds, or of the length of a text or a list."""
    options: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    """Taken besides, such as "off"."""
    item: "Shape | None" = None


@frozen
class Kind:
    allowed: str
    parse: Callable[[Any], Any]
    write: Callable[[Any], Any] = lambda value: value
    """The value as a user would write it."""
    secret: bool = False
    shape: Shape = Shape()

    def read(self, raw: object) -> Any:
        try:
            return self.parse(raw)
        except Unfit as unfit:
            shown = Text("this value") if self.secret else quoted(raw)
            raise ValueError(
                Text(
                    "{shown} is not allowed; use {allowed}.{unfit}",
                    shown=shown,
                    allowed=self.allowed,
                    unfit=unfit,
                )
            ) from None


def word(raw: object) -> str:
    """Fold letter case and full-width characters away."""
    if not isinstance(raw, str | int | float) or (isinstance(raw, int) and raw.bit_length() > 64):
        raise Unfit
    return unicodedata.normalize("NFKC", str(raw)).strip().lower()


def clock_text(seconds: float) -> str:
    return f"{int(seconds) // 60:02}:{int(seconds) % 60:02}"


def _flag(raw: object) -> bool:
    if word(raw) not in _YES + _NO:
        raise Unfit(did_you_mean(word(raw), _YES + _NO))
    return word(raw) in _YES


FLAG = Kind(Text("true or false (on or off)"), _flag, shape=Shape("flag"))


def whole(low: int, high: int) -> Kind:
    def parse(raw: object) -> int:
        match = re.fullmatch(r"([+-]?[0-9]{1,18})(?:\.0+)?|(0x[0-9a-f]{1,4})", word(raw))
        if not match or not low <= (value := int(match[2], 16) if match[2] else int(match[1])) <= high:
            raise Unfit
        return value

    return Kind(
        Text("a whole number from {low} to {high}", low=low, high=high),
        parse,
        shape=Shape("whole", low, high),
    )


def number(low: float, high: float) -> Kind:
    def parse(raw: object) -> float:
        text = word(raw)
        if re.fullmatch(r"[+-]?[1-9][0-9]{0,2},[0-9]{3}", text):  # a thousand, or one
            raise Unfit(Text(" Write decimals with a point."))
        text = text.replace(",", ".")
        if not re.fullmatch(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)(e-?[0-9]+)?", text):
            raise Unfit
        if not low <= float(text) <= high:
            raise Unfit
        return float(text)

    return Kind(
        Text("a number from {low:g} to {high:g}", low=low, high=high), parse, shape=Shape("number", low, high)
    )


def choice(*names: str) -> Kind:
    folded = {name.lower(): name for name in names}

    def parse(raw: object) -> str:
        text = word(raw)
        for spelling in (text, re.sub("[ _]", "-", text)):
            if spelling in folded:
                return folded[spelling]
        raise Unfit(did_you_mean(text, folded))

    return Kind(either(f'"{name}"' for name in names), parse, shape=Shape("choice", options=names))


def _bare_time(text: str, low: int, high: int) -> str:
    """Offers only those readings that would be taken."""
    amount = float(text.replace(",", "."))
    readings = {f"{amount:g}m" if amount.is_integer() else clock_text(60 * amount): int(60 * amount)}
    if clock := re.fullmatch("([0-9]+)[.,]([0-5][0-9])", text):
        seconds = 60 * int(clock[1]) + int(clock[2])
        readings = {clock_text(seconds): seconds} | {k: v for k, v in readings.items() if v != seconds}
    if amount.is_integer():
        readings[f"{amount:g}s"] = int(amount)
    fit = [f'"{written}"' for written, seconds in readings.items() if low <= seconds <= high]
    return (
        Text(" A bare {text} is ambiguous: write {readings}.", text=text, readings=either(fit)) if fit else ""
    )


def duration(low: int, high: int) -> Kind:
    def parse(raw: object) -> int:
        text = re.sub(r"(?<!\d) | (?!\d)", "", word(raw))
        if re.fullmatch(r"[0-9]{1,6}([.,][0-9]{1,6})?", text):
            raise Unfit(_bare_time(text, low, high))
        if clock := re.fullmatch(r"(\d{1,4}):([0-5]\d)", text):
            seconds = int(clock[1]) * 60 + int(clock[2])
        elif text and (units := re.fullmatch(_UNITS, text)):
            seconds = sum(int(n or 0) * unit for n, unit in zip(units.groups(), (3600, 60, 1), strict=True))
        else:
            raise Unfit
        if not low <= seconds <= high:
            raise Unfit
        return seconds

    return Kind(
        Text(
            'a time from {low} to {high}, written like "15:00", "15m" or "900s"',
            low=clock_text(low),
            high=clock_text(high),
        ),
        parse,
        clock_text,
        shape=Shape("time", low, high),
    )


def text(longest: int, pattern: str = ".*", allowed: str = "", *, secret: bool = False) -> Kind:
    """Text that is kept exactly as written."""

    def parse(raw: object) -> str:
        if secret and isinstance(raw, int | float):
            raise Unfit(Text(" Put it in quotes."))  # as a number, 0x1F would silently become 31
        value = str(raw) if type(raw) is int and raw.bit_length() <= 64 else raw
        if not isinstance(value, str) or not 0 < len(value) <= longest or not re.fullmatch(pattern, value):
            raise Unfit
        if any(unicodedata.category(c) in ("Cc", "Cs") for c in value):
            raise Unfit(Text(" Control characters don't belong in it."))
        return value

    return Kind(
        allowed or Text("text of 1 to {longest} characters", longest=longest),
        parse,
        secret=secret,
        shape=Shape("text", 1, longest),
    )


def or_off(kind: Kind) -> Kind:
    """Also takes "off", for None."""
    return Kind(
        Text('{allowed}, or "off"', allowed=kind.allowed),
        lambda raw: None if word(raw) in ("off", "false", "none", "never") else kind.parse(raw),
        kind.write,
        shape=replace(kind.shape, words=(*kind.shape.words, "off")),
    )


def _items(text: str, kind: Kind) -> list[str]:
    """Where numbers are parted by spaces or semicolons, a comma inside one is its decimal point."""
    text = unicodedata.normalize("NFKC", text).strip()
    items = [item.strip(",") for item in re.split(r"[\s;、]+", text) if item.strip(",")]
    if kind.shape.control != "number" or len(items) == 1:
        return [part for item in items for part in item.split(",") if part]
    if any("," in item for item in items) and ("." in text or any(item.count(",") > 1 for item in items)):
        raise Unfit(Text(" Write decimals with a point."))
    return items


def list_of(kind: Kind, shortest: int, longest: int) -> Kind:
    def parse(raw: object) -> tuple[Any, ...]:
        items = _items(raw, kind) if isinstance(raw, str) else raw
        if not isinstance(items, list | tuple) or not shortest <= len(items) <= longest:
            raise Unfit
        return tuple(kind.parse(item) for item in items)

    size = (
        f"{shortest}"
        if shortest == longest
        else Text("{shortest} to {longest}", shortest=shortest, longest=longest)
    )
    return Kind(
        Text("a list of {size}, each {allowed}", size=size, allowed=kind.allowed),
        parse,
        lambda vs: [kind.write(v) for v in vs],
        shape=Shape("list", shortest, longest, item=kind.shape),
    )
