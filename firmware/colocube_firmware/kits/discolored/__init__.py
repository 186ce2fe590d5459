"""The kit of Discolored."""

from colocube_firmware.common.words import Text
from colocube_firmware.kits.discolored.coach import DiscoloredCoach
from colocube_firmware.kits.discolored.manual import MANUAL
from colocube_firmware.kits.discolored.odds import ODDS
from colocube_firmware.kits.discolored.pages import DiscoloredPages
from colocube_firmware.kits.discolored.pictures import PICTURES
from colocube_firmware.kits.kit import Kit

KIT = Kit(Text("Discolored"), PICTURES, DiscoloredCoach(), ODDS, MANUAL, DiscoloredPages())
