"""PiBoard with the real gpiozero and Blinka, down to stand-ins for the C libraries.

Blinka settles on a board when it is imported, so each scenario runs in a process of its own.
"""

import fcntl
import os
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from functools import cache
from multiprocessing import get_context
from pathlib import Path
from unittest.mock import MagicMock, call, patch

import pytest

from colocube_hardware.buttons import Buttons
from colocube_hardware.buzzer import Buzzer
from colocube_hardware.cube import LedCube
from colocube_hardware.digits import Digits
from colocube_hardware.display import Display
from colocube_hardware.errors import HardwareError
from colocube_hardware.lock import Lock
from colocube_hardware.pi import PiBoard
from colocube_hardware.wiring import ButtonsSpec, BuzzerSpec, CubeSpec, DisplaySpec, LockSpec

from .fake_pi import PI_3, PI_4, PI_5, ZERO_2_W, Pio, c_library, label_ioctl, lay_out, put
from .rig import solid

HANDLE = 7
RED = solid(255, 0, 0)


def on_a_pi(scenario, root, revision=PI_4):
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        return pool.submit(boot, scenario, root, revision).result()


def boot(scenario, root, revision):
    cpuinfo = {"Hardware": "BCM2835", "Revision": f"{revision:x}"}
    put(root, "dev/gpiochip0", b"raspberrypi-exp-gpio")
    put(root, "dev/gpiochip2", b"pinctrl-bcm2711")
    fcntl.ioctl = label_ioctl
    with (
        patch("gpiozero.pins.local.get_pi_revision", return_value=revision),
        patch("adafruit_platformdetect.Detector.get_cpuinfo_field", side_effect=cpuinfo.get),
    ):
        return scenario(PiBoard(lay_out(root, revision)), root)


def fake_lgpio():
    lgpio = c_library("lgpio")
    lgpio.gpiochip_open.return_value = HANDLE
    lgpio.gpio_read.return_value = 1
    outputs = set()
    lgpio.gpio_claim_output.side_effect = lambda handle, pin, *level_and_pull: outputs.add(pin)
    lgpio.gpio_get_mode.side_effect = lambda handle, pin: 2 if pin in outputs else 0
    return lgpio


def fake_gpiod():
    """Blinka's own pins, which only the neopixel driver touches."""
    pins = c_library("adafruit_blinka.microcontroller.generic_linux.raspberry_pi_pin")
    pins.Pin.side_effect = cache(lambda number: MagicMock(id=number))
    return pins.Pin


def buttons_and_buzzer_work_without_leds_or_display(board, root):
    lgpio, edges = fake_lgpio(), []
    with pytest.raises(HardwareError, match=r"display.*/dev/i2c-1 is missing"):
        Display(board, DisplaySpec()).show(Digits.clock(1))
    sys.modules["_rpi_ws281x"] = None
    with pytest.raises(HardwareError, match=r"LEDs.*rpi_ws281x is not installed"):
        LedCube(board, CubeSpec()).show(RED, 1)
    with pytest.raises(HardwareError, match=r"LEDs.*/dev/spidev0.0 is missing"):
        LedCube(board, CubeSpec(driver="spi")).show(RED, 1)

    buttons = Buttons(board, ButtonsSpec(), edges.append)
    lgpio.gpiochip_open.assert_called_once_with(2)
    lgpio.gpio_claim_input.assert_any_call(HANDLE, 17, lgpio.SET_PULL_UP)
    front_changed = lgpio.callback.call_args_list[0].args[3]
    contact = time.monotonic_ns() - 5_000_000
    front_changed(2, 17, 0, contact)
    front_changed(2, 17, 1, time.time_ns())
    assert [(edge.button, edge.pressed) for edge in edges] == [("front", True), ("front", False)]
    assert edges[0].at == contact / 1e9
    assert edges[0].at < edges[1].at <= time.monotonic()

    buzzer = Buzzer(board, BuzzerSpec())
    buzzer.sound(880)
    assert lgpio.tx_pwm.call_args == call(HANDLE, 13, 880, 50)
    buzzer.sound(None)
    assert lgpio.tx_pwm.call_args == call(HANDLE, 13, 100, 0)
    for part in (buzzer, buttons, board):
        part.close()
    lgpio.gpiochip_close.assert_called_once_with(HANDLE)


