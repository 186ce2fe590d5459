"""The kit of Varicolored Cube."""

from colocube_firmware.common.words import Text
from colocube_firmware.kits.kit import Kit
from colocube_firmware.kits.varicolored.coach import VaricoloredCoach
from colocube_firmware.kits.varicolored.manual import MANUAL
from colocube_firmware.kits.varicolored.odds import ODDS
from colocube_firmware.kits.varicolored.pages import VaricoloredPages
from colocube_firmware.kits.varicolored.pictures import PICTURES

KIT = Kit(Text("Varicolored"), PICTURES, VaricoloredCoach(), ODDS, MANUAL, VaricoloredPages())
