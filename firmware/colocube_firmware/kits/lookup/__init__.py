"""The kit of Lookup."""

from colocube_firmware.common.words import Text
from colocube_firmware.kits.kit import Kit
from colocube_firmware.kits.lookup.coach import LookupCoach
from colocube_firmware.kits.lookup.manual import MANUAL
from colocube_firmware.kits.lookup.odds import ODDS
from colocube_firmware.kits.lookup.pages import LookupPages
from colocube_firmware.kits.parts.book import PICTURES

KIT = Kit(Text("Lookup"), PICTURES, LookupCoach(), ODDS, MANUAL, LookupPages())