def the_lock_is_claimed_at_its_level_and_never_floats(board, root):
    lgpio = fake_lgpio()
    board.pin_factory()
    lgpio.reset_mock()
    lock = Lock(board, LockSpec(22), released=False)
    lgpio.gpio_write.side_effect = [OSError("busy"), None]
    with pytest.raises(HardwareError, match=r"lock on GPIO22.*busy"):
        lock.set(True)
    lock.close()
    write = call.gpio_write(HANDLE, 22, 0)
    assert lgpio.mock_calls == [
        call.gpio_claim_output(HANDLE, 22, 1, lgpio.SET_PULL_DOWN),
        write,
        write,
        call.gpio_free(HANDLE, 22),
    ]


def parking_sets_every_pin_low_though_one_is_busy(board, root):
    lgpio = c_library("lgpio")
    lgpio.gpiochip_open.return_value = HANDLE
    lgpio.gpio_claim_output.side_effect = [OSError("busy"), None]
    with pytest.raises(OSError, match="busy"):
        board.park([13, 22])
    claims = [call.gpio_claim_output(HANDLE, pin, 0, lgpio.SET_PULL_DOWN) for pin in (22, 13)]
    assert lgpio.mock_calls == [call.gpiochip_open(2), *claims, call.gpiochip_close(HANDLE)]


def a_lock_that_has_moved_since_the_install_is_parked_too(board, root):
    lgpio = fake_lgpio()
    os.environ["RUNTIME_DIRECTORY"] = str(put(root, "run/keep").parent)
    Lock(board, LockSpec(26), released=False)
    lgpio.reset_mock()
    PiBoard(root).park([13, 22])
    assert {claim.args[1:3] for claim in lgpio.gpio_claim_output.mock_calls} == {(13, 0), (22, 0), (26, 0)}


def lgpio_makes_its_pipe_outside_the_working_directory(board, root):
    fake = "import os; made = os.path.abspath('.lgd-nfy0'); open(made, 'w').close(); raise ImportError(made)"
    sys.path.insert(0, str(put(root, "site/lgpio.py", fake.encode()).parent))
    os.environ["RUNTIME_DIRECTORY"] = str(put(root, "run/keep").parent)
    before = Path.cwd()
    with pytest.raises(HardwareError, match=rf"lgpio does not load \({root}/run/.*colocube\[pi\]"):
        Buttons(board, ButtonsSpec(), print)
    assert Path.cwd() == before
    assert os.listdir(root / "run") == ["keep"]


def the_display_is_on_bus_one(board, root):
    fake_gpiod()
    put(root, "dev/i2c-1")
    with patch("Adafruit_PureIO.smbus.SMBus") as smbus:
        Display(board, DisplaySpec()).show(Digits.clock(754))
    smbus.assert_called_once_with(1)
    address, frame = smbus.return_value.write_bytes.call_args.args
    assert (address, bytes(frame[:10]).hex()) == (0x70, "0006005b0002004f0066")


def an_spi_frame_goes_out_in_one_piece(board, root):
    fake_gpiod()
    put(root, "dev/spidev0.0")
    put(root, "sys/module/spidev/parameters/bufsiz", b"32768\n")
    sizes = []
    with patch("Adafruit_PureIO.spi.SPI") as spi:
        spi.side_effect = lambda device: sizes.append((device, os.environ["SPI_BUFSIZE"])) or spi.return_value
        LedCube(board, CubeSpec(driver="spi")).show(RED, 1)
    [write] = spi.return_value.writebytes.call_args_list
    assert sizes == [((0, 0), "32768")]
    assert (len(write.args[0]), spi.return_value.max_speed_hz) == (8160, 6_400_000)


@pytest.mark.parametrize(
    "scenario",
    [
        buttons_and_buzzer_work_without_leds_or_display,
        the_lock_is_claimed_at_its_level_and_never_floats,
        parking_sets_every_pin_low_though_one_is_busy,
        a_lock_that_has_moved_since_the_install_is_parked_too,
        lgpio_makes_its_pipe_outside_the_working_directory,
        the_display_is_on_bus_one,
        an_spi_frame_goes_out_in_one_piece,
    ],
)
def test_on_a_pi_4(scenario, tmp_path):
    on_a_pi(scenario, tmp_path)


