"""The kit of Decolored."""

from colocube_firmware.common.words import Text
from colocube_firmware.kits.decolored.coach import DecoloredCoach
from colocube_firmware.kits.decolored.manual import MANUAL
from colocube_firmware.kits.decolored.odds import ODDS
from colocube_firmware.kits.decolored.pages import DecoloredPages
from colocube_firmware.kits.decolored.pictures import PICTURES
from colocube_firmware.kits.kit import Kit

KIT = Kit(Text("Decolored"), PICTURES, DecoloredCoach(), ODDS, MANUAL, DecoloredPages())
