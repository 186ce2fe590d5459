"""The power budget, from every frame in the product's gallery and the real limiter."""

from dataclasses import dataclass, replace
from functools import cache

from colocube_firmware.config import Config
from colocube_firmware.render.canvas import Look
from colocube_firmware.tools import gallery
from colocube_hardware.pixels import CHANNEL_AMPS, DARK_LED_AMPS, Encoder, amps
from colocube_hardware.wiring import CubeSpec

BRIGHTNESS = Config().cube.brightness / 100
FUSE_SIZES = (1, 2, 3, 4, 5, 6.3, 8, 10)
FUSE_LOAD = 0.75  # of its rating, at most, so that it doesn't age
FUSE_OPENS = 1.35  # times its rating, within an hour
BUNDLED_AMPS = {22: 5, 20: 7.5, 18: 10, 16: 13}  # by AWG
SUPPLY_SIZES = (2, 3, 4, 5, 6, 8, 10)
SUPPLY_LOAD = 0.8


@dataclass(frozen=True)
class Protection:
    fuse: float
    gauge: int
    supply: float


def protection(limit: float) -> Protection:
    fuse = min(size for size in FUSE_SIZES if size * FUSE_LOAD >= limit)
    return Protection(
        fuse,
        max(gauge for gauge, carries in BUNDLED_AMPS.items() if carries >= fuse * FUSE_OPENS),
        min(size for size in SUPPLY_SIZES if size * SUPPLY_LOAD >= limit),
    )


@cache
def frames(body: str) -> dict[bytes, str]:
    """Every distinct frame, with the name of its first use."""
    found: dict[bytes, str] = {}
    for letters in (True, False):
        look = Look(letters=letters, sides=body == "panels")
        for name, picture in gallery.stills(look):
            found.setdefault(picture, name)
        for name, animation in gallery.animations(look):
            for _, picture in animation:
                found.setdefault(picture, name)
    return found


def corrupt_amps(spec: CubeSpec) -> float:
    return amps(b"\xff" * 3 * spec.led_count)


def _draws(spec: CubeSpec, brightness: float) -> list[float]:
    encoder = Encoder(spec)
    return sorted(amps(encoder.encode(picture, brightness)) for picture in frames(spec.body))


def _column(spec: CubeSpec) -> dict[str, str]:
    usual = _draws(spec, BRIGHTNESS)
    unlimited = replace(spec, supply_amps=corrupt_amps(spec) + 1)
    percent = f"{BRIGHTNESS:.0%}"
    return {
        "LEDs": str(spec.led_count),
        "Dark": f"{amps(bytes(3 * spec.led_count)):.2f} A",
        f"Median frame at the default {percent} brightness": f"{usual[len(usual) // 2]:.2f} A",
        f"Hungriest frame at {percent}": f"{usual[-1]:.2f} A",
        "Hungriest frame at 100%": f"{_draws(spec, 1)[-1]:.2f} A",
        "The same, were there no limiter": f"{_draws(unlimited, 1)[-1]:.2f} A",
        "Corrupt data: every LED full white": f"{corrupt_amps(spec):.2f} A",
    }


def budget() -> str:
    spec = Config().wiring.cube
    panels, strip = _column(spec), _column(replace(spec, body="budget"))
    rows = "\n".join(f"| {name} | {panels[name]} | {strip[name]} |" for name in panels)
    sized = protection(spec.supply_amps)
    fuse, gauge = sized.fuse, sized.gauge
    others = "\n".join(
        f"| {limit:.1f} | {each.supply:g} A | {each.fuse:g} A | {each.gauge} AWG |"
        for limit in sorted({1.5, spec.supply_amps, 4.5, 6.0})
        for each in [protection(limit)]
    )
    return f"""\
# Power budget

`make kit` writes this page. It passes every still and every animation frame in the product's gallery,
with and without colour letters, through the LED driver's encoder and limiter. The currents are estimates,
not measurements: {CHANNEL_AMPS * 1000:g} mA for each colour of an LED fully on, and \
{DARK_LED_AMPS * 1000:g} mA for a dark LED.

| | Five panels | Budget |
|---|---:|---:|
{rows}

The limiter dims any frame that would draw more than `[cube] supply_amps`, {spec.supply_amps:g} A by default.
The Pi, the clock and the buzzer run from the Pi's own supply, and a lock from a third.

## Fuse and wire

A loose data wire can turn every LED white, and no software can stop that. So the fuse and the wire
are sized to be safe without the limiter.

- **Fuse: {fuse:g} A, fast-acting.** The limiter's {spec.supply_amps:g} A is at most \
{FUSE_LOAD:.0%} of that, so play does not blow it.
  A fuse made to UL 248-14 opens within an hour at {fuse * FUSE_OPENS:g} A and within two minutes at \
{fuse * 2:g} A.
- **Wire: {gauge} AWG or thicker,** for every 5 V and ground wire on the LED supply. In a bundle it carries
  {BUNDLED_AMPS[gauge]:g} A, more than the {fuse * FUSE_OPENS:g} A that the fuse may let through for an hour.
- **A pair of wires to each panel.** No panel's tracks then carry another's current. One panel at full
  white draws {corrupt_amps(replace(spec, chain=("top",))):.1f} A.
- **Supply: 5 V, {sized.supply:g} A,** with overload and short-circuit protection. It may shut down before the
  fuse opens; either ends the fault.

If you change the limit, change the rest with it:

| `supply_amps` | Supply | Fuse | Wire |
|---:|---:|---:|---:|
{others}

Sources: opening times from Littelfuse's
[Fuseology guide](http://electronicscatalogs.littelfuse.com/guide/fuseology-selection-guide/12.php);
bundled-wire currents from the ARRL column of
[this wire table](https://www.oocities.org/dtmcbride/home_garden/wire.html).
"""
