"""What a config needs of the system. The installer provides it, and the doctor checks that it still holds.

The installer imports this before any package is installed, so it uses only the standard library.
"""

from dataclasses import dataclass

from colocube_firmware.common.words import Text
from colocube_firmware.config import Config
from colocube_hardware import probe
from colocube_hardware.strips import spi_frame_bytes

USER = "colocube"
# With audio always, so that turning the speaker on needs no second install.
GROUPS = ("gpio", "i2c", "spi", "audio")
UNIT = "etc/systemd/system/colocube.service"
DROP_IN = f"{UNIT}.d/prop.conf"
ENABLED = "etc/systemd/system/multi-user.target.wants/colocube.service"
CURRENT = "opt/colocube/current"
BOOT_CONFIG = "boot/firmware/config.txt"
AVAHI = "etc/avahi/services/colocube.service"
REINSTALL = f"sudo /{CURRENT}/source/deploy/install.sh"
SIM = (
    f"ExecStart=/{CURRENT}/venv/bin/colocube sim --no-browser "
    "--config /etc/colocube/config.toml --state-dir /var/lib/colocube --wait-for-config"
)

_ANNOUNCEMENT = """\
<?xml version="1.0" standalone="no"?>
<!DOCTYPE service-group SYSTEM "avahi-service.dtd">
<service-group>
  <name replace-wildcards="yes">Colocube on %h</name>
  <service protocol="{protocol}">
    <type>_http._tcp</type>
    <port>{port}</port>
    <txt-record>path=/console</txt-record>
  </service>
</service-group>
"""
# The SPI clock is divided from the core's, which otherwise moves with the load.
_STEADY_CORE_MHZ = {probe.BCM2837: 250, probe.BCM2711: 500}


def reinstall(command: str = REINSTALL) -> Text:
    return Text('Upload this version again on the System page, or run "{command}".', command=command)


def unknown_board(model: probe.Model, installer: str = REINSTALL) -> str:
    return (
        f"The neopixel driver's library, rpi_ws281x, does not know this board (revision {model.revision:x}), "
        "so the cube would stay dark. Use the spi driver: move the LED data wire to GPIO10 (header pin 19), "
        f'and run "{installer} --driver spi".'
    )


@dataclass(frozen=True)
class Needs:
    config: Config
    model: probe.Model | None
    """None is the virtual board."""

    @property
    def backend(self) -> probe.LedBackend | None:
        """What the neopixel driver runs on, if that is the driver."""
        return self.model.led_backend if self.model and self.config.cube.driver == "neopixel" else None

    @property
    def root(self) -> bool:
        return self.backend is not None and self.backend.needs_root

    @property
    def spi(self) -> bool:
        cube = self.config.cube
        return self.model is not None and (cube.driver == "spi" or (self.root and cube.pin == 10))

    @property
    def spi_bytes(self) -> int:
        return spi_frame_bytes(self.config.cube)

    @property
    def outputs(self) -> list[str]:
        """The pins that must be low whenever the service isn't driving them."""
        return [str(pin) for pin in (self.config.buzzer.pin, self.config.lock.pin) if pin is not None]

    @property
    def contacts(self) -> dict[str, int]:
        """The pins that the prop listens on, by their keys."""
        buttons = {"buttons.front": self.config.buttons.front, "buttons.back": self.config.buttons.back}
        return buttons | {f"inputs.{name}": pin for name, pin in self.config.inputs.pins.items()}

    def boot_lines(self) -> list[str]:
        if self.model is None:
            return []
        lines = ["dtparam=i2c_arm=on", "dtparam=strict_gpiod", f"gpio={','.join(self.outputs)}=op,dl,pd"]
        if self.spi:
            lines.append("dtparam=spi=on")
            if mhz := _STEADY_CORE_MHZ.get(self.model.processor):
                lines += [f"core_freq={mhz}", f"core_freq_min={mhz}"]
        return lines

    def announcement(self) -> str | None:
        """For Avahi, which watches its folder. None if nobody else can reach the console."""
        web = self.config.web
        if not web.enabled or not web.port or web.loopback:
            return None
        return _ANNOUNCEMENT.format(protocol="ipv6" if ":" in web.host else "ipv4", port=web.port)

    def drop_in(self) -> str:
        lines = ["# The installer writes this for the board and the config. Put changes in a file beside it."]
        lines.append("[Service]")
        if self.model is None:
            lines += ["ExecStart=", SIM, "PrivateDevices=yes"]
        else:
            lines.append(f"SupplementaryGroups={' '.join(GROUPS)}")
            park = f"/{CURRENT}/venv/bin/python -m colocube_hardware.park {' '.join(self.outputs)}"
            lines.append(f"ExecStopPost=-{park}")
        if self.root:
            lines += ["# rpi_ws281x maps /dev/mem.", "User=root", "CapabilityBoundingSet=CAP_SYS_RAWIO"]
        if self.config.web.enabled and 0 < self.config.web.port < 1024:
            lines += [
                f"{key}=CAP_NET_BIND_SERVICE" for key in ("CapabilityBoundingSet", "AmbientCapabilities")
            ]
        return "\n".join(lines) + "\n"
