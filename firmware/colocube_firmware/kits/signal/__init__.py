"""The kit of Signal."""

from colocube_firmware.common.words import Text
from colocube_firmware.kits.kit import Kit
from colocube_firmware.kits.parts.book import PICTURES
from colocube_firmware.kits.signal.coach import SignalCoach
from colocube_firmware.kits.signal.manual import MANUAL
from colocube_firmware.kits.signal.odds import ODDS
from colocube_firmware.kits.signal.pages import SignalPages

KIT = Kit(Text("Signal"), PICTURES, SignalCoach(), ODDS, MANUAL, SignalPages())
