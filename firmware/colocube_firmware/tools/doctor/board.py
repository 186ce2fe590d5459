"""The checks that only a Pi can pass."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path

from colocube_firmware.common.words import Text, both, listed, message_of
from colocube_firmware.tools.doctor.finding import Check, Finding, fail
from colocube_firmware.tools.doctor.machine import Machine
from colocube_firmware.tools.doctor.needs import BOOT_CONFIG, UNIT, Needs, reinstall, unknown_board
from colocube_hardware import probe
from colocube_hardware.errors import HardwareError

_SAGGED_SINCE_BOOT = 1 << 16
_LAST_PULLED_UP_PIN = 8
_I2S_PINS = (18, 19, 20, 21)
_I2S_MODULES = {"snd_soc_bcm2835_i2s", "designware_i2s"}  # up to the Pi 4, and on the Pi 5
_LGPIO = "lg"  # how the kernel names the service as a pin's holder


def check_board(machine: Machine, needs: Needs, model: probe.Model) -> Iterator[Finding]:
    yield _packages(machine, needs)
    yield (gpio := _tried("GPIO", lambda: _gpio(machine)))
    if gpio.ok:
        yield _contacts(machine, needs, machine.path(gpio.seen))
    yield (bus := _tried("I2C", lambda: _i2c(machine)))
    if bus.ok:
        yield _display(machine, needs.config.display.address)
    yield _tried(Check.LEDS, lambda: _leds(machine, needs, model))
    yield _audio(machine, needs)
    yield _boot(machine, needs)
    yield _outputs(machine, needs, model)
    yield _power(machine)


def _tried(what: str, check: Callable[[], str]) -> Finding:
    try:
        return Finding(what, check())
    except HardwareError as error:
        return fail(what, message_of(error))


def _packages(machine: Machine, needs: Needs) -> Finding:
    wanted = {"lgpio": "lgpio", "gpiod": "gpiod"}
    if needs.backend:
        wanted[needs.backend.package] = needs.backend.module
    if missing := [package for package, module in wanted.items() if not machine.has_module(module)]:
        return fail(
            Check.PACKAGES,
            Text("Missing: {missing}. {reinstall}", missing=", ".join(missing), reinstall=reinstall()),
        )
    return Finding(Check.PACKAGES, ", ".join(wanted))


def _usable(machine: Machine, device: str) -> str:
    if machine.has(UNIT) and not machine.service_may(os.R_OK | os.W_OK, machine.path(device)):
        raise HardwareError(
            Text(
                "The service has no permission to use /{device}. {reinstall} Then restart the Pi.",
                device=device,
                reinstall=reinstall(),
            )
        )
    return f"/{device}"


def _gpio(machine: Machine) -> str:
    return _usable(machine, f"dev/gpiochip{probe.gpio_chip(machine.root, machine.label_of)}")


def _contacts(machine: Machine, needs: Needs, chip: Path) -> Finding:
    for key, pin in needs.contacts.items():
        if (holder := machine.holder(chip, pin)) not in ("", _LGPIO):
            fix = Text(
                "Move {key} to another pin, or take that out of /{boot_config} and reboot.",
                key=key,
                boot_config=BOOT_CONFIG,
            )
            return fail(
                Check.CONTACTS,
                Text('GPIO{pin} is taken by "{holder}". {fix}', pin=pin, holder=holder, fix=fix),
            )
    return Finding(
        Check.CONTACTS,
        listed(Text("{key} on GPIO{pin}", key=key, pin=pin) for key, pin in needs.contacts.items()),
    )


def _i2c(machine: Machine) -> str:
    probe.check_i2c(machine.root)
    return _usable(machine, probe.I2C_DEVICE)


def _display(machine: Machine, address: int) -> Finding:
    bus = machine.path(probe.I2C_DEVICE)
    if machine.answers(bus, address):
        return Finding(Check.DISPLAY, Text("answers at {address:#04x}", address=address))
    other = next((other for other in range(0x70, 0x78) if machine.answers(bus, other)), None)
    if other is None:
        fix = Text("Check its power, ground, SDA (header pin 3) and SCL (header pin 5).")
    else:
        fix = Text("Something does at {other:#04x}: set display.address = {other:#04x}.", other=other)
    return fail(Check.DISPLAY, Text("Nothing answers at {address:#04x}. {fix}", address=address, fix=fix))


def _leds(machine: Machine, needs: Needs, model: probe.Model) -> str:
    ws281x = needs.backend is probe.WS281X and machine.has_module(probe.WS281X.module)
    if ws281x and not machine.ws281x_knows_board():
        raise HardwareError(unknown_board(model))
    devices = []
    if needs.backend:
        probe.check_led_device(needs.backend, machine.root)
        devices.append(_usable(machine, needs.backend.device))
    if needs.spi:
        probe.check_spi(needs.spi_bytes, machine.root)
        devices.append(_usable(machine, probe.SPI_DEVICE))
    return Text(
        "the {driver} driver, through {devices}", driver=needs.config.cube.driver, devices=both(devices)
    )


def _audio(machine: Machine, needs: Needs) -> Finding:
    """rpi_ws281x takes over the PWM block, which serves on-board audio. I2S takes pins, on every model."""
    pin = needs.config.cube.pin if needs.backend else None
    loaded = {line.split()[0] for line in machine.text("proc/modules").splitlines()}
    if needs.root and pin in (12, 18) and "snd_bcm2835" in loaded:
        # Taking dtparam=audio=on out of config.txt is not enough: the driver also loads for HDMI.
        blacklist = "echo blacklist snd_bcm2835 | sudo tee /etc/modprobe.d/snd-blacklist.conf"
        fix = Text('Use GPIO21, or run "{blacklist}" and reboot.', blacklist=blacklist)
        return fail(
            Check.AUDIO, Text("On-board audio garbles the LEDs on GPIO{pin}. {fix}", pin=pin, fix=fix)
        )
    outputs = {"cube.pin": pin, "buzzer.pin": needs.config.buzzer.pin, "lock.pin": needs.config.lock.pin}
    for key, used in (outputs | needs.contacts).items():
        if used in _I2S_PINS and loaded & _I2S_MODULES:
            move = (
                Text("Use the spi driver")
                if key == "cube.pin"
                else Text("Move {key} to another pin", key=key)
            )
            fix = Text(
                "{move}, or remove I2S and the card's overlay from /{boot_config} and reboot.",
                move=move,
                boot_config=BOOT_CONFIG,
            )
            return fail(
                Check.AUDIO,
                Text(
                    "An I2S sound card takes GPIO18 to 21, and {key} is {used}. {fix}",
                    key=key,
                    used=used,
                    fix=fix,
                ),
            )
    return Finding(Check.AUDIO, Text("no clash with the prop's pins"))


def _boot(machine: Machine, needs: Needs) -> Finding:
    present = machine.text(BOOT_CONFIG).split()
    if missing := [line for line in needs.boot_lines() if line not in present]:
        return fail(
            Check.BOOT,
            Text(
                "/{boot_config} lacks {missing}. {reinstall} Then restart the Pi.",
                boot_config=BOOT_CONFIG,
                missing=both(missing),
                reinstall=reinstall(),
            ),
        )
    return Finding(Check.BOOT, f"/{BOOT_CONFIG}")


def _outputs(machine: Machine, needs: Needs, model: probe.Model) -> Finding:
    for key, pin in (("lock.pin", needs.config.lock.pin), ("buzzer.pin", needs.config.buzzer.pin)):
        if pin is not None and pin <= _LAST_PULLED_UP_PIN:
            fix = Text(
                "Move {key} to a pin above {last_pulled_up_pin}.",
                key=key,
                last_pulled_up_pin=_LAST_PULLED_UP_PIN,
            )
            return fail(
                Check.OUTPUTS,
                Text(
                    "GPIO{pin} is pulled high for the first seconds after power-on. {fix}", pin=pin, fix=fix
                ),
            )
    driver = "pinctrl_rp1" if model.processor >= probe.BCM2712 else "pinctrl_bcm2835"
    if machine.text(f"sys/module/{driver}/parameters/persist_gpio_outputs").strip() == "Y":
        fix = Text("It needs dtparam=strict_gpiod. {reinstall} Then restart the Pi.", reinstall=reinstall())
        return fail(
            Check.OUTPUTS,
            Text("This kernel would leave the lock and buzzer on after a crash. {fix}", fix=fix),
        )
    return Finding(Check.OUTPUTS, Text("let go after a crash"))


def _power(machine: Machine) -> Finding:
    alarm = probe.undervoltage_alarm(machine.root)
    flags = re.search(r"throttled=(0x[0-9a-f]+)", machine.output("usr/bin/vcgencmd", "get_throttled"))
    fix = Text("Use the official supply and a short cable, and give the LEDs a supply of their own.")
    if probe.alarm_raised(alarm):
        return fail(Check.POWER, Text("The Pi's supply is too low now. {fix}", fix=fix))
    if flags and int(flags[1], 16) & _SAGGED_SINCE_BOOT:
        return fail(Check.POWER, Text("The Pi's supply has sagged since it booted. {fix}", fix=fix))
    if flags:
        return Finding(Check.POWER, Text("no undervoltage since boot"))
    return Finding(
        Check.POWER, Text("no undervoltage now") if alarm else Text("not checked: this Pi doesn't report it")
    )
