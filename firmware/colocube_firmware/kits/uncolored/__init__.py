"""The kit of Uncolored Cube."""

from colocube_firmware.common.words import Text
from colocube_firmware.kits.kit import Kit
from colocube_firmware.kits.uncolored.coach import UncoloredCoach
from colocube_firmware.kits.uncolored.manual import MANUAL
from colocube_firmware.kits.uncolored.odds import ODDS
from colocube_firmware.kits.uncolored.pages import UncoloredPages
from colocube_firmware.kits.uncolored.pictures import PICTURES

KIT = Kit(Text("Uncolored Cube"), PICTURES, UncoloredCoach(), ODDS, MANUAL, UncoloredPages())
