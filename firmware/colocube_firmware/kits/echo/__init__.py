"""The kit of Echo."""

from colocube_firmware.common.words import Text
from colocube_firmware.kits.echo.coach import EchoCoach
from colocube_firmware.kits.echo.manual import MANUAL
from colocube_firmware.kits.echo.odds import ODDS
from colocube_firmware.kits.echo.pages import EchoPages
from colocube_firmware.kits.echo.pictures import PICTURES
from colocube_firmware.kits.kit import Kit

KIT = Kit(Text("Echo"), PICTURES, EchoCoach(), ODDS, MANUAL, EchoPages())