def ws281x_fails_to_start_and_then_starts(board, root):
    fake_gpiod()
    put(root, "dev/mem")
    ws = c_library("_rpi_ws281x")
    ws.ws2811_init.side_effect = [-3, ws.WS2811_SUCCESS]
    ws.ws2811_render.return_value = ws.WS2811_SUCCESS
    ws.ws2811_channel_t_gpionum_get.return_value = 21
    ws.ws2811_channel_t_strip_type_get.return_value = ws.WS2811_STRIP_RGB
    cube = LedCube(board, CubeSpec())
    with pytest.raises(HardwareError, match=r"code -3.*spi driver"):
        cube.show(RED, 0.2)
    cube.show(RED, 0.1)
    cube.show(RED, 0.2)
    calls = {name: getattr(ws, f"ws2811_{name}").call_count for name in ("init", "fini", "render")}
    return calls, ws.ws2811_led_set.call_args.args[1:]


@pytest.mark.parametrize("revision", [PI_3, ZERO_2_W, PI_4])
def test_ws281x_is_started_once_and_never_touched_half_made(tmp_path, revision):
    calls, last_led = on_a_pi(ws281x_fails_to_start_and_then_starts, tmp_path, revision)
    assert calls == {"init": 2, "fini": 0, "render": 2}
    assert last_led == (319, 51 << 8)


def fake_pio(root):
    pio = Pio(fake_gpiod())
    put(root, "dev/pio0")
    fcntl.ioctl = MagicMock(name="ioctl")
    time.monotonic, time.sleep = lambda: pio.now, pio.sleep
    return pio


def red(level, leds=320):
    return bytes([0, level, 0]) * leds


def pio_appears(board, root):
    pio, cube = fake_pio(root), LedCube(board, CubeSpec())
    (root / "dev/pio0").unlink()
    with pytest.raises(HardwareError, match=r"/dev/pio0 is missing.*firmware"):
        cube.show(RED, 0.2)
    put(root, "dev/pio0")
    cube.show(RED, 0.2)
    pio.sleep(1)
    assert (pio.gpio, pio.shown) == (21, red(51))


def the_strip_lights_when_it_is_opened_again(board, root):
    pio = fake_pio(root)
    for spec in (CubeSpec(), CubeSpec(body="budget"), CubeSpec(pin=18), CubeSpec()):
        with closing(PiBoard(root)) as board, closing(LedCube(board, spec)) as cube:
            cube.show(RED, 0.2)
            pio.sleep(1)
            assert (pio.gpio, pio.shown) == (spec.pin, red(51, spec.led_count))


def frames_do_not_overlap_and_the_last_one_is_out_before_the_exit(board, root):
    pio, cube = fake_pio(root), LedCube(board, CubeSpec())
    cube.show(RED, 0.2)
    assert pio.now == 0
    cube.show(RED, 0.04)
    pio.sleep(1)
    assert pio.shown == red(10)
    cube.close()
    assert pio.shown == red(0)


def a_device_that_gives_no_state_machine_is_a_fault_before_the_backend_can_exit(board, root):
    pio, cube = fake_pio(root), LedCube(board, CubeSpec())
    fcntl.ioctl.side_effect = OSError(16, "Device or resource busy")
    with pytest.raises(HardwareError, match=r"LEDs cannot be driven.*no state machine.*busy.*spi driver"):
        cube.show(RED, 0.2)
    assert (pio.gpio, fcntl.ioctl.call_args.args[1:]) == (None, (1 << 30 | 2 << 16 | 102 << 8 | 20, bytes(2)))
    fcntl.ioctl.side_effect = None
    cube.show(RED, 0.2)
    pio.sleep(1)
    assert pio.shown == red(51)


def a_transfer_that_fails_in_silence_is_a_fault(board, root):
    pio, cube = fake_pio(root), LedCube(board, CubeSpec())
    cube.show(RED, 0.04)
    pio.broken = True
    with pytest.raises(HardwareError, match=r"LEDs cannot be driven.*/dev/pio0.*Bad file descriptor"):
        cube.show(RED, 0.2)
    pio.broken = False
    cube.show(RED, 0.2)
    pio.sleep(1)
    assert pio.shown == red(51)


@pytest.mark.parametrize(
    "scenario",
    [
        pio_appears,
        the_strip_lights_when_it_is_opened_again,
        frames_do_not_overlap_and_the_last_one_is_out_before_the_exit,
        a_transfer_that_fails_in_silence_is_a_fault,
        a_device_that_gives_no_state_machine_is_a_fault_before_the_backend_can_exit,
    ],
)
def test_on_a_pi_5(scenario, tmp_path):
    on_a_pi(scenario, tmp_path, PI_5)
